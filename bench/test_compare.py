"""The verdicts that the benchmarks' figures lead to."""

import contextlib
import io
import unittest

from compare import report
from measure import Figure, Results, summarize


def judge(ours: dict[str, Figure], rivals: Results, gcc_abi: bool = False) -> tuple[bool, str]:
    with contextlib.redirect_stdout(io.StringIO()) as table:
        passed = report(ours, rivals, gcc_abi)
    return passed, " ".join(table.getvalue().split())


class Verdicts(unittest.TestCase):
    def test_the_best_rival_sets_the_ratio(self) -> None:
        rivals: Results = {"slow": {"synchronized": 90.0}, "fast": {"synchronized": 25.0}}
        passed, table = judge({"synchronized": 10.0}, rivals)
        self.assertTrue(passed)
        self.assertIn("synchronized 10.00 25.00 fast 2.50x 2.0 geometric", table)

    def test_the_gcc_abi_has_its_own_targets(self) -> None:
        passed, table = judge({"synchronized": 10.0}, {"stock": {"synchronized": 25.0}}, True)
        self.assertFalse(passed)
        self.assertIn("2.50x 3.0 SHORT", table)

    def test_a_row_without_a_figure_is_short(self) -> None:
        rivals: Results = {"rival": {"synchronized": 90.0, "weak_load": 20.0}}
        cases: list[dict[str, Figure]] = [{}, {"weak_load": "failed"}, {"weak_load": "busy"}]
        for weak_load in cases:
            passed, table = judge({"synchronized": 1.0, **weak_load}, rivals)
            self.assertFalse(passed)
            self.assertIn("; 1 short", table)

    def test_meeting_every_target_is_not_enough_without_the_mean(self) -> None:
        ours: dict[str, Figure] = {"floor_send": 2.0, "send_monomorphic": 2.2}
        passed, table = judge(ours, {"rival": {"send_monomorphic": 2.2}})
        self.assertFalse(passed)
        self.assertIn("1.00x 1.0 +10% geometric mean 1.00x over 1 rows", table)

    def test_runs_are_summarized_by_the_kind_of_row(self) -> None:
        runs: list[str | None] = ["row 3", "row 1", "", "row 2"]
        self.assertEqual(summarize("weak_load", runs), 1.0)
        self.assertEqual(summarize("synchronized_2threads", runs), 2.0)
        self.assertEqual(summarize("weak_load", [*runs, None]), "failed")
        self.assertEqual(summarize("synchronized_2threads", [""]), "busy")
