"""Agreement beyond chance among any number of graders."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from grading_app.agreement._grades import (
    NO_PAIRS,
    Grades,
    Levels,
    Mirror,
    Ratings,
    are_numbers,
    columns_of,
    read,
    refuse_long_scale,
)
from grading_app.agreement._tables import chance_corrected, marks_for, symmetries_of, with_mirror
from grading_app.errors import InputError
from grading_app.intervals import Codes, Column, Floats, factorize
from grading_app.model import Estimate


def krippendorff_alpha(
    ratings: Ratings,
    *,
    level: Literal["nominal", "ordinal", "interval", "ratio"] = "nominal",
    scale: Levels | None = None,
    mirror: Mirror | None = None,
    cases: "Column | None" = None,
    seed: int = 0,
) -> Estimate:
    """Krippendorff's alpha: 1 − disagreement within items / disagreement between any two grades.

    1 is perfect agreement and 0 is chance. It allows any number of raters, missing grades and anonymous votes.

    Parameters
    ----------
    ratings : a row for each item and a column for each rater. An item with under two grades is left out.
    level : how far apart two grades a and b are. "nominal": 1 if they differ. "ordinal": the squared gap between their
        mean ranks. "interval": (a − b)². "ratio": ((a − b) / (a + b))².
    scale : every level, lowest first. By default, the grades that were used.
        Named levels need it unless they are nominal, and then score 1 to K.
    mirror : two grades that trade places when a pair is named the other way round, such as ("first", "second").
        Each item then counts both ways round. Use it when pairs of three or more systems are pooled.
    cases : each item's case, where several items share one.
    seed : for the interval's draws.

    Returns
    -------
    An `Estimate`. It is missing if no item has two grades, or if every grade is the same.

    References
    ----------
    Krippendorff 2011, Computing Krippendorff's Alpha-Reliability.

    Examples
    --------
    >>> round(krippendorff_alpha([[1, 1, None], [2, 2, 2], [1, 2, 2], [1, None, None]]).value, 3)
    0.533
    """
    if level not in ("nominal", "ordinal", "interval", "ratio"):
        raise InputError(f"There is no level {level!r}. Use 'nominal', 'ordinal', 'interval' or 'ratio'.")
    grades = read(columns_of(ratings), scale, cases, mirror)
    if level != "nominal" and scale is None and not are_numbers(grades.levels):
        raise InputError(f"{level.title()} alpha needs the grades' order. List them in `scale`, lowest first.")
    ways = 1 if mirror is None else 2  # the small-sample factor counts each grade once for each way round
    return _estimate(grades, level, mirror, seed, lambda value, total: 1 - (1 - value) * (1 - 1 / (ways * total)))


def fleiss_kappa(
    ratings: Ratings,
    *,
    scale: Levels | None = None,
    mirror: Mirror | None = None,
    cases: "Column | None" = None,
    seed: int = 0,
) -> Estimate:
    """Fleiss' kappa: (share of agreeing pairs of raters − Σ π²) / (1 − Σ π²), π being a level's share of all grades.

    1 is perfect agreement and 0 is chance. The raters may differ from item to item, but their number may not.

    Parameters
    ----------
    ratings : a row for each item and a column for each rater. An item with under two grades is left out.
    scale : every level, lowest first. By default, the grades that were used.
    mirror : two grades that trade places when a pair is named the other way round, such as ("first", "second").
        The table is then averaged with its mirror image. Use it when pairs of three or more systems are pooled.
    cases : each item's case, where several items share one.
    seed : for the interval's draws.

    Returns
    -------
    An `Estimate`. It is missing if no item has two grades, if their number varies, or if every grade is the same.

    References
    ----------
    Fleiss 1971, Psychological Bulletin 76:378.

    Examples
    --------
    >>> fleiss_kappa([["a", "a", "a"], ["b", "b", "b"], ["a", "b", "b"], ["a", "a", "b"]]).value  # doctest: +ELLIPSIS
    0.333...
    """
    grades = read(columns_of(ratings), scale, cases, mirror)
    if len(np.unique((grades.codes >= 0).sum(axis=1))) > 1:
        reason = "Items have different numbers of grades. Use Krippendorff's alpha, which allows that."
        return Estimate.absent(reason, n=grades.n, cases=grades.distinct_cases)
    return _estimate(grades, "nominal", mirror, seed, lambda value, _: value)


def _estimate(
    grades: Grades, level: str, mirror: Mirror | None, seed: int, finish: Callable[[float, float], float]
) -> Estimate:
    refuse_long_scale(grades.levels)
    if not grades.n:
        return Estimate.absent(NO_PAIRS)
    fixed = _distances(grades.levels, level)

    def alpha(tables: Floats) -> Floats:
        totals = (tables.sum(axis=1) + tables.sum(axis=2)) / 2
        distances = _squared_gaps(totals.cumsum(axis=1) - totals / 2) if level == "ordinal" else fixed
        expected = (totals[:, :, None] * totals[:, None, :] * distances).sum(axis=(1, 2)) / totals.sum(axis=1)
        values: Floats = 1 - (tables * distances).sum(axis=(1, 2)) / expected
        return values

    votes, pattern = _patterns(grades)
    image, symmetries = with_mirror(grades.levels, mirror), symmetries_of(fixed)
    tables = _coincidences(votes)
    return chance_corrected(
        grades, tables, pattern, alpha, image=image, symmetries=symmetries, seed=seed, finish=finish
    )


def _patterns(grades: Grades) -> tuple[Floats, Codes]:
    """The distinct counts of votes by level, and which of them each item has."""
    marks = np.append(marks_for(len(grades.levels)), np.uint64(0))  # a missing grade adds nothing
    pattern, distinct = factorize(marks[grades.codes.T].sum(axis=0))
    examples = np.empty(len(distinct), dtype=np.intp)
    examples[pattern] = np.arange(grades.n)
    votes = (grades.codes[examples, :, None] == np.arange(len(grades.levels))).sum(axis=1)
    return votes.astype(float), pattern


def _coincidences(votes: Floats) -> Floats:
    """Each item's ordered pairs of grades, weighted so that every grade counts once."""
    pairs = votes[:, :, None] * (votes[:, None, :] - np.eye(votes.shape[1]))
    tables: Floats = pairs / (votes.sum(axis=1) - 1)[:, None, None]
    return tables


def _distances(levels: list[Any], level: str) -> Floats:
    if level == "nominal":
        return 1 - np.eye(len(levels))
    by_value = level != "ordinal" and are_numbers(levels)
    values = np.array(levels, dtype=float) if by_value else np.arange(1.0, len(levels) + 1)
    if level != "ratio":
        return _squared_gaps(values)
    if values.min() < 0:
        raise InputError("Ratio alpha needs grades of 0 or more. Use level='interval' for these.")
    sums = values[:, None] + values
    ratios: Floats = _squared_gaps(values) / np.where(sums > 0, sums, 1) ** 2
    return ratios


def _squared_gaps(values: Floats) -> Floats:
    return (values[..., :, None] - values[..., None, :]) ** 2
