"""A game with its player count, options and content chosen: the maker of states."""

import secrets
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import msgspec

from startable.engine import saved
from startable.engine.chance import seeded
from startable.engine.errors import BadInput
from startable.engine.journal import Journal
from startable.engine.scene import Artist
from startable.engine.state import State, whole_number
from startable.engine.title import Judgement, Setting, Title

SEED_BITS = 128


class Game:
    """Made by `startable.load`."""

    def __init__(self, title: Title[Any, Any], players: int, options: object, content: object) -> None:
        self._title = title
        self._options = options
        self._content = content
        self._rules = title.rules(players, options, content)

    @property
    def id(self) -> str:
        return self._title.id

    @property
    def players(self) -> int:
        return self._rules.players

    @property
    def options(self) -> dict[str, Any]:
        """The value of every option, defaults included."""
        options: dict[str, Any] = msgspec.to_builtins(self._options)
        return options

    @property
    def actions(self) -> tuple[str, ...]:
        """Every action that the game can offer, in an order fixed for these options, pack and version."""
        return self._actions

    @property
    def max_actions(self) -> int:
        """With default options, no game is longer."""
        return self._rules.max_actions()

    def new(self, seed: int | None = None) -> State:
        """Deals a game. The same seed gives the same deal and dice; without one they are unpredictable."""
        return self._deal(secrets.randbits(SEED_BITS) if seed is None else whole_number("seed", seed))

    def from_json(self, text: str | bytes) -> State:
        """Reads what `State.to_json` wrote for a game with these players, options and content."""
        if not isinstance(text, str | bytes):
            raise BadInput(f"A saved state is the text that to_json() gave, not a {type(text).__name__}.")
        try:
            world = saved.read(self, text)
            if self._rules.census(world) != self._census:
                raise ValueError("its components are not this game's; was it played with another pack?")
            return State(self, world)
        except BadInput:
            raise
        except (ValueError, LookupError, RuntimeError) as error:
            raise BadInput(f"This is not a sound saved state of {self._title.name}: {error}") from error

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._title, self.players, self._options, self._content)

    def __repr__(self) -> str:
        return f"<Game {self.id!r} for {self.players}>"

    def _deal(self, seed: int, journal: Journal | None = None, script: list[int] | None = None) -> State:
        chance = seeded(seed, "game")
        chance.script = script
        chance.trace = None if journal is None else journal.chance
        world = self._rules.empty_world(chance)
        world.journal = journal
        self._rules.set_up(world)
        state = State(self, world)
        world.journal = chance.trace = None
        return state

    @cached_property
    def _actions(self) -> tuple[str, ...]:
        return tuple(self._rules.actions())

    @cached_property
    def _census(self) -> dict[str, int]:
        return self._rules.census(self.new(seed=0)._world)

    @cached_property
    def _judgement(self) -> Judgement:
        return self._title.judgement(self._rules)

    @cached_property
    def _settings(self) -> Mapping[str, Setting]:
        return self._title.settings(self._rules)

    @cached_property
    def _has_reflexes(self) -> bool:
        """Only a seat's own settings can answer for it."""
        return not all(setting.shared for setting in self._settings.values())

    @cached_property
    def _artist(self) -> Artist:
        return self._title.artist(self._rules)
