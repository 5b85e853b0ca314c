"""Scorecard files."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from grading_app.errors import InputError
from grading_app.formats.cells import key, number, quoted, tidy
from grading_app.formats.yaml_files import parse_yaml, read_yaml_text
from grading_app.model.scorecard import Condition, Diagnostic, Group, Scorecard, Where

_CLAIM = "We will use this to decide whether __, for __, under __ conditions."
_MOST_EXAMPLES = 8


def read_scorecard(path: str | Path) -> Scorecard:
    return parse_scorecard(read_yaml_text(path), Path(path).name)


def parse_scorecard(text: str, origin: str) -> Scorecard:
    """The scorecard in YAML or JSON text. `origin` starts each error."""
    document = parse_yaml(text, origin)
    try:
        card = _Entry(document or {}, "The scorecard", "claim criterion workload required diagnostics assisted")
        if card.text("claim") == _CLAIM:
            raise InputError("The claim still has its blanks. Say what you are deciding, for whom, and when.")
        return Scorecard(
            claim=card.text("claim"),
            criterion=card.text("criterion"),
            workload=_groups(card.entries("workload", "name where share priority challenge")),
            required=tuple(map(_condition, card.entries("required", "name criterion where max_rate min_cases"))),
            diagnostics=tuple(map(_diagnostic, card.entries("diagnostics", "name pair_by vary baseline"))),
            assisted=card.where("assisted"),
        )
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None


def scorecard_text(card: Scorecard) -> str:
    """The YAML that `parse_scorecard` reads back."""
    document = _stated(
        claim=card.claim,
        criterion=card.criterion,
        workload=[
            _stated(
                name=own.name,
                where=_written(own.where),
                share=_percent(own.share),
                priority=own.priority,
                challenge=own.challenge or None,
            )
            for own in card.workload
        ],
        required=[
            _stated(
                name=own.name,
                criterion=own.criterion,
                where=_written(own.where),
                max_rate=_percent(own.max_rate),
                min_cases=own.min_cases if own.min_cases > 1 else None,
            )
            for own in card.required
        ],
        diagnostics=[
            _stated(name=own.name, pair_by=own.pair_by, vary=own.vary, baseline=own.baseline)
            for own in card.diagnostics
        ],
        assisted=_written(card.assisted),
    )
    text = yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=120)
    # The reader forgives a no-break space pasted in place of a plain one, so one that is meant must be escaped.
    return yaml.safe_dump(document, sort_keys=False, width=120) if "\xa0" in text else text


def scorecard_template(columns: Mapping[str, Sequence[str]], criteria: Sequence[str]) -> str:
    """A file to fill in, from a study's metadata columns with their values, and what can be passed or failed."""
    few = (name for name, values in columns.items() if 2 <= len(values) <= _MOST_EXAMPLES)
    column = next(few, "COLUMN")
    values = columns.get(column, ["VALUE"])[:_MOST_EXAMPLES]
    groups = "".join(
        f"#   - name: {_literal(value)}\n#     where: {{{_literal(column)}: {_literal(value)}}}\n"
        f"#     share: {100 / len(values):.4g}%\n"
        for value in values
    )
    return f"""\
# Only the claim is needed. To use another part, remove the "# " before its lines.
claim: {_CLAIM}

## The cases' metadata columns: {", ".join(map(_literal, columns)) or "none. Any other column of a file becomes one"}.

## Groups that do not overlap, each with its share of real traffic: replace these even shares with yours.
## "priority: 3" adds weights by what matters. A hand-picked group has "challenge: true" and no share.
# workload:
{groups}
## What no average may cancel, on a criterion with a pass mark or on a check. No violation is allowed,
## unless you add "max_rate: 2%". "where" narrows it to some cases, and "min_cases: 50" asks for enough evidence.
# required:
#   - name: Never fails
#     criterion: {_literal(next(iter(criteria), "CHECK"))}

## Cases with the same value of pair_by are alike in all but one condition.
# diagnostics:
#   - name: What changes with the condition
#     pair_by: PAIR_COLUMN
#     vary: {_literal(column)}
#     baseline: {_literal(values[0])}

## Where a person helped. Those outcomes are kept apart. A column named "assisted" needs no line here.
# assisted: {{COLUMN: VALUE}}
"""


