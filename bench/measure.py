"""Runs the benchmark programs. The runtimes take turns, so a noisy moment spoils none alone."""

import os
import re
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

import generate

# A figure, or why there is none: "failed" or "busy".
Figure = float | str
# By runtime, then by row.
Results = dict[str, dict[str, Figure]]

# How many classes each launch skips between the ones it uses. The floor uses none.
STRIDES = {"floor": 0, "use5": 20, "all": 1}
LAUNCH_UNITS = ("ms", "peak_mib", "anon_mib")


class App(NamedTuple):
    program: Path
    idle_runtime: Path


def execute(*command: str | Path, libraries: Path | None = None) -> str | None:
    """The program's output, unless it failed. Only `libraries` may override its runtime."""
    environment = {**os.environ, "LD_LIBRARY_PATH": str(libraries or "")}
    run = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=False)
    return None if run.returncode else run.stdout


def micro(programs: dict[str, Path], rows: list[str], runs: int) -> Results:
    """One process for each runtime, row and run."""
    offered = {name: (execute(program) or "").split() for name, program in programs.items()}
    reports: dict[tuple[str, str], list[str | None]] = {
        (name, row): []
        for row in rows
        for name in programs
        if row in offered[name] or not offered[name]  # If it cannot start, every row fails.
    }
    for _ in range(runs):
        for (name, row), collected in reports.items():
            collected.append(execute(programs[name], row))
    results: Results = {name: {} for name in programs}
    for (name, row), collected in reports.items():
        results[name][row] = summarize(row, collected)
    return results


def summarize(row: str, reports: list[str | None]) -> Figure:
    if None in reports:
        return "failed"
    times = sorted(float(report.split()[1]) for report in reports if report)
    if not times:
        return "busy"
    # With two threads, the fastest run is merely the one that contended least.
    return times[len(times) // 2 if row.endswith("2threads") else 0]


def launch(app: App, class_count: int, stride: int) -> tuple[float, float, float] | None:
    """A figure for each of LAUNCH_UNITS, unless the program failed or did the wrong work."""
    start = time.perf_counter()
    text = execute(app.program, str(stride), libraries=None if stride else app.idle_runtime)
    elapsed = time.perf_counter() - start
    report = {key: int(value) for key, value in re.findall(r"(\w+):\s*(\d+)", text or "")}
    expected = (class_count // stride, class_count // generate.LOAD_EVERY) if stride else (0, 0)
    if (report.get("used"), report.get("loads")) != expected:
        return None
    return elapsed * 1e3, report["VmHWM"] / 1024, report["RssAnon"] / 1024


def launch_rows(class_count: int, use: str) -> list[str]:
    return [f"app{class_count}_{use}_{unit}" for unit in LAUNCH_UNITS]


def startup(apps: dict[str, App], class_count: int, use: str, runs: int) -> Results:
    """The fastest launch on each runtime, and the memory of that launch."""
    rounds = [
        {name: launch(app, class_count, STRIDES[use]) for name, app in apps.items()}
        for _ in range(runs)
    ]
    rows = launch_rows(class_count, use)
    results: Results = {}
    for name in apps:
        good = [figures for launches in rounds if (figures := launches[name])]
        best = min(good) if len(good) == runs else ["failed"] * len(rows)
        results[name] = dict(zip(rows, best, strict=True))
    return results
