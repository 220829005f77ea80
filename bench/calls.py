#!/usr/bin/env python3
"""Times the exported calls that run.py does not, beside libobjc2, and prints the ratios."""

import argparse
import subprocess
import sys
from statistics import geometric_mean

import compare
import measure
import run
from build import Builder, Runtime

ABIS = ["apple", "gnustep"]
MEAN_TARGET = 2.0


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--rows", type=run.pattern, default="", metavar="REGEX", help="only the rows that match")
    add("--abi", nargs="+", choices=ABIS, default=ABIS, help="the ABIs to measure oxobjc on")
    add("--runs", type=run.positive, default=5, help="processes for each row (default: 5)")
    run.add_build_options(parser)
    return parser.parse_args()


def report(rows: list[str], ours: list[str], rivals: list[str], results: measure.Results) -> bool:
    """Prints a line for each row and a summary for each ABI, and says whether the targets hold."""
    print(f"{'row, ns':42} {'libobjc2':>10}" + "".join(f" {name:>25}" for name in ours))
    ratios: dict[str, list[float]] = {name: [] for name in ours}
    for row in rows:
        offer = compare.best_offer({name: results[name] for name in rivals}, row)
        line = f"{row:42} {compare.show(offer[0] if offer else '-'):>10}"
        for name in ours:
            figure, verdict = results[name][row], ""
            if offer and isinstance(figure, float):
                ratios[name].append(ratio := offer[0] / figure)
                verdict = f"{ratio:.2f}x" + (" SHORT" if ratio < compare.NOISE else " " * 6)
            line += f" {compare.show(figure):>10} {verdict:>14}"
        print(line.rstrip())
    holds = True
    for name, found in ratios.items():
        slower = sum(ratio < compare.NOISE for ratio in found)
        print(f"{name}: {compare.summary(found)}; {slower} slower")
        holds &= bool(found) and not slower and geometric_mean(found) >= MEAN_TARGET
        holds &= "failed" not in results[name].values()
    return holds


def main(options: argparse.Namespace) -> int:
    builder = Builder(
        options.clang, options.gcc, options.cache, options.out.resolve(), options.jobs
    )
    ours = [Runtime(f"oxobjc-{abi}", abi, options.oxobjc) for abi in options.abi]
    rivals = [rival for rival in options.rival if rival.abi == "gnustep"]
    if not rivals:
        sys.exit("bench: name a libobjc2 to compare with, as --rival libobjc2=FOLDER")
    programs = {runtime.name: builder.calls(runtime) for runtime in ours + rivals}
    if options.compile_only:
        return 0
    offered = (measure.execute(programs[ours[0].name]) or "").split()
    rows = [row for row in offered if options.rows.search(row)]
    if not rows:
        sys.exit(f"bench: no row matches {options.rows.pattern}")
    results = measure.micro(programs, rows, options.runs)
    for name, figures in results.items():
        compare.write_results(options.out / f"calls-{name}.txt", figures)
    holds = report(rows, [it.name for it in ours], [it.name for it in rivals], results)
    return 0 if holds else 1


if __name__ == "__main__":
    try:
        sys.exit(main(parse_options()))
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"bench: {error}")
