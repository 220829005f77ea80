"""Checks that a runtime defines every symbol that Debian's packages take from libobjc4."""

from pathlib import Path

from .packages import once, output, unpack_binaries
from .runner import Runtime


def reverse_dependencies() -> list[str]:
    listing = output(["apt-cache", "rdepends", "libobjc4"]).partition("Reverse Depends:")[2]
    return sorted({name.lstrip("|") for name in listing.split()})


def is_elf(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def exports(runtime: Runtime) -> set[str]:
    return set(output(["nm", "--dynamic", "--defined-only", "-j", runtime.library]).split())


def references(file: Path) -> set[str]:
    """The symbols that the loader looks up for `file`.

    Relocations show them all. The undefined symbols would miss variables that an executable
    copies into itself.
    """
    rows = (line.split() for line in output(["readelf", "--relocs", "-W", file]).splitlines())
    return {row[4] for row in rows if len(row) > 4 and row[2].startswith("R_")}


def check(cache: Path, stock: Runtime, ours: Runtime) -> bool:
    """Prints each symbol that would not resolve, and says whether all do."""
    root = once(cache / "packages", lambda into: unpack_binaries(reverse_dependencies(), into))
    stock_exports, our_exports = exports(stock), exports(ours)
    imports = {
        file.relative_to(root): references(file) & stock_exports
        for file in sorted(root.rglob("*"))
        if is_elf(file)
    }
    missing = [(file, name) for file, names in imports.items() for name in names - our_exports]
    for file, name in missing:
        print(f"symbols: {file} needs {name}")
    packages = {file.parts[0] for file, names in imports.items() if names}
    print(
        f"symbols: {sum(map(bool, imports.values()))} ELF files in {len(packages)} packages "
        f"import {len(set[str]().union(*imports.values()))} symbols; "
        f"{len({name for _, name in missing})} do not resolve on {ours.name}"
    )
    return bool(packages) and not missing
