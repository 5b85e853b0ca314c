import os
import signal
import subprocess
import sys
import threading

import pytest

from grading_app import results
from grading_app.cli import main, terminal
from tests.support.contents import contents
from tests.support.endpoint import error, in_turn, serving
from tests.support.judging import knowing, make_study


@pytest.fixture
def server():
    make_study()
    with serving(knowing) as server:
        yield server


@pytest.fixture
def judge(server, capsys):
    def run(*more):
        with pytest.raises(SystemExit) as ended:
            main(["judge", "sums", "--model", "small", "--base-url", server.url, *more])
        return ended.value.code or 0, *capsys.readouterr()

    return run


def test_a_run_shows_its_plan_then_counts_and_the_next_command_but_no_score(server, judge):
    code, out, _ = judge("--dry-run", "--price", "1,4", "--limit", "2")
    assert (code, server.calls) == (0, []) and "2 items in 4 calls" in out and "about $0.00" in out
    code, out, err = judge()
    assert (code, err) == (0, "") and "12 of 12 calls gave a verdict" in out and "blindgrade report sums" in out
    assert "strong" not in out and "%" not in out
    assert "No call is needed" in judge()[1] and len(server.calls) == 12


def test_a_terminal_is_asked_first_unless_told_yes(server, judge, monkeypatch):
    monkeypatch.setattr(terminal, "is_interactive", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda *_, **__: False)
    assert (judge()[0], len(server.calls)) == (130, 0)
    assert (judge("--yes")[0], len(server.calls)) == (0, 12)


def test_a_wrong_key_is_one_line_and_changes_nothing(server, judge, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-wrong-0123456789")
    before, server.script = contents(), in_turn(error(401, "Incorrect API key provided: sk-wrong-0123456789"))
    code, out, err = judge("--key-env", "MY_KEY")
    assert (code, err.count("\n"), contents()) == (1, 1, before)
    assert "did not accept the key in MY_KEY" in err and "0123456789" not in out + err


def test_a_run_without_any_verdict_fails_and_says_why(server, judge):
    server.script = in_turn("I like both.")
    code, _, err = judge()
    assert code == 1 and "no clear verdict" in err


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_loses_only_the_calls_in_flight(server, judge):
    both_in_flight, ended = threading.Event(), threading.Event()

    def script(call):
        if call.number == 7:
            both_in_flight.set()
        return (call.number <= 5 or ended.wait(60)) and knowing(call)

    server.script = script
    command = [sys.executable, "-c", "from grading_app.cli import main; main()", "judge", "sums"]
    with subprocess.Popen([*command, "--model", "small", "--base-url", server.url, "--concurrency", "2"]) as process:
        try:
            assert both_in_flight.wait(60)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()
            ended.set()
    assert "7 of 7 calls gave a verdict" in judge()[1] and len(server.calls) == 14
    assert results("sums").criteria["overall"].judges["small"].judged == 6
