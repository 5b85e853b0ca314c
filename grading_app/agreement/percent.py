"""Plain shares of agreement."""

import numpy as np

from grading_app.agreement._grades import NO_PAIRS, Levels, Ratings, are_numbers, columns_of, read
from grading_app.errors import InputError
from grading_app.intervals import Column, clustered_mean, clustered_rate
from grading_app.model import Estimate


def percent_agreement(
    first: Column, second: Column, *, within: int = 0, scale: Levels | None = None, cases: "Column | None" = None
) -> Estimate:
    """The share of items on which two graders agree. It makes no allowance for chance.

    Parameters
    ----------
    first, second : the two graders' grades, one for each item. An item that lacks either is left out.
    within : how many levels apart two grades may be and still agree.
    scale : every level, lowest first. Without it, `within` needs numbers, and is the gap between them.
    cases : each item's case, where several items share one.

    Returns
    -------
    An `Estimate` of k of n. It is missing if no item has both grades.

    Examples
    --------
    >>> close = percent_agreement([1, 2, 3, 5, 4], [1, 3, 3, 2, None], within=1)
    >>> close.count, close.n
    (3, 4)
    """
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
    """The share of re-scores that equal the same rater's first grade.

    Parameters
    ----------
    original, rescore : both grades of each item. Pairwise grades must name the output that won, not its side.
    cases : each item's case, where several items share one.

    Returns
    -------
    An `Estimate` of k of n. It is missing if no item has been re-scored.

    Examples
    --------
    >>> self_agreement(["first", "tie", "second"], ["first", "second", None]).value
    0.5
    """
    estimate = percent_agreement(original, rescore, cases=cases)
    return estimate if estimate.n else Estimate.absent("No item has been re-scored. Grade some again after a day.")


def rater_agreement(ratings: Ratings, *, cases: "Column | None" = None) -> Estimate:
    """The share of an item's pairs of raters that agree, averaged over items: the mean of Σ v(v − 1) / (r(r − 1)).

    An item has r grades, of which v give one level.

    Parameters
    ----------
    ratings : a row for each item and a column for each rater. An item with under two grades is left out.
    cases : each item's case, where several items share one.

    Returns
    -------
    An `Estimate`, of k of n if no item has more than two grades. It is missing if no item has two.

    References
    ----------
    The observed agreement of Fleiss 1971, Psychological Bulletin 76:378.

    Examples
    --------
    >>> rater_agreement([["a", "a", "b", "a"], ["b", "b"], ["a"]]).value
    0.75
    """
    grades = read(columns_of(ratings), None, cases)
    if not grades.n:
        return Estimate.absent(NO_PAIRS)
    item, rater = np.nonzero(grades.codes >= 0)
    cells, votes = np.unique(item * len(grades.levels) + grades.codes[item, rater], return_counts=True)
    agreeing = np.bincount(cells // len(grades.levels), votes * (votes - 1))
    raters = np.bincount(item)
    mean = clustered_rate if raters.max() == 2 else clustered_mean
    return mean(agreeing / (raters * (raters - 1)), cases=grades.cases)
