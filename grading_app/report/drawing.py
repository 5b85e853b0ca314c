"""Turns Vega-Lite into SVG, in a process of its own.

vl-convert holds Python's lock while it draws, which in the server would hold up every rater's grade for a second.
"""

import atexit
import json
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

# It ends when its input does, so it cannot outlive a server that is killed.
_WORKER = """
import json, sys, vl_convert
for line in sys.stdin:
    print(json.dumps(vl_convert.vegalite_to_svg(line, allowed_base_urls=[])), flush=True)
"""

_lock = threading.Lock()
_workers: list["subprocess.Popen[bytes]"] = []  # the one that is running, if any


def to_svg(specification: dict[str, Any]) -> str:
    with _lock:
        if not _workers or _workers[0].poll() is not None:
            _stop()
            command = [sys.executable, "-P", "-c", _WORKER]
            # In a session of its own, Ctrl-C does not reach it.
            _workers.append(
                subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
            )
        worker = _workers[0]
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(json.dumps(specification).encode() + b"\n")
            worker.stdin.flush()
            return str(json.loads(worker.stdout.readline()))
        except BaseException:  # its answer must not be taken for the next chart's
            _stop()
            raise


@atexit.register
def _stop() -> None:
    while _workers:
        with suppress(BrokenPipeError), _workers.pop() as worker:
            worker.kill()
