"""Brings a backup into either kind of database, in one transaction that never undoes a later change."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic.script import ScriptDirectory

from startable.engine.errors import some_of
from startable.store import backup, database, pictures, queries, ratings, schema, snapshot
from startable.store.lock import connect_locked
from startable.store.restore_players import add_dependants, add_players, forget_players, tell_servers, withheld_tables
from startable.store.rows import News, StoreError
from startable.store.schema import contents, deletions, picture_holders, players, seatings, steps, tables, uploads

_OWN_CODE = (
    schema.rated_seats,
    schema.ratings,
    contents,
    deletions,
    picture_holders,
    schema.pictures,
    players,
    steps,
    tables,
    uploads,
)
"""Every other SQL table is restored by `add_dependants`."""


@dataclass
class Restored:
    """What became of the backup's tables."""

    inventory: snapshot.Inventory
    added: int = 0
    extended: int = 0
    """The database had only their earlier steps."""
    same: int = 0
    ahead: int = 0
    """The database had all their steps, and later ones."""
    diverged: list[str] = field(default_factory=list)
    """The database had other steps in place of some of theirs."""
    uploads: int = 0
    players: int = 0
    updated_players: int = 0
    forgotten_players: int = 0
    withheld: int = 0
    """The database had deleted them, and forgotten one of their players."""


def restore(file: Path, place: str, skip_damaged: bool = False) -> Restored:
    """Adds a backup to a database. The file is checked first, since opening the database may create or upgrade it."""
    outcome = "Nothing was restored."
    try:
        if snapshot.is_at(place, file):
            raise StoreError("they are the same file")
        with ExitStack() as stack:
            with _upgraded(file) as source:
                inventory = snapshot.examine(source)
                if inventory.damaged and not skip_damaged:
                    raise StoreError(
                        f"the file is damaged in these tables or packs: {some_of(inventory.damaged)}. "
                        "Use another backup, or add --skip-damaged for the rest of this one"
                    )
                target = stack.enter_context(_writing(place))
                restored = _add_all(source, target, Restored(inventory))
            if database.is_postgres(place):  # a connection can be lost after the commit has gone through
                outcome = "All of it or none was restored, and it is safe to try again."
    except _TargetRefused as error:
        raise StoreError(f"{error} {outcome}") from error
    except snapshot.FAILURES as error:
        raise StoreError(
            f"Cannot restore {file} into {database.shown(place)}: {snapshot.cause(error)}. {outcome}"
        ) from error
    return restored


class _TargetRefused(StoreError):
    """The target database could not be opened. The message needs nothing added."""


@contextmanager
def _upgraded(file: Path) -> Iterator[sa.Connection]:
    """Opens a backup at the current revision. An older one is migrated in a temporary copy."""
    with snapshot.opened(str(file)) as (source, revision):
        if revision == ScriptDirectory.from_config(database.migrations()).get_current_head():
            yield source
            return
        snapshot.check_structure(source)
        with tempfile.TemporaryDirectory(prefix=backup.DRAFT_PREFIX) as folder:
            draft = Path(folder) / "draft"
            try:
                backup.copy(source, revision, draft)
            except snapshot.FAILURES as error:
                where = f"while copying it to {draft.parents[1]} for an upgrade. TMPDIR can name another folder"
                raise StoreError(f"{database.reason(error)}, {where}") from error
            with database.disposing(database.engine_at(str(draft))) as engine, engine.begin() as connection:
                database.upgrade(connection)
                yield connection


@contextmanager
def _writing(place: str) -> Iterator[sa.Connection]:
    """A transaction on the target. A SQLite file that is being served is refused: its server would miss the change."""
    with ExitStack() as stack:
        try:
            if database.is_postgres(place):
                engine = database.connect(place)
            else:
                engine, lock = connect_locked(place)
                stack.callback(lock.release)
        except StoreError as error:
            raise _TargetRefused(error) from error
        stack.callback(engine.dispose)
        with engine.begin() as connection:
            if database.is_postgres(place):
                from startable.store import postgres

                postgres.begin_long_transaction(connection)
            yield connection


