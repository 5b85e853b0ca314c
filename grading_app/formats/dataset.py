"""Files of cases and outputs."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grading_app.errors import InputError
from grading_app.formats.columns import ROLES
from grading_app.formats.sources import Source
from grading_app.formats.tables import read_rows
from grading_app.model import Case, Dataset, Output, Rubric, System
from grading_app.model.content import ONLY_SYSTEM


@dataclass(frozen=True, slots=True)
class Preview:
    """The top of a file, and the roles guessed for its columns in the form that `read_dataset` takes."""

    name: str
    columns: tuple[str, ...]
    rows: tuple[Mapping[str, str], ...]
    roles: Mapping[str, str]
    row_count: int


def preview(source: Source) -> Preview:
    name, rows = read_rows(source)
    columns = tuple(rows[0][1]) if rows else ()
    return Preview(name, columns, tuple(row for _, row in rows[:5]), {r: r for r in ROLES if r in columns}, len(rows))


def read_dataset(
    sources: Sequence[Source],
    *,
    columns: Mapping[str, str] | None = None,
    system: str | None = None,
    rubric: Rubric | None = None,
) -> Dataset:
    cases: dict[str, Case] = {}
    outputs: dict[tuple[str, str, int], Output] = {}
    names = []
    for source in sources:
        name, rows = read_rows(source)
        names.append(name)
        for origin, row in rows:
            cell = {role: row.pop((columns or {}).get(role, role), None) for role in ROLES}
            prompt, text = cell["prompt"], cell["output"]
            if not prompt and not cell["case_id"]:
                raise InputError(f"{origin} has no prompt. Name its column with --column prompt=NAME.")
            case = cell["case_id"] or hashlib.sha256((prompt or "").encode()).hexdigest()[:12]
            own = {k: row.pop(k) for k in ("latency_ms", "prompt_tokens", "completion_tokens", "cost") if k in row}
            context = cell["context"] or ""
            passages = tuple(json.loads(context)) if context.startswith('["') else (context,) if context else ()
            if prompt:
                new = Case(case, prompt, cell["reference"] or "", passages, None, row, origin)
                if cases.setdefault(case, new).prompt != prompt:
                    raise InputError(f"{origin}: case {case!r} has two prompts. Give each its own id.")
            if text is not None:
                key = (case, cell["system"] or system or ONLY_SYSTEM, int(cell["trial"] or 1))
                if key in outputs:
                    raise InputError(f"{origin} repeats {outputs[key].origin}. Remove one.")
                outputs[key] = Output(case, key[1], text, key[2], (), own, origin)
    systems = tuple(System(name) for name in dict.fromkeys(key[1] for key in outputs))
    return Dataset(tuple(cases.values()), systems, tuple(outputs.values()), sources=tuple(names))
