from itertools import product

import pandas as pd
import pytest

from grading_app.agreement import (
    cohen_kappa,
    flip_rate,
    percent_agreement,
    position_preference,
    reversal_rate,
    verdicts,
)
from grading_app.errors import InputError
from grading_app.model import Winner

FORWARD, BACKWARD = zip(*product([Winner.FIRST, Winner.TIE, Winner.SECOND, None], repeat=2), strict=True)


def test_a_pairwise_flip_is_a_tie_and_a_failure_is_no_verdict():
    assert verdicts(FORWARD, BACKWARD) == [
        *("first", "tie", "tie", None),
        *("tie", "tie", "tie", None),
        *("tie", "tie", "second", None),
        *(None, None, None, None),
    ]


def test_a_rubric_flip_is_the_lower_level():
    assert verdicts(["yes", "no", "yes", None], ["no", "yes", "yes", "yes"], scale=["yes", "no"]) == [
        *("yes", "yes", "yes", None)
    ]
    assert verdicts([3, 1, 2], [2, 3, 2], scale=[1, 2, 3]) == [2, 1, 2]


def test_flips_and_reversals_are_of_items_with_two_passes():
    flips, reversals = flip_rate(FORWARD, BACKWARD), reversal_rate(FORWARD, BACKWARD)
    assert (flips.count, reversals.count, flips.n, reversals.n) == (6, 2, 9, 9)


def test_a_judge_that_always_picks_what_it_sees_second():
    preference = position_preference(["second"] * 5, ["first"] * 5)
    assert (preference.first.count, preference.second.count) == (0, 5)


def test_one_order_has_no_flip_rate():
    assert "both orders" in flip_rate(["first"], [None]).missing


@pytest.mark.parametrize("function", [verdicts, reversal_rate, position_preference])
def test_positions_are_not_grades(function):
    with pytest.raises(InputError, match="'A' is not on the scale"):
        function(["A"], ["B"])


def test_gpt_4_on_vicuna80(public_data):
    def leads(name):
        """Each grade as +1, 0 or −1 for the system whose name sorts first."""
        rows = pd.read_csv(public_data / "vicuna80" / name)
        forward = rows.system < rows.versus
        pair = (rows.system + rows.versus).where(forward, rows.versus + rows.system)
        lead = rows.grade.map({"first": 1, "tie": 0, "second": -1}) * (2 * forward - 1)
        return rows.assign(forward=forward, pair=pair, lead=lead)

    names = {1: "first", 0: "tie", -1: "second"}
    passes = leads("judge-grades.csv").query("grader == 'gpt-4'")
    passes = passes.pivot(index=["case_id", "pair"], columns="forward", values="lead").map(names.get)
    labels = leads("human-grades.csv").groupby(["case_id", "pair"]).lead.sum().clip(-1, 1).map(names)
    flips = flip_rate(passes[True], passes[False], cases=passes.index.get_level_values("case_id"))
    assert (flips.count, flips.n, flips.cases) == (249, 800, 80)
    assert reversal_rate(passes[True], passes[False]).count == 115
    judged = verdicts(passes[True], passes[False])
    assert percent_agreement(labels, judged).count == 461
    assert cohen_kappa(labels, judged, mirror=("first", "second")).value == pytest.approx(0.37757050528789665)
