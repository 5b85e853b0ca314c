"""Items given to raters."""

import secrets
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlmodel import col, delete, func, select

from grading_app.blinding.order import Turn
from grading_app.model import Item, Reason
from grading_app.store.queries import columns, insert_all, rows
from grading_app.store.schema import AssignmentRow, GradeRow, GraderRow, OperationRow, OutputRow, now
from grading_app.store.workspace import Tx


class State(StrEnum):
    RESERVED = "reserved"  # a re-score that is not due yet
    ANSWERED = "answered"  # a queue item that the rater graded out of turn, and whose turn has not come
    OPEN = "open"
    LAPSED = "lapsed"  # others graded it while its rater was away; a grade that was on its way still counts
    DONE = "done"


def add(tx: Tx, rater: GraderRow, turns: Iterable[Turn], reason: Reason, state: State, round_: int = 1) -> None:
    """They are served in the order given."""
    shared = {"grader_id": rater.id, "reason": reason, "state": state, "round": round_, "assigned_at": now()}
    values = (
        {"token": secrets.token_hex(12), "output_id": item.output, "versus_id": item.versus, "order": order, "lap": lap}
        for item, order, lap in turns
    )
    insert_all(tx, AssignmentRow, (shared | {"skipped": False} | value for value in values))


def item_of(assignment: AssignmentRow) -> Item:
    return Item(assignment.output_id, assignment.versus_id)


def by_token(tx: Tx, rater: GraderRow, token: str) -> AssignmentRow | None:
    """Another rater's assignment is not found."""
    found = tx.exec(select(AssignmentRow).where(AssignmentRow.token == token)).first() if token.isalnum() else None
    return found if found and found.grader_id == rater.id else None


def in_state(tx: Tx, rater: GraderRow, state: State) -> list[AssignmentRow]:
    """In the order of serving: the queue last, and a skipped item at the end of its lap."""
    query = select(AssignmentRow).where(AssignmentRow.grader_id == rater.id, AssignmentRow.state == state)
    return sorted(tx.exec(query), key=lambda row: (row.reason == Reason.QUEUE, row.lap, row.skipped, row.id))


def on_item(tx: Tx, rater: GraderRow, item: Item) -> list[AssignmentRow]:
    found = tx.exec(select(AssignmentRow).where(AssignmentRow.output_id == item.output))
    return [row for row in found if row.grader_id == rater.id and row.versus_id == item.versus]


def items(tx: Tx, rater: GraderRow, reason: Reason, round_: int = 1) -> set[Item]:
    """All but those that lapsed."""
    query = select(AssignmentRow.output_id, AssignmentRow.versus_id).where(
        AssignmentRow.grader_id == rater.id,
        col(AssignmentRow.state).in_([state for state in State if state is not State.LAPSED]),
        AssignmentRow.reason == reason,
        AssignmentRow.round == round_,
    )
    return {Item(*row) for row in tx.exec(query)}


def held_by_others(tx: Tx, rater: GraderRow, present_since: datetime) -> Counter[Item]:
    """For each queue item, how many other raters have graded it, or hold it and are still at work."""
    at_work = (col(AssignmentRow.state) == State.OPEN) & (col(GraderRow.active_at) >= present_since)
    graded = col(AssignmentRow.state).in_([State.DONE, State.ANSWERED])
    query = _of_team(rater, AssignmentRow.output_id, AssignmentRow.versus_id)
    return Counter(Item(*row) for row in rows(tx, query.where(col(GraderRow.id) != rater.id, graded | at_work)))


def count_done_by_team(tx: Tx, rater: GraderRow) -> int:
    return int(rows(tx, _of_team(rater, func.count()).where(col(AssignmentRow.state) == State.DONE)).scalar_one())


def _of_team(rater: GraderRow, *selected: Any) -> Any:
    team = col(GraderRow.study_id) == rater.study_id, ~col(GraderRow.excluded)
    return (
        columns(*selected).join_from(AssignmentRow, GraderRow).where(*team, col(AssignmentRow.reason) == Reason.QUEUE)
    )


def count_done(tx: Tx, rater: GraderRow, reason: Reason) -> int:
    return tx.exec(select(func.count()).where(*_done(rater, reason))).one()


def count_cases_done(tx: Tx, rater: GraderRow) -> int:
    query = columns(func.count(col(OutputRow.case_id).distinct())).select_from(AssignmentRow)
    query = query.join(OutputRow, col(OutputRow.id) == AssignmentRow.output_id).where(*_done(rater, Reason.QUEUE))
    return int(rows(tx, query).scalar_one())


def recent_seconds(tx: Tx, rater: GraderRow) -> list[float]:
    """How long the rater took over their latest grades."""
    query = select(GradeRow.seconds).where(GradeRow.grader_id == rater.id).order_by(col(GradeRow.id).desc())
    return [seconds for seconds in tx.exec(query.limit(30)) if seconds]


def remove(tx: Tx, assignments: Iterable[AssignmentRow]) -> None:
    """Only for ones that were never served."""
    tx.exec(delete(AssignmentRow).where(col(AssignmentRow.id).in_([assignment.id for assignment in assignments])))


def clear(tx: Tx, rater: GraderRow) -> None:
    tx.exec(delete(AssignmentRow).where(col(AssignmentRow.grader_id) == rater.id))


def was_applied(tx: Tx, assignment: AssignmentRow, key: str) -> bool:
    same = OperationRow.assignment_id == assignment.id, OperationRow.key == key
    return tx.exec(select(OperationRow.id).where(*same)).first() is not None


def mark_applied(tx: Tx, assignment: AssignmentRow, key: str) -> None:
    tx.add(OperationRow(assignment_id=assignment.id, key=key))


def _done(rater: GraderRow, reason: Reason) -> tuple[Any, ...]:
    return AssignmentRow.grader_id == rater.id, AssignmentRow.state == State.DONE, AssignmentRow.reason == reason
