"""Says whether a new backup can take an earlier one's place, or would lose something that it holds."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

import sqlalchemy as sa

from startable.engine.errors import some_of
from startable.store import queries, snapshot
from startable.store.schema import deletions, pictures, players, steps, tables, uploads


def reason_to_keep(earlier: Path, draft: Path, inventory: snapshot.Inventory) -> str | None:
    """None if `earlier` may be replaced by `draft`, which holds `inventory`."""
    try:
        with snapshot.opened(str(earlier)) as (old, _), snapshot.opened(str(draft)) as (new, _):
            return _loss(old, new, inventory)
    except snapshot.NotSqlite:
        return None
    except snapshot.FAILURES as error:
        if not _is_damage(error):
            return f"it cannot be compared with the new backup: {snapshot.cause(error)}"
    if inventory.damaged or not inventory.tables:
        return "it is damaged, but may hold more than the database does"
    return None


def _is_damage(error: Exception) -> bool:
    code = getattr(getattr(error, "orig", error), "sqlite_errorcode", None)
    return isinstance(error, snapshot.Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _loss(old: sa.Connection, new: sa.Connection, inventory: snapshot.Inventory) -> str | None:
    before = snapshot.examine(old)
    if spoilt := [name for name in inventory.damaged if name not in before.damaged and _holds(old, name)]:
        return f"it has sound copies of {some_of(spoilt)}"
    last_steps = sa.select(steps.c.table_id, sa.func.max(steps.c.step).label("step")).group_by(steps.c.table_id)
    missing, behind = 0, []
    for table_id, last in old.execute(last_steps):
        made_at = sa.select(steps.c.made_at).where(steps.c.table_id == table_id, steps.c.step == last)
        if not _holds(new, table_id):
            missing += not _was_deleted(new, table_id)
        elif new.scalar(made_at) != old.scalar(made_at):
            behind.append(table_id)
    if behind:
        return f"it has steps that the database lacks, in {some_of(behind)}"
    # Before deletions were noted, a few missing tables were most likely deleted, but not most of them.
    allowed = 0 if sa.inspect(old).has_table(deletions.name) else sum(before.tables.values()) // 2
    if missing > allowed:
        return f"the database lacks {missing:,} of its tables"
    gone = set(_player_ids(old)) - set(_player_ids(new))
    if lost := sum(not _was_deleted(new, player_id) for player_id in gone):
        return f"the database lacks {lost:,} of its players"
    return None


def _player_ids(connection: sa.Connection) -> Iterable[str]:
    return connection.scalars(sa.select(players.c.id)) if sa.inspect(connection).has_table(players.name) else ()


def _was_deleted(connection: sa.Connection, row_id: str) -> bool:
    noted = sa.select(deletions.c.id).where(deletions.c.id == queries.deletion_id(row_id))
    return sa.inspect(connection).has_table(deletions.name) and connection.scalar(noted) is not None


def _holds(connection: sa.Connection, row_id: str) -> bool:
    """Whether a table, an upload or a picture has that id."""
    return any(
        sa.inspect(connection).has_table(kind.name)
        and connection.scalar(sa.select(kind.c.id).where(kind.c.id == row_id))
        for kind in (tables, uploads, pictures)
    )
