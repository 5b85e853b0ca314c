import json
import shlex
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from grading_app.checks import checker, define
from grading_app.model import Case, Status


def run(script, output="text", arguments="", reference="", **options):
    Path("script.py").write_text(f"import json, os, pathlib, subprocess, sys, time\n{script}", encoding="utf-8")
    with checker(define("command", f"{shlex.quote(sys.executable)} -S script.py {arguments}", **options)) as check:
        return check(Case("c", "The prompt", reference), output)


def test_texts_arrive_only_as_files():
    output = "$(touch made); `touch made` {reference} é\r\n\0"
    script = """
read = [pathlib.Path(word.removeprefix("--in=")).read_bytes().decode() for word in sys.argv[1:]]
pathlib.Path("got.json").write_text(json.dumps([sys.argv[1:], read, sys.stdin.buffer.read().decode()]))"""
    assert run(script, output, "--in={prompt} {reference}", reference="The reference").value == "pass"
    arguments, read, piped = json.loads(Path("got.json").read_text())
    assert (read, piped) == (["The prompt", "The reference", output], output)
    assert "touch" not in " ".join(arguments)
    assert not Path("made").exists()
    assert not Path(arguments[-1]).exists()


def test_only_an_exit_code_of_the_commands_own_is_a_fail():
    failed = run("print('x' * 10**6, flush=True); sys.exit('2 tests failed')")
    assert failed.value == "fail"
    assert failed.note.startswith("The command exited with 1.")
    assert failed.note.endswith("2 tests failed")
    assert len(failed.note) < 500
    assert run("sys.exit(127)").status is Status.ERROR
    assert run("os.kill(os.getpid(), 9)").status is Status.ERROR
    assert run("", arguments="{reference}").status is Status.NOT_APPLICABLE


@pytest.mark.parametrize(("then", "status"), [("time.sleep(60)", Status.ERROR), ("", Status.GRADED)])
def test_children_end_with_the_command(then, status):
    script = f"""
child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(60)"])
pathlib.Path("pid").write_text(str(child.pid))
{then}"""
    assert run(script, time_limit=1.5).status is status
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(Path("pid").read_text()))
        psutil.wait_procs([child], timeout=0.2)
        assert child.status() == psutil.STATUS_ZOMBIE
