"""The tests in GCC's Objective-C and Objective-C++ suites that run a program."""

import os
import re
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .packages import once, output, unpack_binaries
from .runner import Test

RUNS_HERE = re.compile(r"\{ *dg-do +run(?! *\{ *target \*-\*-darwin)")
NOT_FOR_HERE = re.compile(
    r'dg-skip-if "[^"]*" \{ \*-\*-\* \} \{ "-fgnu-runtime" \}'
    r'|dg-skip-if "ABI 2 only"'
    r"|dg-require-effective-target ilp32"
)
# A directive that names a target is for Darwin, so only the plain ones match.
OPTIONS = re.compile(r'\{ *dg-(?:additional-)?options +"([^"]*)" *\}')
MORE_SOURCES = re.compile(r'\{ *dg-additional-sources +"([^"]*)" *\}')


def sources(root: Path) -> list[Path]:
    """The tests that DejaGnu would run on the GNU runtime."""
    found = sorted(root.glob("objc/execute/**/*.m"))
    for source in sorted([*root.glob("objc.dg/**/*.m"), *root.glob("obj-c++.dg/**/*.mm")]):
        text = source.read_text(errors="replace")
        if RUNS_HERE.search(text) and not NOT_FOR_HERE.search(text):
            found.append(source)
    return found


def build(source: Path) -> None:
    """Builds one test as its directives say."""
    text = source.read_text(errors="replace")
    command = ["g++-12" if source.suffix == ".mm" else "gcc-12", "-w", source.name]
    command += MORE_SOURCES.findall(text)
    if source.parent.name == "special":
        command.append(f"{source.stem}a.m")
    if "execute" in source.parts:
        command += ["-O2", "-fobjc-exceptions"]
    command += shlex.split(" ".join(OPTIONS.findall(text)))
    command += ["-pthread", "-lobjc", "-lm", "-o", f"{source.stem}.exe"]
    with source.with_suffix(".log").open("w") as log:
        subprocess.run(command, cwd=source.parent, stdout=log, stderr=log, check=False)


def fill(folder: Path) -> None:
    """Unpacks the suites from GCC's source, and builds them."""
    unpack_binaries(["gcc-12-source"], folder)
    archive = next(folder.glob("gcc-12-source/usr/src/gcc-12/gcc-*.tar.xz"))
    suites = ["*/gcc/testsuite/objc*", "*/gcc/testsuite/obj-c++.dg"]
    output(["tar", "-xf", archive, "--strip-components=3", "--wildcards", *suites], cwd=folder)
    shutil.rmtree(folder / "gcc-12-source")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build, sources(folder)))


def prepare(cache: Path) -> list[Test]:
    """Fetches and builds the suite, unless the cache holds it."""
    root = once(cache / "gcc-12", fill)
    return [
        Test(f"gcc/{source.relative_to(root)}", source.with_suffix(".exe"), source.parent)
        for source in sources(root)
    ]
