"""Where a judge and the human labels part, level by level."""

from dataclasses import dataclass
from typing import Any

from grading_app.agreement._grades import Levels, read, refuse_long_scale
from grading_app.intervals import Column, clustered_rate
from grading_app.model import Estimate


@dataclass(frozen=True, slots=True)
class Confusion:
    """`counts[i][j]` items were labelled `levels[i]` and judged `levels[j]`."""

    levels: tuple[Any, ...]
    counts: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class LevelAccuracy:
    precision: Estimate
    recall: Estimate


def confusion_matrix(labels: Column, verdicts: Column, *, scale: Levels | None = None) -> Confusion:
    """Counts of items by label and verdict."""
    grades = read([labels, verdicts], scale, None)
    refuse_long_scale(grades.levels)
    size = len(grades.levels)
    if not grades.n or size == 1:  # scikit-learn refuses the one and warns of the other
        return Confusion(tuple(grades.levels), ((grades.n,) * size,) * size)
    from sklearn import metrics  # slow to import

    counts = metrics.confusion_matrix(*grades.codes.T, labels=range(size))
    return Confusion(tuple(grades.levels), tuple(map(tuple, counts.tolist())))


def precision_recall(
    labels: Column, verdicts: Column, *, scale: Levels | None = None, cases: "Column | None" = None
) -> dict[Any, LevelAccuracy]:
    """Precision and recall for each level."""
    grades = read([labels, verdicts], scale, cases)
    refuse_long_scale(grades.levels)
    label, verdict = grades.codes.T

    def agreement(among: Any, otherwise: str) -> Estimate:
        if not among.any():
            return Estimate.absent(otherwise)
        return clustered_rate((label == verdict)[among], cases=grades.cases[among])

    return {
        level: LevelAccuracy(
            precision=agreement(verdict == place, f"No labelled item has the verdict '{level}'."),
            recall=agreement(label == place, f"No judged item has the label '{level}'."),
        )
        for place, level in enumerate(grades.levels)
    }
