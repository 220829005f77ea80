"""protobuf's Objective-C tests, from Debian's source package, run by `oxobjc test`."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from .packages import installed_source_version, once, unpack_source

NAME = "protobuf"
PROJECT = "objectivec/ProtocolBuffers_OSX.xcodeproj"


def prepare(cache: Path) -> Path:
    """Unpacks the source that Debian's protoc was built from, since the two must agree."""
    version = installed_source_version("protobuf-compiler")

    def fill(folder: Path) -> None:
        unpack_source(NAME, version, folder)
        # The project's script generates the tests' messages with the protoc that it finds here.
        (folder / "source/src/protoc").symlink_to("/usr/bin/protoc")

    return once(cache / f"{NAME}-{version}", fill)


def check(cache: Path, libraries: Path, only: Sequence[str]) -> bool:
    """Runs the tests, or those that a name such as protobuf/MessageTests picks. All must pass."""
    folder = prepare(cache)
    patterns = [name.removeprefix(f"{NAME}/") for name in only if name.startswith(f"{NAME}/")]
    command = [
        *[f"{libraries}/../../bin/oxobjc", "test", PROJECT, "--scheme", "ProtocolBuffers"],
        f"--build-folder={folder / 'build'}",
        *[f"--filter={pattern}*" for pattern in patterns],
    ]
    return subprocess.run(command, cwd=folder / "source", check=False).returncode == 0
