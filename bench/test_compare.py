"""The verdicts that the benchmarks' figures lead to."""

import contextlib
import io
import unittest

from compare import Goal, report, summary
from measure import Figure, Results, summarize
from publish import print_table


def judge(ours: dict[str, Figure], rivals: Results, gcc_abi: bool = False) -> tuple[bool, str]:
    with contextlib.redirect_stdout(io.StringIO()) as table:
        passed = report(ours, rivals, gcc_abi)
    return passed, " ".join(table.getvalue().split())


class Verdicts(unittest.TestCase):
    def test_the_best_rival_sets_the_ratio(self) -> None:
        rivals: Results = {"slow": {"synchronized": 90.0}, "fast": {"synchronized": 35.0}}
        passed, table = judge({"synchronized": 10.0}, rivals)
        self.assertTrue(passed)
        self.assertIn("synchronized 10.00 35.00 fast 3.50x 2.0 geometric", table)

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
        self.assertIn("1.00x 1.0 +10% geometric mean 1.00x, median 1.00x over 1 row;", table)

    def test_one_far_row_cannot_make_up_for_the_median(self) -> None:
        theirs: dict[str, Figure] = {"root_addMethod": 900.0, "weak_load": 2.0, "weak_store": 2.0}
        passed, table = judge(dict.fromkeys(theirs, 1.0), {"rival": theirs})
        self.assertFalse(passed)
        self.assertIn("geometric mean 15.33x, median 2.00x over 3 rows; 0 short", table)

    def test_whole_programs_need_the_mean_and_every_row(self) -> None:
        self.assertTrue(Goal(mean=3, least=2).is_met_by([2, 5]))
        for ratios in [[], [2.5, 2.5], [1.9, 10]]:
            self.assertFalse(Goal(mean=3, least=2).is_met_by(ratios))

    def test_runs_are_summarized_by_the_kind_of_row(self) -> None:
        runs: list[str | None] = ["row 3", "row 1", "", "row 2"]
        self.assertEqual(summarize("weak_load", runs), 1.0)
        self.assertEqual(summarize("synchronized_2threads", runs), 2.0)
        self.assertEqual(summarize("weak_load", [*runs, None]), "failed")
        self.assertEqual(summarize("synchronized_2threads", [""]), "busy")


class Summaries(unittest.TestCase):
    def setUp(self) -> None:
        # On Apple's ABI only the first has a target, and the last two are floors.
        rows = ["synchronized", "root_exchange", "app100_all_peak_mib"]
        rows += ["floor_send", "app100_floor_ms"]
        self.ours: dict[str, Figure] = dict.fromkeys(rows, 10.0)
        self.theirs: dict[str, Figure] = dict(zip(rows, [40.0, 0.1, 31.25, 9.0, 9.0], strict=True))

    def test_the_median_stands_beside_the_mean(self) -> None:
        self.assertEqual(summary([1, 1, 1000]), "geometric mean 10.00x, median 1.00x over 3 rows")
        self.assertEqual(summary([]), "no row to compare")

    def test_a_lost_row_counts_although_it_has_no_target(self) -> None:
        passed, table = judge(self.ours, {"stock": self.theirs})
        self.assertFalse(passed)
        self.assertIn("geometric mean 0.50x, median 3.12x over 3 rows; 0 short", table)

    def test_the_published_table_counts_the_same_rows(self) -> None:
        results: Results = {f"oxobjc-{abi}": self.ours for abi in ["apple", "gnustep", "gcc"]}
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            ratios = print_table({**results, "stock": self.theirs})
        self.assertEqual(list(ratios), ["synchronized", "root_exchange", "app100_all_peak_mib"])
        for name, cell in [("Geometric mean", "0.50x"), ("Median", "3.12x"), ("Rows", "3")]:
            line = f"| **{name}** | | **{cell}** | **{cell}** | | **{cell}** |"
            self.assertIn(line, printed.getvalue())
