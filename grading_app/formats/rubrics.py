"""Rubric files."""

import re
from pathlib import Path
from typing import Any

import yaml

from grading_app import shipped
from grading_app.errors import InputError
from grading_app.formats.cells import folded
from grading_app.formats.yaml_files import parse_yaml, read_yaml_text
from grading_app.model import Criterion, Level, Rubric


def read_rubric(name_or_path: str | Path) -> Rubric:
    """A built-in rubric by its name, or the rubric in a file."""
    built_in = shipped.definitions("rubrics")
    name = str(name_or_path)
    if isinstance(name_or_path, str) and name in built_in:
        return parse_rubric(read_yaml_text(built_in[name]), name)
    if re.fullmatch(r"[\w -]{0,100}", name) and not Path(name).is_file():
        raise InputError(f"There is no rubric {name!r}. Give a YAML file, or one of: {', '.join(built_in)}.")
    return parse_rubric(read_yaml_text(name_or_path), Path(name).name)


def parse_rubric(text: str, origin: str) -> Rubric:
    """The rubric in YAML or JSON text. `origin` starts each error, and names a rubric that has no name."""
    document = parse_yaml(text, origin)
    try:
        fields = _fields(document or {}, "The rubric", ("name", "criteria"))
        criteria = _named(fields.get("criteria"), "'criteria'", "question")
        return Rubric(_text(fields, "name", "The rubric") or Path(origin).stem, tuple(map(_criterion, criteria)))
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None


def rubric_text(rubric: Rubric) -> str:
    """The YAML that `parse_rubric` reads back."""
    document = {"name": rubric.name, "criteria": [_written(criterion) for criterion in rubric.criteria]}
    text = yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=120)
    # The reader forgives a no-break space pasted in place of a plain one, so one that is meant must be escaped.
    return yaml.safe_dump(document, sort_keys=False, width=120) if "\xa0" in text else text


def _written(criterion: Criterion) -> dict[str, Any]:
    levels = [
        {"name": level.name, "description": level.description} if level.description else level.name
        for level in criterion.levels
    ]
    optional = {"levels": levels, "pass_at": criterion.pass_at, "required": criterion.required}
    return {"name": criterion.name, "question": criterion.question} | {k: v for k, v in optional.items() if v}


def _criterion(entry: object) -> Criterion:
    fields = _fields(entry, "A criterion", ("name", "question", "levels", "pass_at", "required"))
    name = _text(fields, "name", "A criterion")
    what = f"Criterion {name!r}"
    question = _text(fields, "question", what)
    if name and not question:
        raise InputError(f"{what} has no question. Add 'question:' with what graders should ask themselves.")
    if "levels" in fields and fields["levels"] == "":
        raise InputError(
            f"{what} has nothing under 'levels'. List them worst first, or remove the key to compare pairs."
        )
    levels = tuple(
        _level(level, name) for level in _named(fields.get("levels"), f"'levels' of {name!r}", "description")
    )
    pass_at = _text(fields, "pass_at", what)
    if pass_at and pass_at not in (level.name for level in levels):
        pass_at = next((level.name for level in levels if folded(level.name) == folded(pass_at)), pass_at)
    required = _text(fields, "required", what).lower()
    if required not in ("", "true", "yes", "false", "no"):
        raise InputError(f"{what} has required: {required}. Write true or false.")
    return Criterion(name, question, levels, pass_at or None, required in ("true", "yes"))


def _level(entry: object, criterion: str) -> Level:
    what = f"A level of {criterion!r}"
    match entry:
        case str(name):
            return Level(name.strip())
        case dict() if len(entry) == 1 and not {_key(key) for key in entry} & {"name", "description"}:
            [(name, description)] = entry.items()
            entry = {"name": name, "description": description}
    fields = _fields(entry, what, ("name", "description"))
    return Level(_text(fields, "name", what), _text(fields, "description", what))


def _named(value: object, what: str, text_key: str) -> list[Any]:
    """A list as it is, or a mapping from names as the list that it stands for."""
    if isinstance(value, dict) and "name" not in map(_key, value):
        return [{"name": name, **(v if isinstance(v, dict) else {text_key: v})} for name, v in value.items()]
    if value and not isinstance(value, list):
        raise InputError(f"{what} must be a list. Start each entry on its own line with '- '.")
    return value if isinstance(value, list) else []


def _fields(entry: object, what: str, allowed: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise InputError(f"{what} must be written as keys with values. Its keys are: {', '.join(allowed)}.")
    fields: dict[str, Any] = {}
    for key, value in entry.items():
        if _key(key) not in allowed:
            hint = " Inside braces, put quotes round text that holds a comma." if value == "" else ""
            raise InputError(f"{what} has the unknown key {key!r}. Its keys are: {', '.join(allowed)}.{hint}")
        if _key(key) in fields:
            raise InputError(f"{what} has {_key(key)!r} twice. Remove one.")
        fields[_key(key)] = value
    return fields


def _key(key: str) -> str:
    return re.sub(r"[ -]", "_", key.strip().lower())


def _text(fields: dict[str, Any], key: str, what: str) -> str:
    value = fields.get(key, "")
    if not isinstance(value, str):
        raise InputError(f"{what} needs plain text for {key!r}. Put quotes round it.")
    return value.strip()
