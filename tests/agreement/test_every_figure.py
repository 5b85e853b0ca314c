"""What holds for all measures of agreement."""

import inspect
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading_app import agreement
from tests.support.figures import numbers, run_examples

MIRROR = {"first": "second", "second": "first"}
GRADE = st.sampled_from(["first", "tie", "second", None])
ROWS = st.lists(st.tuples(st.tuples(GRADE, GRADE, GRADE), st.integers(0, 6)), max_size=25)
OF_TWO = (agreement.cohen_kappa, agreement.gwet_ac1)
OF_MANY = (agreement.krippendorff_alpha, agreement.fleiss_kappa)


def figures(rows, **options):
    ratings, cases = [row for row, _ in rows], [case for _, case in rows]
    first, second = ([row[place] for row in ratings] for place in (0, 1))
    two = (*(partial(figure, **options) for figure in OF_TWO), agreement.flip_rate, agreement.reversal_rate)
    many = (*(partial(figure, **options) for figure in OF_MANY), agreement.rater_agreement)
    return [figure(first, second, cases=cases) for figure in two] + [figure(ratings, cases=cases) for figure in many]


def turned(row):
    return tuple(MIRROR.get(grade, grade) for grade in row[0]), row[1]


@pytest.mark.parametrize("name", [name for name in agreement.__all__ if inspect.isfunction(getattr(agreement, name))])
def test_each_function_has_an_example_that_runs(name):
    assert run_examples(getattr(agreement, name))


@settings(max_examples=30)
@given(ROWS, st.randoms())
def test_row_order_grader_order_and_names_change_nothing(rows, random):
    changed = [((b, a, c), f"case {9 - case}") for (a, b, c), case in map(turned, random.sample(rows, len(rows)))]
    estimates = figures(rows)
    assert figures(changed) == estimates
    assert all(estimate.missing or estimate.low <= estimate.value <= estimate.high <= 1 for estimate in estimates)


@settings(max_examples=30)
@given(ROWS, st.randoms())
def test_when_mirrored_any_pair_may_be_named_either_way_round(rows, random):
    changed = [turned(row) if random.random() < 0.5 else row for row in rows]
    assert figures(changed, mirror=("first", "second")) == figures(rows, mirror=("first", "second"))


def test_copies_of_a_case_add_no_certainty():
    random = np.random.default_rng(0)
    rows = [(tuple(random.choice(["first", "second", "tie"], 3)), case) for case in range(60)]
    for once, copied in zip(figures(rows), figures(rows * 10), strict=True):
        assert numbers(copied) == pytest.approx(numbers(once), abs=0.025)
        assert (copied.n, copied.cases) == (600, 60)


def test_many_cases_of_many_kinds_are_still_free_of_order():
    random = np.random.default_rng(0)
    rows = [(tuple(random.choice(["first", "second", "tie"], 3)), item // 6) for item in range(3000)]
    assert figures([turned(row) for row in reversed(rows)]) == figures(rows)


@pytest.mark.parametrize("rows", [[], [(("first", None, None), 1)]])
def test_nothing_to_compare_is_missing(rows):
    assert all(estimate.missing and estimate.n == 0 for estimate in figures(rows))
