import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from grading_app.errors import InputError
from grading_app.scoring import PairedTest, correct_for_pairs, paired_difference, paired_test
from tests.support.figures import numbers, pairs_of, run_examples

SCORE = st.none() | st.sampled_from([1, 4 / 3, 2, 3.5, 5]) | st.floats(1, 5)


def sign_flip(gaps, draws=np.inf):
    options = {"permutation_type": "samples", "n_resamples": draws, "vectorized": True, "rng": 0}
    return stats.permutation_test((gaps,), np.mean, **options).pvalue


@pytest.mark.parametrize("function", [paired_difference, paired_test])
def test_the_example_runs(function):
    assert run_examples(function)


@pytest.mark.parametrize(("table", "p"), [([[1, 1], [7, 12]], 0.0703), ([[59, 6], [16, 80]], 0.0525)])
def test_fagerland_lydersen_and_laake_2013(table, p):
    test = paired_test(*pairs_of(table))
    assert (test.p, test.method) == (pytest.approx(p, abs=5e-5), "exact McNemar")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("step", [1, 1 / 3, 1 / 12, np.pi])
def test_exact_tests_match_scipy(seed, step):
    gaps = np.random.default_rng(seed).integers(-3, 6, 11)
    test = paired_test(gaps * step, np.zeros(11))
    assert (test.p, test.method) == (pytest.approx(sign_flip(gaps)), "exact sign-flip")


@pytest.mark.parametrize("n", [30, 400])
def test_sampled_tests_match_scipy(n):
    gaps = np.random.default_rng(1).normal(1.7 / n**0.5, 1, n)
    test = paired_test(gaps, np.zeros(n))
    assert (test.p, test.method) == (pytest.approx(sign_flip(gaps, 10_000), abs=0.025), "sampled sign-flip")


def test_fifty_thousand_cases_give_the_t_test():
    first, second = np.random.default_rng(0).integers(1, 6, (2, 50_000))
    assert paired_test(first, second).p == pytest.approx(stats.ttest_rel(first, second).pvalue, abs=0.005)


def test_trials_of_a_case_count_once():
    test = paired_test([1] * 30, [0] * 30, cases=["a", "b", "c"] * 10)
    assert test == PairedTest(0.25, "exact sign-flip", 3)


def test_only_shared_items_are_compared():
    first, second, cases = [1, 1, None, 0], [0, None, 0, 0], list("abcd")
    gap = paired_difference(first, second, cases=cases)
    assert (gap.value, gap.n) == (0.5, 2)
    assert paired_test(first, second, cases=cases) == PairedTest(1, "exact McNemar", 2)
    assert "same cases" in paired_difference([1, None], [None, 1]).missing
    assert "same cases" in paired_test([1, None], [None, 1]).missing


def test_p_is_never_zero_and_equal_systems_give_one():
    assert paired_test([1] * 5000, [0] * 5000).p > 0
    assert paired_test([1, 2] * 2500, [0] * 5000).p > 0
    assert paired_test([0.1 + 0.2] * 9, [0.3] * 9).p == 1


@given(st.lists(st.tuples(SCORE, SCORE, st.integers(0, 30)), max_size=40), st.randoms())
def test_swapping_systems_and_rows_only_turns_the_sign(rows, random):
    rows = [*rows, (1, 2, 0)]
    first, second, cases = zip(*rows, strict=True)
    other, one, shuffled = zip(*random.sample(rows, len(rows)), strict=True)
    assert paired_test(one, other, cases=shuffled) == paired_test(first, second, cases=cases)
    value, low, high = numbers(paired_difference(first, second, scale=(1, 5), cases=cases))
    turned = paired_difference(one, other, scale=(1, 5), cases=shuffled)
    assert numbers(turned) == pytest.approx((-value, -high, -low), abs=1e-9)


def test_holm_steps_down_and_skips_missing_tests():
    tests = [PairedTest(p, "exact McNemar", 50) for p in (0.01, 0.04, 0.03, 0.005)] + [paired_test([], [])]
    assert [test.p for test in correct_for_pairs(tests)] == pytest.approx([0.03, 0.06, 0.06, 0.02, None])
    assert [test.p for test in correct_for_pairs([PairedTest(0.6, "exact McNemar", 5)] * 2)] == [1, 1]


def test_unequal_columns_are_refused():
    with pytest.raises(InputError, match="1 and 2 rows"):
        paired_difference([1], [0, 1])
