"""An observer for a game that brings none: every field of the view is hashed into a fixed number of buckets."""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

import msgspec

from startable.engine import internal
from startable.engine.game import Game
from startable.engine.hooks.observation import Layout, Observer, Table
from startable.engine.hooks.observation.writer import Encoder, Writer
from startable.engine.rules import Rules

BUCKETS = 1024
_HALF_WAY = 10
"""The amount that is squashed to half of the range above or below zero."""


def observer_of(game: Game) -> Observer[Any]:
    """The game's own observer, if it has one."""
    part, rules = internal.title(game).part("observation"), internal.rules(game)
    return part.observer(rules) if part else HashingObserver(rules)


class HashingObserver(Observer[object]):
    """Hashes a view's fields. It cannot tell which numbers are seats, so it adds the observer's own seat."""

    def __init__(self, rules: Rules[Any]) -> None:
        super().__init__(rules.players)
        self._rules = rules

    def segments(self) -> dict[str, Table]:
        return {
            "seat": Table(range(len(self.seats))),
            "values": Table(range(BUCKETS)),
            "amounts": Table(range(BUCKETS)),
        }

    def encoder(self, layout: Layout) -> Encoder[Any]:
        return _HashingEncoder(self._rules, layout)


class _HashingEncoder(Encoder[Any]):
    def __init__(self, rules: Rules[Any], layout: Layout) -> None:
        super().__init__(layout)
        self._rules = rules
        self._seats: list[int] = layout.places("seat", range(rules.players))
        self._values: list[int] = layout.places("values", range(BUCKETS))
        self._amounts: list[int] = layout.places("amounts", range(BUCKETS))

    def write(self, world: Any, seat: int | None, out: Writer) -> None:
        out.flag(self._seats[seat or 0])
        for path, value in _leaves(msgspec.to_builtins(self._rules.view(world, seat), str_keys=True), ""):
            out.flag(self._values[_bucket(f"{path}={value}")])
            if isinstance(value, int | float):
                out.put_fraction(self._amounts[_bucket(path)], (1 + value / (abs(value) + _HALF_WAY)) / 2)


def _bucket(text: str) -> int:
    return crc32(text.encode()) % BUCKETS


def _leaves(value: object, path: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{path}.{key}")
    else:
        yield path, value
