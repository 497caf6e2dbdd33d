"""Each read and write of the store, as a plain function of a connection."""

import hashlib
import time
import zlib
from typing import Any

import msgspec
import sqlalchemy as sa

from startable.engine.records import Line
from startable.store.rows import StepRow, TableRow
from startable.store.schema import contents, steps, tables, uploads

_ADD_STEP = steps.insert()
_SET_RESTLESS = (
    tables.update()
    .where(tables.c.id == sa.bindparam("table"), tables.c.restless != sa.bindparam("now"))
    .values(restless=sa.bindparam("now"))
)


def add_table(connection: sa.Connection, table: TableRow) -> None:
    content_id = hashlib.sha256(table.content).hexdigest()
    missing = sa.select(sa.literal(content_id), sa.literal(zlib.compress(table.content))).where(
        ~sa.exists().where(contents.c.id == content_id)
    )
    connection.execute(contents.insert().from_select(["id", "body"], missing))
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


def add_step(connection: sa.Connection, table_id: str, row: StepRow, restless: bool) -> None:
    connection.execute(
        _ADD_STEP,
        {
            "table_id": table_id,
            "step": row.step,
            "made_at": time.time(),
            "kind": row.kind,
            "seat": row.seat,
            "text": row.text,
            "prompt": row.prompt,
            "seconds": row.seconds,
            "chance": msgspec.json.encode(row.chance).decode(),
            "lines": msgspec.json.encode(row.lines).decode(),
            "ledger": zlib.compress(row.ledger),
            "state": zlib.compress(row.state),
        },
    )
    connection.execute(_SET_RESTLESS, {"table": table_id, "now": restless})


def table(connection: sa.Connection, table_id: str) -> TableRow | None:
    query = sa.select(tables, contents.c.body).join(contents).where(tables.c.id == table_id)
    row = connection.execute(query).first()
    if row is None:
        return None
    content, changes = zlib.decompress(row.body), msgspec.json.decode(row.changes, type=tuple[str, ...])
    return TableRow(
        row.id, row.game, row.players, row.options, content, row.pack, int(row.seed), row.seed_chosen, changes
    )


def add_upload(connection: sa.Connection, upload_id: str, body: bytes, most: int) -> None:
    """Keeps the `most` that were last uploaded."""
    connection.execute(uploads.delete().where(uploads.c.id == upload_id))
    connection.execute(uploads.insert().values(id=upload_id, made_at=time.time(), body=zlib.compress(body)))
    newest = sa.select(uploads.c.id).order_by(uploads.c.made_at.desc()).limit(most)
    connection.execute(uploads.delete().where(uploads.c.id.not_in(newest)))


def upload(connection: sa.Connection, upload_id: str) -> bytes | None:
    body: bytes | None = connection.scalar(sa.select(uploads.c.body).where(uploads.c.id == upload_id))
    return None if body is None else zlib.decompress(body)


def restless_tables(connection: sa.Connection) -> list[str]:
    return list(connection.scalars(sa.select(tables.c.id).where(tables.c.restless)))


def step(connection: sa.Connection, table_id: str, number: int | None) -> StepRow:
    """That step of a table, or with None its last."""
    query = steps.select().where(steps.c.table_id == table_id).order_by(steps.c.step.desc()).limit(1)
    if number is not None:
        query = query.where(steps.c.step == number)
    return _step_row(connection.execute(query).one())


def all_steps(connection: sa.Connection, table_id: str) -> list[StepRow]:
    query = steps.select().where(steps.c.table_id == table_id).order_by(steps.c.step)
    return [_step_row(row) for row in connection.execute(query)]


def lines(connection: sa.Connection, table_id: str, last_step: int, most: int) -> list[tuple[int, Line]]:
    """The last lines of the log up to a step, each with the step that wrote it."""
    query = (
        sa.select(steps.c.step, steps.c.lines)
        .where(steps.c.table_id == table_id, steps.c.step <= last_step, steps.c.lines != "[]")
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


def _lines(text: str) -> list[Line]:
    return msgspec.json.decode(text, type=list[Line])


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
