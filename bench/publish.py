#!/usr/bin/env python3
"""Turns the last run's result files into the table and the chart of docs/performance.md."""

import argparse
import math
from pathlib import Path
from statistics import geometric_mean, median

import compare
from measure import Results
from run import ABIS, TARGET

COLOURS = dict(zip(ABIS, ["#0969da", "#1a7f37", "#bc4c00"], strict=True))
# The chart's scale is logarithmic, and stops at these ratios.
LEAST, MOST = 0.25, 64
LEFT, WIDTH, TOP, PITCH = 250, 520, 50, 15

Ratios = dict[str, dict[str, float]]


def x_of(ratio: float) -> float:
    return LEFT + WIDTH * math.log(min(max(ratio, LEAST), MOST) / LEAST, MOST / LEAST)


def chart(ratios: Ratios) -> str:
    bottom = TOP + PITCH * len(ratios)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 30}" '
        f'height="{bottom + 10}" font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="8" y="18">Times better than the best rival</text>',
    ]
    for index, (abi, colour) in enumerate(COLOURS.items()):
        parts.append(f'<text x="{LEFT + 110 * index}" y="18" fill="{colour}">● {abi} ABI</text>')
    for power in range(int(math.log2(LEAST)), int(math.log2(MOST)) + 1):
        x, stroke = x_of(2.0**power), "#ddd" if power else "#333"
        ending = "≤" if 2.0**power == LEAST else "≥" if 2.0**power == MOST else ""
        parts.append(f'<path d="M{x:.0f} {TOP - 6}V{bottom}" stroke="{stroke}"/>')
        parts.append(
            f'<text x="{x:.0f}" y="{TOP - 10}" text-anchor="middle">{ending}{2.0**power:g}</text>'
        )
    for index, (row, by_abi) in enumerate(ratios.items()):
        y = TOP + PITCH * index + PITCH // 2
        parts.append(f'<text x="{LEFT - 14}" y="{y + 4}" text-anchor="end">{row}</text>')
        parts.append(f'<path d="M{LEFT} {y}h{WIDTH}" stroke="#f0f0f0"/>')
        for abi, ratio in by_abi.items():
            parts.append(
                f'<circle cx="{x_of(ratio):.0f}" cy="{y}" r="4" fill="{COLOURS[abi]}" '
                'fill-opacity="0.75"/>'
            )
    return "\n".join([*parts, "</svg>\n"])


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def print_summary(ratios: Ratios) -> None:
    columns = [[by_abi[abi] for by_abi in ratios.values() if abi in by_abi] for abi in ABIS]
    layout = "| **{}** | | **{}** | **{}** | | **{}** |"
    print(layout.format("Geometric mean", *(f"{geometric_mean(each):.2f}x" for each in columns)))
    print(layout.format("Median", *(f"{median(each):.2f}x" for each in columns)))
    print(layout.format("Rows", *map(len, columns)))


def print_table(results: Results) -> Ratios:
    """Prints every row but the floors, with or without a target, and returns their ratios."""
    rivals = dict(results)
    ours = {abi: rivals.pop(f"oxobjc-{abi}") for abi in ABIS}
    targets = {abi: compare.read_targets(abi == "gcc") for abi in ABIS}

    print("| Row | Best rival | Apple ABI | gnustep ABI | Stock | GCC ABI |\n" + "|---" * 6 + "|")
    ratios: Ratios = {}
    rows = dict.fromkeys(row for figures in ours.values() for row in figures)
    for row in [row for row in rows if not compare.is_floor(row)]:
        cells = [row]
        for abi in ABIS:
            field = {"stock": rivals["stock"]} if abi == "gcc" else rivals
            offer, result = compare.best_offer(field, row), ours[abi].get(row)
            if abi != "gnustep":
                whose = f" {offer[1]}" if offer and abi != "gcc" else ""
                cells.append(figure(offer[0]) + whose if offer else "")
            if not offer or not isinstance(result, float):
                cells.append(figure(result) if isinstance(result, float) else result or "")
                continue
            ratio = ratios.setdefault(row, {})[abi] = offer[0] / result
            short = " †" if ratio < targets[abi].get(row, 0) * compare.NOISE else ""
            shown = f"{ratio:.2g}" if ratio < 10 else f"{ratio:,.0f}"
            cells.append(f"{figure(result)} ({shown}x){short}")
        print("| " + " | ".join(cells) + " |")
    print_summary(ratios)
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chart", type=Path, help="where the SVG goes; the table is printed")
    parser.add_argument("--results", type=Path, default=TARGET / "bench")
    options = parser.parse_args()
    results = {path.stem: compare.read_results(path) for path in options.results.glob("*.txt")}
    options.chart.write_text(chart(print_table(results)))


if __name__ == "__main__":
    main()
