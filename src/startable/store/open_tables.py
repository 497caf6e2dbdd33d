"""The index of tables that are listed for everyone. Each step's `ledger` is the truth; this only finds the tables."""

import sqlalchemy as sa

from startable.store import queries
from startable.store.rows import StepRow, TableRow
from startable.store.schema import open_tables


def index(connection: sa.Connection, table_id: str, until: float | None) -> None:
    """Lists the table until that time of day, or with None no longer."""
    connection.execute(open_tables.delete().where(open_tables.c.table_id == table_id))
    if until is not None:
        connection.execute(open_tables.insert().values(table_id=table_id, listed_until=until))


def current(connection: sa.Connection, now: float, most: int) -> list[tuple[TableRow, StepRow]]:
    """Each with its last step. Those whose listing ends soonest come first, since their hosts are waiting now."""
    query = sa.select(open_tables.c.table_id).where(open_tables.c.listed_until > now)
    ids = connection.scalars(query.order_by(open_tables.c.listed_until).limit(most)).all()
    rows, lasts = queries.table_rows(connection, ids), queries.last_steps(connection, ids)
    return [(rows[each], lasts[each][0]) for each in ids if each in rows and each in lasts]
