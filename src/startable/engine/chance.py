"""A game's random numbers. Their state is only a key and a counter for each stream, so it is cheap to copy and save.

Draws are BLAKE2b in counter mode. Watching one stream tells nothing of the key or of another stream.
"""

from hashlib import blake2b
from typing import Final

from mypy_extensions import i64

DEAL: Final = 0
"""The stream for shuffles and random draws."""
SHARED_DICE: Final = 1
"""The stream for dice that belong to no seat."""
_FIRST_SEAT_STREAM: Final = 2
_NO_STREAM: Final = -1

_DRAWS_PER_BLOCK: Final = 32
_DRAW_RANGE: Final = 65536


def dice_of(seat: int) -> int:
    """A seat's own stream: its dice do not depend on when or how often the others roll."""
    return _FIRST_SEAT_STREAM + seat


def derive_seed(seed: int, purpose: str) -> int:
    """An independent 128-bit seed for one purpose, such as one game of a run or one bot."""
    return int.from_bytes(_key(seed, purpose), "big")


def _key(seed: int, purpose: str) -> bytes:
    return blake2b(f"{hex(seed)}/{purpose}".encode(), digest_size=16).digest()


def seeded(seed: int, purpose: str) -> "Chance":
    return Chance(_key(seed, purpose), [], [])


class Chance:
    def __init__(self, key: bytes, counters: list[int], blocks: list[bytes]) -> None:
        self.key = key
        self._counters = counters
        self._blocks = blocks  # each stream's current hash, or empty until it is needed
        # The stream in use is held outside those lists, which takes a quarter off a shuffle in compiled code.
        self._stream: i64 = _NO_STREAM
        self._counter: i64 = 0
        self._block = b""
        self.script: list[int] | None = None
        """Fixed outcomes to use before any seeded one: a test's dice, or a record's."""
        self.trace: list[int] | None = None
        """Collects every outcome while it is set."""

    @property
    def counters(self) -> list[int]:
        """How many draws each stream has made."""
        counters = self._counters.copy()
        if self._stream != _NO_STREAM:
            counters[self._stream] = self._counter
        return counters

    def copy(self) -> "Chance":
        other = Chance(self.key, self._counters.copy(), self._blocks.copy())
        other._stream, other._counter, other._block = self._stream, self._counter, self._block
        if self.script:
            other.script = self.script.copy()
        return other

    def between(self, stream: int, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included, each as likely as the others."""
        # A scripted outcome uses up its draw too, so a replayed game goes on as the original would.
        outcome = low + self._below(stream, high - low + 1)
        script = self.script
        if script:
            outcome = script.pop(0)
            if not low <= outcome <= high:
                raise ValueError(f"The scripted outcome {outcome} is not between {low} and {high}.")
        if self.trace is not None:
            self.trace.append(outcome)
        return outcome

    def roll(self, stream: int, sides: int) -> int:
        return self.between(stream, 1, sides)

    def shuffle(self, stream: int, items: list[int]) -> None:
        plain = not self.script and self.trace is None
        for last in range(len(items) - 1, 0, -1):
            pick = self._below(stream, last + 1) if plain else self.between(stream, 0, last)
            items[last], items[pick] = items[pick], items[last]

    def _below(self, stream: int, count: int) -> int:
        if not 0 < count <= _DRAW_RANGE:
            raise ValueError(f"Cannot draw one of {count} outcomes.")
        if stream != self._stream:
            self._switch_to(stream)
        outcomes: i64 = count
        while True:
            place = self._counter % _DRAWS_PER_BLOCK
            if place == 0 or len(self._block) == 0:
                self._block = blake2b(self.key + f"{stream}/{self._counter // _DRAWS_PER_BLOCK}".encode()).digest()
            self._counter += 1
            draw: i64 = self._block[2 * place] << 8 | self._block[2 * place + 1]
            outcome = draw % outcomes
            # The last run of outcomes in the range is cut short, so a draw from it would be unfair.
            if draw - outcome + outcomes <= _DRAW_RANGE:
                return outcome

    def _switch_to(self, stream: int) -> None:
        if self._stream != _NO_STREAM:
            self._counters[self._stream], self._blocks[self._stream] = self._counter, self._block
        while len(self._counters) <= stream:
            self._counters.append(0)
            self._blocks.append(b"")
        self._stream, self._counter, self._block = stream, self._counters[stream], self._blocks[stream]
