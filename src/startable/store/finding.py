"""Finds tables by less than their whole id."""

import sqlalchemy as sa

from startable.store.schema import tables


def tables_from(connection: sa.Connection, start: str) -> list[tuple[str, int, int]]:
    """The id, seed and player count of each table whose id starts so. Ids are letters and digits."""
    # Unlike LIKE, a range uses the key's index in both databases.
    query = sa.select(*tables.c["id", "seed", "players"]).where(tables.c.id.between(start, start + "z" * 20))
    return [(row.id, int(row.seed), row.players) for row in connection.execute(query)]
