#!/usr/bin/env python3
"""Runs each job at two sizes, ten times apart, and prints how the cost of an element grew."""

import argparse
import os
import plistlib
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from build import SUITE, output
from run import TARGET, positive

# A job that is quadratic comes near 10. Leaving the processor's caches explains up to this much.
MOST_GROWTH = 4
LIBRARIES = 20
# About as many as protobuf's project has.
SOURCES = 80


def many_libraries(tool: Path, out: Path, count: int) -> Path:
    """A program of `count` libraries, each with a class and a category that has a +load."""
    for index in range(count):
        source = out / f"part{index}.m"
        text = (
            f"#include <objc/NSObject.h>\n@interface Part{index} : NSObject @end\n"
            f"@implementation Part{index} @end\n@implementation NSObject (Part{index})\n"
            f"+ (void)load {{ [[Part{index} new] release]; }}\n- (void)part{index} {{}}\n@end\n"
        )
        library = out / f"libpart{index}.so"
        if not library.exists() or source.read_text() != text:
            source.write_text(text)
            output(tool, "cc", "-shared", "-fPIC", source, "-o", library)
    (out / "main.m").write_text("int main(void) { return 0; }\n")
    parts = [f"-L{out}", f"-Wl,-rpath,{out},--no-as-needed", *(f"-lpart{i}" for i in range(count))]
    output(tool, "cc", out / "main.m", *parts, "-o", out / f"parts{count}")
    return out / f"parts{count}"


def launch_cost(programs: dict[int, Path], count: int) -> float:
    start = time.perf_counter_ns()
    output(programs[count])
    return (time.perf_counter_ns() - start) / count


def write_project(folder: Path, count: int) -> None:
    """A library of `count` sources, each of which imports the headers of all."""
    names = [f"Part{index}" for index in range(count)]
    os.makedirs(folder / "Parts.xcodeproj", exist_ok=True)
    (folder / "Parts.h").write_text("".join(f'#import "{name}.h"\n' for name in names))
    for name in names:
        (folder / f"{name}.h").write_text("#import <Foundation/Foundation.h>\n")
        (folder / f"{name}.m").write_text('#import "Parts.h"\n' + "// a line of code\n" * 1000)
    files = [f"{name}.{kind}" for name in names for kind in "hm"]
    objects = {
        "project": {"isa": "PBXProject", "mainGroup": "group", "targets": ["target"]},
        "group": {"isa": "PBXGroup", "children": files},
        "target": {"name": "Parts", "productType": "library.static", "buildPhases": ["phase"]},
        "phase": {"isa": "PBXSourcesBuildPhase", "files": names},
        **{name: {"isa": "PBXBuildFile", "fileRef": f"{name}.m"} for name in names},
        **{file: {"isa": "PBXFileReference", "path": file} for file in files},
    }
    project = plistlib.dumps({"objects": objects, "rootObject": "project"})
    (folder / "Parts.xcodeproj/project.pbxproj").write_bytes(project)


def planning_cost(tool: Path, out: Path, count: int) -> float:
    """`oxobjc build` with a ninja that does nothing."""
    folder = out / f"project{count}"
    write_project(folder, count)
    shutil.copy("/bin/true", out / "ninja")
    environment = os.environ | {"PATH": f"{out}:{os.environ['PATH']}"}
    command: list[str | Path] = [tool, "build", folder, "--build-folder", folder / "build"]
    start = time.perf_counter_ns()
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return (time.perf_counter_ns() - start) / count


def job_cost(program: Path, row: str, size: int) -> float:
    return float(output(program, row, str(size)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default=TARGET / "stage/bin/oxobjc")
    parser.add_argument("--runs", type=positive, default=3, help="processes for each figure")
    options = parser.parse_args()
    out = TARGET / "bench/scaling"
    os.makedirs(out, exist_ok=True)

    program = out / "scaling"
    source = SUITE / "programs/scaling.m"
    output(options.tool, "cc", "-O2", "-Wall", "-Werror", source, "-o", program)
    jobs: list[tuple[str, int, Callable[[int], float]]] = [
        (row, int(size), partial(job_cost, program, row))
        for row, size in map(str.split, output(program).splitlines())
    ]
    programs = {n: many_libraries(options.tool, out, n) for n in (LIBRARIES, LIBRARIES * 10)}
    jobs.append(("librariesAtLaunch", LIBRARIES, partial(launch_cost, programs)))
    jobs.append(("sourcesInAProject", SOURCES, partial(planning_cost, options.tool, out)))

    print(f"{'ns for each element':28}{'size':>9}{'at that':>12}{'at 10 times':>12}{'growth':>8}")
    worst = 0.0
    for row, size, cost in jobs:
        small, large = (min(cost(n) for _ in range(options.runs)) for n in (size, size * 10))
        worst = max(worst, large / small)
        print(f"{row:28}{size:9}{small:12.0f}{large:12.0f}{large / small:7.1f}x", flush=True)
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
