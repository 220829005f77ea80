"""Runs Base's and GCC's suites on Debian's runtime and on oxobjc, and lists every difference.

Base's and GUI's also run on the Foundation and AppKit that are built for Apple's ABI,
and so do protobuf's.
"""

import argparse
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import base_suite, gcc_suite, protobuf_suite, sdk_suite, symbols
from .packages import output
from .runner import FAILED, HOPED_FOR, ISOLATED, PASSED, SKIPPED, Runtime, Test, Verdicts

SUITES = {"base": base_suite.prepare, "gcc": gcc_suite.prepare}
NAMES = [*SUITES, *sdk_suite.PARTS, protobuf_suite.NAME, "symbols"]


def stock_runtime() -> Runtime:
    files = map(Path, output(["dpkg-query", "--listfiles", "libobjc4"]).splitlines())
    return Runtime("stock", next(file.parent for file in files if file.name == "libobjc.so.4"))


def dashed_hopes(test: Test, verdicts: Verdicts) -> Verdicts:
    """The hoped-for cases that failed, where oxobjc is held to them."""
    required = test.name in base_suite.HOPES_REQUIRED
    return Verdicts(found for found in verdicts if required and found[0] == HOPED_FOR)


def totals(verdicts: Verdicts) -> Counter[str]:
    return Counter(verdict for verdict, _ in verdicts.elements())


def is_worse(stock: Counter[str], ours: Counter[str]) -> bool:
    """Compares totals, because threads that print at once can garble a verdict's place."""
    return ours[PASSED] < stock[PASSED] or ours[FAILED] > stock[FAILED]


def describe(verdicts: Verdicts) -> str:
    listed = [
        f"{verdict} ({place})" + (f" x{count}" if count > 1 else "")
        for (verdict, place), count in verdicts.items()
    ]
    return ", ".join(listed) or "nothing more"


def run_built(suite: str, tests: list[Test], run: Callable[[Test], None]) -> list[Test]:
    """Runs folders side by side, but each one's tests in turn: they share its files."""
    folders = defaultdict(list)
    for test in tests:
        if test.program.exists():
            folders[test.folder].append(test)
        else:
            print(f"{test.name}: does not build")
    if not folders:
        raise SystemExit(f"conformance: {suite} has no such test to run")

    def run_folder(folder: list[Test]) -> None:
        for test in folder:
            run(test)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(run_folder, folders.values()))
    return [test for folder in folders.values() for test in folder]


def print_totals(suite: str, runtime: Runtime, programs: int, total: Counter[str]) -> None:
    counts = ", ".join(f"{total[v]} {v}" for v in (PASSED, FAILED, HOPED_FOR, SKIPPED))
    print(f"{suite} on {runtime.name}: {programs} programs; {counts}", flush=True)


@dataclass(frozen=True)
class Comparison:
    """Two runtimes, and where their runs are logged."""

    stock: Runtime
    ours: Runtime
    logs: Path
    reuse_stock: bool

    def log(self, runtime: Runtime, test: Test) -> Path:
        return self.logs / runtime.name / f"{test.name}.log"

    def run(self, test: Test) -> None:
        if not (self.reuse_stock and self.log(self.stock, test).exists()):
            test.run(self.stock, self.log(self.stock, test))
        test.run(self.ours, self.log(self.ours, test))

    def check(self, suite: str, tests: list[Test]) -> bool:
        """Runs a suite, prints its differences and totals, and says whether oxobjc held up."""
        built = run_built(suite, tests, self.run)
        held_up = True
        sums = {self.stock: Counter[str](), self.ours: Counter[str]()}
        for test in built:
            stock, ours = (test.verdicts(self.log(runtime, test)) for runtime in sums)
            sums[self.stock] += totals(stock)
            sums[self.ours] += totals(ours)
            worse = is_worse(totals(stock), totals(ours)) or bool(dashed_hopes(test, ours))
            if not worse and totals(stock) == totals(ours):
                continue
            held_up &= not worse
            print(f"{test.name}: {'WORSE' if worse else 'differs'}")
            print(f"  stock:  {describe(stock - ours)}")
            print(f"  oxobjc: {describe((ours - stock) | dashed_hopes(test, ours))}")
        for runtime, total in sums.items():
            print_totals(suite, runtime, len(built), total)
        return held_up

    def check_alone(self, suite: str, tests: list[Test]) -> bool:
        """Runs a suite on oxobjc only, and says whether its failures are the known ones."""
        built = run_built(suite, tests, lambda test: test.run(self.ours, self.log(self.ours, test)))
        known, total = sdk_suite.known_failures(), Counter[str]()
        held_up = all(test in built or test.name in known for test in tests)
        for test in built:
            verdicts = test.verdicts(self.log(self.ours, test))
            total += totals(verdicts)
            failed, allowed = totals(verdicts)[FAILED], known.get(test.name, 0)
            if failed != allowed:
                held_up &= failed < allowed
                print(f"{test.name}: {failed} failed, where {allowed} are known")
                print(
                    f"  {describe(Verdicts({k: n for k, n in verdicts.items() if k[0] == FAILED}))}"
                )
        print_totals(suite, self.ours, len(built), total)
        return held_up


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m conformance", description=__doc__)
    parser.add_argument("--runtime", type=Path, required=True, help="oxobjc's library folder")
    parser.add_argument("--cache", type=Path, required=True, help="where the suites are kept")
    parser.add_argument("--archives", type=Path, required=True, help="where the SDK's sources are")
    parser.add_argument("--reuse-stock", action="store_true", help="keep the stock runtime's logs")
    parser.add_argument(
        "only",
        nargs="*",
        default=NAMES,
        help=f"{', '.join(NAMES)}, or the start of a name, like base/NSProxy",
    )
    arguments = parser.parse_args()
    cache, only = arguments.cache.resolve(), tuple(arguments.only)
    parts = {name.partition("/")[0] for name in only}
    if unknown := parts - set(NAMES):
        parser.error(f"no suite is named {', '.join(sorted(unknown))}")
    stock, ours = stock_runtime(), Runtime("oxobjc", arguments.runtime.resolve())
    if not ours.library.exists():
        parser.error(f"{ours.library} does not exist")

    results = []
    comparison = Comparison(stock, ours, cache / "logs", arguments.reuse_stock)
    for suite in sorted(parts & SUITES.keys()):
        # Without namespaces every test would fail alike on both runtimes.
        output([*ISOLATED, "true"])
        for runtime in (stock, ours):
            runtime.require_mapped_by(Path("/usr/bin/plparse"))
        tests = [test for test in SUITES[suite](cache) if test.name.startswith(only)]
        results.append(comparison.check(suite, tests))
    for suite in sorted(parts & sdk_suite.PARTS.keys()):
        tests = sdk_suite.prepare(suite, cache, ours.folder, arguments.archives.resolve())
        results.append(comparison.check_alone(suite, [t for t in tests if t.name.startswith(only)]))
    if protobuf_suite.NAME in parts:
        results.append(protobuf_suite.check(cache, ours.folder, only))
    if "symbols" in parts:
        results.append(symbols.check(cache, stock, ours))
    print(f"Each run's output is under {comparison.logs}.")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
