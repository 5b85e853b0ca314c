"""Runs only if TINY_MODEL_URL names an endpoint with a model far too small to judge, such as SmolLM2-135M."""

import os
from pathlib import Path

from grading_app import add_grades, new_study, results
from grading_app.workflows.judging import run_judge

CASES = 28  # a reading takes at least 20


def test_a_tiny_real_model_is_reported_as_not_usable():
    outputs, labels = ["case_id,prompt,system,output"], ["case_id,system,versus,grader,grade"]
    for case in range(CASES):
        right, wrong = ("one", "two") if case % 2 else ("two", "one")
        outputs.append(f"{case},What is {case} + 7?,{right},It is {case + 7}.")
        outputs.append(f"{case},What is {case} + 7?,{wrong},It is {case + 10}.")
        labels.append(f"{case},{right},{wrong},arithmetic,first")
    Path("outputs.csv").write_text("\n".join(outputs), encoding="utf-8")
    Path("labels.csv").write_text("\n".join(labels), encoding="utf-8")
    new_study("sums", "outputs.csv", seed=1)
    add_grades("sums", "labels.csv", random_sample=True)

    url, definition = os.environ["TINY_MODEL_URL"], "settings: {max_tokens: 200}"
    run = run_judge("sums", model="tiny", base_url=url, definition=definition, concurrency=2)

    judge = results("sums").criteria["overall"].judges["tiny"]
    print(run, judge.reliability.flip_rate, judge.calibration.sentence, sep="\n")
    assert run.done == 2 * CASES > run.failed
    assert judge.calibration.reading == "not usable"
