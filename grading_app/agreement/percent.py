"""Plain shares of agreement."""

import numpy as np

from grading_app.agreement._grades import NO_PAIRS, Levels, Ratings, are_numbers, columns_of, read
from grading_app.errors import InputError
from grading_app.intervals import Column, clustered_mean, clustered_rate
from grading_app.model import Estimate


def percent_agreement(
    first: Column, second: Column, *, within: int = 0, scale: Levels | None = None, cases: "Column | None" = None
) -> Estimate:
    """The share of items on which two graders agree."""
    if within < 0:
        raise InputError(f"`within` is {within}. Give a number of levels, 0 or more.")
    grades = read([first, second], scale, cases)
    if not grades.n:
        return Estimate.absent(NO_PAIRS)
    places = np.arange(len(grades.levels), dtype=float)
    if within and scale is None:
        if not are_numbers(grades.levels):
            raise InputError("`within` needs the grades' order. List them in `scale`, lowest first.")
        places = np.array(grades.levels, dtype=float)
    gaps = abs(places[grades.codes[:, 0]] - places[grades.codes[:, 1]])
    return clustered_rate(gaps <= within * (1 + 1e-9), cases=grades.cases)


def self_agreement(original: Column, rescore: Column, *, cases: "Column | None" = None) -> Estimate:
    """The share of re-scores that equal the same rater's first grade."""
    estimate = percent_agreement(original, rescore, cases=cases)
    return estimate if estimate.n else Estimate.absent("No item has been re-scored. Grade some again after a day.")


def rater_agreement(ratings: Ratings, *, cases: "Column | None" = None) -> Estimate:
    """The share of agreeing pairs of raters, averaged over items."""
    grades = read(columns_of(ratings), None, cases)
    if not grades.n:
        return Estimate.absent(NO_PAIRS)
    item, rater = np.nonzero(grades.codes >= 0)
    cells, votes = np.unique(item * len(grades.levels) + grades.codes[item, rater], return_counts=True)
    agreeing = np.bincount(cells // len(grades.levels), votes * (votes - 1))
    raters = np.bincount(item)
    mean = clustered_rate if raters.max() == 2 else clustered_mean
    return mean(agreeing / (raters * (raters - 1)), cases=grades.cases)
