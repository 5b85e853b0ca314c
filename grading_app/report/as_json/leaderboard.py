"""A leaderboard, as JSON."""

import json

from grading_app.analysis.results.leaderboard import Column, Entry, Leaderboard, StudyScores
from grading_app.report.as_json import FORMAT
from grading_app.report.as_json.figures import Json, beside, each, estimate, maybe


def leaderboard_json(board: Leaderboard) -> str:
    report = {
        "format": FORMAT,
        "sentence": board.sentence,
        "methods": board.methods,
        "benchmarks": {own.name: _column(own) for own in board.columns},
        "systems": {own.system: _entry(own, board) for own in board.entries},
        "correlations": [
            {"first": own.first, "second": own.second, "spearman": estimate(own.spearman), "redundant": own.redundant}
            for own in board.correlations
        ],
        "repeated_names": dict(board.repeated),
        "notes": board.notes,
    }
    return json.dumps(report, indent=2, allow_nan=False) + "\n"


def _column(column: Column) -> Json:
    return {
        "file": column.file,
        "study": maybe(_study, column.study),
        "scale": {"low": column.scale[0], "high": column.scale[1], "rule": column.rule},
        "lower_is_better": column.lower_is_better,
        "weight": column.weight,
    }


def _study(study: StudyScores) -> Json:
    return {
        "criterion": study.criterion,
        "measure": study.measure,
        "scores": each(estimate, study.scores),
        "simulated": study.simulated or None,
        "source": study.source,
        **beside(study.reliability),
    }


def _entry(entry: Entry, board: Leaderboard) -> Json:
    placings = {method.value: entry.placings.get(method) for method in board.methods}
    return {
        **{method: own and own.value for method, own in placings.items()},
        "ranks": {method: own and own.rank for method, own in placings.items()},
        "scores": {own.name: entry.scores.get(own.name) for own in board.columns},
    }
