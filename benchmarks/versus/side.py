"""What runs in each side's process. It keeps its own state of the game, and replays the other side's moves.

The build may be an old one, so this uses only startable's public names, and imports it late.
"""

import time
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from startable import Game

_SECONDS_AN_ACTION = 1.0

Move = tuple[int, str]


class SetUp(NamedTuple):
    game: str
    players: int
    pack: str | None
    options: tuple[tuple[str, str], ...]


class Turn(NamedTuple):
    moves: list[Move]
    seconds: float
    """The CPU time that its bots took over them."""
    result: dict[str, Any] | None


_table: dict[str, Any] = {}


def begin(set_up: SetUp, seed: int, bot: str, seats: list[int]) -> None:
    import startable

    _warm_up(set_up, bot.partition(":iterations=")[0])
    _table["state"] = _load(set_up).new(seed)
    _table["bots"] = {seat: startable.bot(bot, seed * set_up.players + seat) for seat in seats}


def play_on(theirs: list[Move]) -> Turn:
    """Makes those moves, and then its own for as long as one of its seats is the lowest that is due."""
    state, bots = _table["state"], _table["bots"]
    for move in theirs:
        _apply(*move)
    moves, seconds = [], 0.0
    while not state.over and (seat := state.to_act[0]) in bots:
        began = time.process_time()
        moves.append((seat, bots[seat].choose(state, seat)))
        seconds += time.process_time() - began
        _apply(*moves[-1])
    return Turn(moves, seconds, vars(state.result) if state.over else None)


def _apply(seat: int, action: str) -> None:
    state = _table["state"]
    timed = state.deadline is not None
    state.apply(seat, action)
    if timed:
        state.advance(_SECONDS_AN_ACTION)


@cache
def _load(set_up: SetUp) -> "Game":
    import startable

    return startable.load(set_up.game, set_up.players, set_up.pack, **dict(set_up.options))


@cache
def _warm_up(set_up: SetUp, bot: str) -> None:
    """One decision that is not timed, since it imports modules and reads weights."""
    import startable

    state = _load(set_up).new(0)
    startable.bot(bot, 0).choose(state, state.to_act[0])
