import pandas as pd
import pytest

from grading_app.agreement import percent_agreement, rater_agreement, self_agreement
from grading_app.errors import InputError


def test_columns_are_matched_by_position_and_missing_grades_left_out():
    first = pd.Series(["a", "b", None, "a", "b"], index=[4, 3, 2, 1, 0], dtype="string")
    estimate = percent_agreement(first, ["a", "a", "a", float("nan"), "b"], cases=[1, 1, 2, 3, 4])
    assert (estimate.count, estimate.n, estimate.cases) == (2, 3, 2)


def test_within_one_level_counts_unused_levels():
    assert percent_agreement(["low", "high"], ["high", "high"], within=1, scale=["low", "mid", "high"]).count == 1
    assert percent_agreement([1, 3], [3, 3], within=1).count == 1


@pytest.mark.parametrize(("within", "cause"), [(1, "order"), (-1, "0 or more")])
def test_within_needs_an_order_and_a_distance(within, cause):
    with pytest.raises(InputError, match=cause):
        percent_agreement(["low"], ["high"], within=within)


def test_self_agreement_without_rescores_says_how_to_get_it():
    assert "Grade some again" in self_agreement(["a"], [None]).missing


def test_each_item_counts_once_however_many_rated_it():
    estimate = rater_agreement([["a", "a", "b"], ["a", "a"], ["a", "b"], ["b"]])
    assert (estimate.value, estimate.n, estimate.count) == (pytest.approx((1 / 3 + 1 + 0) / 3), 3, None)


def test_two_raters_agree_k_of_n():
    assert rater_agreement([[1, 1], [1, 2], [2, 2]]) == percent_agreement([1, 1, 2], [1, 2, 2])
