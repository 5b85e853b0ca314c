"""Agreement beyond chance between two graders."""

from typing import Literal

import numpy as np

from grading_app.agreement._grades import NO_PAIRS, Grades, Levels, Mirror, read, refuse_long_scale
from grading_app.agreement._tables import Statistic, chance_corrected, symmetries_of, with_mirror
from grading_app.errors import InputError
from grading_app.intervals import Column, Floats
from grading_app.model import Estimate


def cohen_kappa(
    first: Column,
    second: Column,
    *,
    weights: Literal["linear", "quadratic"] | None = None,
    scale: Levels | None = None,
    mirror: Mirror | None = None,
    cases: "Column | None" = None,
    seed: int = 0,
) -> Estimate:
    """Cohen's kappa."""
    if weights not in (None, "linear", "quadratic"):
        raise InputError(f"There are no weights {weights!r}. Use 'linear', 'quadratic' or None.")
    if weights and scale is None:
        raise InputError("Weighted kappa depends on unused levels too. List every level in `scale`, lowest first.")
    grades = read([first, second], scale, cases, mirror)
    refuse_long_scale(grades.levels)
    places = np.arange(len(grades.levels), dtype=float)
    steps = abs(places[:, None] - places)
    distances = {None: np.sign(steps), "linear": steps, "quadratic": steps**2}[weights]

    def kappa(tables: Floats) -> Floats:
        expected = (tables.sum(axis=2) @ distances * tables.sum(axis=1)).sum(axis=1) / tables.sum(axis=(1, 2))
        values: Floats = 1 - (tables * distances).sum(axis=(1, 2)) / expected
        return values

    return _estimate(grades, kappa, distances, mirror, seed)


def gwet_ac1(
    first: Column,
    second: Column,
    *,
    scale: Levels | None = None,
    mirror: Mirror | None = None,
    cases: "Column | None" = None,
    seed: int = 0,
) -> Estimate:
    """Gwet's AC1."""
    grades = read([first, second], scale, cases, mirror)
    refuse_long_scale(grades.levels)

    def ac1(tables: Floats) -> Floats:
        tables = tables / tables.sum(axis=(1, 2), keepdims=True)
        shares = (tables.sum(axis=1) + tables.sum(axis=2)) / 2
        chance = (shares * (1 - shares)).sum(axis=1) / (len(grades.levels) - 1)
        values: Floats = (np.trace(tables, axis1=1, axis2=2) - chance) / (1 - chance)
        return values

    return _estimate(grades, ac1, 1 - np.eye(len(grades.levels)), mirror, seed)


def _estimate(grades: Grades, statistic: Statistic, distances: Floats, mirror: Mirror | None, seed: int) -> Estimate:
    if not grades.n:
        return Estimate.absent(NO_PAIRS)
    levels = len(grades.levels)
    cells = np.eye(levels**2).reshape(-1, levels, levels)
    pattern = grades.codes[:, 0] * levels + grades.codes[:, 1]
    image = with_mirror(grades.levels, mirror)
    return chance_corrected(
        grades, cells, pattern, statistic, image=image, symmetries=symmetries_of(distances), seed=seed
    )
