import pytest


@pytest.fixture(autouse=True)
def on_both_databases(database):
    """Every workflow behaves the same on each. A test that needs only one is marked `on_sqlite`."""
