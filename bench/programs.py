#!/usr/bin/env python3
"""Times whole Foundation programs on another runtime, and on oxobjc."""

import argparse
import os
import resource
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import compare
from build import SUITE, output
from run import TARGET, add_oxobjc_option, positive

DEBIAN_GOAL = compare.Goal(mean=1.15, least=1)
STACK_GOAL = compare.Goal(mean=1, least=1)
ARC_GOAL = compare.Goal(mean=1.6, least=1.1)
WORKLOADS = ["start_up", "collections", "kvo", "json"]
ARC_SOURCES = sorted(SUITE.glob("programs/arc/*.m"))
STRICT = ["-std=gnu11", "-Wall", "-Werror", "-Wno-expansion-to-defined"]
Command = list[str | Path]
# A command, and the folders in which it looks for libraries.
Launch = tuple[Command, str]


def build_on(config: str, name: str, out: Path, *arguments: str | Path) -> Path:
    def setting(option: str) -> list[str]:
        return shlex.split(output(config, option))

    command: Command = [*setting("--variable=CC"), *setting("--objc-flags"), *STRICT]
    command += [*arguments, "-o", out / name, *setting("--base-libs")]
    subprocess.run(command, check=True, cwd=out)
    return out / name


def drop_in_rows(stack: str | None, oxobjc: Path, usual: str, out: Path) -> dict[str, list[Launch]]:
    """Each binary runs as it was built, and with oxobjc in place of its runtime."""
    program = build_on(
        stack or "gnustep-config", "foundation", out, SUITE / "programs/foundation.m"
    )
    commands: dict[str, Command] = {name: [program, name] for name in WORKLOADS}
    if not stack:
        commands |= debian_tools(out)
    ours = os.pathsep.join(filter(None, [str(oxobjc), usual]))
    return {name: [(command, usual), (command, ours)] for name, command in commands.items()}


def arc_rows(stack: str, oxobjc: Path, usual: str, out: Path) -> dict[str, list[Launch]]:
    """One source is built for the other GNUstep, and for oxobjc's own Foundation."""
    arguments: Command = ["-O2", "-fobjc-arc", *ARC_SOURCES]
    theirs, ours = build_on(stack, "arc", out, *arguments, "-ldispatch"), out / "arc-oxobjc"
    tool = oxobjc / "../../bin/oxobjc"
    output(tool, "cc", *STRICT, *arguments, "-o", ours, "-framework", "Foundation")
    return {name: [([theirs, name], usual), ([ours, name], "")] for name in output(ours).split()}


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
    add("--arc", action="store_true", help="compare ARC programs on it and on oxobjc's Foundation")
    add_oxobjc_option(parser)
    add("--runs", type=positive, default=15, help="processes for each row (default: 15)")
    options = parser.parse_args()
    if options.arc and not options.stack:
        parser.error("--arc needs --stack, because Debian's GNUstep has no ARC")

    out = TARGET / "bench/programs"
    out.mkdir(parents=True, exist_ok=True)
    usual = os.environ.get("LD_LIBRARY_PATH", "")
    rows = (arc_rows if options.arc else drop_in_rows)(options.stack, options.oxobjc, usual, out)

    print(f"{'CPU time, ms':14}{'other':>10}{'oxobjc':>10}{'ratio':>8}")
    ratios = []
    for name, launches in rows.items():
        runs = [[cpu_time(*launch, out) for launch in launches] for _ in range(options.runs)]
        if any(theirs[1] != ours[1] for theirs, ours in runs):
            sys.exit(f"bench: {name} prints something else on oxobjc")
        theirs, ours = (min(run[side][0] for run in runs) * 1e3 for side in range(2))
        ratios.append(theirs / ours)
        print(f"{name:14}{theirs:10.1f}{ours:10.1f}{ratios[-1]:7.2f}x")
    print(compare.summary(ratios))
    goal = ARC_GOAL if options.arc else STACK_GOAL if options.stack else DEBIAN_GOAL
    return int(not goal.judge(ratios))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"bench: {error}")
