import json
from pathlib import Path

import pytest

from grading_app.endpoint import Request, batch, locate, read_batch, write_batch
from grading_app.errors import InputError
from grading_app.model import Status
from tests.support.endpoint import completion, error

REQUEST = Request([{"role": "user", "content": "Hello"}], {"temperature": 0})
ENDPOINT = locate("small", "vllm")


@pytest.mark.parametrize(("limit", "value"), [("MAX_REQUESTS", 2), ("MAX_BYTES", 400)])
def test_files_are_split_at_the_limits(monkeypatch, limit, value):
    monkeypatch.setattr(batch, limit, value)
    counts = write_batch(Path("in.jsonl"), ENDPOINT, ((str(number), REQUEST) for number in range(3)))
    assert counts == {Path("in.jsonl"): 2, Path("in-2.jsonl"): 1}
    assert json.loads(Path("in-2.jsonl").read_bytes()) == {
        "custom_id": "2",
        "method": "POST",
        "url": "/v1/chat/completions",
        "body": {"model": "small", "messages": [{"role": "user", "content": "Hello"}], "temperature": 0},
    }


def test_no_file_is_overwritten():
    Path("outputs.jsonl").write_bytes(b"mine")
    with pytest.raises(InputError, match="Name a new file"):
        write_batch(Path("outputs.jsonl"), ENDPOINT, [("1", REQUEST)])
    assert Path("outputs.jsonl").read_bytes() == b"mine"


def test_results_and_errors_are_read_by_id():
    rows = [
        {"custom_id": "c", "response": {"status_code": 200, "body": completion("Hi").body}, "error": None},
        {"custom_id": "a", "response": {"status_code": 400, "body": error(400).body}, "error": None},
        {"custom_id": "b", "response": None, "error": {"code": "batch_expired", "message": "Too late."}},
    ]
    Path("out.jsonl").write_text("\n".join(map(json.dumps, rows)) + "\n\n", encoding="utf-8-sig")
    replies = dict(read_batch(Path("out.jsonl"), ENDPOINT))
    assert [replies[name].failure for name in "abc"] == [Status.ERROR, Status.ERROR, None]
    assert replies["c"].text == "Hi" and "Too late" in replies["b"].problem


def test_the_file_of_requests_is_not_taken_for_results():
    write_batch(Path("in.jsonl"), ENDPOINT, [("1", REQUEST)])
    with pytest.raises(InputError, match="line 1 is a request"):
        list(read_batch(Path("in.jsonl"), ENDPOINT))
