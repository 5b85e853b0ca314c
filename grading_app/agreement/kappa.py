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
    """Cohen's kappa: 1 − observed disagreement / the disagreement expected from each grader's own shares.

    It runs from −1 to 1, and 0 is chance. Where one class dominates it is low despite close agreement: see `gwet_ac1`.

    Parameters
    ----------
    first, second : the two graders' grades, one for each item. An item that lacks either is left out.
    weights : a disagreement counts as 1 (None), as the steps between the levels ("linear"), or as their square.
    scale : every level, lowest first. By default, the grades that were used.
        Weights need it, since an unused level changes the steps.
    mirror : two grades that trade places when a pair is named the other way round, such as ("first", "second").
        The table is then averaged with its mirror image. Use it when pairs of three or more systems are pooled.
    cases : each item's case, where several items share one.
    seed : for the interval's draws.

    Returns
    -------
    An `Estimate`. It is missing if no item has both grades, or if every grade is the same.

    References
    ----------
    Cohen 1960, Educational and Psychological Measurement 20:37; for weights, Cohen 1968, Psychological Bulletin 70:213.

    Examples
    --------
    >>> cohen_kappa(["pass", "pass", "fail", "fail", "pass"], ["pass", "fail", "fail", "fail", None]).value
    0.5
    """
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
    """Gwet's AC1: (agreement − chance) / (1 − chance), where chance is Σ π(1 − π) / (K − 1).

    π is a level's share of both graders' grades, and K the number of levels. It runs from −1 to 1. Unlike kappa, it
    stays high when the graders agree and one class dominates.

    Parameters
    ----------
    first, second : the two graders' grades, one for each item. An item that lacks either is left out.
    scale : every level, lowest first. By default, the grades that were used. An unused level changes K.
    mirror : two grades that trade places when a pair is named the other way round, such as ("first", "second").
        The table is then averaged with its mirror image. Use it when pairs of three or more systems are pooled.
    cases : each item's case, where several items share one.
    seed : for the interval's draws.

    Returns
    -------
    An `Estimate`. It is missing if no item has both grades, or if the scale has only one level.

    References
    ----------
    Gwet 2008, British Journal of Mathematical and Statistical Psychology 61:29.

    Examples
    --------
    >>> round(gwet_ac1([1] * 123 + [0] * 2, [1] * 118 + [0] * 5 + [1] * 2).value, 4)
    0.9408
    """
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
    cell = grades.codes[:, 0] * levels + grades.codes[:, 1]
    used = np.bincount(cell, minlength=levels**2) > 0
    cells = (np.flatnonzero(used)[:, None] == np.arange(levels**2)).reshape(-1, levels, levels).astype(float)
    pattern = (used.cumsum() - 1)[cell]
    image = with_mirror(grades.levels, mirror)
    return chance_corrected(
        grades, cells, pattern, statistic, image=image, symmetries=symmetries_of(distances), seed=seed
    )
