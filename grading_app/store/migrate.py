"""Brings a workspace's schema up to date. Alembic is loaded only when there is something to do."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from grading_app.errors import WorkspaceError
from grading_app.store.schema import REVISION, VERSION_TABLE

SCRIPTS = Path(__file__).parent / "migrations"


def is_outdated(connection: Connection, name: str) -> bool:
    """Whether the schema needs `upgrade`. Reads only, so that a database that it refuses is untouched."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return True
    if VERSION_TABLE not in tables:
        raise WorkspaceError(f"{name} is another program's database. Give --db a workspace, or a new name.")
    revision = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar_one()
    if revision > REVISION:
        raise WorkspaceError(f"{name} was written by a newer blindgrade. Upgrade blindgrade to open it.")
    return bool(revision != REVISION)


def upgrade(connection: Connection) -> None:
    """Runs inside the caller's transaction, so a migration that fails changes nothing."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
