"""Everything that a workspace holds, to compare before and after."""

from sqlalchemy import select

from grading_app.store import connect
from grading_app.store.schema import metadata


def contents(db=None):
    with connect(db).read() as tx:
        return {
            table.name: [tuple(row) for row in tx.connection().execute(select(table).order_by(table.c.id))]
            for table in metadata.sorted_tables
        }
