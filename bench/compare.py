#!/usr/bin/env python3
"""Holds one runtime's results against its rivals' and against targets.tsv."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from measure import Figure, Results

NOISE = 0.95  # A ratio within 5% of its target meets it.
# For the geometric mean of all rows, and for their median.
SUMMARY_TARGET = 3.0
GCC_ABI_SUMMARY_TARGET = 2.0

# The row that makes the same calls with the lookup already done.
FLOORS = {
    "send_monomorphic": "floor_send",
    "send_polymorphic": "floor_send_polymorphic",
    "send_working_set": "floor_send_working_set",
}


class Goal(NamedTuple):
    """What a set of whole programs must reach."""

    mean: float
    least: float

    def is_met_by(self, ratios: Sequence[float]) -> bool:
        return bool(ratios) and min(ratios) >= self.least and geometric_mean(ratios) >= self.mean

    def judge(self, ratios: Sequence[float]) -> bool:
        if not (is_met := self.is_met_by(ratios)):
            print(f"SHORT of a mean of {self.mean}x with no row under {self.least}x")
        return is_met


def floor_of(row: str) -> str | None:
    launch = re.fullmatch(r"(app\d+)_(?:use5|all)_ms", row)
    return f"{launch[1]}_floor_ms" if launch else FLOORS.get(row)


def is_floor(row: str) -> bool:
    """A floor does not use the runtime, so it is the one kind of row that no summary counts."""
    return "floor" in row.split("_")


def summary(ratios: Sequence[float]) -> str:
    """One row that is far out can move the mean, so the median always stands beside it."""
    if not ratios:
        return "no row to compare"
    rows = "1 row" if len(ratios) == 1 else f"{len(ratios)} rows"
    return f"geometric mean {geometric_mean(ratios):.2f}x, median {median(ratios):.2f}x over {rows}"


def write_results(path: Path, figures: dict[str, Figure]) -> None:
    path.write_text("".join(f"{row} {show(figure)}\n" for row, figure in figures.items()))


def read_results(path: Path) -> dict[str, Figure]:
    rows = (line.split() for line in path.read_text().splitlines() if line.strip())
    return {row: value if value in ("failed", "busy") else float(value) for row, value in rows}


def read_targets(gcc_abi: bool) -> dict[str, float]:
    column = 2 if gcc_abi else 1
    lines = Path(__file__).with_name("targets.tsv").read_text().splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {row[0]: float(row[column]) for row in rows if row[column] != "-"}


def show(figure: Figure) -> str:
    return figure if isinstance(figure, str) else f"{figure:.2f}"


def best_offer(rivals: Results, row: str) -> tuple[float, str] | None:
    """The lowest figure that any rival has for a row, and whose it is."""
    offers = (
        (offer, name)
        for name, figures in rivals.items()
        if isinstance(offer := figures.get(row), float)
    )
    return min(offers, default=None)


def report(ours: dict[str, Figure], rivals: Results, gcc_abi: bool) -> bool:
    """Prints a line for each row, and says whether every target is met."""
    targets = read_targets(gcc_abi)
    layout = "{:34} {:>10} {:>10} {:11} {:>8} {:>6} {:5} {:>8}"
    print(layout.format("row", "ours", "best rival", "", "ratio", "target", "", "to floor"))
    ratios, short = [], 0
    for row in dict.fromkeys(row for figures in (ours, *rivals.values()) for row in figures):
        figure, target = ours.get(row, "absent"), targets.get(row)
        if row not in ours and target is None:
            continue
        offer = best_offer(rivals, row)
        best, rival = offer or ("-", "")
        ratio = to_floor = ""
        misses = figure == "failed" or bool(target and offer)
        if isinstance(figure, float) and isinstance(best, float):
            ratio = f"{best / figure:.2f}x"
            if not is_floor(row):
                ratios.append(best / figure)
            if target:
                misses = best / figure < target * NOISE
        floor = ours.get(floor_of(row) or "")
        if isinstance(figure, float) and isinstance(floor, float):
            to_floor = f"{figure / floor - 1:+.0%}"
        short += misses
        verdict = "SHORT" if misses else ""
        cells = (row, show(figure), show(best), rival, ratio, target or "", verdict, to_floor)
        print(layout.format(*cells).rstrip())
    print(f"{summary(ratios)}; {short} short")
    wanted = GCC_ABI_SUMMARY_TARGET if gcc_abi else SUMMARY_TARGET
    return not short and bool(ratios) and min(geometric_mean(ratios), median(ratios)) >= wanted


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gcc-abi", action="store_true", help="use the GCC ABI's targets")
    parser.add_argument("ours", type=Path)
    parser.add_argument("rivals", type=Path, nargs="+")
    options = parser.parse_args()
    rivals = {path.stem: read_results(path) for path in options.rivals}
    return 0 if report(read_results(options.ours), rivals, options.gcc_abi) else 1


if __name__ == "__main__":
    sys.exit(main())
