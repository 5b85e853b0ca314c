"""The command that reports a study's results."""

from pathlib import Path
from typing import Annotated

import typer

from grading_app.cli import options, terminal


def report(
    study: options.StudyName,
    format_: Annotated[str, typer.Option("--format", metavar="text|json|markdown|html")] = "text",
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it here.")] = None,
    db: options.Db = None,
) -> None:
    """Say which system is better, by how much, and how far to trust that."""
    from grading_app.workflows.reporting import render_report

    text = render_report(study, format=format_, db=db)
    if output:
        terminal.save(output, text.encode())
    else:
        terminal.say(text.removesuffix("\n"))
