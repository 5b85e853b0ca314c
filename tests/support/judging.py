"""A small study for judges, and a simulated judge that is never wrong about it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from grading_app import new_study
from tests.support.endpoint import verdict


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


def dump():
    """Everything that the workspace holds."""
    with closing(sqlite3.connect("blindgrade.db")) as connection:
        return "\n".join(connection.iterdump())
