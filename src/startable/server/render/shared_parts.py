"""The parts of a frame that are the same for all of a table's pages. They are made once, for the first that asks."""

from collections.abc import Reversible
from weakref import WeakKeyDictionary

from startable.engine.holders import names_at
from startable.engine.journal import EVERYONE
from startable.engine.records import Line
from startable.server.render.log_items import log_item
from startable.server.tables.meta import Seat
from startable.server.tables.position import Position
from startable.server.tables.table import LiveTable


class Roster:
    def __init__(self, seats: tuple[Seat, ...]) -> None:
        self.seats = seats
        self.names = [seat.name for seat in seats]
        self.labels = [seat.label for seat in seats]
        self.bots = [number for number, seat in enumerate(seats) if seat.bot]
        self.people = [number for number, seat in enumerate(seats) if seat.token_hash]


class SharedParts:
    def __init__(self) -> None:
        self._roster = Roster(())
        self._steps = (0, 0)
        self._items: list[tuple[int, str]] = []
        """The log's items for those steps, each after its audience."""

    def roster(self, position: Position) -> Roster:
        if self._roster.seats is not position.meta.seats:
            self._roster = Roster(position.meta.seats)
        return self._roster

    def log_items(
        self, log: Reversible[tuple[int, Line]], after: int, position: Position, seat: int | None
    ) -> list[str]:
        """Those that the seat may read, of the steps from `after`, which is left out, to the position's."""
        if after >= position.step:
            return []
        items = self._items if self._steps == (after, position.step) else self._render(log, after, position)
        if after >= 0:  # a whole log is too large to keep for every table
            self._steps, self._items = (after, position.step), items
        return [item for audience, item in items if audience in (EVERYONE, seat)]

    def _render(self, log: Reversible[tuple[int, Line]], after: int, position: Position) -> list[tuple[int, str]]:
        names, former, items = self.roster(position).names, position.meta.former_holders, []
        for step, line in reversed(log):
            if step <= after:
                break
            if step <= position.step:
                items.append((line.audience, log_item(line, step, names_at(step, names, former) if former else names)))
        return items[::-1]


_of_tables: WeakKeyDictionary[LiveTable, SharedParts] = WeakKeyDictionary()


def shared_parts_of(table: LiveTable) -> SharedParts:
    if table not in _of_tables:
        _of_tables[table] = SharedParts()
    return _of_tables[table]
