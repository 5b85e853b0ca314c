"""A second process for patterns, which ends itself if one output takes too long.

Nothing in the same process could stop a match: `re` holds the interpreter's lock until it is done.
"""

import faulthandler
import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import astuple

from grading_app.checks import patterns
from grading_app.checks.definition import Check, Method
from grading_app.checks.finding import Finding, brief, out_of_time, unresolved
from grading_app.errors import InputError
from grading_app.model import Status

_START = f"from {__name__} import serve; serve()"


class Worker:
    """Starts the process when it is needed, and again after each time that it has ended."""

    def __init__(self, check: Check) -> None:
        self._check = check
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, output: str, expected: str) -> Finding:
        check, pipe = self._check, subprocess.PIPE
        if self._process is None:
            line = [sys.executable, "-P", "-c", _START]  # -P keeps the user's folder off the import path
            self._process = subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        questions, answers = self._process.stdin, self._process.stdout
        if questions and answers:
            with suppress(OSError):
                question = [check.method, check.ignore_case, check.time_limit, output, expected]
                questions.write(json.dumps(question).encode() + b"\n")
                questions.flush()
                if answer := answers.readline():
                    value, status, note = json.loads(answer)
                    return Finding(value, Status(status), note)
        self.close()
        return out_of_time(check.time_limit)

    def close(self) -> None:
        if self._process is not None:
            with suppress(OSError), self._process as process:
                process.kill()
            self._process = None


def serve() -> None:
    for line in sys.stdin.buffer:
        method, ignore_case, time_limit, output, expected = json.loads(line)
        if method == Method.JSON_SCHEMA:
            import jsonschema  # noqa: F401 (loading it is no part of an output's time)
        faulthandler.dump_traceback_later(time_limit, exit=True)  # its watchdog needs no interpreter lock
        finding = _find(method, ignore_case, output, expected)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(astuple(finding)), flush=True)


def _find(method: str, ignore_case: bool, output: str, expected: str) -> Finding:
    try:
        if method == Method.REGEX:
            return patterns.search(output, expected, ignore_case=ignore_case)
        return patterns.validate(output, expected)
    except InputError as error:
        return unresolved(f"The case's reference cannot be used. {error}")
    except Exception as error:  # noqa: BLE001 (a schema that refers to itself, a number of a million digits...)
        return unresolved(f"It could not be checked: {brief(str(error) or type(error).__name__, 200)}")
