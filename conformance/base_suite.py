"""GNUstep Base's own tests, built against the installed library."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from .packages import installed_source_version, once, output, unpack_source
from .runner import Test

# These contact web servers on the internet, or name a DTD that is kept on one.
BEYOND_LOOPBACK = {
    "GSXML/basic.m",
    "NSStream/socket.m",
    "NSURL/basic.m",
    "NSURLConnection/basic.m",
    "NSURLHandle/test00.m",
}

# This one includes the private headers of a configured source tree.
NEEDS_A_BUILD_TREE = {"GSTLS/basic.m"}

# Tests whose hoped-for cases describe the runtime. oxobjc must pass those too.
HOPES_REQUIRED = {"base/NSObject/initialize.m"}

# What Base's own harness sets for every test.
CHECKED_MEMORY = {"MALLOC_CHECK_": "2", "NSZombieEnabled": "YES", "CRASH_ON_ZOMBIE": "YES"}


def sources(root: Path, left_out: tuple[str, ...] = ()) -> dict[Path, list[Path]]:
    """The tests to run, by folder. A file named TestInfo marks a folder of tests."""
    left_out = (*left_out, *BEYOND_LOOPBACK, *NEEDS_A_BUILD_TREE)
    return {
        marker.parent: [
            source
            for source in sorted(marker.parent.glob("*.m"))
            if not str(source.relative_to(root)).startswith(left_out)
        ]
        for marker in sorted(root.glob("*/**/TestInfo"))
    }


def build(
    root: Path, folders: Mapping[Path, list[Path]], makefiles: Path, settings: Mapping[str, str]
) -> None:
    """Builds every test and its helpers, with the makefile that Base's harness would use."""
    template = (makefiles / "TestFramework/GNUmakefile.in").read_text()
    environment = {
        **os.environ,
        **settings,
        "GNUSTEP_MAKEFILES": str(makefiles),
        # One helper releases dispatch's objects under ARC, as it must with libdispatch on Linux.
        "ADDITIONAL_OBJCFLAGS": "-DTEST_TS=0 -DOS_OBJECT_USE_OBJC=0",
        "MAKEFLAGS": f"--keep-going --jobs={os.cpu_count()}",
    }
    # One folder reads this product of `configure`, only to learn of optional libraries.
    (root / "../../config.mak").touch()
    for folder, tests in folders.items():
        if not tests:
            continue
        rules = "\n".join(f"{test.stem}_OBJC_FILES={test.name}" for test in tests)
        (folder / "GNUmakefile").write_text(
            template.replace("@TESTNAMES@", " ".join(test.stem for test in tests))
            .replace("@TESTOPTS@", "GNUSTEP_OBJ_DIR=./obj")
            .replace("@TESTRULES@", rules)
        )
        with (folder / "build.log").open("w") as log:
            make = ["make", "debug=yes"]
            subprocess.run(make, cwd=folder, env=environment, stdout=log, stderr=log, check=False)


def program(
    suite: str, root: Path, source: Path, environment: Mapping[str, str], needs_display: bool
) -> Test:
    """The test that `source` is built into."""
    return Test(
        name=f"{suite}/{source.relative_to(root)}",
        program=source.parent / "obj" / source.stem,
        folder=source.parent,
        environment={**CHECKED_MEMORY, "GSTESTROOT": str(root), **environment},
        prints_verdicts=True,
        aborts_by_design=source.with_suffix(".m.abort").exists(),
        needs_display=needs_display,
    )


def prepare(cache: Path) -> list[Test]:
    """Fetches and builds the suite, unless the cache holds it."""
    version = installed_source_version("libgnustep-base-dev")
    tests = Path("source/Tests/base")

    def fill(folder: Path) -> None:
        unpack_source("gnustep-base", version, folder)
        makefiles = Path(output(["gnustep-config", "--variable=GNUSTEP_MAKEFILES"]).strip())
        build(folder / tests, sources(folder / tests), makefiles, {})

    root = once(cache / f"base-{version}", fill) / tests
    return [
        program("base", root, source, {}, needs_display=False)
        for folder_sources in sources(root).values()
        for source in folder_sources
    ]
