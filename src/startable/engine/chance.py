"""A game's random numbers. Their state is only a key and a counter for each stream, so it is cheap to copy and save.

Draws are BLAKE2b in counter mode. Watching one stream tells nothing of the key or of another stream.
"""

from hashlib import blake2b
from typing import Final

DEAL: Final = 0
"""The stream for shuffles and random draws."""
SHARED_DICE: Final = 1
"""The stream for dice that belong to no seat."""
_FIRST_SEAT_STREAM: Final = 2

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
        self.counters = counters
        self._blocks = blocks  # each stream's current hash, or empty until it is needed
        self.script: list[int] | None = None
        """Fixed outcomes to use before any seeded one: a test's dice, or a record's."""
        self.trace: list[int] | None = None
        """Collects every outcome while it is set."""

    def copy(self) -> "Chance":
        other = Chance(self.key, self.counters.copy(), self._blocks.copy())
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
        for last in range(len(items) - 1, 0, -1):
            pick = self.between(stream, 0, last)
            items[last], items[pick] = items[pick], items[last]

    def _below(self, stream: int, count: int) -> int:
        if not 0 < count <= _DRAW_RANGE:
            raise ValueError(f"Cannot draw one of {count} outcomes.")
        fair = _DRAW_RANGE - _DRAW_RANGE % count
        draw = self._draw(stream)
        while draw >= fair:
            draw = self._draw(stream)
        return draw % count

    def _draw(self, stream: int) -> int:
        while len(self.counters) <= stream:
            self.counters.append(0)
            self._blocks.append(b"")
        counter = self.counters[stream]
        self.counters[stream] = counter + 1
        place = counter % _DRAWS_PER_BLOCK
        block = self._blocks[stream]
        if place == 0 or not block:
            block = blake2b(self.key + f"{stream}/{counter // _DRAWS_PER_BLOCK}".encode()).digest()
            self._blocks[stream] = block
        return block[2 * place] << 8 | block[2 * place + 1]
