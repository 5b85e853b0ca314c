"""How far graders agree, with each other and with themselves.

Every function takes plain lists, Series or DataFrames, matched by position. None, NaN and NA are missing grades.
`cases` names each item's case, where several items share one. Figures are `Estimate`s with 95% intervals.
"""

from grading_app.agreement.alpha import fleiss_kappa, krippendorff_alpha
from grading_app.agreement.confusion import Confusion, LevelAccuracy, confusion_matrix, precision_recall
from grading_app.agreement.kappa import cohen_kappa, gwet_ac1
from grading_app.agreement.passes import PositionPreference, flip_rate, position_preference, reversal_rate, verdicts
from grading_app.agreement.percent import percent_agreement, rater_agreement, self_agreement

__all__ = [
    "Confusion",
    "LevelAccuracy",
    "PositionPreference",
    "cohen_kappa",
    "confusion_matrix",
    "fleiss_kappa",
    "flip_rate",
    "gwet_ac1",
    "krippendorff_alpha",
    "percent_agreement",
    "position_preference",
    "precision_recall",
    "rater_agreement",
    "reversal_rate",
    "self_agreement",
    "verdicts",
]
