"""How much a score moves from one trial to the next."""

import statistics
from dataclasses import dataclass

import numpy as np

from grading_app.intervals import Column, numbers, same_length
from grading_app.scoring.paired import case_means


@dataclass(frozen=True, slots=True)
class Spread:
    """The mean of the trials' means, and their sample standard deviation, whose divisor is `trials` − 1."""

    mean: float | None
    deviation: float | None
    trials: int
    missing: str | None = None


def trial_spread(values: Column, trials: Column) -> Spread:
    """The spread of a score across trials. `trials` names each item's trial.

    >>> spread = trial_spread([78, 85, 95, 98, 99], trials=[1, 2, 3, 4, 5])
    >>> spread.mean, round(spread.deviation, 2)
    (91.0, 9.14)
    """
    scores = numbers(values)
    same_length(scores, trials)
    means = np.sort(case_means(scores, trials)).tolist()
    if len(means) < 2:
        return Spread(None, None, len(means), "A spread needs two graded trials. Add another trial of the same cases.")
    return Spread(statistics.mean(means), statistics.stdev(means), len(means))  # exact, however large the scores
