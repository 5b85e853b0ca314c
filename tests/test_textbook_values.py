"""Worked examples from the literature, and the values that fix the padded methods."""

import json

import numpy as np
import pytest

from grading_app import agreement, intervals, scoring
from tests.support.figures import pairs_of, textbook


def compute(name, data):
    if name.startswith("krippendorff"):
        units = list(zip(*data["raters_by_units"], strict=True))
        return agreement.krippendorff_alpha(units, level=name.split("_")[1]).value
    if name.startswith("fleiss"):
        return agreement.fleiss_kappa(data["subjects_by_ratings"]).value
    if name.startswith(("wilson", "clopper")):
        estimate = intervals.proportion(
            data["k"], data["n"], method="wilson" if "wilson" in name else "clopper-pearson"
        )
        return [estimate.low, estimate.high]
    columns = pairs_of(data["table"])
    if name.startswith("mcnemar"):
        return scoring.paired_test(*columns).p
    if name.endswith("ac1"):
        return agreement.gwet_ac1(*columns).value
    return agreement.cohen_kappa(*columns, weights=data["weights"], scale=range(len(data["table"]))).value


def test_every_worked_example(public_data):
    examples = textbook(public_data)["examples"]
    assert len(examples) >= 18
    for example in examples:
        value = compute(example["id"], example["data"])
        assert value == pytest.approx(example["published"], abs=example["tolerance"]), example["id"]
        assert value == pytest.approx(example["value"], abs=1e-9), example["id"]


def test_every_method_value(public_data):
    values = textbook(public_data)["method_values"]
    expected = values.pop("corrected")
    human, judge = pairs_of(expected["labelled_human_by_judge"])
    unlabelled = np.repeat([0, 1], expected["unlabelled_judge_counts"])
    corrected = scoring.corrected_score([*human, *[None] * len(unlabelled)], [*judge, *unlabelled])
    assert corrected.n_eff == pytest.approx(expected["n_eff"])
    assert corrected.estimate.value == pytest.approx(expected["estimate"])
    assert [corrected.estimate.low, corrected.estimate.high] == pytest.approx(expected["ci"])
    for name, limits in values.items():
        words = name.split("_")
        if words[0] == "rate":
            estimate = intervals.proportion(int(words[1]), int(words[3]))
        else:
            gaps = np.repeat([-1, 0, 1], json.loads(words[-1]))
            estimate = scoring.paired_difference(gaps > 0, gaps < 0)
        assert [estimate.low, estimate.high] == pytest.approx(limits), name
