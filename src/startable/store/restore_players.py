"""The part of a restore that brings back players, and the rows of every SQL table that has no code of its own."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from startable.store import best_results, erasure, queries, snapshot
from startable.store.players import SIGN_OUTS, count_sign_out, delete
from startable.store.rows import News
from startable.store.schema import deletions, devices, players

_NO_SERVER = 0


def add_players(source: sa.Connection, target: sa.Connection) -> tuple[set[str], set[str]]:
    """Returns the players that were added, and those of whom the backup had later news.

    An earlier state never replaces a later one, so no signed-out device or forgotten player comes back.
    """
    known = {row.id: row.changed_at for row in target.execute(sa.select(*players.c["id", "changed_at"]))}
    forgotten = set(target.scalars(sa.select(deletions.c.id)))
    added, updated = set(), set()
    for row in source.execute(players.select()):
        if row.id in known:
            best_results.offer(target, row.id, best_results.of_player(source, row.id))
            if row.changed_at > known[row.id]:
                _update(source, target, row._asdict())
                updated.add(row.id)
        elif queries.deletion_id(row.id) not in forgotten:
            target.execute(players.insert(), row._asdict())
            added.add(row.id)
    if updated:
        tell_servers(target, [News(SIGN_OUTS)])
    return added, updated


def forget_players(source: sa.Connection, target: sa.Connection) -> int:
    """Forgets those whom the backup has forgotten, as it did: by deleting tables and erasing words. Counts them."""
    gone = _forgotten(target, noted_in=source)
    deleted, news = set(source.scalars(sa.select(deletions.c.id))), [News(SIGN_OUTS), News(erasure.ERASURES)]
    for player_id in gone:
        for table_id in erasure.tables_of(target, player_id):
            if queries.deletion_id(table_id) in deleted:
                queries.delete_table(target, table_id)
                news.append(News(table_id))
            else:
                erasure.copy(source, target, table_id)
        delete(target, player_id)
    if gone:
        tell_servers(target, news)
    return len(gone)


def withheld_tables(source: sa.Connection, target: sa.Connection) -> set[str]:
    """The deleted tables that would bring back the name and the chat of a player who has been forgotten since."""
    deleted = set(target.scalars(sa.select(deletions.c.id)))
    theirs = (table for player in _forgotten(source, noted_in=target) for table in erasure.tables_of(source, player))
    return {table_id for table_id in theirs if queries.deletion_id(table_id) in deleted}


def _forgotten(connection: sa.Connection, noted_in: sa.Connection) -> list[str]:
    deleted = set(noted_in.scalars(sa.select(deletions.c.id)))
    return [each for each in connection.scalars(sa.select(players.c.id)) if queries.deletion_id(each) in deleted]


def tell_servers(target: sa.Connection, news: list[News]) -> None:
    """Only PostgreSQL can be restored into while it is served."""
    if target.dialect.name == "postgresql":
        from startable.store import postgres

        postgres.notify(target, _NO_SERVER, news)


def _update(source: sa.Connection, target: sa.Connection, player: dict[str, object]) -> None:
    theirs = devices.c.player_id == player["id"]
    signed_in = source.scalars(sa.select(devices.c.id).where(theirs)).all()
    target.execute(players.update().where(players.c.id == player["id"]).values(player))
    target.execute(devices.delete().where(theirs, devices.c.id.not_in(signed_in)))
    count_sign_out(target)


def add_dependants(
    source: sa.Connection, target: sa.Connection, table: sa.Table, restored: Mapping[str, Collection[object]]
) -> set[object]:
    """Copies missing rows, and returns their first keys. `restored` has those of each earlier SQL table, by name.

    A row comes back only with something that it refers to, if it refers to anything. Otherwise the database has had
    all of those without it, so it was deleted on purpose.
    """
    present = {tuple(row) for row in target.execute(sa.select(*table.primary_key))}
    parents = {key: set(target.scalars(sa.select(key.column))) for key in table.foreign_keys}

    def is_wanted(row: sa.RowMapping) -> bool:
        links = {key: row[key.parent.name] for key in parents if row[key.parent.name] is not None}
        return (
            tuple(row[column.name] for column in table.primary_key) not in present
            and all(value in parents[key] for key, value in links.items())
            and (not links or any(value in restored.get(key.column.table.name, ()) for key, value in links.items()))
        )

    added, first_key = set(), next(iter(table.primary_key)).name
    for rows in source.execute(table.select()).mappings().partitions(snapshot.ROWS_AT_ONCE):
        if wanted := [dict(row) for row in rows if is_wanted(row)]:
            target.execute(table.insert(), wanted)
            added |= {row[first_key] for row in wanted}
    return added
