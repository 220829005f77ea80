#!/usr/bin/env python3
"""Times everyday uses of dispatch on another libdispatch, and on oxobjc's."""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

import compare
from build import SUITE, output
from run import TARGET, add_oxobjc_option, positive

MEAN_TARGET = 2
# Rows that are nearly all the program's own work come out level, give or take this much.
NOISE = 0.05
# Setting up the classes and the pool takes some pages, once.
FIRST_USE_KIB = 100
FLAGS = ["-O2", "-Wall", "-Werror", "-fblocks"]


class Cost(NamedTuple):
    elapsed_ms: float
    cpu_ms: float
    added_kib: float


def build(clang: str, rival: Path, oxobjc: Path) -> list[Path]:
    """The rival's program, then ours."""
    out = TARGET / "bench/dispatch"
    out.mkdir(parents=True, exist_ok=True)
    source, libraries = SUITE / "programs/dispatch.c", rival.resolve() / "lib"
    if not (libraries / "libdispatch.so").exists():
        sys.exit(f"bench: there is no libdispatch.so in {libraries}")
    linking = [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-ldispatch", "-lBlocksRuntime"]
    output(clang, *FLAGS, f"-I{rival}/include", source, "-o", out / "rival", *linking)
    output(oxobjc / "../../bin/oxobjc", "cc", *FLAGS, source, "-o", out / "oxobjc", "-ldispatch")
    return [out / "rival", out / "oxobjc"]


def measure(programs: list[Path], row: str, runs: int) -> list[Cost]:
    """The programs take turns. Medians, because with threads the best run is only the luckiest."""
    rounds = [[output(program, row).split() for program in programs] for _ in range(runs)]
    return [
        Cost(*(median(map(float, figures)) for figures in zip(*reports, strict=True)))
        for reports in zip(*rounds, strict=True)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rival", type=Path, help="the folder that has the other libdispatch's include and lib")
    add_oxobjc_option(parser)
    add("--rows", type=re.compile, default="", help="only the rows that match this pattern")
    add("--runs", type=positive, default=7, help="processes for each row (default: 7)")
    add("--clang", default="clang-19", help="the compiler for the rival (default: clang-19)")
    options = parser.parse_args()
    programs = build(options.clang, options.rival, options.oxobjc)
    rows = [row for row in output(programs[1]).split() if options.rows.search(row)]
    if not rows:
        parser.error("no row matches")

    print(f"{'':28}{'elapsed, ms':>25}{'CPU, ms':>25}{'memory added, KiB':>25}")
    print(f"{'':28}" + f"{'rival':>9}{'oxobjc':>8}{'ratio':>8}" * 3)
    table, is_any_short = [], False
    for row in rows:
        rival, oxobjc = measure(programs, row, options.runs)
        pairs = list(zip(rival, oxobjc, strict=True))
        ratios = Cost(*(theirs / ours for theirs, ours in pairs))
        is_slower = min(ratios.elapsed_ms, ratios.cpu_ms) < 1 - NOISE
        is_short = is_slower or oxobjc.added_kib > rival.added_kib + FIRST_USE_KIB
        cells = "".join(f"{theirs:9.0f}{ours:8.0f}{theirs / ours:7.2f}x" for theirs, ours in pairs)
        print(f"{row:28}{cells}{'  SHORT' * is_short}", flush=True)
        table.append(ratios)
        is_any_short |= is_short
    for name, column in zip(("elapsed", "CPU", "memory"), zip(*table, strict=True), strict=True):
        print(f"{name}: {compare.summary(list(column))}")
    return int(is_any_short or geometric_mean(row.elapsed_ms for row in table) < MEAN_TARGET)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"bench: {error}")
