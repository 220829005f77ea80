#!/usr/bin/env python3
"""Times unmodified GNUstep programs on the runtime that they were built for, and on oxobjc."""

import argparse
import os
import resource
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from statistics import geometric_mean

import compare
from build import SUITE, output
from run import TARGET, add_oxobjc_option, positive

MEAN_TARGET = 1.15
WORKLOADS = ["start_up", "collections", "kvo", "json"]
Command = list[str | Path]


def foundation_workloads(config: str, out: Path) -> dict[str, Command]:
    def setting(option: str) -> list[str]:
        return shlex.split(output(config, option))

    program = out / "foundation"
    source = SUITE / "programs/foundation.m"
    flags = [
        *setting("--objc-flags"),
        "-std=gnu11",
        "-Wall",
        "-Werror",
        "-Wno-expansion-to-defined",
    ]
    command: Command = [*setting("--variable=CC"), *flags, source, "-o", program]
    subprocess.run([*command, *setting("--base-libs")], check=True, cwd=out)
    return {name: [program, name] for name in WORKLOADS}


def debian_tools(out: Path) -> dict[str, Command]:
    with zipfile.ZipFile(out / "many.zip", "w") as archive:
        for index in range(5000):
            archive.writestr(f"folder{index % 50}/file{index}.txt", f"line {index}\n")
    entries = (f'key{i} = {{ name = "item {i}"; sizes = (1, {i}); }};\n' for i in range(30000))
    (out / "large.plist").write_text("{\n" + "".join(entries) + "}\n")
    installed = Path(output("gnustep-config", "--variable=GNUSTEP_SYSTEM_HEADERS").strip())
    headers = [f"NS{name}.h" for name in ["Array", "Dictionary", "Object", "String", "Data"]]
    for header in headers:
        shutil.copy(installed / "Foundation" / header, out)
    return {
        "lsar": ["lsar", "many.zip"],
        "plparse": ["plparse", "large.plist"],
        "autogsdoc": ["autogsdoc", "-DocumentationDirectory", "documentation", *headers],
    }


def cpu_time(command: Command, libraries: str, out: Path) -> tuple[float, bytes]:
    # autogsdoc would find its files up to date.
    shutil.rmtree(out / "documentation", ignore_errors=True)
    (out / "documentation").mkdir()
    environment = {**os.environ, "LD_LIBRARY_PATH": libraries}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run = subprocess.run(command, env=environment, cwd=out, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, run.stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--stack", metavar="GNUSTEP-CONFIG", help="measure this GNUstep instead of Debian's")
    add_oxobjc_option(parser)
    add("--runs", type=positive, default=15, help="processes for each row (default: 15)")
    options = parser.parse_args()

    out = TARGET / "bench/programs"
    out.mkdir(parents=True, exist_ok=True)
    rows = foundation_workloads(options.stack or "gnustep-config", out)
    if not options.stack:
        rows |= debian_tools(out)
    usual = os.environ.get("LD_LIBRARY_PATH", "")
    paths = [usual, os.pathsep.join(filter(None, [str(options.oxobjc), usual]))]

    print(f"{'CPU time, ms':14}{'as built':>10}{'oxobjc':>10}{'ratio':>8}")
    ratios = []
    for name, command in rows.items():
        runs = [[cpu_time(command, path, out) for path in paths] for _ in range(options.runs)]
        if any(theirs[1] != ours[1] for theirs, ours in runs):
            sys.exit(f"bench: {name} prints something else on oxobjc")
        theirs, ours = (min(run[side][0] for run in runs) * 1e3 for side in range(2))
        ratios.append(theirs / ours)
        print(f"{name:14}{theirs:10.1f}{ours:10.1f}{ratios[-1]:7.2f}x")
    print(compare.summary(ratios))
    return int(min(ratios) < 1 or (geometric_mean(ratios) < MEAN_TARGET and not options.stack))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"bench: {error}")
