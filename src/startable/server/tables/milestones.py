"""Lets other features store rows with the step in which a table is made, starts or ends.

A change of its seats, its timer or its listing counts too, and so does a pause or its end.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from startable.server.logs import log_fields
from startable.server.tables.position import Position
from startable.store.rows import Query, TableRow

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Milestone:
    row: TableRow
    before: Position | None
    """None for a table that is being made."""
    after: Position

    @property
    def started(self) -> bool:
        return self.after.meta.started and not (self.before and self.before.meta.started)

    @property
    def ended(self) -> bool:
        return self.after.state.over and not (self.before and self.before.state.over)

    @property
    def changed_players(self) -> bool:
        return self.after.meta.players != (self.before.meta.players if self.before else set())


Hook = Callable[[Milestone], Query[object] | None]
"""Returns what to run in the step's transaction. The step may yet be refused, so a hook itself changes nothing."""


class Milestones:
    def __init__(self) -> None:
        self._hooks: list[Hook] = []

    def add(self, hook: Hook) -> None:
        self._hooks.append(hook)

    def queries(self, row: TableRow, before: Position | None, after: Position) -> list[Query[object]]:
        """What the hooks add to a step. A hook that fails is logged, and the step goes through without it."""
        if before is not None and _is_ordinary(before, after):
            return []
        milestone, found = Milestone(row, before, after), []
        for hook in self._hooks:
            try:
                found.append(hook(milestone))
            except Exception:
                logger.exception("A step is stored without some of its rows.", extra=log_fields(row.id))
        return [query for query in found if query is not None]


def _is_ordinary(before: Position, after: Position) -> bool:
    """Whether nothing of note happened. A table starts only as its seats change."""
    old, new = before.meta, after.meta
    same_terms = new.seats is old.seats and new.paused == old.paused and new.timer == old.timer
    return same_terms and new.listed_until == old.listed_until and after.state.over == before.state.over
