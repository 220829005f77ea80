#!/usr/bin/env python3
"""Measures oxobjc beside the stock runtime and any other installed rival, and prints the ratios."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import compare
import measure
from build import SUITE, Builder, Runtime, output

TARGET = SUITE.parent / "target"
ABIS = ["apple", "gnustep", "gcc"]
# The ABI and the library of each rival that can be named.
RIVALS = {"libobjc2": ("gnustep", "objc"), "objfw": ("objfw", "objfwrt")}


def rival(text: str) -> Runtime:
    name, _, folder = text.partition("=")
    kind = name.partition("-")[0]
    if kind not in RIVALS or not folder:
        raise argparse.ArgumentTypeError(f"expected NAME=FOLDER, where NAME is in {list(RIVALS)}")
    abi, library = RIVALS[kind]
    return Runtime(name, abi, folder_of(library, folder), library)


def folder_of(library: str, folder: str) -> Path:
    # Otherwise the linker would quietly take the system's library of that name.
    if not Path(folder, f"lib{library}.so").exists():
        raise argparse.ArgumentTypeError(f"{folder} holds no lib{library}.so")
    return Path(folder).resolve()


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is less than 1")
    return int(text)


def class_count(text: str) -> int:
    if positive(text) % 100:
        raise argparse.ArgumentTypeError(f"{text} is not a multiple of 100")
    return int(text)


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def add_oxobjc_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--oxobjc",
        type=lambda folder: folder_of("objc", folder),
        default=str(TARGET / "stage/lib/oxobjc"),
        metavar="FOLDER",
        help="the folder of oxobjc's library (default: the staged release build)",
    )


def add_build_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--rival",
        type=rival,
        action="append",
        default=[],
        metavar="NAME=FOLDER",
        help="libobjc2 or objfw, with any -SUFFIX, and the folder of its library",
    )
    add_oxobjc_option(parser)
    add("--clang", default=shutil.which("clang-19") or "clang", help="the clang to use")
    add("--gcc", default="gcc", help="the gcc to use")
    add("--jobs", type=positive, default=os.cpu_count(), help="compilers to run at once")
    add("--cache", type=Path, default=TARGET / "bench/objects", help="where objects are kept")
    add("--out", type=Path, default=TARGET / "bench", help="where programs and results go")
    add("--compile-only", action="store_true", help="fill the cache, and run nothing")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--rows", type=pattern, default="", metavar="REGEX", help="only the rows that match")
    add("--abi", nargs="+", choices=ABIS, default=ABIS, help="the ABIs to measure oxobjc on")
    add("--runs", type=positive, default=5, help="processes for each row (default: 5)")
    add("--classes", type=class_count, nargs="+", default=[1000, 10000], help="application sizes")
    add_build_options(parser)
    return parser.parse_args()


def select(rows: list[str], wanted: re.Pattern[str]) -> list[str]:
    """The rows that match, with their floors."""
    matches = [row for row in rows if wanted.search(row)]
    return [row for row in rows if row in matches or row in map(compare.floor_of, matches)]


def micro_rows() -> list[str]:
    """Read from the sources, so that choosing only start-up rows compiles none of these."""
    sources = sorted(SUITE.glob("micro/*.m"))
    return [row for path in sources for row in re.findall(r'\{"(\w+)", \w', path.read_text())]


def startup_uses(count: int, wanted: re.Pattern[str]) -> list[str]:
    uses = {row: use for use in measure.STRIDES for row in measure.launch_rows(count, use)}
    return list(dict.fromkeys(uses[row] for row in select(list(uses), wanted)))


def progress(message: str) -> None:
    print(message, file=sys.stderr)


def main(options: argparse.Namespace) -> int:
    builder = Builder(
        options.clang, options.gcc, options.cache, options.out.resolve(), options.jobs
    )
    ours = [Runtime(f"oxobjc-{abi}", abi, options.oxobjc) for abi in options.abi]
    stock_library = Path(output(options.gcc, "-print-file-name=libobjc.so").strip())
    rivals = [Runtime("stock", "gcc", stock_library.resolve().parent), *options.rival]
    runtimes = ours + rivals
    if len({runtime.name for runtime in runtimes}) < len(runtimes):
        sys.exit("bench: two runtimes have one name; add a suffix, as in objfw-24bit=FOLDER")
    rows = select(micro_rows(), options.rows)
    sizes = {
        count: uses for count in options.classes if (uses := startup_uses(count, options.rows))
    }
    if not rows and not sizes:
        sys.exit(f"bench: no row matches {options.rows.pattern}")

    for abi in dict.fromkeys(runtime.abi for runtime in runtimes):
        progress(f"compiling for the {abi} ABI, unless cached")
        if rows:
            builder.micro_objects(abi)
        for count in sizes:
            builder.app_objects(abi, count)
    if options.compile_only:
        return 0

    parts = []
    if rows:
        progress(f"measuring {len(rows)} rows")
        programs = {runtime.name: builder.micro(runtime) for runtime in runtimes}
        parts.append(measure.micro(programs, rows, options.runs))
    for count, uses in sizes.items():
        progress(f"measuring the start-up of {count} classes")
        apps = {}
        for runtime in runtimes:
            program = builder.app(runtime, count)
            apps[runtime.name] = measure.App(program, builder.idle_runtime(runtime, program))
        parts += [measure.startup(apps, count, use, options.runs) for use in uses]

    results = {
        runtime.name: {row: figure for part in parts for row, figure in part[runtime.name].items()}
        for runtime in runtimes
    }
    for name, figures in results.items():
        compare.write_results(options.out / f"{name}.txt", figures)
    for runtime in ours:
        # A program that gcc built has only the stock runtime to choose instead.
        gcc_abi = runtime.abi == "gcc"
        names = ["stock"] if gcc_abi else [other.name for other in rivals]
        print(f"\n{runtime.name} against {', '.join(names)} (ns, unless the row names a unit)")
        compare.report(results[runtime.name], {name: results[name] for name in names}, gcc_abi)
    return int(any("failed" in results[runtime.name].values() for runtime in ours))


if __name__ == "__main__":
    try:
        sys.exit(main(parse_options()))
    except subprocess.CalledProcessError as error:
        sys.exit(f"bench: {error.cmd[0]} failed with status {error.returncode}")
    except OSError as error:
        sys.exit(f"bench: {error}")
