import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from grading_app.agreement import cohen_kappa, gwet_ac1
from grading_app.errors import InputError
from tests.support.figures import numbers, pairs_of

COHEN_1960 = [[88, 14, 18], [10, 40, 10], [2, 6, 12]]


def test_cohen_1960():
    kappa = cohen_kappa(*pairs_of(COHEN_1960))
    assert kappa.value == pytest.approx(0.492, abs=5e-4)
    # The large-sample standard error of Fleiss, Cohen and Everitt 1969 is 0.051 for this table.
    assert (kappa.low, kappa.high) == pytest.approx((0.492 - 1.96 * 0.051, 0.492 + 1.96 * 0.051), abs=0.015)


def test_the_paradox_of_gwet_2008():
    columns = pairs_of([[118, 5], [2, 0]])
    assert cohen_kappa(*columns).value == pytest.approx(-0.023, abs=5e-4)
    assert gwet_ac1(*columns).value == pytest.approx(0.9408, abs=5e-5)


@pytest.mark.parametrize("weights", [None, "linear", "quadratic"])
@pytest.mark.parametrize("seed", range(3))
def test_scikit_learn_agrees_on_a_scale_with_an_unused_level(weights, seed):
    scale = ["poor", "fair", "unused", "good"]
    first, second = np.random.default_rng(seed).choice(["poor", "fair", "good"], (2, 40))
    expected = cohen_kappa_score(first, second, labels=scale, weights=weights)
    assert cohen_kappa(first, second, weights=weights, scale=scale).value == pytest.approx(expected)


def test_mirroring_is_counting_each_pair_both_ways_round():
    first, second = pairs_of(COHEN_1960)
    swap = np.array([1, 0, 2])
    expected = cohen_kappa_score([*first, *swap[first]], [*second, *swap[second]])
    assert cohen_kappa(first, second, mirror=(0, 1)).value == pytest.approx(expected)


def test_one_grade_throughout_has_no_kappa():
    kappa = cohen_kappa(["pass"] * 20, ["pass"] * 20, scale=["fail", "pass"])
    assert "Every grade is the same" in kappa.missing and kappa.n == 20
    assert gwet_ac1(["pass"] * 20, ["pass"] * 20, scale=["fail", "pass"]).value == 1
    assert gwet_ac1(["pass"] * 20, ["pass"] * 20).missing


def test_a_judge_that_always_passes_is_at_chance():
    kappa = cohen_kappa([1] * 17 + [0] * 3, [1] * 20)
    assert kappa.low < kappa.value == 0 < kappa.high


def test_perfect_agreement_on_twenty_leaves_doubt():
    value, low, high = numbers(cohen_kappa([0, 1] * 10, [0, 1] * 10))
    assert 0.6 < low < 0.8 and value == high == 1


def test_one_large_case_among_small_ones_leaves_much_doubt():
    grades = [0, 1] * 60
    kappa = cohen_kappa(grades, grades, cases=[0] * 100 + [*range(1, 21)])
    assert kappa.low < cohen_kappa(grades[:4], grades[:4]).low


def test_the_seed_moves_only_the_limits():
    one, other = (cohen_kappa(*pairs_of(COHEN_1960), seed=seed) for seed in (1, 2))
    assert one.value == other.value and 0 < abs(one.low - other.low) < 0.02


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weights": "cubic"}, "no weights"),
        ({"weights": "linear"}, "List every level"),
        ({"scale": [0, 2]}, "grade 1 is not on the scale"),
        ({"scale": [0, 1, 1]}, "twice"),
        ({"scale": range(21)}, "limit is 20"),
        ({"scale": [0, 1], "mirror": (0, 2)}, "mirror"),
        ({"mirror": True}, "mirror"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        cohen_kappa([0, 1], [1, 1], **options)
