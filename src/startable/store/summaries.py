"""A row for each table, by which the operator finds it. It is a cache of the steps, and no move writes to it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from startable.store.schema import steps, tables
from startable.store.schema import table_summaries as summaries

_ROW_BYTES = 150
"""About what a step takes beside its long values, with its two indexes."""
_ORDERS = {
    "newest": (summaries.c.changed_at, True),
    "oldest": (summaries.c.changed_at, False),
    "largest": (summaries.c.size, True),
}
"""Each one's column, and whether it descends."""

_NEW = steps.alias()
_LENGTH: Any = sum(map(sa.func.length, _NEW.c["ledger", "state", "lines", "chance", "text"]), sa.literal(_ROW_BYTES))
_IS_NEW = _NEW.c.table_id == tables.c.id, _NEW.c.step > sa.func.coalesce(summaries.c.step, -1)
_GROWTH = sa.select(sa.func.coalesce(sa.func.sum(_LENGTH), 0)).where(*_IS_NEW).scalar_subquery()
_LAST = sa.select(sa.func.max(_NEW.c.step)).where(_NEW.c.table_id == tables.c.id).correlate(tables).scalar_subquery()
_MEASURE = (
    sa.select(*tables.c["id", "game", "restless"], *steps.c["step", "ledger", "made_at"])
    .add_columns(sa.func.coalesce(summaries.c.size, 0) + _GROWTH)
    .select_from(tables.outerjoin(summaries).join(steps, (steps.c.table_id == tables.c.id) & (steps.c.step == _LAST)))
    .where(tables.c.id == sa.bindparam("table"))
)


class Summary(msgspec.Struct, frozen=True):
    id: str
    game: str
    state: str
    names: list[str]
    asked: bool
    """Someone is asking for a seat."""
    step: int
    changed_at: float
    size: int
    """The bytes of its steps. Its content and pictures, which tables share, are not counted."""


class Outdated(NamedTuple):
    id: str
    game: str
    restless: bool
    step: int
    ledger: bytes
    """As it is stored, since it may be damaged."""
    changed_at: float
    size: int


class Filter(NamedTuple):
    ids: Collection[str] = ()
    game: str | None = None
    name: str | None = None
    state: str | None = None
    asked: bool = False
    changed_before: float | None = None
    least_size: int = 0


def outdated_ids(connection: sa.Connection, after: str, most: int) -> list[str]:
    """Tables with steps that their summary lacks, in the order of their ids. It reads only indexes and summaries."""
    step = sa.select(summaries.c.step).where(summaries.c.table_id == tables.c.id).correlate(tables).scalar_subquery()
    query = sa.select(tables.c.id).where(tables.c.id > after, sa.func.coalesce(step, -1) < _LAST)
    return list(connection.scalars(query.order_by(tables.c.id).limit(most)))


def measure(connection: sa.Connection, table_id: str) -> Outdated | None:
    """Reads only the steps that the table's summary lacks. None if the table has gone."""
    row = connection.execute(_MEASURE, {"table": table_id}).first()
    return None if row is None else Outdated._make(row)


def put(connection: sa.Connection, fresh: Sequence[Summary]) -> None:
    """Leaves out the tables that have gone."""
    ids = [each.id for each in fresh]
    connection.execute(summaries.delete().where(summaries.c.table_id.in_(ids)))
    present = set(connection.scalars(sa.select(tables.c.id).where(tables.c.id.in_(ids))))
    if rows := [_values(each) for each in fresh if each.id in present]:
        connection.execute(summaries.insert(), rows)


def _values(summary: Summary) -> dict[str, object]:
    values, names = msgspec.structs.asdict(summary), msgspec.json.encode(summary.names).decode()
    return {"table_id": values.pop("id"), **values, "names": names, "folded_names": "\n".join(summary.names).casefold()}


def shadow(connection: sa.Connection) -> None:
    """Hides a SQLite file's summaries, if it has any, behind a temporary copy that this connection can refresh."""
    has_own = sa.inspect(connection).has_table(summaries.name)
    columns = (sa.Column(each.name, each.type, primary_key=each.primary_key) for each in summaries.c)
    connection.exec_driver_sql("PRAGMA query_only = OFF")
    sa.Table(summaries.name, sa.MetaData(), *columns, prefixes=["TEMPORARY"]).create(connection)
    if has_own:
        connection.exec_driver_sql(f"INSERT INTO temp.{summaries.name} SELECT * FROM main.{summaries.name}")


def total(connection: sa.Connection, wanted: Filter) -> tuple[int, int]:
    """How many tables match, and their size."""
    query = sa.select(sa.func.count(), sa.func.sum(summaries.c.size)).where(*_conditions(wanted))
    count, size = connection.execute(query).one()
    return count, int(size or 0)


def page(
    connection: sa.Connection, wanted: Filter, order: str, after: tuple[float, str] | None, most: int
) -> list[Summary]:
    """`after` is what `place_of` gave for the last table of the page before."""
    column, descending = _ORDERS[order]
    query, key = summaries.select().where(*_conditions(wanted)), (column, summaries.c.table_id)
    if after is not None:
        start = sa.tuple_(sa.literal(column.type.python_type(after[0]), column.type), sa.literal(after[1]))
        query = query.where(sa.tuple_(*key) < start if descending else sa.tuple_(*key) > start)
    rows = connection.execute(query.order_by(*map(sa.desc if descending else sa.asc, key)).limit(most))
    return [
        Summary(r.table_id, r.game, r.state, msgspec.json.decode(r.names), r.asked, r.step, r.changed_at, r.size)
        for r in rows
    ]


def place_of(summary: Summary, order: str) -> tuple[float, str]:
    return getattr(summary, _ORDERS[order][0].name), summary.id


def _conditions(wanted: Filter) -> list[sa.ColumnElement[bool]]:
    found: list[sa.ColumnElement[bool]] = []
    if wanted.ids:
        found.append(summaries.c.table_id.in_(wanted.ids))
    if wanted.game:
        found.append(summaries.c.game == wanted.game)
    if wanted.name:
        found.append(summaries.c.folded_names.contains(wanted.name.casefold(), autoescape=True))
    if wanted.state:
        found.append(summaries.c.state == wanted.state)
    if wanted.asked:
        found.append(summaries.c.asked)
    if wanted.changed_before is not None:
        found.append(summaries.c.changed_at <= wanted.changed_before)
    if wanted.least_size:
        found.append(summaries.c.size >= wanted.least_size)
    return found