def _add_all(source: sa.Connection, target: sa.Connection, restored: Restored) -> Restored:
    damaged = set(restored.inventory.damaged)
    added, updated = add_players(source, target)
    restored.players, restored.updated_players = len(added), len(updated)
    withheld = withheld_tables(source, target)
    restored.forgotten_players, restored.withheld = forget_players(source, target), len(withheld)
    left_out = damaged | withheld
    sound = (table for table in source.execute(tables.select()) if table.id not in left_out)
    changed = {table.id for table in sound if _add_table(source, target, table, restored)}
    keys: dict[str, Collection[object]] = {players.name: added | updated, tables.name: changed}
    for kind in schema.metadata.sorted_tables:
        if kind not in _OWN_CODE:
            keys[kind.name] = add_dependants(source, target, kind, keys)
    ratings.restore(source, target, restored.diverged)
    for deletion_id in source.scalars(sa.select(deletions.c.id)):
        _add_missing(source, target, deletions, deletion_id)
    for table_id in target.scalars(sa.select(tables.c.id)).all():
        queries.forget_deletion(target, table_id)
    for holder, picture_id in source.execute(picture_holders.select()):
        if picture_id not in damaged:
            pictures.hold(target, holder, pictures.bodies(source, [picture_id]))
    restored.uploads = _add_uploads(source, target, damaged)
    return restored


def _add_table(source: sa.Connection, target: sa.Connection, table: Any, restored: Restored) -> bool:
    """Returns whether any of its steps were added."""
    last_step = sa.select(sa.func.max(steps.c.step)).where(steps.c.table_id == table.id)
    theirs, ours = source.execute(last_step).scalar_one(), target.scalar(last_step)
    if ours is None:
        _add_missing(source, target, contents, table.content_id)
        target.execute(tables.insert(), table._asdict() | {"keeper": None})
        _add_steps(source, target, table.id, 0)
        restored.added += 1
        return True
    # A step's time and state are unique, so if the last step in common is equal, all earlier ones are too.
    # Its names and lines are not compared, since a forgotten player's may have been erased in one of the two.
    marks = sa.select(*steps.c["made_at", "state"])
    shared = marks.where(steps.c.table_id == table.id, steps.c.step == min(ours, theirs))
    if source.execute(shared).first() != target.execute(shared).first():
        restored.diverged.append(table.id)
    elif ours < theirs:
        _add_steps(source, target, table.id, ours + 1)
        target.execute(tables.update().where(tables.c.id == table.id).values(restless=table.restless, keeper=None))
        tell_servers(target, [News(table.id, theirs)])
        for derived in (seatings, schema.open_tables, schema.wake_times):  # the backup's are the later
            target.execute(derived.delete().where(derived.c.table_id == table.id))
        restored.extended += 1
        return True
    elif ours > theirs:
        restored.ahead += 1
    else:
        restored.same += 1
    return False


def _add_steps(source: sa.Connection, target: sa.Connection, table_id: str, first: int) -> None:
    query = steps.select().where(steps.c.table_id == table_id, steps.c.step >= first).order_by(steps.c.step)
    for rows in source.execute(query).partitions(snapshot.ROWS_AT_ONCE):
        target.execute(steps.insert(), [row._asdict() for row in rows])


def _add_uploads(source: sa.Connection, target: sa.Connection, damaged: Collection[str]) -> int:
    sound = [upload_id for upload_id in source.scalars(sa.select(uploads.c.id)) if upload_id not in damaged]
    return sum(_add_missing(source, target, uploads, upload_id) for upload_id in sound)


def _add_missing(source: sa.Connection, target: sa.Connection, table: sa.Table, row_id: str) -> bool:
    """Copies a row unless the target has it, and says whether it did. Its id must be a hash of what it holds."""
    if target.scalar(sa.select(table.c.id).where(table.c.id == row_id)) is not None:
        return False
    target.execute(table.insert(), source.execute(table.select().where(table.c.id == row_id)).one()._asdict())
    return True
