"""Backs up either kind of database into one SQLite file."""

import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import sqlalchemy as sa

from startable.store import database, snapshot
from startable.store.rows import StoreError
from startable.store.schema import tables
from startable.store.superseding import reason_to_keep

DRAFT_PREFIX = ".startable-partial-"
_EXISTS = "that file exists. Choose another name, or add --overwrite"


@dataclass(frozen=True)
class Backup:
    file: Path
    inventory: snapshot.Inventory
    kept_because: str | None
    """Why the file that was asked for was not replaced, so that `file` is another beside it."""


def back_up(place: str, file: Path, overwrite: bool = False) -> Backup:
    """Writes a backup, which appears whole and checked or not at all. It never replaces one that holds more."""
    try:
        file = Path(os.path.realpath(file))
        _check_free(place, file, overwrite)
        with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=file.parent) as folder:
            draft = Path(folder) / "draft"
            with snapshot.opened(place) as (source, revision):
                copy(source, revision, draft)
            with snapshot.opened(str(draft)) as (written, _):
                inventory = snapshot.examine(written)
            _check_free(place, file, overwrite)
            kept_because = reason_to_keep(file, draft, inventory) if file.exists() else None
            target = _name_beside(place, file, draft, inventory) if kept_because else file
            _publish(draft, target, overwrite)
    except snapshot.FAILURES as error:
        raise StoreError(
            f"Cannot back up {database.shown(place)} to {file}: {snapshot.cause(error)}. Nothing was written."
        ) from error
    return Backup(target, inventory, kept_because)


def save(source: sa.Connection, file: Path) -> None:
    """Copies an open database into a new file, which appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=file.parent) as folder:
        draft = Path(folder) / "draft"
        copy(source, database.revision_of(source) or "head", draft)
        _publish(draft, file, overwrite=False)


def copy(source: sa.Connection, revision: str, file: Path) -> None:
    """Copies into a new file at the source's revision, so that the version which wrote the rows can open it too.

    Going row by row, rather than page by page, leaves behind what was deleted.
    """
    file.touch(mode=0o600, exist_ok=False)  # it will hold every hand and seed
    with database.disposing(database.engine_at(str(file))) as engine, engine.begin() as target:
        database.upgrade(target, revision)
        built = sa.MetaData()
        built.reflect(target, only=lambda name, _: name != "alembic_version")
        for table in built.sorted_tables:
            _copy_rows(source, target, table)


def _copy_rows(source: sa.Connection, target: sa.Connection, table: sa.Table) -> None:
    """Copies all columns but `keeper`, which names a running server and means nothing in a copy."""
    names = [column.name for column in table.c if (table.name, column.name) != (tables.name, tables.c.keeper.name)]
    untyped = sa.table(table.name, *map(sa.column, names))
    insert = str(untyped.insert().compile(target))
    with source.execute(untyped.select().execution_options(yield_per=snapshot.ROWS_AT_ONCE)) as found:
        for rows in found.partitions():
            target.exec_driver_sql(insert, [tuple(row) for row in rows])


def _name_beside(place: str, file: Path, draft: Path, inventory: snapshot.Inventory) -> Path:
    """The first FILE.laterN that is free or that the draft may replace, so that nightly backups do not pile up."""
    names = (file.with_stem(f"{file.stem}.later{number}") for number in count(1))
    return next(
        name
        for name in names
        if not snapshot.is_at(place, name)
        and not snapshot.side_files(name)
        and not (name.exists() and reason_to_keep(name, draft, inventory))
    )


def _check_free(place: str, file: Path, overwrite: bool) -> None:
    if not file.parent.is_dir():
        raise StoreError(f"there is no folder {file.parent}")
    if snapshot.is_at(place, file):
        raise StoreError("that is the database itself")
    stem, _, ending = file.name.rpartition("-")
    if ending in ("wal", "shm", "journal", "lock", "reserve") and snapshot.is_at(place, file.parent / stem):
        raise StoreError("that name belongs to the database itself")
    if file.exists() and not file.is_file():
        raise StoreError(f"that is {'a folder' if file.is_dir() else 'not an ordinary file'}. Give a file's name")
    # SQLite would lay another database's log over the backup.
    if sides := snapshot.side_files(file):
        raise StoreError(f"{sides[0].name} shows that a server uses that name, or did until it crashed. Choose another")
    if file.exists() and not overwrite:
        raise StoreError(_EXISTS)


def _publish(draft: Path, file: Path, overwrite: bool) -> None:
    _flush(draft, os.O_RDWR)
    if overwrite:
        draft.replace(file)
    else:
        try:
            file.hardlink_to(draft)  # unlike a rename, this cannot replace a file that has just appeared
        except FileExistsError:
            raise StoreError(_EXISTS) from None
        except OSError:  # a file system without links, as on many USB sticks
            draft.rename(file)
    with suppress(OSError):  # Windows and some network disks cannot flush a folder
        _flush(file.parent, os.O_RDONLY)


def _flush(path: Path, flags: int) -> None:
    handle = os.open(path, flags)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
