"""A small study for judges, and a simulated judge that is never wrong about it."""

import json
from pathlib import Path

from grading_app import new_study
from tests.support.endpoint import Call, completion, verdict


def outputs_file(cases=6, systems=("strong", "weak"), name="outputs.csv"):
    """Only the first system's outputs are RIGHT."""
    rows = [
        f"c{case},Question {case}?,{system},{'WRONG' if place else 'RIGHT'} {case}.{place},sums"
        for case in range(cases)
        for place, system in enumerate(systems)
    ]
    Path(name).write_text("\n".join(["case_id,prompt,system,output,topic", *rows]), encoding="utf-8")
    return name


def make_study(cases=6, systems=("strong", "weak"), rubric=None):
    new_study("sums", outputs_file(cases, systems), rubric=rubric, seed=1)


def knowing(call):
    if "RIGHT" in call.text and "WRONG" in call.text:
        return verdict("A" if call.text.index("RIGHT") < call.text.index("WRONG") else "B")
    return verdict("pass" if "RIGHT" in call.text else "fail")


def answer(requests, results, *, leave_out=0, fail=0):
    """Does what a Batch service does with a file of requests."""
    rows = [json.loads(line) for line in Path(requests).read_bytes().splitlines()]
    answers = [
        {"custom_id": row["custom_id"], "response": {"body": completion(knowing(Call(1, "", {}, row["body"]))).body}}
        for row in rows[leave_out + fail :]
    ]
    errors = [{"custom_id": row["custom_id"], "error": {"code": "batch_expired"}} for row in rows[:fail]]
    Path(results).write_text("\n".join(map(json.dumps, errors + answers[::-1])), encoding="utf-8")
