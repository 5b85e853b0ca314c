"""The progress bar of a long run. It is drawn only on a terminal, and leaves nothing behind."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from grading_app.model.wording import dollars, visible


class Show(Protocol):
    def __call__(self, done: int, total: int, note: str = "", /) -> None: ...


def remark(cost: float | None, failed: int, *, is_paused: bool) -> str:
    """Short, so that the bar keeps its room."""
    notes = cost and dollars(cost), failed and f"{failed:,} failed", is_paused and "waiting for the rate limit"
    return "  ".join(note for note in notes if note)


def how_to_resume(again: bool) -> str:
    return "run the same command without --again" if again else "run the same command again"


@contextmanager
def progress_bar() -> Iterator[Show]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("", total=None)

        def show(done: int, total: int, note: str = "") -> None:
            bar.update(task, total=total or None, completed=done, description=visible(note))

        yield show
