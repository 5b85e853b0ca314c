"""The arguments and options that several commands share."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from grading_app.errors import InputError

Db = Annotated[
    str | None,
    typer.Option("--db", metavar="FILE|URL", help="The workspace. Default: BLINDGRADE_DB, or blindgrade.db here."),
]
StudyName = Annotated[str, typer.Argument(metavar="STUDY", help="The study's name.")]
Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="CSV, TSV, JSON, JSONL, Excel or Parquet.")]
RubricName = Annotated[
    str | None,
    typer.Option(
        "--rubric", metavar="NAME|FILE", help="preference, pass-fail, quality, grounded, code, or a YAML file."
    ),
]
Question = Annotated[str | None, typer.Option(metavar="TEXT", help="What the study is meant to decide.")]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="ROLE=NAME", help="Which column holds what, as in prompt=question. Repeatable."),
]
SystemName = Annotated[
    str | None, typer.Option("--system", metavar="NAME", help="The system of a file that names none.")
]
RescoreAfter = Annotated[str | None, typer.Option(metavar="TIME", help="The wait before a re-score. Default: 24h.")]
Mask = Annotated[bool, typer.Option(help="Mask a system's naming of itself.")]
HideThinking = Annotated[bool, typer.Option("--hide-thinking/--show-thinking", help="Hide <think> blocks.")]
Port = Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="Default: the first free one from 8501.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the link.")]
PublicUrl = Annotated[str | None, typer.Option("--url", metavar="URL", help="The address that browsers use.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def pairs(given: list[str] | None, option: str) -> dict[str, str]:
    """The values of a repeatable KEY=VALUE option."""
    for entry in given or ():
        if "=" not in entry:
            raise InputError(f"{option} {entry!r} has no equals sign. Write it as {option} KEY=VALUE.")
    return {key.strip(): value for key, _, value in (entry.partition("=") for entry in given or ())}


def time_span(text: str) -> timedelta:
    match = re.fullmatch(r"(\d{1,8}(?:\.\d+)?) ?([smhd])|0", text.strip().lower())
    if not match:
        raise InputError(f"{text!r} is not a length of time. Write a number and s, m, h or d, as in 24h.")
    return timedelta(seconds=float(match[1] or 0) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[match[2] or "s"])
