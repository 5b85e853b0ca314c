"""The one thing to do next on the way to a judge that can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from grading_app.analysis.results import JudgeResults, Reading
from grading_app.model.study import LABELS_FOR_A_READING
from grading_app.model.wording import counted
from grading_app.workflows.calibrating.workbench import Offer

_MOST_LABELS_WORTH_ASKING = 60  # a judge that needs more is so near the bar that improving it is quicker


class Action(Enum):
    GRADE = auto()
    RUN = auto()  # set a judge up, or mend one
    JUDGE_LABELLED = auto()  # let the same version catch up with the labels
    JUDGE_ALL = auto()
    IMPROVE = auto()
    READ = auto()


@dataclass(frozen=True, slots=True)
class Step:
    action: Action
    advice: str


def first_step(offer: Offer) -> Step:
    """Before any judge has run."""
    labelled = offer.labelled
    short = min(LABELS_FOR_A_READING - labelled, offer.unlabelled, offer.left_by_hand)
    if short > 0:
        items = counted(short, "more item" if labelled else "item")
        return Step(Action.GRADE, f"Grade {items} blind. Without your labels, nothing can say how good a judge is.")
    return Step(Action.RUN, f"Run a judge. It will be checked against the {counted(labelled, 'labelled case')}.")


def next_step(judge: Sequence[JudgeResults], offer: Offer, *, unchecked: int, unjudged: int) -> Step:
    """`judge` has an entry for each criterion. Of the `unjudged` items, `unchecked` have labels."""
    readings = {own.calibration.reading for own in judge}
    needed = max(own.calibration.labels_needed or 0 for own in judge)
    by_hand = Step(Action.GRADE, f"Finish by hand: {counted(offer.left_by_hand, 'item')} to go, and no judge needed.")
    if not any(own.judged for own in judge):
        return Step(Action.RUN, "No item has a verdict yet. Mend the judge, and run it again.")
    if unchecked:
        return Step(Action.JUDGE_LABELLED, f"Let it judge the {counted(unchecked, 'labelled item')} that it lacks.")
    if readings == {Reading.USABLE}:
        if unjudged:
            return Step(Action.JUDGE_ALL, f"Let it judge the other {counted(unjudged, 'item')}.")
        return Step(Action.READ, "Read the results.")
    if Reading.NOT_USABLE in readings or not 0 < needed <= _MOST_LABELS_WORTH_ASKING:
        if offer.by_hand_is_less_work:
            return by_hand
        if offer.tuning:
            return Step(Action.IMPROVE, "See where it disagrees and edit its prompt, or try another model.")
        return Step(Action.RUN, "Try another model or prompt.")
    if needed < offer.left_by_hand and needed <= offer.unlabelled:
        return Step(Action.GRADE, f"Grade {counted(needed, 'more item')} blind, to learn whether it can be trusted.")
    if offer.left_by_hand:
        return by_hand
    return Step(Action.READ, "Every item has a label, so read the results. To check the judge further, add cases.")
