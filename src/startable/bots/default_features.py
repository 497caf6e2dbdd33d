"""The features of a game that names none: the scores, who is due, and the fields of the seat's view.

The fields are found by looking at the views in some seeded random games. One that never showed there is ignored.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from startable.engine import internal
from startable.engine.features import Names, Row
from startable.engine.game import Game
from startable.engine.hooks.value import CHANCE, POINTS, Features
from startable.engine.state import State
from startable.engine.world import World

_SAMPLED_GAMES = 20
_SAMPLES_A_GAME = 20
_MAX_SAMPLED_ACTIONS = 500
_MAX_VIEW_FEATURES = 2000
_MAX_CATEGORIES = 5
"""A number that takes at most this many values may be a seat or a kind, so each value is a feature."""
_MAX_AMOUNT = 1e6
_EXPLORATION = 0.03
"""The share of random actions in training."""

_CONTAINERS = (dict, list, tuple)
_NUMBERS = (int, float)

_Path = tuple[object, ...]


class DefaultFeatures(Features):
    version = 0
    """No game's own features have it, so these weights stop fitting when the game gets some."""

    def __init__(self, game: Game) -> None:
        self._rules, self._players = internal.rules(game), game.players
        self._has_rivals = game.players > 1 and not internal.title(game).cooperative
        self.predicts = CHANCE if game.players > 1 or internal.title(game).cooperative else POINTS
        names, seats = Names(), range(game.players)
        self._count = names.add(f"{game.players} players")
        self._lead = names.add(f"lead among {game.players}")
        self._scores = names.block(f"score among {game.players}", seats)
        self._due = names.block(f"due among {game.players}", seats)
        self._amounts: dict[_Path, int] = {}
        self._categories: dict[tuple[_Path, object], int] = {}
        self._name_fields(game, names)
        super().__init__(self._rules, names)

    def describe(self, world: World, seat: int, row: Row) -> None:
        scores = self._rules.scores(world)
        scores = scores[seat:] + scores[:seat]
        row.mark(self._count)
        row.extend(self._scores, [float(score) for score in scores])
        if self._has_rivals:
            row.add(self._lead, float(scores[0] - max(scores[1:])))
        for stack in world.lanes or [world.stack]:
            if stack:
                row.mark(self._due + (stack[-1].seat - seat) % self._players)
        for field in self._fields(world, seat):
            path, value = field
            if field in self._categories:
                row.mark(self._categories[field])
            elif path in self._amounts and isinstance(value, _NUMBERS) and abs(value) <= _MAX_AMOUNT:
                row.add(self._amounts[path], float(value))

    def explore(self, world: World, seat: int, actions: list[str], random: random.Random) -> str | None:
        return random.choice(actions) if random.random() < _EXPLORATION else None

    def _fields(self, world: World, seat: int) -> list[tuple[_Path, object]]:
        """Each plain value in the view. A field with an item for each seat is turned to begin with this seat's.

        A field that names a key of another, as a pawn names its cell, also brings what lies under that key.
        """
        view = msgspec.to_builtins(self._rules.view(world, seat), str_keys=True)
        tables = [(name, table) for name, table in view.items() if isinstance(table, dict)]
        found: list[tuple[_Path, object]] = []
        for name, value in view.items():
            by_seat = isinstance(value, (list, tuple)) and len(value) == self._players
            _flatten(value[seat:] + value[:seat] if by_seat else value, (name,), found)
            for other, table in tables if isinstance(value, str) else ():
                if value in table:
                    _flatten(table[value], (name, other), found)
        return found

    def _name_fields(self, game: Game, names: Names) -> None:
        seen: defaultdict[_Path, dict[object, None]] = defaultdict(dict)
        for world, seat in _samples(game):
            for path, value in self._fields(world, seat):
                seen[path][value] = None
        for path, values in seen.items():
            if len(values) == 1 or len(names.indices) + len(values) > _MAX_VIEW_FEATURES:
                continue
            numbers = sum(isinstance(value, _NUMBERS) for value in values)
            name = "view" + "".join(f"[{key!r}]" for key in path)
            if numbers > _MAX_CATEGORIES:
                self._amounts[path] = names.add(name)
            for value in values:
                if numbers <= _MAX_CATEGORIES or not isinstance(value, _NUMBERS):
                    self._categories[path, value] = names.add(f"{name} is {value!r}")


def _flatten(value: Any, path: _Path, found: list[tuple[_Path, object]]) -> None:
    if isinstance(value, _CONTAINERS):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _flatten(inner, (*path, key), found)
    else:
        found.append((path, value))


def _samples(game: Game) -> Iterator[tuple[World, int]]:
    chooser = random.Random(0)
    for seed in range(_SAMPLED_GAMES):
        state = game.new(seed)
        states: list[State] = []
        while not state.over and len(states) < _MAX_SAMPLED_ACTIONS:
            states.append(state.copy())
            seat = state.to_act[0]
            state.apply(seat, chooser.choice(state.legal(seat)))
        for sample in chooser.sample(states, min(len(states), _SAMPLES_A_GAME)):
            yield internal.world(sample), chooser.randrange(game.players)
