"""Reads a whole study as the tables from which figures are computed."""

from typing import Any

import pandas as pd
from sqlmodel import col

from grading_app.model import Grader, Kind, Study, Tables
from grading_app.store import content, graders
from grading_app.store.grades import all_current
from grading_app.store.queries import columns, rows
from grading_app.store.schema import CaseRow, GradeRow, GraderRow, OutputRow, SystemRow
from grading_app.store.workspace import Tx

_GRADE_TYPES = {
    "criterion": "str",
    "value": "str",
    "status": "str",
    "order": "str",
    "round": "int64",
    "blindness": "str",
    "reason": "str",
    "run": "int64",
    "repeat": "int64",
    "tuning": "bool",
    "graded_at": "datetime64[us, UTC]",
    "seconds": "float64",
    "note": "str",
    "prompt_tokens": "float64",
    "completion_tokens": "float64",
    "cost": "float64",
}


def load(tx: Tx, study: Study) -> Tables:
    outputs = _outputs(tx, study)
    return Tables(
        study=study,
        systems=tuple(content.systems(tx, study)),
        graders=tuple(
            Grader(Kind(row.kind), row.name, row.version, row.facts, row.excluded) for row in graders.every(tx, study)
        ),
        batches=tuple(content.batches(tx, study)),
        cases=_cases(tx, study),
        outputs=outputs.reset_index(drop=True),
        grades=_grades(tx, study, outputs),
    )


def _cases(tx: Tx, study: Study) -> pd.DataFrame:
    query = columns(CaseRow.name, CaseRow.batch, CaseRow.length, CaseRow.digest, CaseRow.details)
    types = {"case": "str", "batch": "int64", "length": "int64", "digest": "str", "metadata": "object"}
    return _frame(tx, query.where(col(CaseRow.study_id) == study.id).order_by(col(CaseRow.id)), types)


def _outputs(tx: Tx, study: Study) -> pd.DataFrame:
    own = {"trial": "int64", "batch": "int64", "length": "int64", "digest": "str", "masked": "int64"}
    selected = OutputRow.id, CaseRow.name, SystemRow.name, *(getattr(OutputRow, name) for name in own)
    types = {"id": "int64", "case": "str", "system": "str", **own, "metadata": "object"}
    return _frame(tx, content.of_outputs(study, *selected, OutputRow.details), types).set_index("id")


def _grades(tx: Tx, study: Study, outputs: pd.DataFrame) -> pd.DataFrame:
    whose = GradeRow.output_id, GradeRow.versus_id, GraderRow.kind, GraderRow.name, GraderRow.version
    query = columns(*whose, *(getattr(GradeRow, name) for name in _GRADE_TYPES)).join_from(GradeRow, GraderRow)
    own = col(GradeRow.grader_id).in_([grader.id for grader in graders.every(tx, study)])
    query = query.where(all_current(own)).order_by(col(GradeRow.id))
    types = {"output": "int64", "versus": "Int64", "kind": "str", "grader": "str", "version": "int64"}
    grades = _frame(tx, query, types | _GRADE_TYPES)
    grades["versus"] = outputs["system"].reindex(grades["versus"].fillna(-1)).array
    named = outputs.loc[grades.pop("output"), ["case", "system", "trial"]].reset_index(drop=True)
    return pd.concat([named, grades], axis="columns")


def _frame(tx: Tx, query: Any, types: dict[str, str]) -> pd.DataFrame:
    """The types are stated, so that an empty table has the same ones as a full one."""
    values: list[list[Any]] = [[] for _ in types]
    for part in rows(tx, query).partitions(2000):  # all the rows at once would double the memory
        for column, more in zip(values, zip(*part, strict=True), strict=True):
            column.extend(more)
    return pd.DataFrame(
        {name: pd.Series(column, dtype=type_) for (name, type_), column in zip(types.items(), values, strict=True)}
    )
