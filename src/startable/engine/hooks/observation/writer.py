"""What a game writes an observation with. It is compiled, with the games' encoders, and needs no NumPy."""

import math
import sys
from array import array
from struct import Struct
from typing import Any, Final, Generic, TypeVar

from mypy_extensions import i64, mypyc_attr

from startable.engine.hooks.observation.layout import NOWHERE, Layout

W = TypeVar("W")

_BITS_OF_BYTE: Final = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]
FLOAT_BYTES: Final = 4
# As a 32-bit float, 1 is 0x3F800000. These are the offsets of its two upper bytes.
_TOP_BYTE: Final[i64] = 3 if sys.byteorder == "little" else 0
_NEXT_BYTE: Final[i64] = 2 if sys.byteorder == "little" else 1
_PACK: Final = Struct("f").pack_into
_UNPACK: Final = Struct("f").unpack_from
_MOST_TABULATED: Final = 1023
_FEW: Final = 6
"""So many indexes are counted sooner by comparing each pair than with a list of counts."""


class Scale:
    """For each place, what its amount is divided by, and the quotients of the whole numbers as 32-bit floats."""

    def __init__(self, most: list[float]) -> None:
        self.most = most
        tables = {divisor: _quotients(divisor) for divisor in set(most)}
        self.quotients = [tables[divisor] for divisor in most]


def _quotients(divisor: float) -> bytes:
    amounts = range(min(math.ceil(divisor), _MOST_TABULATED) + 1)
    return array("f", [min(1.0, amount / divisor) for amount in amounts]).tobytes()


class Background:
    """The flags that never or rarely change in a game, such as its map's. They are copied into an array at one go."""

    def __init__(self, layout: Layout, places: list[int]) -> None:
        self.places = [place for place in places if _is_kept(place)]
        self.bytes = bytearray(FLOAT_BYTES * layout.size)
        for place in self.places:
            _PACK(self.bytes, FLOAT_BYTES * place, 1.0)


class Writer:
    """Takes the amounts of one observation, at places that `Layout.places` gave. The last one at a place counts."""

    def put(self, place: int, amount: int) -> None:
        raise NotImplementedError

    def put_fraction(self, place: int, amount: float) -> None:
        """Puts an amount that may not be a whole number, at a place that is never flagged."""
        raise NotImplementedError

    def flag(self, place: int) -> None:
        """Puts 1, at a place whose scale is 1."""
        raise NotImplementedError

    def flag_if(self, place: int, condition: bool) -> None:
        if condition:
            self.flag(place)

    def flag_all(self, places: list[int]) -> None:
        for place in places:
            self.flag(place)

    def flag_each(self, places: list[int], indexes: list[int]) -> None:
        for index in indexes:
            self.flag(places[index])

    def flag_bits(self, places: list[int], bits: int) -> None:
        """Flags the place of each member of a set that is kept as bits."""
        first = 0
        while bits > 0:
            for bit in _BITS_OF_BYTE[bits & 255]:
                self.flag(places[first + bit])
            bits >>= 8
            first += 8

    def put_counts(self, places: list[int], indexes: list[int]) -> None:
        """Puts at each place how often its index occurs."""
        if len(indexes) <= _FEW:
            for index in indexes:
                self.put(places[index], sum(other == index for other in indexes))
        else:
            counts = [0] * len(places)
            for index in indexes:
                counts[index] += 1
            for index in indexes:
                if counts[index]:
                    self.put(places[index], counts[index])
                    counts[index] = 0


