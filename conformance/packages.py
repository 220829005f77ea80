"""Takes packages from Debian's archive into the cache, installing nothing."""

import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path


def output(command: Sequence[str | Path], cwd: Path | None = None) -> str:
    """Runs a command that must succeed, and returns what it printed."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"conformance: `{' '.join(map(str, command))}` failed:\n{done.stderr}")
    return done.stdout


def once(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Fills `folder` unless an earlier run finished doing so."""
    finished = folder / ".finished"
    if not finished.exists():
        print(f"preparing {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fill(folder)
        finished.touch()
    return folder


def installed_source_version(package: str) -> str:
    """The version of the source that the installed `package` was built from."""
    return output(["dpkg-query", "--show", "--showformat=${source:Version}", package])


def unpack_binaries(packages: Sequence[str], into: Path) -> None:
    """Unpacks each package into a folder of its name."""
    output(["apt-get", "download", *packages], cwd=into)
    for archive in into.glob("*.deb"):
        output(["dpkg-deb", "--extract", archive, into / archive.name.partition("_")[0]])
        archive.unlink()


def unpack_source(package: str, version: str, into: Path) -> None:
    """Unpacks a source package, with Debian's patches, into `into`/source.

    Most machines list no source archives, so apt gets a private list that names the
    machine's own mirrors.
    """
    apt = into / "apt"
    for folder in ("lists/partial", "parts", "cache"):
        (apt / folder).mkdir(parents=True)
    entry = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
    mirrors = output(["apt-get", "indextargets", "--format", entry, "Origin: Debian"])
    (apt / "sources.list").write_text("\n".join(sorted(set(mirrors.splitlines()))) + "\n")
    apt_get = [
        "apt-get",
        f"-oDir::Etc::SourceList={apt}/sources.list",
        f"-oDir::Etc::SourceParts={apt}/parts",
        f"-oDir::State::Lists={apt}/lists",
        f"-oDir::Cache={apt}/cache",
    ]
    output([*apt_get, "update"])
    output([*apt_get, "source", "--download-only", f"{package}={version}"], cwd=apt)
    output(["dpkg-source", "--extract", next(apt.glob("*.dsc")), into / "source"])
    shutil.rmtree(apt)
