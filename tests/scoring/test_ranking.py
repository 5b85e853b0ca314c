import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from grading_app.errors import InputError
from grading_app.scoring import bradley_terry
from tests.support.figures import numbers, run_examples

PAIR = st.permutations("abcde").map(lambda names: names[:2])
ROWS = st.lists(st.tuples(PAIR, st.sampled_from([0, 0.5, 1, None]), st.integers(0, 9)), min_size=1, max_size=40)


def rank(rows):
    first, second, outcomes, cases = zip(*rows, strict=True)
    return bradley_terry(first, second, outcomes, cases=cases)


def test_the_example_runs():
    assert run_examples(bradley_terry)


def test_it_is_logistic_regression_on_the_systems():
    random = np.random.default_rng(0)
    first = random.integers(5, size=20_000)
    second = (first + random.integers(1, 5, 20_000)) % 5
    won = random.random(20_000) < expit((first - second) / 2)
    design = np.eye(5)[first] - np.eye(5)[second]
    strengths = LogisticRegression(C=1e6, fit_intercept=False, tol=1e-8).fit(design, won).coef_[0]
    fitted = expit(design @ strengths)
    errors = np.sqrt(np.diag(np.linalg.pinv(design.T * (fitted * (1 - fitted)) @ design, hermitian=True, rtol=1e-9)))
    ranking = bradley_terry(first, second, won)
    assert ranking.groups == ((4, 3, 2, 1, 0),)
    for system, (strength, error) in enumerate(zip(strengths, errors, strict=True)):
        expected = (strength, strength - 1.96 * error, strength + 1.96 * error)
        assert logit(numbers(ranking.scores[system])) == pytest.approx(expected, abs=0.003)


@pytest.mark.parametrize("n", [1, 20, 20_000])
def test_an_unbeaten_system_has_a_finite_lead(n):
    scores = bradley_terry(["a"] * n, ["b"] * n, [1] * n).scores
    assert logit(scores["a"].value) - logit(scores["b"].value) == pytest.approx(np.log(2 * n + 1), abs=1e-6)
    assert (scores["a"].low > 0.5) == (n > 1)


def test_many_systems_with_few_comparisons_are_not_pulled_together():
    pairs = [(a, b) for a in range(12) for b in range(a)]
    rows = [(a, b, 1 if a == 11 else 0.5, case) for case, (a, b) in enumerate(pairs)]
    scores = rank(rows).scores
    assert expit(logit(scores[11].value) - logit(scores[0].value)) == pytest.approx(11.5 / 12)


def test_unconnected_groups_are_ranked_apart():
    left, right = [("a", "b", 1, 1), ("b", "c", 1, 2)], [("x", "y", 0, 1)]
    ranking = rank([*left, *right, ("a", "z", None, 3)])
    assert ranking.groups == (("a", "b", "c"), ("y", "x"))
    assert ranking.scores == {**rank(left).scores, **rank(right).scores, "z": ranking.scores["z"]}
    assert "None of this system's pairs" in ranking.scores["z"].missing
    assert bradley_terry([], [], []).groups == ()


def test_copies_of_a_case_add_no_certainty():
    rows = [("a", "b", case < 70, case) for case in range(100)]
    copied = rank(rows * 10).scores["a"]
    assert numbers(copied) == pytest.approx(numbers(rank(rows).scores["a"]), abs=0.003)
    assert (copied.n, copied.cases) == (1000, 100)


def test_nothing_but_ties_leaves_doubt():
    assert bradley_terry(["a"] * 20, ["b"] * 20, [0.5] * 20).scores["a"].low < 0.48


@given(ROWS, st.permutations("vwxyz"), st.randoms())
def test_names_sides_and_row_order_change_nothing(rows, names, random):
    name = dict(zip("abcde", names, strict=True))
    changed = [
        (name[a], name[b], won, -case) if won is None or random.random() < 0.5 else (name[b], name[a], 1 - won, -case)
        for (a, b), won, case in random.sample(rows, len(rows))
    ]
    scores = rank([(*pair, won, case) for pair, won, case in rows]).scores
    assert rank(changed).scores == {name[system]: score for system, score in scores.items()}


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ((["a"], ["a"], [1]), "itself"),
        ((["a"], [None], [1]), "lacks a system"),
        ((["a"], ["b"], [2]), "outside"),
        ((["a"], ["b", "c"], [1]), "rows"),
        ((range(1001), range(1, 1002), [1] * 1001), "limit"),
    ],
)
def test_bad_input_is_refused(columns, cause):
    with pytest.raises(InputError, match=cause):
        bradley_terry(*columns)
