"""A cheap sign of whether anything that a study's figures depend on has changed."""

from sqlmodel import col, func, select

from grading_app.model import Study
from grading_app.store import content, graders
from grading_app.store.schema import GradeRow
from grading_app.store.workspace import Tx


def stamp(tx: Tx, study: Study) -> str:
    """Grades are only appended, so their number stands for them all."""
    everyone = graders.every(tx, study)
    rows = tx.exec(select(func.count()).where(col(GradeRow.grader_id).in_([row.id for row in everyone]))).one()
    known = [(row.kind, row.name, row.version, row.facts, row.excluded) for row in everyone]
    return repr(
        (study, content.batches(tx, study), content.systems(tx, study), known, rows, str(tx.connection().engine.url))
    )
