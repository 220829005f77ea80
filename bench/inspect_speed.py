#!/usr/bin/env python3
"""Times `oxobjc inspect` against llvm-objdump, and it, `check` and `diff` on 50,000 classes."""

import argparse
import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
REAL = (
    "Detox.framework/Detox",
    "Detox.framework/Frameworks/DetoxSync.framework/DetoxSync",
    "libOneSignal.a",
    "pyobjc/objc/_objc.cpython-313-darwin.so",
)
CLASSES = 50_000
METHODS_PER_CLASS = 10
SELECTORS = 20_000


def method_list(label: str, selectors: Sequence[str]) -> str:
    entries = "".join(f".quad {selector}, Ltypes, Lcode\n" for selector in selectors)
    return f"{label}: .long 24, {len(selectors)}\n{entries}"


def assembly(is_updated: bool) -> Iterator[str]:
    """The records alone: every method shares one body, which spares compiling half a million.

    One class in ten has a category that replaces a method, and one in a hundred has +load.
    An update renames one class in seven, and with it any category.
    """
    yield '.text\nLcode: ret\n.cstring\nLtypes: .asciz "v16@0:8"\nLload: .asciz "load"\n'
    yield from (f'Ls{n}: .asciz "doSomething{n}:with:"\n' for n in range(SELECTORS))
    for n in range(CLASSES):
        prefix = "Renamed" if is_updated and n % 7 == 0 else "Generated"
        yield f'Lname{n}: .asciz "{prefix}Class{n}"\n'
    yield ".section __DATA,__objc_const\n.p2align 3\n"
    yield method_list("Lloads", ["Lload"])
    for n in range(CLASSES):
        names = [f"Ls{(n * 7 + m) % SELECTORS}" for m in range(METHODS_PER_CLASS)]
        superclass = f"Lclass{n // 10}" if n >= 10 else "_OBJC_CLASS_$_NSObject"
        loads = "0" if n % 100 else "Lloads"
        yield method_list(f"Lmethods{n}", names)
        yield f"Ldata{n}: .quad 0, 8, 0, Lname{n}, Lmethods{n}, 0, 0, 0, 0\n"
        yield f"Lmetadata{n}: .quad 1, 40, 0, Lname{n}, {loads}, 0, 0, 0, 0\n"
        yield f"Lmeta{n}: .quad 0, 0, 0, 0, Lmetadata{n}\n"
        yield f"Lclass{n}: .quad Lmeta{n}, {superclass}, 0, 0, Ldata{n}\n"
        if n % 10 == 0:
            yield method_list(f"Lextra{n}", names[:1])
            yield f"Lcategory{n}: .quad Lname{n}, Lclass{n}, Lextra{n}, 0, 0, 0, 0, 64\n"
    for section, label, step in (
        ("classlist", "class", 1),
        ("nlclslist", "class", 100),
        ("catlist", "category", 10),
    ):
        yield f".section __DATA,__objc_{section},regular,no_dead_strip\n.p2align 3\n"
        yield from (f".quad L{label}{n}\n" for n in range(0, CLASSES, step))


def large_library(is_updated: bool = False) -> Path:
    library = ROOT / f"target/bench/50000-classes{'-updated' if is_updated else ''}.dylib"
    if not library.exists():
        library.parent.mkdir(parents=True, exist_ok=True)
        unlinked = library.with_suffix(".o")
        assemble = "clang-19 -target arm64-apple-macos13 -x assembler -c - -o".split()
        source = "".join(assembly(is_updated))
        subprocess.run([*assemble, unlinked], input=source, text=True, check=True)
        link = "ld64.lld-19 -arch arm64 -platform_version macos 13.0 13.0 -dylib".split()
        options = "-no_fixup_chains -undefined dynamic_lookup -o".split()
        subprocess.run([*link, unlinked, *options, library], check=True)
        unlinked.unlink()
    return library


def debuggable_assembly() -> Iterator[str]:
    """As `assembly`, with a body and a symbol for each method, and two categories for each one."""
    for line in assembly(is_updated=False):
        if found := re.match(r"L(methods|extra)(\d+): ", line):
            is_category = found[1] == "extra"
            code = []
            for selector in re.findall(r"Ls(\d+),", line):
                for category in ("(Alpha)", "(Beta)") if is_category else ("",):
                    symbol = f'"-[GeneratedClass{found[2]}{category} doSomething{selector}:with:]"'
                    code.append((f"Ls{selector}", symbol))
            yield f"{found[0]}.long 24, {len(code)}\n"
            yield from (f".quad {name}, Ltypes, {symbol}\n" for name, symbol in code)
            yield ".pushsection __TEXT,__text\n"
            yield from (f"{symbol}: ret\n" for _, symbol in code)
            yield ".popsection\n"
        else:
            yield line


def debuggable_object() -> Path:
    output = ROOT / "target/bench/50000-classes-debuggable.o"
    if not output.exists():
        output.parent.mkdir(parents=True, exist_ok=True)
        assemble = "clang-19 -target arm64-apple-macos13 -g -x assembler -c - -o".split()
        source = "".join(debuggable_assembly())
        subprocess.run([*assemble, output], input=source, text=True, check=True)
    return output


def best_milliseconds(command: Sequence[str | Path], runs: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    return min(once() for _ in range(runs)) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default=ROOT / "target/stage/bin/oxobjc")
    parser.add_argument("--runs", type=int, default=30)
    options = parser.parse_args()
    subprocess.run([ROOT / "packaging/install-packages", "bench-inspect"], check=True)
    subprocess.run([ROOT / "tests/fetch-apple-binaries"], check=True)

    inspect = [options.tool, "inspect", "--arch", "arm64"]
    objdump = ["llvm-objdump-19", "--macho", "--objc-meta-data", "--arch", "arm64"]
    print("| File | `inspect` | `llvm-objdump` | Ratio |\n|---|--:|--:|--:|")
    for name in REAL:
        path = ROOT / "target/apple-binaries" / name
        ours = best_milliseconds([*inspect, path], options.runs)
        theirs = best_milliseconds([*objdump, path], options.runs)
        print(f"| {path.name} | {ours:.1f} ms | {theirs:.1f} ms | {theirs / ours:.1f} |")
    for flags in ([], ["--json"], ["--html", "/dev/null"], ["--headers"], ["--unused"]):
        ours = best_milliseconds([*inspect, *flags, large_library()], min(options.runs, 5))
        print(f"| {CLASSES:,} classes {' '.join(flags[:1])} | {ours:.0f} ms | | |")
    check = [options.tool, "check", "--launch", "--write-accept", ROOT / "target/bench/accepted"]
    ours = best_milliseconds([*check, large_library()], min(options.runs, 5))
    print(f"| check --launch | {ours:.0f} ms | | |")
    ours = best_milliseconds([*check, "--json", debuggable_object()], min(options.runs, 5))
    print(f"| the same with symbols, DWARF and 5,000 collisions | {ours:.0f} ms | | |")
    diff = [options.tool, "diff", large_library(), large_library(is_updated=True)]
    print(f"| diff of two such | {best_milliseconds(diff, min(options.runs, 5)):.0f} ms | | |")


if __name__ == "__main__":
    main()
