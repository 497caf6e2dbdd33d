"""Each read and write of the store, as a plain function of a connection."""

import hashlib
import secrets
import time
import zlib
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement

from startable.engine.records import Line
from startable.store import pictures
from startable.store.rows import Latest, StepRow, TableRow
from startable.store.schema import contents, deletions, site, steps, tables, uploads

_LINES_LOOK_BACK = 10
"""`lines` looks back through at most this many steps for each line wanted."""
MAX_UPLOADS_BYTES = 200_000_000
_PROBE_BYTES = 64_000
"""More than a new table with its content takes."""


class _Now(FunctionElement[float]):
    """The database's clock is the one that all its servers share."""

    type = sa.Double()
    inherit_cache = True


@compiles(_Now)
def _now(_element: _Now, compiler: Any, **_: Any) -> str:
    if compiler.dialect.name == "sqlite":
        return "((julianday('now') - 2440587.5) * 86400.0)"
    return "date_part('epoch', clock_timestamp())"


_ADD_STEP = steps.insert().values(made_at=_Now()).inline()
_SET_RESTLESS = (
    tables.update()
    .where(tables.c.id == sa.bindparam("table"))
    .values(restless=sa.bindparam("now"), keeper=sa.bindparam("server"))
)
_LATER = (
    steps.select()
    .where(steps.c.table_id == sa.bindparam("table"), steps.c.step > sa.bindparam("after"))
    .order_by(steps.c.step.desc())
    .limit(sa.bindparam("most"))
    .subquery()
)
_SIGN_OUTS = sa.select(site.c.sign_outs).scalar_subquery().label("sign_outs")
_LATEST = (
    sa.select(tables.c.keeper, (_Now() - _LATER.c.made_at).label("age"), _SIGN_OUTS, _LATER)
    .select_from(tables.outerjoin(_LATER, sa.true()))
    .where(tables.c.id == sa.bindparam("table"))
    .order_by(_LATER.c.step)
)


def ping(connection: sa.Connection) -> None:
    connection.execute(sa.select(tables.c.id).limit(1)).all()


def now(connection: sa.Connection) -> float:
    return connection.execute(sa.select(_Now())).scalar_one()


def probe_write(connection: sa.Connection) -> None:
    """Tests that a write would succeed: it takes space as a real one does, but leaves no row."""
    trial = f"trial-{secrets.token_hex()}"
    connection.execute(uploads.insert().values(id=trial, made_at=0.0, body=secrets.token_bytes(_PROBE_BYTES)))
    connection.execute(uploads.delete().where(uploads.c.id == trial))


def add_table(connection: sa.Connection, table: TableRow) -> None:
    content_id = hashlib.sha256(table.content).hexdigest()
    missing = sa.select(sa.literal(content_id), sa.literal(zlib.compress(table.content))).where(
        ~sa.exists().where(contents.c.id == content_id)
    )
    connection.execute(contents.insert().from_select(["id", "body"], missing))
    pictures.hold(connection, content_id, table.pictures)
    connection.execute(
        tables.insert().values(
            id=table.id,
            game=table.game,
            players=table.players,
            options=table.options,
            content_id=content_id,
            pack=table.pack,
            seed=str(table.seed),
            seed_chosen=table.seed_chosen,
            restless=False,
            changes=msgspec.json.encode(table.changes).decode(),
        )
    )


def delete_table(connection: sa.Connection, table_id: str, last_step: int | None = None) -> bool:
    """Returns whether it did. With `last_step`, it spares a table that has gone on since."""
    row = tables.c.id == table_id
    # SQLite's lock comes with the first write, and PostgreSQL's with FOR UPDATE. No step can be added meanwhile.
    connection.execute(tables.update().where(row).values(restless=tables.c.restless))
    content_id = connection.scalar(sa.select(tables.c.content_id).where(row).with_for_update())
    own = steps.c.table_id == table_id
    reached = connection.scalar(sa.select(sa.func.max(steps.c.step)).where(own))
    if content_id is None or last_step not in (None, reached):
        return False
    connection.execute(steps.delete().where(own))
    connection.execute(tables.delete().where(row))
    unused = ~sa.exists().where(tables.c.content_id == content_id)
    if connection.execute(contents.delete().where(contents.c.id == content_id, unused)).rowcount:
        pictures.release(connection, str(content_id))
    note_deletion(connection, table_id)
    return True


