"""A bound on the work spent on one text. Parsers and lexers all have inputs on which they crawl."""

import time

_SECONDS = 1.0


class TooHardError(Exception):
    """The text cannot be formatted whole and in good time, so it is shown plain."""


class Deadline:
    """Counts this thread's processor time, so that a busy machine does not change how a text looks."""

    def __init__(self) -> None:
        self._end = time.thread_time() + _SECONDS
        self._soonest = time.monotonic() + _SECONDS  # this clock is far quicker to read

    def check(self) -> None:
        if time.monotonic() > self._soonest and time.thread_time() > self._end:
            raise TooHardError
