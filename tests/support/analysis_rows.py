"""Small studies with known answers, for the analysis."""

from dataclasses import fields, is_dataclass
from itertools import combinations

import numpy as np

from grading_app.model import Blindness, Grade, Kind, Order, Output, Reason, Status

OUTCOMES = ("second", "tie", "first")


def case(n):
    return f"c{n:04}"


def outputs(systems, cases, *, trials=1, length=lambda n, system: 20):
    """Every output is different, and its text holds no name. `cases` is a count or a range."""
    return [
        Output(case(n), system, f"{n}.{place}.{trial}".ljust(length(n, system), "x"), trial)
        for n in (range(cases) if isinstance(cases, int) else cases)
        for place, system in enumerate(systems)
        for trial in range(1, trials + 1)
    ]


def grade(n, item, value, **fields):
    """`item` is a system or a pair, as a string of one-letter names. A `Status` as the value gives no grade."""
    if isinstance(value, Status):
        value, fields["status"] = None, value
    versus = item[1] if len(item) > 1 else None
    return Grade(case=case(n), system=item[0], versus=versus, value=value, **{"criterion": "overall"} | fields)


def vote(n, item, value, **fields):
    usual = {"kind": Kind.HUMAN, "grader": "rater", "reason": Reason.QUEUE, "blindness": Blindness.BLIND}
    return grade(n, item, value, **usual | fields)


def passes(n, item, forward, backward=None, **fields):
    """A judge's two passes, which agree unless the second is given."""
    fields = {"kind": Kind.JUDGE, "grader": "judge"} | fields
    return [
        grade(n, item, forward, order=Order.FORWARD, **fields),
        grade(n, item, backward or forward, order=Order.BACKWARD, **fields),
    ]


def mark(passed):
    return "pass" if passed else "fail"


def simulated(seed, systems, cases, values, *, paired, labelled=0.5, judged=0.9):
    """Simulated raters and two judges, with failures, re-scores and gaps."""
    random, grades = np.random.default_rng(seed), []

    def answer(truth):
        chance = random.random()
        if chance < 0.08:
            return Status.NOT_APPLICABLE if chance < 0.02 else Status.UNRESOLVED
        return truth if chance < 0.8 else values[random.integers(len(values))]

    for n in range(cases):
        for item in combinations(systems, 2 if paired else 1):
            truth = values[random.integers(len(values))]
            if random.random() < labelled:
                for rater in ("one", "two", "", "")[: random.integers(1, 5)]:
                    grades.append(vote(n, item, answer(truth), grader=rater, order=list(Order)[random.integers(2)]))
                if random.random() < 0.3:
                    grades.append(vote(n, item, answer(truth), grader="one", round=2, reason=Reason.RESCORE))
            for judge in ("judge", "other"):
                if random.random() < judged:
                    grades += passes(n, item, answer(truth), answer(truth), grader=judge)
    return grades


def walk(value):
    """Every object inside a result."""
    yield value
    if is_dataclass(value):
        inside = [getattr(value, field.name) for field in fields(value)]
    else:
        inside = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    for part in inside:
        yield from walk(part)