def note_deletion(connection: sa.Connection, row_id: str) -> None:
    """Notes that a table or a player was deleted on purpose."""
    forget_deletion(connection, row_id)
    connection.execute(deletions.insert().values(id=deletion_id(row_id)))


def deletion_id(row_id: str) -> str:
    return hashlib.sha256(row_id.encode()).hexdigest()


def forget_deletion(connection: sa.Connection, row_id: str) -> None:
    connection.execute(deletions.delete().where(deletions.c.id == deletion_id(row_id)))


def count_tables(connection: sa.Connection) -> int:
    return connection.scalar(sa.select(sa.func.count()).select_from(tables)) or 0


def tables_starting_with(connection: sa.Connection, prefix: str) -> list[tuple[str, int, int]]:
    """The id, seed and player count of each table whose id has that prefix. Ids are letters and digits."""
    # Unlike LIKE, a range uses the key's index in both databases.
    query = sa.select(*tables.c["id", "seed", "players"]).where(tables.c.id.between(prefix, prefix + "z" * 20))
    return [(row.id, int(row.seed), row.players) for row in connection.execute(query)]


def step_values(table_id: str, row: StepRow) -> dict[str, Any]:
    return {
        "table_id": table_id,
        "step": row.step,
        "kind": row.kind,
        "seat": row.seat,
        "text": row.text,
        "prompt": row.prompt,
        "seconds": row.seconds,
        "chance": msgspec.json.encode(row.chance).decode(),
        "lines": msgspec.json.encode(row.lines).decode(),
        "ledger": zlib.compress(row.ledger, 1),
        "state": zlib.compress(row.state, 1),
    }


def add_steps(connection: sa.Connection, values: list[dict[str, Any]]) -> None:
    if values:
        connection.execute(_ADD_STEP, values)


def set_restless(connection: sa.Connection, restless: Mapping[str, bool], server: int) -> None:
    if values := [{"table": table, "now": now, "server": server if now else None} for table, now in restless.items()]:
        connection.execute(_SET_RESTLESS, values)


def table(connection: sa.Connection, table_id: str) -> TableRow | None:
    return table_rows(connection, [table_id]).get(table_id)


def table_rows(connection: sa.Connection, table_ids: Collection[str]) -> dict[str, TableRow]:
    query = sa.select(tables, contents.c.body).join(contents).where(tables.c.id.in_(table_ids))
    return {row.id: _table_row(row) for row in connection.execute(query)}


def _table_row(row: Any) -> TableRow:
    content, changes = _content(row.body), msgspec.json.decode(row.changes, type=tuple[str, ...])
    return TableRow(
        row.id, row.game, row.players, row.options, content, row.pack, int(row.seed), row.seed_chosen, changes
    )


@lru_cache(maxsize=32)
def _content(body: bytes) -> bytes:
    """Tables with the same content share it in memory too."""
    return zlib.decompress(body)


def add_upload(connection: sa.Connection, upload_id: str, body: bytes, most: int) -> None:
    """Stores an uploaded pack, and deletes all but the newest `most` that fit in `MAX_UPLOADS_BYTES`."""
    connection.execute(uploads.delete().where(uploads.c.id == upload_id))
    connection.execute(uploads.insert().values(id=upload_id, made_at=time.time(), body=zlib.compress(body)))
    size_so_far = sa.func.sum(sa.func.length(uploads.c.body)).over(order_by=uploads.c.made_at.desc()).label("size")
    ranked = sa.select(uploads.c.id, size_so_far).subquery()
    newest = sa.select(ranked.c.id).where(ranked.c.size <= MAX_UPLOADS_BYTES).order_by(ranked.c.size).limit(most)
    connection.execute(uploads.delete().where(uploads.c.id.not_in(newest)))


