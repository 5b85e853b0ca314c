"""What a judge leans towards, apart from quality."""

import numpy as np

from grading_app import agreement, scoring
from grading_app.analysis import figures, wording
from grading_app.analysis.items import Flags, Floats, Ints, Items
from grading_app.analysis.outcomes import Outcomes
from grading_app.analysis.results import Bias, Biases, LengthControlled, Measure
from grading_app.analysis.rows import PAIR_CLASSES, classes
from grading_app.analysis.scores import descending
from grading_app.analysis.validation import NO_LABELS
from grading_app.analysis.verdicts import Verdicts
from grading_app.analysis.view import NOT_GRADED, View
from grading_app.model import Estimate


def biases(view: View, verdicts: Verdicts, labels: Outcomes) -> Biases:
    items = view.items
    at = np.flatnonzero(labels.assessed & verdicts.outcomes.assessed)
    excess = (verdicts.mean[at] - labels.value[at]) / (len(classes(view.criterion)) - 1)
    first, second = _won_both_times(verdicts) if items.paired else (None, None)
    return Biases(
        position=_position(verdicts),
        first_both_times=first,
        second_both_times=second,
        length=_length(items, at, excess),
        length_controlled=_length_controlled(view) if items.paired else None,
        self_preference=_self_preference(items, verdicts.judge.kin, at, excess) if verdicts.judge.kin else None,
        stability=_stability(verdicts),
    )


def _position(verdicts: Verdicts) -> Bias:
    items, at = verdicts.items, np.flatnonzero(verdicts.flipped)
    higher = verdicts.forward.level[at] > verdicts.backward.level[at]
    # The forward pass shows a pair's first output first, and lists the lowest level first.
    lean = figures.rate(items, at, higher == items.paired, "It never flipped, so it has no lean to measure.")
    if not verdicts.both.any():
        return _unmeasured(verdicts.no_flips)
    if lean.missing:
        sentence = (
            f"No position bias was found: it flipped on none of {wording.some(int(verdicts.both.sum()), 'item')}."
        )
        return Bias(estimate=lean, found=False, sentence=sentence)
    thing = "the output shown" if items.paired else "the levels listed"
    place = "first" if figures.above(lean, 0.5) else "last" if figures.below(lean, 0.5) else None
    answer = f"It favours {thing} {place}" if place else "No position bias was found"
    sentence = f"{answer}: {wording.share(lean)} of its flips lean to {thing} first."
    return Bias(estimate=lean, found=place is not None, sentence=sentence)


def _won_both_times(verdicts: Verdicts) -> tuple[Estimate, Estimate]:
    items, at = verdicts.items, np.flatnonzero(verdicts.both)
    forward, backward = (np.take(PAIR_CLASSES, own.level[at]) for own in (verdicts.forward, verdicts.backward))
    won = agreement.position_preference(forward, backward, cases=items.cluster[at])
    first, second = (figures.recounted(rate, items, at, verdicts.no_flips) for rate in (won.first, won.second))
    return first, second


def _length(items: Items, at: Ints, excess: Floats) -> Bias:
    own, other = items.lengths(at)
    if not items.paired and len(at):
        other = np.full(len(at), np.median(own))
    favour = _favour(items, at, excess, own > other, other > own, "The labelled outputs are all about equally long.")
    return _bias(favour, "the longer output" if items.paired else "longer outputs", "length bias")


def _self_preference(items: Items, kin: tuple[str, ...], at: Ints, excess: Floats) -> Bias:
    related = np.isin(items.systems, kin)
    missing = (
        "It takes labels on outputs from both inside and outside its family. Grade more items, or use another judge."
    )
    favour = _favour(items, at, excess, related[items.first[at]], related[items.second[at]], missing)
    return _bias(favour, "its own family", "self-preference")


def _favour(items: Items, at: Ints, excess: Floats, first: Flags, second: Flags, missing: str) -> Estimate:
    """How much of the judge's excess over the raters goes to outputs with some trait: `first` and `second` have it."""
    if not len(at):
        return Estimate.absent(NO_LABELS)
    if items.paired:
        unlike = first != second
        return figures.mean(items, at[unlike], np.where(first, excess, -excess)[unlike], missing, (-1, 1))
    having, lacking = (figures.mean(items, at[group], excess[group], missing, (-1, 1)) for group in (first, ~first))
    if having.missing or lacking.missing:
        return Estimate.absent(missing)
    return figures.unpaired_gap(having, lacking, items.count_cases(at))


def _bias(favour: Estimate, whom: str, name: str) -> Bias:
    if favour.missing:
        return _unmeasured(favour.missing)
    found = figures.above(favour, 0)
    answer = f"It favours {whom}" if found else f"No {name} was found"
    sentence = (
        f"{answer}: beyond what the raters give {whom}, it gives {wording.gap(favour)} "
        f"on {wording.some(favour.n, 'labelled item')}."
    )
    return Bias(estimate=favour, found=found, sentence=sentence)


def _length_controlled(view: View) -> LengthControlled:
    items, scores = view.items, {}
    for system, side in zip(items.systems, items.sides, strict=True):
        among = view.counted(side)
        rows, lengths = among.side.rows, items.lengths(among.side.rows)
        own, other = np.where(among.side.mirrored, lengths[::-1], lengths)
        wins = view.values(among.side, Measure.WIN_RATE)
        rate = scoring.length_controlled_win_rate(wins, own, other, cases=items.cluster[rows])
        scores[system] = among.with_identical(figures.recounted(rate, items, rows, NOT_GRADED[view.source]), 0.5)
    return LengthControlled(**view.origin, scores=dict(sorted(scores.items(), key=lambda pair: descending(pair[1]))))


def _stability(verdicts: Verdicts) -> Bias:
    keys = ["item", "backward", "criterion"]
    readable = verdicts.rows.loc[verdicts.rows["level"] >= 0, [*keys, "repeat", "level"]]
    again = readable[readable["repeat"] > 1].merge(readable[readable["repeat"] == 1], on=keys)
    missing = "No pass was repeated. Run the judge with --repeats 2."
    same = figures.rate(verdicts.items, again["item"].to_numpy(), again["level_x"] == again["level_y"], missing)
    if same.missing:
        return _unmeasured(missing)
    sentence = f"Asked again in the same order, it gave the same answer on {wording.share(same)} of passes."
    return Bias(estimate=same, found=same.count != same.n, sentence=sentence)


def _unmeasured(reason: str) -> Bias:
    return Bias(estimate=Estimate.absent(reason), found=False, sentence=f"Not measured. {reason}")
