"""Fills a database quickly: one real history for a table, and then copies of it in SQL."""

import random
from collections.abc import Sequence

import sqlalchemy as sa

from startable.server.tables import commands, undo
from startable.server.tables.position import Change
from startable.store import queries
from startable.store.rows import StepRow
from startable.store.schema import steps, tables

from . import stored
from .api import Table
from .scripts import Script

_ID_LETTERS, _ID_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 16
_STEPS_OF_A_DETOUR = 3


class History:
    """A table that has just been dealt, played on with the server's own code."""

    def __init__(self, connection: sa.Connection, table_id: str) -> None:
        self._connection = connection
        self._table_id = table_id
        self.position = stored.position(connection, table_id)
        self._rows: list[StepRow] = []

    def play(self, script: Script, length: int, idle_steps: int) -> list[tuple[int, str]]:
        """Stores `length` steps of the script, or just over, and gives its remaining moves.

        The idle steps are moves that are taken back, and talk. So they lengthen the history and change no position.
        """
        moves, detours = script.moves[::-1], idle_steps // _STEPS_OF_A_DETOUR
        end = length + detours * _STEPS_OF_A_DETOUR
        while detours or self.position.step < end:
            if detours and (move := self._undoable()):
                self._detour(*move)
                detours -= 1
                continue
            self.move(*moves.pop())
        self.store()
        return moves[::-1]

    def move(self, seat: int, action: str) -> None:
        self._add(self.position.play(seat, action))
        while reflex := self.position.reflex():
            self._add(reflex)

    def wait(self, seconds: float) -> None:
        """On a running clock, for less than the time to its next event."""
        self.position = self.position.advanced_to(self.position.at + seconds)
        self._add(Change("tick", None, "", self.position.state, self.position.meta, []))

    def store(self) -> None:
        queries.add_steps(self._connection, [queries.step_values(self._table_id, row) for row in self._rows])
        self._rows = []

    def _undoable(self) -> tuple[int, str] | None:
        for seat in self.position.due:
            for action in self.position.legal(seat):
                if undo.obstacle(self.position.play(seat, action).meta.trail, seat) is None:
                    return seat, action
        return None

    def _detour(self, seat: int, action: str) -> None:
        earlier = self.position.state.copy()
        self._add(self.position.play(seat, action))
        self._add(commands.take_back(self.position, seat, earlier))
        self._add(commands.say(self.position, seat, commands.Command("say", text="Sorry, let me think again.")))

    def _add(self, change: Change) -> None:
        self.position, row = self.position.after(change)
        self._rows.append(row)


def copy(connection: sa.Connection, originals: Sequence[Table], count: int) -> list[list[Table]]:
    """That many copies of each table, at which its tokens work."""
    chooser = random.Random(0)
    copies = [
        [Table("".join(chooser.choices(_ID_LETTERS, k=_ID_LENGTH)), table.tokens) for _ in range(count)]
        for table in originals
    ]
    names = sa.Table("names", sa.MetaData(), sa.Column("new", sa.String), sa.Column("old", sa.String))
    names.create(connection)
    pairs = [{"new": new.id, "old": old.id} for old, its in zip(originals, copies, strict=True) for new in its]
    connection.execute(names.insert(), pairs)
    for table, key in ((tables, tables.c.id), (steps, steps.c.table_id)):
        columns = [names.c.new if column is key else column for column in table.c]
        source = sa.select(*columns).join_from(names, table, key == names.c.old)
        connection.execute(table.insert().from_select(list(table.c), source))
    names.drop(connection)
    return copies
