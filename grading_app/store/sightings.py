"""Which outputs a rater has seen with their system or a verdict."""

from collections.abc import Iterable

from sqlmodel import col, select

from grading_app.store.queries import chunks, insert_all
from grading_app.store.schema import GraderRow, SightingRow, now
from grading_app.store.workspace import Tx


def seen(tx: Tx, rater: GraderRow, outputs: Iterable[int]) -> set[int]:
    """Those of the outputs that the rater has seen."""
    query = select(SightingRow.output_id).where(SightingRow.grader_id == rater.id)
    return {id_ for chunk in chunks(outputs) for id_ in tx.exec(query.where(col(SightingRow.output_id).in_(chunk)))}


def every(tx: Tx, rater: GraderRow) -> set[int]:
    return set(tx.exec(select(SightingRow.output_id).where(SightingRow.grader_id == rater.id)))


def record(tx: Tx, rater: GraderRow, outputs: Iterable[int]) -> None:
    wanted = set(outputs)
    new = sorted(wanted - seen(tx, rater, wanted))
    insert_all(tx, SightingRow, ({"grader_id": rater.id, "output_id": id_, "seen_at": now()} for id_ in new))
