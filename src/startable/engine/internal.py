"""The engine as our own packages use it. Nothing else reads the private members of `Game` and `State`.

It has accessors for their parts, moves that return a journal of what happened, and what live tables need.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from startable.engine.game import Game
from startable.engine.journal import Journal
from startable.engine.result import RESIGNED
from startable.engine.rules import Rules
from startable.engine.scene import Artist
from startable.engine.state import State, offers_of, world_of
from startable.engine.title import Judgement, ReactionWindow, Setting, Title

SECONDS_AN_ACTION = 1.0
"""The time that an action takes in the lab and the adapters, while a real clock runs."""


def title(game: Game) -> Title[Any, Any]:
    return game._title


def rules(game: Game) -> Rules[Any]:
    return game._rules


def content(game: Game) -> object:
    """The built-in content with any packs laid over it, as the game's `Content`."""
    return game._content


def digest(game: Game) -> str:
    """The hash by which a saved state identifies the game's content."""
    return game._content_digest


def with_content(game: Game, digest: str) -> Game | None:
    return game._with_content(digest)


def artist(game: Game) -> Artist:
    return game._artist


def judgement(game: Game) -> Judgement:
    return game._judgement


def settings(game: Game) -> Mapping[str, Setting]:
    return game._settings


def has_reflexes(game: Game) -> bool:
    """Whether a seat has settings of its own, which can answer for it."""
    return not all(setting.shared for setting in game._settings.values())


def may_have_reflex(state: State) -> bool:
    """Whether the pending decision is of a kind that a seat's settings can answer."""
    return has_reflexes(state._game) and state._game._title._may_have_reflex(state._world)


def offers_solo(of: Title[Any, Any]) -> bool:
    return of._offers_solo


def slow_options(of: Title[Any, Any]) -> Mapping[str, object]:
    return of._slow_options


def choice_pictures(of: Title[Any, Any], content: object) -> Mapping[str, Mapping[str, str]]:
    return of._choice_pictures(content)


def package(game: Game) -> str:
    """The name of the game's Python package."""
    return game._title._package


# These two are defined beside `State`, so that compiled loops can call them directly.
world = world_of
offers = offers_of


def resample(state: State, seat: int, seed: int) -> State:
    """`state.resample`, without listing the legal actions again when `seat` alone is due."""
    return state._resample_for_mover(seat, seed)


def view(state: State, seat: int | None) -> Any:
    """`state.view`, as the game's own structure."""
    return state._game._rules.view(state._world, seat)


def settings_in_force(game: Game, chosen: Mapping[str, str], between_people: bool, slow: bool) -> Mapping[str, str]:
    return game._title._settings_in_force(chosen, between_people, slow)


def reaction_window(state: State, in_force: Mapping[str, str]) -> ReactionWindow | None:
    return state._game._title._reaction_window(state._world, in_force)


def deal(game: Game, seed: int, script: list[int] | None = None) -> tuple[State, Journal]:
    journal = Journal()
    return game._deal(seed, journal, script), journal


@contextmanager
def _journaled(state: State, script: list[int] | None) -> Iterator[Journal]:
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
    """`state.apply`, with a journal. `script` gives the outcomes of the chance that the move draws."""
    world = state._world
    phase, alarm, stopped = world.lanes, world.alarm, world.clock_stopped
    with _journaled(state, script) as journal:
        state.apply(seat, action)
    journal.independent = bool(phase) and world.lanes is phase and not state.over
    journal.moved_clock = world.alarm is not alarm or world.clock_stopped != stopped
    return journal


def advance(state: State, seconds: float, script: list[int] | None = None) -> Journal:
    """`state.advance`, with a journal."""
    with _journaled(state, script) as journal:
        state.advance(seconds)
    return journal


def has_clock(state: State) -> bool:
    """Whether a timed event lies ahead, even if the rules have stopped the clock for now."""
    return state._world.alarm is not None


def copy_time_left(earlier: State, now: State) -> None:
    """Sets the clock of `earlier` to that of `now`, since undoing a move gives back no time."""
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
