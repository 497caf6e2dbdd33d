"""Moves as a table needs them: with a journal of what happened, and with a way to give up."""

from collections.abc import Iterator
from contextlib import contextmanager

from startable.engine.game import Game
from startable.engine.journal import Journal
from startable.engine.result import RESIGNED
from startable.engine.state import State

SECONDS_AN_ACTION = 1.0
"""What the lab and the adapters charge for an action that is chosen while a real clock runs."""


def deal(game: Game, seed: int, script: list[int] | None = None) -> tuple[State, Journal]:
    journal = Journal()
    return game._deal(seed, journal, script), journal


@contextmanager
def _watching(state: State, script: list[int] | None) -> Iterator[Journal]:
    world = state._world
    journal = world.journal = Journal()
    world.chance.trace = journal.chance
    if script is not None:
        world.chance.script = list(script)
    try:
        yield journal
    finally:
        world.journal = world.chance.trace = None


def play(state: State, seat: int, action: str, script: list[int] | None = None) -> Journal:
    """`state.apply`, observed. `script` gives the outcomes of the chance that the move draws."""
    world = state._world
    phase, alarm, stopped = world.lanes, world.alarm, world.clock_stopped
    with _watching(state, script) as journal:
        state.apply(seat, action)
    journal.independent = bool(phase) and world.lanes is phase and not state.over
    journal.moved_clock = world.alarm is not alarm or world.clock_stopped != stopped
    return journal


def let_pass(state: State, seconds: float, script: list[int] | None = None) -> Journal:
    """`state.advance`, observed."""
    with _watching(state, script) as journal:
        state.advance(seconds)
    return journal


def has_clock(state: State) -> bool:
    """Whether a timed event lies ahead, even if the rules have stopped the clock for now."""
    return state._world.alarm is not None


def keep_time(earlier: State, now: State) -> None:
    """Taking back a move gives back no time."""
    earlier._world.seconds_left = now._world.seconds_left


def is_simultaneous(state: State) -> bool:
    return bool(state._world.lanes)


def question(state: State, seat: int) -> object:
    """What `seat` is being asked, or None. It is the same object for as long as the decision stands."""
    if not state._offers[seat]:
        return None
    world = state._world
    return (world.lanes[seat] if world.lanes else world.stack)[-1]


def concede(state: State, winners: list[int]) -> State:
    """A copy of `state` in which the game has been given up."""
    world = state.copy()._world
    world.finish(RESIGNED, winners)
    return State(state._game, world)
