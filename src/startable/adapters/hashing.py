"""An observer for a game that brings none: every field of the view is hashed into a fixed number of buckets."""

from collections.abc import Iterator
from zlib import crc32

import msgspec

from startable.engine.hooks.observation import ME, Observer, Table, Values, Who

BUCKETS = 1024
_HALF_WAY = 10
"""The amount that is squashed to half of the range above or below zero."""


class HashingObserver(Observer[object]):
    """Hashes a view's fields. It cannot tell which numbers are seats, so it adds the observer's own seat."""

    def segments(self) -> dict[str, Table]:
        return {
            "seat": Table(range(len(self.seats))),
            "values": Table(range(BUCKETS)),
            "amounts": Table(range(BUCKETS)),
        }

    def describe(self, view: object, who: Who, out: Values) -> None:
        out["seat", next(seat for seat, label in who.items() if label == ME)] = 1
        for path, value in _leaves(msgspec.to_builtins(view, str_keys=True), ""):
            out["values", _bucket(f"{path}={value}")] = 1
            if isinstance(value, int | float):
                out["amounts", _bucket(path)] = (1 + value / (abs(value) + _HALF_WAY)) / 2


def _bucket(text: str) -> int:
    return crc32(text.encode()) % BUCKETS


def _leaves(value: object, path: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{path}.{key}")
    else:
        yield path, value
