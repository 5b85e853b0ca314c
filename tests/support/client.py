"""Talks to a served workspace as a browser would, without one."""

import http.client
import json
import uuid
from contextlib import closing
from typing import NamedTuple
from urllib.parse import urlsplit


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    def __init__(self, port, link=None):
        self.port, self.cookie = port, ""
        if link:
            parts = urlsplit(link)
            self.cookie = self.request(f"{parts.path}?{parts.query}").headers["Set-Cookie"].partition(";")[0]

    def request(self, path, body=None, method=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
            method = method or ("GET" if body is None else "POST")
            connection.request(method, path, sent, {"Cookie": self.cookie, **headers})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode(errors="replace"))

    def opens_websocket(self, path="/_stcore/stream", **headers):
        upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        key = {"Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA=="}
        return self.request(path, **upgrade, **key, **headers).status == 101

    def sync(self, study_handle, *ops, have=()):
        return self.request(f"/api/{study_handle}/sync", {"ops": ops, "have": list(have)})


def grade_op(item, *answers, note=""):
    return {"op": uuid.uuid4().hex, "item": item, "action": "grade", "answers": answers, "note": note, "seconds": 2}
