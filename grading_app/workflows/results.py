"""A study's figures."""

from typing import TYPE_CHECKING

from grading_app.model import Tables
from grading_app.store import Db, connect, studies

if TYPE_CHECKING:
    from grading_app.analysis import Results


def results(study: str, *, db: Db = None) -> "Results":
    """Every figure of a study, computed from its grades as they stand."""
    from grading_app.analysis import analyse

    return analyse(tables(study, db=db))


def tables(study: str, *, db: Db = None) -> Tables:
    from grading_app.store.tables import load

    with connect(db).read() as tx:
        return load(tx, studies.get(tx, study))
