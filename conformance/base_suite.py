"""GNUstep Base's own tests, built against the installed library."""

import os
import subprocess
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


def sources(root: Path) -> dict[Path, list[Path]]:
    """The tests to run, by folder. A file named TestInfo marks a folder of tests."""
    return {
        marker.parent: [
            source
            for source in sorted(marker.parent.glob("*.m"))
            if str(source.relative_to(root)) not in BEYOND_LOOPBACK | NEEDS_A_BUILD_TREE
        ]
        for marker in sorted(root.glob("*/**/TestInfo"))
    }


def build(root: Path) -> None:
    """Builds every test and its helpers, with the makefile that Base's harness would use."""
    makefiles = Path(output(["gnustep-config", "--variable=GNUSTEP_MAKEFILES"]).strip())
    template = (makefiles / "TestFramework/GNUmakefile.in").read_text()
    environment = {
        **os.environ,
        "GNUSTEP_MAKEFILES": str(makefiles),
        "ADDITIONAL_OBJCFLAGS": "-DTEST_TS=0",
        "MAKEFLAGS": f"--keep-going --jobs={os.cpu_count()}",
    }
    # One folder reads this product of `configure`, only to learn of optional libraries.
    (root / "../../config.mak").touch()
    for folder, tests in sources(root).items():
        rules = "\n".join(f"{test.stem}_OBJC_FILES={test.name}" for test in tests)
        (folder / "GNUmakefile").write_text(
            template.replace("@TESTNAMES@", " ".join(test.stem for test in tests))
            .replace("@TESTOPTS@", "GNUSTEP_OBJ_DIR=./obj")
            .replace("@TESTRULES@", rules)
        )
        with (folder / "build.log").open("w") as log:
            make = ["make", "debug=yes"]
            subprocess.run(make, cwd=folder, env=environment, stdout=log, stderr=log, check=False)


def prepare(cache: Path) -> list[Test]:
    """Fetches and builds the suite, unless the cache holds it."""
    version = installed_source_version("libgnustep-base-dev")
    tests = Path("source/Tests/base")

    def fill(folder: Path) -> None:
        unpack_source("gnustep-base", version, folder)
        build(folder / tests)

    root = once(cache / f"base-{version}", fill) / tests
    return [
        Test(
            name=f"base/{source.relative_to(root)}",
            program=folder / "obj" / source.stem,
            folder=folder,
            environment={**CHECKED_MEMORY, "GSTESTROOT": str(root)},
            prints_verdicts=True,
            aborts_by_design=source.with_suffix(".m.abort").exists(),
        )
        for folder, folder_sources in sources(root).items()
        for source in folder_sources
    ]
