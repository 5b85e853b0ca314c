import pytest

from grading_app.endpoint.client import Client


@pytest.fixture(autouse=True)
def on_both_databases(database):
    """Every workflow behaves the same on each. A test that needs only one is marked `on_sqlite`."""


@pytest.fixture(autouse=True)
def retrying_at_once(monkeypatch):
    """How long a client waits is for the endpoint's own tests."""
    monkeypatch.setattr(Client, "_backoff", lambda *_: 0.01)
