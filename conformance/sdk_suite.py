"""Base's and GUI's own tests, on the Foundation and AppKit that are built for Apple's ABI.

No other runtime can run those libraries, so the results are held to a list of known failures.
"""

import os
from pathlib import Path

from . import base_suite
from .packages import once, output
from .runner import Test

KNOWN_FAILURES = Path(__file__).with_name("sdk-failures.txt")

# The part of GNUstep that each suite tests.
PARTS = {"foundation": "base", "appkit": "gui"}

# This one asks a name server.
LEFT_OUT = ("NSHost/create.m",)


def known_failures() -> dict[str, int]:
    """How many of its assertions each program may fail."""
    lines = KNOWN_FAILURES.read_text().splitlines()
    rows = (line.split() for line in lines if line and not line.startswith("#"))
    return {name: int(count) for name, count in rows}


def settings(folder: Path) -> dict[str, str]:
    """What a folder's TestInfo, which is a shell script, exports."""
    lines = (folder / "TestInfo").read_text().splitlines()
    pairs = (line.removeprefix("export ").partition("=") for line in lines if "export " in line)
    return {name: value for name, _, value in pairs}


def prepare(suite: str, cache: Path, libraries: Path, archives: Path) -> list[Test]:
    """Unpacks the suite from the archive that the SDK was built from, and brings it up to date."""
    part = PARTS[suite]
    archive = max(archives.glob(f"gnustep-{part}-*.tar.gz"), default=None)
    foundation = libraries / "sdk/Foundation"
    if archive is None or not foundation.exists():
        raise SystemExit("conformance: the SDK has not been built; run `make sdk`")

    def fill(folder: Path) -> None:
        output(["tar", "--extract", "--strip-components=1", "--file", archive], cwd=folder)
        # Some tests include this product of `configure`, only to learn what they may hope for.
        (folder / "Headers/GNUstepBase").mkdir(exist_ok=True)
        (folder / "Headers/GNUstepBase/config.h").touch()

    root = once(cache / f"sdk-{archive.name.removesuffix('.tar.gz')}", fill) / "Tests" / part
    sources = base_suite.sources(root, LEFT_OUT)
    path = os.pathsep.join(
        [str(libraries / "../../bin"), str(foundation / "bin"), os.environ["PATH"]]
    )
    # A few of GUI's tests include its private headers.
    private = os.pathsep.join(str(root / "../.." / folder) for folder in ("Source", "Headers"))
    environment = {"PATH": path, "OBJC_INCLUDE_PATH": private}
    base_suite.build(root, sources, foundation / "Makefiles", environment)
    return [
        base_suite.program(suite, root, source, {"PATH": path, **settings(folder)}, part == "gui")
        for folder, folder_sources in sources.items()
        for source in folder_sources
    ]
