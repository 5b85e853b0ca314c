"""How far unresolved items could move a score."""

from dataclasses import dataclass

import numpy as np

from grading_app.intervals import Column, Scale, numbers, total


@dataclass(frozen=True, slots=True)
class Bounds:
    """The mean of all `n` items if every unresolved one went badly, and if it went well. Not a confidence interval."""

    worst: float | None
    best: float | None
    n: int
    unresolved: int
    missing: str | None = None


def unresolved_bounds(values: Column, *, scale: Scale = (0, 1)) -> Bounds:
    """Missing values are the unresolved items. Leave out those that are not applicable.

    >>> unresolved_bounds([1] * 90 + [0] * 5 + [None] * 5)
    Bounds(worst=0.9, best=0.95, n=100, unresolved=5, missing=None)
    """
    scores = numbers(values, scale)
    if not scores.size:
        return Bounds(None, None, 0, 0, "There are no items.")
    unknown = np.isnan(scores)
    worst, best = (total(np.where(unknown, end, scores)) / len(scores) for end in scale)
    return Bounds(worst, best, len(scores), int(unknown.sum()))
