"""The game under test, and positions from random play that all the checks share."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar

import pytest

from startable.engine import internal, packs
from startable.engine.game import Game
from startable.engine.registry import assemble
from startable.engine.scene import Company, Scene
from startable.engine.state import State
from startable.engine.title import Title
from startable.kit.drawing.seats import COLOURS

MAX_SEATS = len(COLOURS)
MARKUP_NAME = '<script>"x"</script>'


class Checks:
    title: ClassVar[type[Title[Any, Any]]]
    options: ClassVar[Mapping[str, object]] = {}
    secrets: ClassVar[bool] = True

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "game" in metafunc.fixturenames:
            metafunc.parametrize("game", self.title.player_counts, indirect=True, ids="{}-players".format)

    @pytest.fixture
    def game(self, request: pytest.FixtureRequest) -> Game:
        return self._loaded(request.param)

    @pytest.fixture
    def usual_game(self) -> Game:
        return self._loaded(self.title.default_players)

    @classmethod
    @lru_cache(maxsize=MAX_SEATS)
    def _loaded(cls, players: int) -> Game:
        title = cls.title()
        return assemble(title, players, cls.options, packs.content_of(title))


def random_moves(state: State, seed: int) -> Iterator[tuple[int, str]]:
    """A seat and an action, until the game ends. The caller applies each."""
    chooser = random.Random(seed)
    while not state.over:
        seat = chooser.choice(state.to_act)
        yield seat, chooser.choice(state.legal(seat))


@lru_cache(maxsize=2 * MAX_SEATS)
def _history(game: Game, seed: int) -> list[State]:
    state = game.new(seed=seed)
    states = [state.copy()]
    for seat, action in random_moves(state, seed):
        assert len(states) <= game.max_actions, "A random game ran past max_actions."
        state.apply(seat, action)
        if state.deadline is not None and len(states) % 4 == 0:
            state.advance(state.deadline * 0.6)
            state.advance(0 if seed else state.deadline or 0)
        states.append(state.copy())
    return states


def positions(game: Game, each: int = 25, seeds: Sequence[int] = range(3)) -> Iterator[State]:
    """States from all through some random games, the first and the last among them.

    The game's usual number of players gets every seed, and each other number one of them.
    """
    usual = game.players == internal.title(game).default_players
    for seed in seeds if usual else [seeds[game.players % len(seeds)]]:
        states = _history(game, seed)
        for state in [states[0], *random.Random(seed).sample(states, min(each, len(states))), states[-1]]:
            yield state.copy()


def viewers(game: Game) -> list[int | None]:
    return [None, *range(game.players)]


def scene(game: Game, state: State, seat: int | None) -> Scene:
    names = [MARKUP_NAME] * game.players
    return internal.artist(game).scene(internal.view(state, seat), state.legal(seat), Company(names))


def parts(drawn: Scene) -> list[str]:
    return [*drawn.board.values(), *drawn.buttons.values(), *drawn.panels.values(), *drawn.menus.values()]


def markup(drawn: Scene) -> str:
    return "".join(parts(drawn))
