"""A study's figures. They are kept in memory until a grade or anything else that they rest on changes."""

import threading
from collections import OrderedDict
from functools import cached_property

import pandas as pd

from grading_app import analysis
from grading_app.model import Tables
from grading_app.store import Db, connect, studies
from grading_app.store.stamp import stamp
from grading_app.store.tables import load
from grading_app.worker import heavy

_KEPT = 3


class Figures:
    """What follows from one state of a study, each part computed when it is first wanted."""

    def __init__(self, state: str, tables: Tables) -> None:
        self.stamp, self.tables = state, tables

    @cached_property
    def results(self) -> analysis.Results:
        return heavy(analysis.analyse, self.tables)

    @cached_property
    def items(self) -> pd.DataFrame:
        return heavy(analysis.item_table, self.tables)


_kept: OrderedDict[str, Figures] = OrderedDict()
_lock = threading.Lock()


def results(study: str, *, db: Db = None) -> analysis.Results:
    """Every figure of a study, from its grades as they stand."""
    return figures(study, db=db).results


def tables(study: str, *, db: Db = None) -> Tables:
    return figures(study, db=db).tables


def figures(study: str, *, db: Db = None) -> Figures:
    with _lock, connect(db).read() as tx:
        found = studies.get(tx, study)
        state, kept = stamp(tx, found), _kept.pop(found.handle, None)
        _kept[found.handle] = kept if kept and kept.stamp == state else Figures(state, load(tx, found))
        if len(_kept) > _KEPT:
            _kept.popitem(last=False)
        return _kept[found.handle]
