"""Reads items for graders. No query here touches the table of systems, or an output's metadata."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import col, func

from grading_app.model import BlindItem, BlindOutput, Image, Item
from grading_app.store.queries import chunks, columns, rows
from grading_app.store.schema import CaseRow, OutputRow
from grading_app.store.workspace import Tx

_ids: Any = bindparam("ids", expanding=True)
_OUTPUTS = columns(
    OutputRow.id, OutputRow.case_id, func.coalesce(OutputRow.shown, OutputRow.text).label("text"), OutputRow.context
).where(col(OutputRow.id).in_(_ids))
_CASES = columns(
    CaseRow.id, CaseRow.prompt, CaseRow.reference, CaseRow.context, CaseRow.image_type, CaseRow.image
).where(col(CaseRow.id).in_(_ids))


def load(tx: Tx, items: Iterable[Item]) -> dict[Item, BlindItem]:
    """Each item in forward order."""
    loaded = {}
    for chunk in chunks(items):
        outputs = {row.id: row for row in rows(tx, _OUTPUTS, ids=list({id_ for item in chunk for id_ in item.outputs}))}
        cases = {row.id: row for row in rows(tx, _CASES, ids=list({row.case_id for row in outputs.values()}))}
        for item in chunk:
            case = cases[outputs[item.output].case_id]
            loaded[item] = BlindItem(
                prompt=case.prompt,
                outputs=tuple(BlindOutput(outputs[id_].text, tuple(outputs[id_].context)) for id_ in item.outputs),
                reference=case.reference,
                context=tuple(case.context),
                image=Image(case.image_type, case.image) if case.image_type else None,
            )
    return loaded
