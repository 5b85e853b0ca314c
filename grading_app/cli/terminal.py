"""Writes to the terminal, where users' text must not act as control codes."""

import codecs
import io
import sys
from typing import NoReturn

import typer

from grading_app.model.wording import visible

_PLAIN = str.maketrans("\u2013\u2014\u2212\u2018\u2019\u201c\u201d\u00d7", "---''\"\"x") | {0x2026: "..."}


def prepare() -> None:
    """A character that the terminal's encoding lacks must not end a command."""
    codecs.register_error("plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """Punctuation becomes its nearest ASCII, and anything else its escape."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return lacking.translate(_PLAIN).encode("ascii", "backslashreplace").decode(), error.end


def say(*lines: str) -> None:
    print(*map(visible, lines), sep="\n", flush=True)


def write_file(text: str) -> None:
    """For what is likely redirected to a file, which must be UTF-8 whatever the terminal's encoding."""
    sys.stdout.buffer.write(text.encode())


def warn(*lines: str) -> None:
    print(*map(visible, lines), sep="\n", file=sys.stderr, flush=True)


def fail(message: str, code: int = 1) -> NoReturn:
    warn(message)
    sys.exit(code)


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def confirm(question: str, *, default: bool = True) -> None:
    """Stops the command unless the user agrees. Asks nothing when there is no terminal."""
    if is_interactive() and not typer.confirm(visible(question), default=default):
        raise typer.Abort
