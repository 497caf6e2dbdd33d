"""Whether a table is played at one sitting or over days, which decides how long it waits for someone."""

from startable.engine import internal
from startable.server.tables.position import Position
from startable.server.tables.table import LiveTable
from startable.store import step_times

ONE_SITTING = 6 * 3600
"""A table with no timer counts as quick until it is this old."""


async def is_quick(table: LiveTable, position: Position) -> bool:
    """A game that was left paused overnight is not, whatever its timer."""
    meta = position.meta
    if meta.slow:
        return False
    if meta.started and not meta.paused and (meta.timer or internal.has_clock(position.state)):
        return True
    span = await table.store.read(step_times.span, table.row.id, position.step)
    return span + table.clock.now() - position.at < ONE_SITTING
