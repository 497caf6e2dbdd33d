"""Finds stored tables by their summaries. No game is loaded, so it also finds tables that cannot be opened."""

import zlib
from typing import Annotated, Literal, get_args

import msgspec
import sqlalchemy as sa

from startable.engine.errors import BadInput, quote
from startable.server.ids import TABLE_ID
from startable.server.tables.meta import TableMeta
from startable.server.tables.names import one_line
from startable.store import summaries
from startable.store.summaries import Filter, Outdated, Summary

State = Literal["waiting", "playing", "paused", "over", "damaged"]
Order = Literal["newest", "oldest", "largest"]
STATES, ORDERS = get_args(State), get_args(Order)

USUAL_PAGE, LONGEST_PAGE = 50, 1000
_LONGEST_TEXT = 200
_MEASURED_AT_ONCE = 50
_MOST = 1e15

Amount = Annotated[float, msgspec.Meta(ge=0, le=_MOST)]


class Search(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """A table must match all that is given."""

    ids: Annotated[tuple[str, ...], msgspec.Meta(max_length=100)] = ()
    """Each may be a table's whole link."""
    game: str = ""
    name: str = ""
    """A part of a seat's name, in any case."""
    state: State | None = None
    asked: bool = False
    older_than: Amount | None = None
    """The seconds since the table's last step."""
    larger_than: Amount = 0

    def as_of(self, now: float) -> Filter:
        return Filter(
            ids=[_table_id(each) for each in self.ids],
            game=one_line("A game", self.game, _LONGEST_TEXT),
            name=one_line("A name", self.name, _LONGEST_TEXT),
            state=self.state,
            asked=self.asked,
            changed_before=now - (self.older_than or 0),
            least_size=int(self.larger_than),
        )


class Cursor(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """Where a page ended."""

    as_of: Amount
    value: Amount
    id: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9]{1,32}\Z")]


class PageRequest(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    search: Search = Search()
    order: Order = "newest"
    limit: Annotated[int, msgspec.Meta(ge=1, le=LONGEST_PAGE)] = USUAL_PAGE
    after: Cursor | None = None


class Listing(msgspec.Struct):
    tables: list[Summary]
    count: int | None
    """Of all that match. Only the first page has this and their `size`."""
    size: int | None
    as_of: float
    """When the search began, by the database's clock. A table that has changed since is on no later page."""
    next: Cursor | None


def _table_id(given: str) -> str:
    if (found := TABLE_ID.search(given.lower())) is None:
        raise BadInput(f"{quote(given)} is not a table's id or link.")
    return found[0]


def find(connection: sa.Connection, wanted: PageRequest, as_of: float) -> Listing:
    """The summaries must have been refreshed since `as_of`."""
    matching, after = wanted.search.as_of(as_of), wanted.after
    start = None if after is None else (after.value, after.id)
    found = summaries.page(connection, matching, wanted.order, start, wanted.limit + 1)
    count, size = (None, None) if after else summaries.total(connection, matching)
    shown = found[: wanted.limit]
    following = Cursor(as_of, *summaries.place_of(shown[-1], wanted.order)) if len(found) > len(shown) else None
    return Listing(shown, count, size, as_of, following)


def fresh_summaries(connection: sa.Connection, after: str) -> tuple[list[Summary], str | None]:
    """Summarizes some outdated tables whose ids follow that one. Returns where to go on, or None at the end."""
    ids = summaries.outdated_ids(connection, after, _MEASURED_AT_ONCE)
    measured = filter(None, (summaries.measure(connection, each) for each in ids))
    return list(map(_summary, measured)), ids[-1] if len(ids) == _MEASURED_AT_ONCE else None


def _summary(table: Outdated) -> Summary:
    try:
        meta = msgspec.json.decode(zlib.decompress(table.ledger), type=TableMeta)
    except (zlib.error, msgspec.DecodeError):
        return Summary(table.id, table.game, "damaged", [], False, table.step, table.changed_at, table.size)
    state = _state(meta, table.restless)
    names = [seat.label for seat in meta.seats if not seat.open]
    asked = state != "over" and any(seat.request for seat in meta.seats)
    return Summary(table.id, table.game, state, names, asked, table.step, table.changed_at, table.size)


def _state(meta: TableMeta, restless: bool) -> State:
    """A game that is not over asks some seat, or has a clock that runs."""
    if not meta.started:
        return "waiting"
    if meta.paused:
        return "paused"
    return "playing" if restless or any(meta.prompts) else "over"
