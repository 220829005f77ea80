"""Runs one test program on one runtime, cut off from the network and the user's files."""

import os
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from .packages import output

TIME_LIMIT_SECONDS = 300

# Private namespaces leave a test nothing but its own loopback, let tests that use one port
# run side by side, and end the servers that a test leaves behind.
ISOLATED = [
    *["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--fork", "--kill-child"],
    *["sh", "-c", f'/bin/ip link set lo up && timeout {TIME_LIMIT_SECONDS} "$0" "$@"; exit $?'],
]

# Base takes the home folder from the list of users, and not from $HOME.
OWN_HOME = ["sh", "-c", 'mount --bind "$HOME/passwd" /etc/passwd && exec "$0" "$@"']

DISPLAY = ["xvfb-run", "--auto-servernum"]

PASSED = "passed"
HOPED_FOR = "hoped for"
SKIPPED = "skipped"
FAILED = "failed"

VERDICTS = {
    "Passed test": PASSED,
    "Dashed hope": HOPED_FOR,
    "Skipped set": SKIPPED,
    "Failed test": FAILED,
    "Failed set": FAILED,
}
VERDICT = re.compile(f"({'|'.join(VERDICTS)}): ")
PLACE = re.compile(r"[\w-]+\.[mh][: ]\d+|$")

# How often each verdict was given at each place in a test's source.
Verdicts = Counter[tuple[str, str]]


@dataclass(frozen=True)
class Runtime:
    """A libobjc.so.4 to run tests on."""

    name: str
    folder: Path

    @property
    def library(self) -> Path:
        return self.folder / "libobjc.so.4"

    def require_mapped_by(self, program: Path) -> None:
        """Stops unless the loader really gives `program` this runtime."""
        mapped = output(["env", f"LD_LIBRARY_PATH={self.folder}", "ldd", program])
        if f"libobjc.so.4 => {self.library} " not in mapped:
            raise SystemExit(f"conformance: {program} does not load {self.library}:\n{mapped}")


@dataclass(frozen=True)
class Test:
    """A built test program."""

    name: str
    program: Path
    folder: Path
    environment: Mapping[str, str] = field(default_factory=dict)
    prints_verdicts: bool = False
    aborts_by_design: bool = False
    needs_display: bool = False

    def run(self, runtime: Runtime, log: Path) -> None:
        """Runs the test, and writes its output and exit status to `log`."""
        log.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as home:
            config = Path(home, "GNUstep.conf")
            config.write_text(f"GNUSTEP_USER_DEFAULTS_DIR={home}/Defaults\n")
            config.chmod(0o600)
            Path(home, "passwd").write_text(f"root:x:0:0:root:{home}:/bin/sh\n")
            environment = {
                "PATH": os.environ["PATH"],
                "HOME": home,
                "TEMP": home,
                "LANG": "C.UTF-8",
                "GNUSTEP_CONFIG_FILE": str(config),
                "LD_LIBRARY_PATH": str(runtime.folder),
                **self.environment,
            }
            done = subprocess.run(
                [*ISOLATED, *OWN_HOME, *(DISPLAY if self.needs_display else []), self.program],
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                check=False,
            )
        log.write_bytes(done.stdout + f"\nexit status {done.returncode}".encode())

    def verdicts(self, log: Path) -> Verdicts:
        """Reads back what a run found."""
        text = log.read_text(errors="replace")
        # A test prints a verdict and its place apart, and a helper's output can come between.
        pieces = VERDICT.split(text)
        found = Verdicts(
            (VERDICTS[kind], PLACE.findall(rest)[0])
            for kind, rest in zip(pieces[1::2], pieces[2::2], strict=True)
        )
        status = text.rpartition("\n")[2]
        if status != "exit status 0" and not self.aborts_by_design:
            found[FAILED, status] += 1
        elif not self.prints_verdicts:
            found[PASSED, status] += 1
        return found
