"""What the grading screen calls. Nothing that it returns names a system, a case or a file."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median

from grading_app.errors import AccessError, InputError
from grading_app.model import OWNER, BlindItem, Order, Person, Reason, Study
from grading_app.model.study import LABELS_FOR_A_READING
from grading_app.store import Db, Tx, assignments, blind, connect, grades, sightings
from grading_app.store.assignments import State
from grading_app.store.schema import AssignmentRow, GraderRow
from grading_app.workflows.access import admit
from grading_app.workflows.grading import answers, dealing, rescoring, sharing
from grading_app.workflows.grading.answers import Operation
from grading_app.workflows.grading.rescoring import Rescore


@dataclass(frozen=True, slots=True)
class Shown:
    """An assignment as the rater gets it, with its outputs from left to right."""

    reason: Reason
    item: BlindItem
    seen: bool  # the rater has seen it unblinded, so a grade on it will not count


@dataclass(frozen=True, slots=True)
class Progress:
    graded: int
    total: int
    cases: int  # with a grade that can check a judge
    seconds_per_item: float | None
    extra: tuple[Reason, ...]  # for each open item that comes before the queue, why it does
    rescore: Rescore | None
    rescored: int


@dataclass(frozen=True, slots=True)
class Synced:
    saved: list[str]
    rejected: dict[str, str]  # operation ids, with the reason
    queue: list[str]  # assignment ids
    items: dict[str, Shown]
    progress: Progress


def sync(
    study: str,
    operations: Sequence[Operation] = (),
    *,
    have: Collection[str] = (),
    start: bool = False,
    person: Person = OWNER,
    db: Db = None,
) -> Synced:
    """Commits operations, then gives the next items, leaving out the text of those that the screen has.

    A re-score that is due opens at the `start` of a sitting or at the end of the queue, never in the midst of it.
    """
    saved, rejected, workspace = [], {}, connect(db)
    with workspace.write() as tx:
        found, rater = admit(tx, study, person)
        for operation in operations:
            try:
                answers.apply(tx, found, rater, operation)
                saved.append(operation.op)
            except InputError as error:
                rejected[operation.op] = str(error)
        sharing.arrive(tx, found, rater)
        held = dealing.hand(tx, found, rater)
        if (start or not held) and rescoring.open_if_due(tx, found, rater):
            held = dealing.hand(tx, found, rater)
    with workspace.read() as tx:  # other raters need not wait for this
        queue = held[: dealing.HAND]
        items = _shown(tx, rater, [row for row in queue if row.token not in have])
        progress = _progress(tx, found, rater, held, midway=bool(held))
        return Synced(saved, rejected, [row.token for row in queue], items, progress)


def look(study: str, *, person: Person = OWNER, db: Db = None) -> Progress:
    """The person's progress, without dealing them anything."""
    with connect(db).write() as tx:
        found, rater = admit(tx, study, person)
        return _progress(tx, found, rater, assignments.in_state(tx, rater, State.OPEN), midway=False)


def rescore_now(
    study: str, *, items: int | None = None, round_: int | None = None, person: Person = OWNER, db: Db = None
) -> int:
    """Puts items to re-score at the front of the queue, without waiting. Returns how many."""
    with connect(db).write() as tx:
        return rescoring.open_now(tx, *admit(tx, study, person), items, round_)


def assigned(study: str, token: str, *, person: Person = OWNER, db: Db = None) -> BlindItem:
    """One of the person's own items."""
    with connect(db).write() as tx:
        _, rater = admit(tx, study, person)
        assignment = assignments.by_token(tx, rater, token)
        if assignment is None or assignment.state == State.RESERVED:
            raise AccessError("This item is not assigned to you.")
        return _shown(tx, rater, [assignment])[token].item


def _progress(tx: Tx, study: Study, rater: GraderRow, held: Sequence[AssignmentRow], *, midway: bool) -> Progress:
    seconds = assignments.recent_seconds(tx, rater)
    graded = assignments.count_done(tx, rater, Reason.QUEUE)
    cases = grades.count_labelled_cases(tx, rater)
    # The screen speaks of the re-score only once there are enough grades, or at the end; and it is costly to work out.
    is_told = not midway or cases >= LABELS_FOR_A_READING
    return Progress(
        graded=graded,
        total=graded + sharing.items_left(tx, study, rater, graded, sum(row.reason == Reason.QUEUE for row in held)),
        cases=cases,
        seconds_per_item=median(seconds) if seconds else None,
        extra=tuple(Reason(row.reason) for row in held if row.reason != Reason.QUEUE),
        rescore=rescoring.waiting(tx, study, rater) if is_told else None,
        rescored=assignments.count_done(tx, rater, Reason.RESCORE),
    )


def _shown(tx: Tx, rater: GraderRow, rows: Sequence[AssignmentRow]) -> dict[str, Shown]:
    loaded = blind.load(tx, map(assignments.item_of, rows))
    seen = sightings.seen(tx, rater, {output for item in loaded for output in item.outputs})
    shown = {}
    for row in rows:
        item = assignments.item_of(row)
        as_shown = loaded[item].swapped() if row.order == Order.BACKWARD else loaded[item]
        shown[row.token] = Shown(Reason(row.reason), as_shown, not seen.isdisjoint(item.outputs))
    return shown
