import os
import signal
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from grading_app.cli import main
from grading_app.store.workspace import close_all
from tests.support.postgres import Postgres, find_programs

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and would hand that down to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

PUBLIC_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Every test has its own folder, and none of the user's workspace or keys."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("BLINDGRADE_", "OPENAI_")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    yield
    close_all()


@pytest.fixture(scope="session")
def public_data():
    if not PUBLIC_DATA.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return PUBLIC_DATA


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        pytest.skip("PostgreSQL's initdb is not installed")
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, isolated, monkeypatch, tmp_path):
    """Runs a test on each kind of workspace, as its default one."""
    server = request.getfixturevalue("postgres") if request.param == "postgresql" else None
    location = server.new_database() if server else str(tmp_path / "blindgrade.db")
    monkeypatch.setenv("BLINDGRADE_DB", location)
    yield location
    if server:
        close_all()
        server.drop(location)


def pytest_sessionfinish(session):
    """In CI everything is installed, so a skip is a fault."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FAIL_ON_SKIP") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs `blindgrade` in this process. Unless `fails`, the command must succeed; if so, it must say why briefly."""

    def run(*arguments, fails=False):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        ran = Ran(stopped.value.code or 0, *capsys.readouterr())
        assert bool(ran.code) == fails, ran
        assert not fails or ran.err.strip()
        return ran

    return run
