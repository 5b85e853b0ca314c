import pytest

from grading_app.scoring import trial_spread
from tests.support.figures import run_examples


def test_the_example_runs():
    assert run_examples(trial_spread)


@pytest.mark.parametrize("offset", [0, 1e12])
def test_the_deviation_is_stable_however_large_the_scores(offset):
    spread = trial_spread([offset + score for score in (90, 91, 91, 91, 92)], range(5))
    assert (spread.mean, spread.deviation) == (offset + 91, pytest.approx(0.5**0.5))


def test_each_trial_counts_once():
    spread = trial_spread([1, 1, 1, 0, None, None], [1, 1, 1, 2, 2, 3])
    assert (spread.mean, spread.trials) == (0.5, 2)


def test_one_trial_has_no_spread():
    spread = trial_spread([1, 0], [1, 1])
    assert spread.deviation is None and "two graded trials" in spread.missing
