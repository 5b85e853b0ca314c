"""Any file as rows of text."""

import csv
import io
import json
from pathlib import Path

from grading_app.errors import InputError
from grading_app.formats.sources import Source, Upload, read_bytes
from grading_app.formats.text import decode


def read_rows(source: Source) -> tuple[str, list[tuple[str, dict[str, str]]]]:
    if isinstance(source, str | Path):
        source = Upload(Path(source).name, read_bytes(source))
    if not isinstance(source, Upload):
        source = Upload("DataFrame", source.to_csv(index=False).encode())
    text = decode(source.data, source.name)
    try:
        if text.startswith("{"):
            rows = [(n, json.loads(line)) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        else:
            rows = list(enumerate(csv.DictReader(io.StringIO(text, newline="")), 2))
    except (ValueError, csv.Error) as error:
        raise InputError(f"{source.name} cannot be read: {error}.") from None
    return source.name, [(f"{source.name}, row {n}", {k: _text(v) for k, v in row.items()}) for n, row in rows]


def _text(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
