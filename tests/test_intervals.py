import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from grading_app import intervals
from grading_app.errors import InputError
from grading_app.intervals import clustered_mean, clustered_rate, padded_dirichlet, proportion, weighted_groups
from tests.support.figures import numbers, run_examples

ROWS = st.lists(st.tuples(st.none() | st.floats(1, 5), st.integers(0, 5), st.sampled_from("ab")), min_size=1)


def test_the_example_runs():
    assert run_examples(proportion)


@pytest.mark.parametrize(("method", "limits"), [("wilson", (0.2553, 0.3662)), ("clopper-pearson", (0.2527, 0.3676))])
def test_newcombe_1998(method, limits):
    assert numbers(proportion(81, 263, method=method))[1:] == pytest.approx(limits, abs=5e-5)


@pytest.mark.parametrize("n", [1, 2, 20, 200])
def test_a_proportion_lies_between_jeffreys_and_clopper_pearson(n):
    for k in range(1, n + 1):
        low = proportion(k, n).low
        assert stats.beta.ppf(0.025, k, n - k + 1) < low < stats.beta.ppf(0.025, k + 0.5, n - k + 0.5)
        assert proportion(n - k, n).high == pytest.approx(1 - low)


def test_no_failures_still_leave_doubt():
    assert numbers(proportion(0, 20)) == pytest.approx((0, 0, stats.beta.ppf(0.975, 0.8, 20.2)))
    assert clustered_mean([3] * 20, scale=(1, 5)).low < 2.8


def test_a_large_sample_gives_the_t_interval():
    values = np.random.default_rng(0).integers(1, 6, 20_000)
    limits = stats.ttest_1samp(values, 0).confidence_interval()
    assert numbers(clustered_mean(values, scale=(1, 5))) == pytest.approx((values.mean(), *limits), abs=3e-4)


def test_copies_of_a_case_add_no_certainty():
    outcomes = [True] * 14 + [False] * 6
    copied = clustered_rate(outcomes * 10, cases=[*range(20)] * 10)
    assert numbers(copied) == pytest.approx(numbers(proportion(14, 20)))
    assert (copied.count, copied.n, copied.cases) == (140, 200, 20)


def test_the_mean_is_over_items_not_cases():
    assert clustered_mean([1, 1, 1, 0], cases=["a", "a", "a", "b"]).value == 0.75


@pytest.mark.parametrize(
    "column",
    [
        [1, None, 0, 1],
        (1, math.nan, 0, 1),
        [True, pd.NA, False, True],
        np.array([1, np.nan, 0, 1]),
        pd.Series([1, None, 0, 1], dtype="Int64", index=[9, 3, 3, 0]),
        pd.Series([True, None, False, True], dtype="boolean"),
    ],
)
def test_every_kind_of_column_and_missing_value(column):
    assert numbers(clustered_rate(column)) == pytest.approx(numbers(proportion(2, 3)))


@pytest.mark.parametrize("estimate", [proportion(0, 0), clustered_mean([]), clustered_rate([None])])
def test_no_data_is_missing_and_not_zero(estimate):
    assert estimate.value is None and estimate.count is None and "No item" in estimate.missing


def test_workload_and_equal_weights():
    groups = np.repeat(list("abcd"), 100)
    passed = np.concatenate([np.arange(100) < k for k in (99, 94, 80, 40)])
    assert weighted_groups(passed, groups, {"a": 80, "b": 15, "c": 4.5, "d": 0.5}).value == pytest.approx(0.971)
    equal = weighted_groups(passed, groups, dict.fromkeys("abcd", 1))
    assert numbers(equal) == pytest.approx(numbers(proportion(313, 400)))


def test_a_weighted_group_with_no_grade_is_a_gap():
    assert "rare" in weighted_groups([1, None], ["common", "rare"], {"common": 9, "rare": 1}).missing
    left_out = weighted_groups([1, 0, 0, 0], ["common", "rare", "other", None], {"common": 9, "rare": 0})
    assert (left_out.value, left_out.n) == (1, 1)


@given(ROWS, st.randoms())
def test_the_order_of_rows_changes_nothing(rows, random):
    def figures(rows):
        values, cases, groups = zip(*rows, strict=True)
        options = {"scale": (1, 5), "cases": cases}
        return clustered_mean(values, **options), weighted_groups(values, groups, {"a": 1, "b": 2}, **options)

    assert figures(rows) == figures(random.sample(rows, len(rows)))
    assert all(figure.missing or 1 <= figure.low <= figure.value <= figure.high <= 5 for figure in figures(rows))


def share_agreeing(tables):
    return np.trace(tables, axis1=1, axis2=2) / tables.sum(axis=(1, 2))


def test_dirichlet_limits_of_a_share_are_beta_quantiles():
    limits = padded_dirichlet(share_agreeing, np.eye(4).reshape(4, 2, 2), np.array([20.0, 4, 6, 20]))
    assert limits == pytest.approx((stats.beta.ppf(0.025, 40.2, 10.8), stats.beta.ppf(0.975, 40.8, 10.2)), abs=0.01)


def test_the_shortcut_for_many_patterns_gives_the_same_limits(monkeypatch):
    tables, counts = np.random.default_rng(0).poisson([[4, 1], [1, 3]], (400, 2, 2)).astype(float), np.ones(400)
    quick = padded_dirichlet(share_agreeing, tables, counts)
    monkeypatch.setattr(intervals, "MAX_DRAWN_PATTERNS", 400)
    assert quick == pytest.approx(padded_dirichlet(share_agreeing, tables, counts), abs=0.002)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: proportion(3, 2), "not a count"),
        (lambda: proportion(1.5, 2), "not a count"),
        (lambda: proportion(1, 2, method="wald"), "no method"),
        (lambda: clustered_mean([1, 3]), "outside 0 to 1"),
        (lambda: clustered_mean([1], scale=(5, 1)), "lowest, highest"),
        (lambda: clustered_mean([1], scale=(1, 2, 3)), "lowest, highest"),
        (lambda: clustered_mean(["good"]), "not a number"),
        (lambda: clustered_mean([math.inf]), "infinite"),
        (lambda: clustered_mean("101"), "not a column"),
        (lambda: clustered_mean({"a": 1}), "not a column"),
        (lambda: clustered_mean(np.ones((2, 2))), "table"),
        (lambda: clustered_mean([1, 0], cases=["a"]), "1 and 2 rows"),
        (lambda: clustered_mean([1, 0], cases=["a", None]), "no case"),
        (lambda: clustered_rate([0.5]), "true or false"),
        (lambda: weighted_groups([1], ["a"], {"a": -1}), "weights"),
        (lambda: weighted_groups([1], ["a"], {}), "weights"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
