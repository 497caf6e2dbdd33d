"""Reaction windows between people. Each lasts the same whatever its player holds, so a wait gives nothing away."""

from collections.abc import Mapping

from msgspec.structs import replace

from startable.engine import internal
from startable.engine.state import State
from startable.engine.title import ReactionWindow
from startable.server.tables.meta import TableMeta


def settings_of(state: State, meta: TableMeta, seat: int) -> Mapping[str, str]:
    """A seat's own settings, with the game's defaults for this company."""
    return internal.settings_in_force(state.game, meta.seats[seat].settings, meta.between_people, meta.slow)


def window_of(state: State, meta: TableMeta, seat: int) -> ReactionWindow | None:
    """The seat's decision, if it is one that closes by itself. At a slow table, a person's never does.

    A bot that stands in has the default settings.
    """
    game, sitter = state.game, meta.seats[seat]
    if not (internal.has_reflexes(game) and sitter.token_hash and meta.between_people):
        return None
    if sitter.bot:
        return internal.reaction_window(state, internal.settings_in_force(game, {}, between_people=True, slow=False))
    return None if meta.slow else internal.reaction_window(state, settings_of(state, meta, seat))


def timed(before: TableMeta, after: TableMeta, state: State, wall_time: float) -> TableMeta:
    """Starts the time of each window that has just opened. A pause holds those that are open."""
    closes = {}
    for seat, prompt in enumerate(() if after.paused else after.prompts):
        if prompt is None or after.seats[seat].bot or (window := window_of(state, after, seat)) is None:
            continue
        if prompt != before.prompts[seat]:
            closes[seat] = wall_time + window.seconds
        elif seat in after.windows_close:
            closes[seat] = after.windows_close[seat]
    return after if closes == after.windows_close else replace(after, windows_close=closes)
