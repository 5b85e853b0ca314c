"""A command of the user's. No shell reads it, and texts reach it only as files."""

import hashlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from grading_app.checks.finding import PASSED, Finding, failed, out_of_time, unresolved
from grading_app.errors import InputError

_PLACE = re.compile(r"\{(output|reference|prompt)\}")
_SHELL_WORDS = {"|", "||", "&&", "&", ";", "<", ">", ">>", "2>", "2>&1"}
_NOT_RUN = (126, 127)  # how shells and launchers say that they could not start a program
_ENDED_FROM_OUTSIDE = (-1, -2, -9, -15)  # SIGHUP, SIGINT, SIGKILL and SIGTERM
_KEPT_BYTES = 400


def words_of(command: str) -> list[str]:
    """The program and its arguments. Unless the command places the output's file, that comes last."""
    try:
        words = (
            [word.strip('"') for word in shlex.split(command, posix=False)] if os.name == "nt" else shlex.split(command)
        )
    except ValueError as error:
        raise InputError(f"The command cannot be read: {str(error).lower()}. Check its quotes.") from None
    if not words:
        raise InputError('A `command` check needs its command. Give it in quotes, as in "python test.py {output}".')
    if shell := _SHELL_WORDS.intersection(words):
        raise InputError(f"The command holds {min(shell)}, and no shell reads it. Put it in a script, and name that.")
    if shutil.which(words[0]) is None:
        raise InputError(f"There is no program {words[0]!r} that you may run. Check its name, or give its path.")
    return words if "{output}" in command else [*words, "{output}"]


def named_files(words: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """The hash of each file that the command names, so that editing its script makes a new version of the check."""
    found = []
    for word in words:
        with suppress(OSError, ValueError):
            if Path(word).is_file():
                with Path(word).open("rb") as file:
                    found.append((word, hashlib.file_digest(file, "sha256").hexdigest()[:16]))
    return tuple(found)


def run(words: Sequence[str], texts: Mapping[str, str], time_limit: float) -> Finding:
    """`texts` has the output, the reference and the prompt. The output is also the command's standard input."""
    try:
        with TemporaryDirectory(prefix="blindgrade-", ignore_cleanup_errors=True) as folder:
            files = {name: Path(folder, f"{name}.txt") for name in texts}
            for name, file in files.items():
                file.write_bytes(texts[name].encode(errors="replace"))
            line = [_PLACE.sub(lambda place: str(files[place[1]]), word) for word in words]
            with files["output"].open("rb") as output:
                code, said = _execute(line, output, time_limit)
            return _finding(code, said.replace(folder + os.sep, ""), time_limit)
    except OSError as error:
        return unresolved(f"The command could not be started: {error.strerror or error}.")


def _finding(code: int | None, said: str, time_limit: float) -> Finding:
    if code is None:
        return out_of_time(time_limit)
    ending = f"The command was ended by signal {-code}." if code < 0 else f"The command exited with {code}."
    if code in (*_NOT_RUN, *_ENDED_FROM_OUTSIDE):
        return unresolved(f"{ending} {said}".strip())
    return failed(f"{ending} {said}".strip()) if code else PASSED


def _execute(line: Sequence[str], given: IO[bytes], time_limit: float) -> tuple[int | None, str]:
    """The exit code, or None if time ran out, and the end of what was printed."""
    reading, writing = os.pipe()
    tail = bytearray()
    reader = threading.Thread(target=_keep_tail, args=(reading, tail), daemon=True)
    reader.start()
    try:
        process = subprocess.Popen(line, stdin=given, stdout=writing, stderr=writing, start_new_session=True)
    finally:
        os.close(writing)
    code = None
    try:
        with suppress(subprocess.TimeoutExpired):
            code = process.wait(time_limit)
    finally:
        _end_with_children(process)
    reader.join(1)  # a child that has left the group may hold the pipe open
    return code, tail.decode(errors="replace").strip()


def _keep_tail(pipe: int, tail: bytearray) -> None:
    """A command may print without end, so only the last of it is held."""
    with os.fdopen(pipe, "rb", buffering=0) as stream:
        while piece := stream.read(65_536):
            tail[:] = (tail + piece)[-_KEPT_BYTES:]


def _end_with_children(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
