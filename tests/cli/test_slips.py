"""Ordinary mistakes at the terminal."""

import io
import sys
from pathlib import Path

from grading_app.cli import terminal
from tests.support.studies import make_study


def test_nothing_is_written_over_the_file_that_a_study_came_from(cli):
    make_study()
    before = Path("outputs.jsonl").read_bytes()
    assert "would be lost" in cli("export", "s", "grades", "-o", "outputs.jsonl", fails=True).err
    assert "would be lost" in cli("report", "s", "--format", "json", "-o", "outputs.jsonl", fails=True).err
    assert ".html" in cli("report", "s", "-o", "outputs.jsonl", fails=True).err
    assert Path("outputs.jsonl").read_bytes() == before


def test_a_file_is_not_taken_for_the_name_of_a_study(cli):
    for name in ("old.csv", "new.csv"):
        Path(name).write_text("prompt,output\nWhy?,Because", encoding="utf-8")
    assert "a name for the study" in cli("new", "old.csv", "new.csv", fails=True).err


def test_punctuation_stays_readable_where_the_terminal_lacks_it(monkeypatch):
    screen = io.TextIOWrapper(io.BytesIO(), encoding="latin-1", newline="")
    monkeypatch.setattr(sys, "stdout", screen)
    terminal.prepare()
    terminal.say("Judge\u2013human \u201cé\u201d \u4e2d")
    assert screen.buffer.getvalue() == b'Judge-human "\xe9" \\u4e2d\n'
