"""Compiles and links the benchmark programs against an installed runtime."""

import hashlib
import os
import re
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import generate

SUITE = Path(__file__).resolve().parent

# What selects each ABI in clang. The other one, "gcc", is compiled by gcc.
CLANG_RUNTIMES = {"apple": "macosx-10.15", "gnustep": "gnustep-2.2", "objfw": "objfw"}


@dataclass(frozen=True)
class Runtime:
    """An installed runtime, and the ABI through which it is measured."""

    name: str
    abi: str
    folder: Path
    library: str = "objc"


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read_sources(*paths: Path) -> dict[str, str]:
    return {path.name: path.read_text() for path in paths}


@dataclass(frozen=True)
class Builder:
    """Every runtime of one ABI is linked with the very same objects and flags."""

    clang: str
    gcc: str
    cache: Path
    programs: Path
    jobs: int

    def micro_objects(self, abi: str) -> list[Path]:
        sources = read_sources(SUITE / "common/Root.m", *sorted(SUITE.glob("micro/*.m")))
        rows = self._compile(abi, sources, "micro", "-O2")
        return rows + self._compile(abi, generate.micro_classes(), "micro", "-O1")

    def app_objects(self, abi: str, class_count: int) -> list[Path]:
        sources = read_sources(SUITE / "common/Root.m", SUITE / "startup/main.m")
        return self._compile(abi, sources | generate.app(class_count), "startup", "-O0")

    def calls(self, runtime: Runtime) -> Path:
        """The rows of calls/, in the harness of micro/."""
        harness = read_sources(
            SUITE / "common/Root.m", SUITE / "micro/main.m", SUITE / "micro/classes.m"
        )
        objects = self._compile(runtime.abi, harness, "micro", "-O2")
        rows = read_sources(*sorted(SUITE.glob("calls/*.m")))
        objects += self._compile(runtime.abi, rows, "calls", "-O2")
        return self._link(runtime, "calls", objects)

    def micro(self, runtime: Runtime) -> Path:
        floor = self._folder(runtime) / "libfloor.so"
        self._shared_library(runtime, SUITE / "micro/floor.c", floor)
        return self._link(runtime, "micro", [*self.micro_objects(runtime.abi), floor])

    def app(self, runtime: Runtime, class_count: int) -> Path:
        return self._link(runtime, f"app{class_count}", self.app_objects(runtime.abi, class_count))

    def arc(self, runtime: Runtime) -> Path:
        root = self._compile(runtime.abi, read_sources(SUITE / "common/Root.m"), "common", "-O2")
        sources = read_sources(*sorted(SUITE.glob("arc/*.m")))
        programs = self._compile(runtime.abi, sources, "arc", "-O2")
        return self._link(runtime, "arc", [*root, *programs, "-lm"])

    def idle_runtime(self, runtime: Runtime, program: Path) -> Path:
        """A folder with a stand-in for the runtime of `program`, whose functions do nothing."""
        folder = self._folder(runtime) / f"{program.name}-idle"
        folder.mkdir(exist_ok=True)
        imports = output("nm", "-Du", program)
        symbols = re.findall(r" U ([\w$]+)(?:@(?!GLIBC|GCC).*)?$", imports, re.MULTILINE)
        source = folder / "idle.c"
        source.write_text("".join(f"void {symbol}(void) {{}}\n" for symbol in symbols))
        needs = output("readelf", "-d", program)
        for soname in re.findall(r"\[(lib\w*obj(?:c|fw)\w*\.so.*)\]", needs):
            self._shared_library(runtime, source, folder / soname)
        return folder

    def _compiler(self, abi: str) -> str:
        return self.clang if abi in CLANG_RUNTIMES else self.gcc

    def _folder(self, runtime: Runtime) -> Path:
        folder = self.programs / runtime.name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _compile(self, abi: str, sources: dict[str, str], group: str, level: str) -> list[Path]:
        """Objects are named after all that goes into them, so checkouts can share a cache."""
        compiler = self._compiler(abi)
        flags = ["-std=gnu11", level, "-Wall", "-Werror", "-fPIE"]
        flags += ["-fexceptions", "-fobjc-exceptions"]
        if abi in CLANG_RUNTIMES:
            flags += ["-fblocks", f"-fobjc-runtime={CLANG_RUNTIMES[abi]}"]
        includes = [SUITE / "common", SUITE / group]
        headers = [path.read_text() for folder in includes for path in sorted(folder.glob("*.h"))]
        version = output(compiler, "--version").splitlines()[0]
        self.cache.mkdir(parents=True, exist_ok=True)

        def compile_one(name: str, text: str) -> Path:
            wants_arc = group == "arc" or name.endswith("_arc.m")
            arc = ["-fobjc-arc"] if abi in CLANG_RUNTIMES and wants_arc else []
            key = hashlib.sha256(repr((version, flags, arc, headers, text)).encode()).hexdigest()
            target = self.cache / f"{Path(name).stem}-{key[:16]}.o"
            if not target.exists():
                partial = target.with_suffix(f".{os.getpid()}")
                command = [compiler, *flags, *arc, *(f"-I{folder}" for folder in includes)]
                command += ["-c", "-x", "objective-c", "-", "-o", str(partial)]
                subprocess.run(command, input=f'#line 1 "{name}"\n{text}', text=True, check=True)
                partial.rename(target)
            return target

        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(compile_one, sources, sources.values()))

    def _shared_library(self, runtime: Runtime, source: Path, target: Path) -> None:
        flags = ["-O2", "-fPIC", "-shared", "-fcf-protection=none"]
        output(self._compiler(runtime.abi), *flags, source, "-o", target)

    def _link(self, runtime: Runtime, name: str, inputs: Sequence[str | Path]) -> Path:
        program = self._folder(runtime) / name
        # DT_RUNPATH, so that LD_LIBRARY_PATH can put the idle runtime in its place.
        search = [f"-L{runtime.folder}", f"-Wl,--enable-new-dtags,-rpath,{runtime.folder}"]
        command = [self._compiler(runtime.abi), "-pie", "-pthread", "-fexceptions"]
        output(*command, *inputs, *search, f"-l{runtime.library}", "-o", program)
        return program
