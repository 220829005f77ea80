#!/usr/bin/env python3
"""Times whole ARC programs that use no Foundation, on oxobjc and on its rivals."""

import argparse
import subprocess
import sys

import compare
import measure
from build import Builder, Runtime, output
from run import add_build_options, folder_of, pattern, positive

GOAL = compare.Goal(mean=3, least=2)
ABIS = ["apple", "gnustep"]


def report(ours: dict[str, measure.Figure], rivals: measure.Results) -> list[float]:
    """Prints a line for each program, and returns the ratios."""
    layout = "{:20} {:>8} {:>10} {:11} {:>7}"
    print(layout.format("program, ms", "ours", "best other", "", "ratio"))
    ratios = []
    for row, figure in ours.items():
        best, rival = compare.best_offer(rivals, row) or ("-", "")
        ratio = ""
        if isinstance(figure, float) and isinstance(best, float):
            ratios.append(best / figure)
            ratio = f"{ratios[-1]:.2f}x"
        print(layout.format(row, compare.show(figure), compare.show(best), rival, ratio).rstrip())
    print(compare.summary(ratios))
    return ratios


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--rows", type=pattern, default="", metavar="REGEX", help="only the programs that match")
    add("--abi", nargs="+", choices=ABIS, default=ABIS, help="the ABIs to measure oxobjc on")
    add(
        "--baseline",
        type=lambda folder: folder_of("objc", folder),
        metavar="FOLDER",
        help="also compare with the other build of oxobjc whose library is there",
    )
    add("--runs", type=positive, default=5, help="processes for each program (default: 5)")
    add_build_options(parser)
    return parser.parse_args()


def main(options: argparse.Namespace) -> int:
    builder = Builder(
        options.clang, options.gcc, options.cache, options.out.resolve(), options.jobs
    )
    builds = {"oxobjc": options.oxobjc, "baseline": options.baseline}
    runtimes = [
        Runtime(f"{name}-{abi}", abi, folder)
        for name, folder in builds.items()
        if folder
        for abi in options.abi
    ]
    programs = {runtime.name: builder.arc(runtime) for runtime in runtimes + options.rival}
    if options.compile_only:
        return 0
    rows = list(filter(options.rows.search, output(programs[runtimes[0].name]).split()))
    if not rows:
        sys.exit(f"bench: no program matches {options.rows.pattern}")
    results = measure.micro(programs, rows, options.runs)

    passed = not any("failed" in figures.values() for figures in results.values())
    rivals = {rival.name: results[rival.name] for rival in options.rival}
    for abi in options.abi:
        ours = results[f"oxobjc-{abi}"]
        if options.baseline:
            print(f"\noxobjc-{abi} against the baseline")
            report(ours, {"baseline": results[f"baseline-{abi}"]})
        if rivals or not options.baseline:
            print(f"\noxobjc-{abi} against {', '.join(rivals) or 'no rival'}")
            ratios = report(ours, rivals)
            passed &= not rivals or GOAL.judge(ratios)
    return int(not passed)


if __name__ == "__main__":
    try:
        sys.exit(main(parse_options()))
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"bench: {error}")
