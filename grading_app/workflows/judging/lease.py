"""Takes a run for this process, so that no call is paid for twice."""

import secrets
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from grading_app.errors import InputError
from grading_app.store import Tx, runs
from grading_app.store.schema import GraderRow, RunRow, now
from grading_app.workflows.judging.judge import Judge
from grading_app.workflows.judging.pending import run_number

SECONDS = 5.0
"""A holder renews its lease several times within this, so one that stays the same for this long has no holder."""

_CLOCKS_AGREE_WITHIN = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Lease:
    holder: str
    run_id: int
    run: int
    version: GraderRow
    before: dict[str, Any]  # the run as it was, to be put back if nothing comes of this


def take(judge: Judge, run: int | None = None) -> Lease:
    """Waits out the lease of a process that was killed, and refuses that of one that lives."""
    watched: tuple[str | None, datetime | None] | None = None
    since = 0.0
    while True:
        with judge.workspace.write() as tx:
            _clear_abandoned(tx, judge)
            version = runs.version(tx, judge.study, judge.name, judge.digest)
            held = next(
                (row for _, row in runs.every(tx, judge.study) if row.grader_id == version.id and row.holder), None
            )
            if held is None:
                return _take(tx, judge, version, run)
            if watched is None:
                watched, since = (held.holder, held.lease_until), time.monotonic()
            elif watched != (held.holder, held.lease_until):
                raise InputError(
                    f"{judge.name} is already judging {judge.study.name!r} ({held.done:,} of {held.total:,} calls). "
                    "Wait for that run, or end it with --stop."
                )
            elif time.monotonic() - since > SECONDS:
                _free(tx, held)
                continue
        time.sleep(0.2)


def renewed() -> datetime:
    return now() + timedelta(seconds=SECONDS)


def _clear_abandoned(tx: Tx, judge: Judge) -> None:
    for _, run in runs.every(tx, judge.study):
        if run.lease_until and run.lease_until < now() - _CLOCKS_AGREE_WITHIN:
            _free(tx, run)


def _free(tx: Tx, run: RunRow) -> None:
    run.holder = run.lease_until = None
    runs.remove_if_empty(tx, run)


def _take(tx: Tx, judge: Judge, version: GraderRow, number: int | None) -> Lease:
    if version not in tx:
        version.facts = judge.facts()
        tx.add(version)
        tx.flush()
    number = number or run_number(tx, judge, version)
    run = runs.find(tx, version, number) or RunRow(grader_id=version.id, number=number)
    before, holder = run.model_dump(exclude={"id"}), secrets.token_hex(8)
    fresh = RunRow(grader_id=version.id, number=number, holder=holder, lease_until=renewed())
    run.sqlmodel_update(fresh.model_dump(exclude={"id"}))
    tx.add(run)
    tx.flush()
    return Lease(holder, run.id, number, GraderRow(**version.model_dump()), before)
