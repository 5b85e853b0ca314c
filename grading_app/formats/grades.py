"""Files of grades."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from grading_app.errors import InputError
from grading_app.formats.sources import Source
from grading_app.formats.tables import read_rows
from grading_app.model import Grade, Kind, Order, Rubric, Status
from grading_app.model.content import ONLY_SYSTEM


def read_grades(
    sources: Sequence[Source], rubric: Rubric, *, columns: Mapping[str, str] | None = None
) -> tuple[Grade, ...]:
    return tuple(_grade(origin, row, rubric) for source in sources for origin, row in read_rows(source)[1])


def _grade(origin: str, row: dict[str, str], rubric: Rubric) -> Grade:
    if "case_id" not in row or "grade" not in row:
        raise InputError(f"{origin} needs the columns case_id and grade.")
    kind, value = Kind(row.get("kind") or "human"), row["grade"] or None
    criterion = row.get("criterion") or rubric.criteria[0].name
    values = {c.name: c.values for c in rubric.criteria}.get(criterion, ())
    if kind is not Kind.CHECK and value and value not in values:
        raise InputError(f"{origin}: {value!r} is not a grade of criterion {criterion!r}. Check the rubric.")
    order = {"up": Order.FORWARD, "down": Order.BACKWARD}.get(row.get("order", ""))
    return Grade(
        case=row["case_id"],
        system=row.get("system") or ONLY_SYSTEM,
        versus=row.get("versus") or None,
        trial=int(row.get("trial") or 1),
        kind=kind,
        grader=row.get("grader", ""),
        criterion=criterion,
        value=value,
        status=Status.GRADED if value else Status.UNRESOLVED,
        order=Order.FORWARD if kind is Kind.JUDGE and row.get("versus") else order,
        round=int(row.get("round") or 1),
        graded_at=datetime.fromisoformat(row["graded_at"]) if row.get("graded_at") else None,
        note=row.get("note", ""),
        origin=origin,
    )
