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
    level_counts,
    read,
    refuse_long_scale,
)
from grading_app.agreement._tables import chance_corrected, fingerprints, symmetries_of, with_mirror
from grading_app.errors import InputError
from grading_app.intervals import Column, Floats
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
    """Krippendorff's alpha."""
    if level not in ("nominal", "ordinal", "interval", "ratio"):
        raise InputError(f"There is no level {level!r}. Use 'nominal', 'ordinal', 'interval' or 'ratio'.")
    grades = read(columns_of(ratings), scale, cases, mirror)
    if level != "nominal" and scale is None and not are_numbers(grades.levels):
        raise InputError(f"{level.title()} alpha needs the grades' order. List them in `scale`, lowest first.")
    return _estimate(grades, level, mirror, seed, lambda value, total: 1 - (1 - value) * (total - 1) / total)


def fleiss_kappa(
    ratings: Ratings,
    *,
    scale: Levels | None = None,
    mirror: Mirror | None = None,
    cases: "Column | None" = None,
    seed: int = 0,
) -> Estimate:
    """Fleiss' kappa."""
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

    votes = level_counts(grades.codes, len(grades.levels))
    marks, pattern = np.unique(fingerprints(votes), return_inverse=True)
    examples = np.empty(len(marks), dtype=np.intp)
    examples[pattern] = np.arange(grades.n)
    image, symmetries = with_mirror(grades.levels, mirror), symmetries_of(fixed)
    tables = _coincidences(votes[examples].astype(float))
    return chance_corrected(
        grades, tables, pattern, alpha, image=image, symmetries=symmetries, seed=seed, finish=finish
    )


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
    return _squared_gaps(values) / np.where(sums > 0, sums, 1) ** 2


def _squared_gaps(values: Floats) -> Floats:
    return (values[..., :, None] - values[..., None, :]) ** 2