class _Entry:
    """A mapping in the file, read by the kind of each value."""

    def __init__(self, entry: object, what: str, allowed: str) -> None:
        keys = allowed.split()
        if not isinstance(entry, dict):
            raise InputError(f"{what} must be written as keys with values. Its keys are: {', '.join(keys)}.")
        self._what, self._fields = what, {key(name): value for name, value in entry.items()}
        if unknown := [name for name in entry if key(name) not in keys]:
            raise InputError(f"{what} has the unknown key {quoted(unknown[0])}. Its keys are: {', '.join(keys)}.")
        if len(self._fields) < len(entry):
            raise InputError(f"{what} has one key twice, spelled in two ways. Remove one.")

    def wrong(self, name: str, remedy: str) -> InputError:
        given = self._fields.get(name)
        problem = f"has {name}: {quoted(str(given))}" if given else f"has no {name!r}"
        return InputError(f"{self._what} {problem}. {remedy}.")

    def text(self, name: str, remedy: str = "") -> str:
        """With a remedy, it must be given."""
        value = self._fields.get(name, "")
        if not isinstance(value, str):
            raise self.wrong(name, "Write plain text, with quotes round it")
        if remedy and not value.strip():
            raise self.wrong(name, remedy)
        return tidy(value)

    def amount(self, name: str) -> float | None:
        if not (text := self.text(name)):
            return None
        value = number(text.removesuffix("%"))
        if value is None or value < 0:
            raise self.wrong(name, "Write a number of 0 or more, with a point for decimals")
        return value

    def where(self, name: str) -> Where:
        given = self._fields.get(name) or {}
        if isinstance(given, dict):
            listed = {column: own if isinstance(own, list) else [own] for column, own in given.items()}
            if all(own and all(isinstance(value, str) for value in own) for own in listed.values()):
                return {tidy(column): tuple(map(tidy, own)) for column, own in listed.items()}
        raise self.wrong(name, "Give a metadata column and its value or values, as in {topic: [billing, refunds]}")

    def entries(self, name: str, allowed: str) -> list["_Entry"]:
        given = self._fields.get(name) or []
        if not isinstance(given, list):
            raise InputError(f"{name!r} must be a list. Start each entry on its own line with '- '.")
        return [_Entry(entry, f"Entry {place} of {name!r}", allowed) for place, entry in enumerate(given, 1)]


def _groups(entries: Sequence[_Entry]) -> tuple[Group, ...]:
    # Shares add up to the whole, which shows whether bare numbers are out of 1 or out of 100.
    out_of = 100 if sum(entry.amount("share") or 0 for entry in entries if "%" not in entry.text("share")) > 2 else 1
    groups = []
    for entry in entries:
        if not (where := entry.where("where")):
            raise entry.wrong("where", "Say which cases it holds, as in 'where: {topic: billing}'")
        if (challenge := entry.text("challenge").lower()) not in ("", "true", "yes", "false", "no"):
            raise entry.wrong("challenge", "Write true or false")
        share = entry.amount("share")
        groups.append(
            Group(
                name=entry.text("name") or ", ".join(value for values in where.values() for value in values),
                where=where,
                share=share and round(share / (100 if "%" in entry.text("share") else out_of), 12),
                priority=entry.amount("priority"),
                challenge=challenge in ("true", "yes"),
            )
        )
    return tuple(groups)


def _condition(entry: _Entry) -> Condition:
    criterion = entry.text("criterion", "Name a criterion of the rubric, or a check")
    rate, cases = entry.amount("max_rate"), entry.amount("min_cases") or 1.0
    if rate and "%" in entry.text("max_rate"):
        rate = round(rate / 100, 12)
    if rate and rate >= 1:
        raise entry.wrong("max_rate", "Write a share under 100% with its sign, such as 2%")
    if not cases.is_integer():
        raise entry.wrong("min_cases", "Write a whole number")
    return Condition(
        name=entry.text("name") or criterion,
        criterion=criterion,
        where=entry.where("where"),
        max_rate=rate or None,
        min_cases=int(cases),
    )


def _diagnostic(entry: _Entry) -> Diagnostic:
    vary = entry.text("vary", "Name the metadata column in which paired cases differ")
    return Diagnostic(
        name=entry.text("name") or vary,
        pair_by=entry.text("pair_by", "Name the metadata column whose value paired cases share"),
        vary=vary,
        baseline=entry.text("baseline", f"Give the value of {quoted(vary)} to compare the others with"),
    )


def _stated(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def _written(where: Where) -> dict[str, str | list[str]]:
    return {column: values[0] if len(values) == 1 else list(values) for column, values in where.items()}


def _percent(share: float | None) -> str | None:
    return None if share is None else f"{share * 100:.12g}%"


def _literal(text: str) -> str:
    """On one line, and read back as the same text."""
    return text if text.isidentifier() and text != "null" else json.dumps(text, ensure_ascii=not text.isprintable())