class ArrayWriter(Writer):
    """Overwrites the 32-bit floats in a buffer, from the one at `start`. It scales amounts, and clips them to 0 to 1.

    Compiled code stores a byte directly, but has to box a float and its index. So a flag is written as two bytes, in
    8 ns, where a memoryview takes 20 and gathering places for one NumPy scatter 35. An amount's four come from a table.
    """

    def __init__(self, buffer: bytearray, start: int, scale: Scale, background: Background) -> None:
        self._bytes = buffer
        self._first: i64 = FLOAT_BYTES * start
        self._most = scale.most
        self._quotients = scale.quotients
        first = FLOAT_BYTES * start
        end = first + len(background.bytes)
        if not 0 <= first <= end <= len(buffer):
            raise ValueError("The observation does not fit in the buffer.")
        buffer[first:end] = background.bytes

    def put(self, place: int, amount: int) -> None:
        if place < 0 and not _is_kept(place):
            return
        at = self._first + FLOAT_BYTES * place
        if amount == 0 and self._bytes[at + _TOP_BYTE] == 0:
            return
        quotients, buffer = self._quotients[place], self._bytes
        source: i64 = FLOAT_BYTES * amount
        if 0 <= source < len(quotients):
            buffer[at] = quotients[source]
            buffer[at + 1] = quotients[source + 1]
            buffer[at + 2] = quotients[source + 2]
            buffer[at + 3] = quotients[source + 3]
        else:
            self.put_fraction(place, amount)

    def put_fraction(self, place: int, amount: float) -> None:
        if _is_kept(place):
            at, most = self._first + FLOAT_BYTES * place, self._most[place]
            _PACK(self._bytes, at, max(0.0, min(amount, most)))
            if most != 1:  # the amount is rounded to 32 bits before it is divided
                _PACK(self._bytes, at, _UNPACK(self._bytes, at)[0] / most)

    def flag(self, place: int) -> None:
        if place >= 0 or _is_kept(place):
            at, buffer = self._first + FLOAT_BYTES * place, self._bytes
            buffer[at + _TOP_BYTE] = 0x3F
            buffer[at + _NEXT_BYTE] = 0x80

    def flag_all(self, places: list[int]) -> None:
        buffer, top, below = self._bytes, self._first + _TOP_BYTE, self._first + _NEXT_BYTE
        for place in places:
            if place >= 0 or _is_kept(place):
                buffer[top + FLOAT_BYTES * place] = 0x3F
                buffer[below + FLOAT_BYTES * place] = 0x80


class SparseWriter(Writer):
    """Keeps the amounts that are not 0, neither scaled nor clipped, and without the background's."""

    def __init__(self) -> None:
        self.amounts: dict[int, float] = {}

    def put(self, place: int, amount: int) -> None:
        self.put_fraction(place, amount)

    def put_fraction(self, place: int, amount: float) -> None:
        if _is_kept(place):
            if amount:
                self.amounts[place] = amount
            elif place in self.amounts:
                del self.amounts[place]

    def flag(self, place: int) -> None:
        self.put_fraction(place, 1.0)


def _is_kept(place: int) -> bool:
    if place < NOWHERE:
        raise KeyError("The observation has no place for this label.")
    return place != NOWHERE


@mypyc_attr(allow_interpreted_subclasses=True)
class Encoder(Generic[W]):
    """Writes a game's observations in one layout. It looks its places up once, when it is made.

    It reads the world, secrets and all, so it must take care to write only what the seat's view holds.
    """

    def __init__(self, layout: Layout) -> None:
        self.scale = Scale(layout.scale)
        self._blank = Background(layout, [])

    def background(self, world: W, /) -> Background:
        return self._blank

    def write(self, world: W, seat: int | None, out: Writer, /) -> None:
        """Writes all that is not in the background. None is a spectator, who sits where seat 0 does."""
        raise NotImplementedError


class FlaggedEncoder(Encoder[Any]):
    """Adds one flag to what another encoder writes."""

    def __init__(self, layout: Layout, inner: Encoder[Any], place: int) -> None:
        super().__init__(layout)
        self._inner = inner
        self._place = place

    def background(self, world: Any) -> Background:
        return self._inner.background(world)

    def write(self, world: Any, seat: int | None, out: Writer) -> None:
        self._inner.write(world, seat, out)
        out.flag(self._place)


def write_array(encoder: Encoder[Any], world: object, seat: int | None, buffer: bytearray, start: int) -> None:
    """Writes the seat's observation over the 32-bit floats in a buffer, from the one at `start`."""
    encoder.write(world, seat, ArrayWriter(buffer, start, encoder.scale, encoder.background(world)))


def amounts_of(encoder: Encoder[Any], world: object, seat: int | None) -> dict[int, float]:
    """The seat's observation as the amounts that are not 0, by place, before they are scaled and clipped."""
    out = SparseWriter()
    out.flag_all(encoder.background(world).places)
    encoder.write(world, seat, out)
    return out.amounts