def upload(connection: sa.Connection, upload_id: str) -> bytes | None:
    body: bytes | None = connection.scalar(sa.select(uploads.c.body).where(uploads.c.id == upload_id))
    return None if body is None else zlib.decompress(body)


def restless_tables(connection: sa.Connection) -> list[str]:
    return list(connection.scalars(sa.select(tables.c.id).where(tables.c.restless)))


def latest(connection: sa.Connection, table_id: str, after: int, most: int) -> Latest | None:
    """At most the last `most` of the steps after that one. None if there is no such table."""
    rows = connection.execute(_LATEST, {"table": table_id, "after": after, "most": most}).all()
    if not rows:
        return None
    later = [_step_row(row) for row in rows if row.step is not None]
    return Latest(later, max(0.0, rows[-1].age or 0.0), rows[-1].keeper, rows[-1].sign_outs or 0)


def opening(connection: sa.Connection, table_id: str) -> tuple[TableRow, Latest] | None:
    """A table and its last step, which is all that is needed to load it."""
    row, last = table(connection, table_id), latest(connection, table_id, -1, 1)
    if row is None or last is None or not last.steps:
        return None
    return row, last


def last_steps(connection: sa.Connection, table_ids: Collection[str]) -> dict[str, tuple[StepRow, float]]:
    """Each table's last step, and when it was made."""
    other = steps.alias()
    last = sa.select(sa.func.max(other.c.step)).where(other.c.table_id == tables.c.id).scalar_subquery()
    wanted = sa.select(tables.c.id, last.label("step")).where(tables.c.id.in_(table_ids)).cte()
    wanted = wanted.prefix_with("MATERIALIZED", dialect="postgresql")  # or it may go through all of a table's steps
    query = steps.select().join(wanted, (steps.c.table_id == wanted.c.id) & (steps.c.step == wanted.c.step))
    return {row.table_id: (_step_row(row), row.made_at) for row in connection.execute(query)}


def steps_between(connection: sa.Connection, table_id: str, first: int, last: int) -> list[StepRow]:
    query = steps.select().where(steps.c.table_id == table_id, steps.c.step.between(first, last))
    return [_step_row(row) for row in connection.execute(query.order_by(steps.c.step))]


def lines(connection: sa.Connection, table_id: str, last_step: int, most: int) -> list[tuple[int, Line]]:
    """The last lines of the log up to a step, each with the step that wrote it."""
    recent = steps.c.step.between(last_step - most * _LINES_LOOK_BACK, last_step)
    query = (
        sa.select(steps.c.step, steps.c.lines)
        .where(steps.c.table_id == table_id, recent, steps.c.lines != "[]")
        .order_by(steps.c.step.desc())
        .limit(most)
    )
    rows = reversed(connection.execute(query).all())
    return [(number, line) for number, text in rows for line in _lines(text)][-most:]


def answer(connection: sa.Connection, table_id: str, seat: int, prompt: str) -> str | None:
    """The action with which `seat` answered that prompt, if it did."""
    query = sa.select(steps.c.text).where(steps.c.table_id == table_id, steps.c.prompt == prompt, steps.c.seat == seat)
    action: str | None = connection.scalar(query)
    return action


_lines = msgspec.json.Decoder(list[Line]).decode


def _step_row(row: Any) -> StepRow:
    return StepRow(
        step=row.step,
        kind=row.kind,
        seat=row.seat,
        text=row.text,
        prompt=row.prompt,
        seconds=row.seconds,
        chance=msgspec.json.decode(row.chance, type=list[int]),
        lines=_lines(row.lines),
        ledger=zlib.decompress(row.ledger),
        state=zlib.decompress(row.state),
    )
