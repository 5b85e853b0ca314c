"""The command that takes a study out as a table."""

from pathlib import Path
from typing import Annotated

import typer

from grading_app.cli import options, terminal


def export(
    study: options.StudyName,
    what: Annotated[str, typer.Argument(metavar="grades|outputs|sheet", help="A sheet has a row for each case.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help=".csv, .jsonl, .xlsx or .parquet")],
    db: options.Db = None,
) -> None:
    """Write grades or outputs so that they import again, or your own sheet with its results."""
    from grading_app.workflows import exporting

    exported = exporting.export(study, what, output, db=db)
    terminal.save(output, exported.data)
    terminal.say(f"Wrote {output}.")
    if exported.warning:
        terminal.warn(exported.warning)
