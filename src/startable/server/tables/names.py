"""Seats' names, and other text that a person types for others to read."""

import itertools
import unicodedata
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from startable.engine.errors import BadInput
from startable.server.tables.meta import BOT_SUFFIX, LONGEST_NAME, Seat

_BOT_NAMES = ("Sirius", "Vega", "Rigel", "Altair", "Deneb", "Polaris")
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def bot_name(seat: int) -> str:
    return _BOT_NAMES[seat % len(_BOT_NAMES)]


def person_name(given: str | None, seat: int) -> str:
    name = one_line("A name", given or "", LONGEST_NAME)
    return name if _as_read(name) else f"Player {seat + 1}"


def named_apart(seat: Seat, others: Iterable[Seat]) -> Seat:
    return replace(seat, name=_unique(seat.name, (other.name for other in others)))


def all_named_apart(seats: Sequence[Seat]) -> list[Seat]:
    """People have the first claim to a name, in the order of their seats."""
    named: dict[int, Seat] = {}
    for number in sorted(range(len(seats)), key=lambda number: seats[number].token_hash is None):
        named[number] = named_apart(seats[number], named.values())
    return [named[number] for number in range(len(seats))]


def _unique(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, with a number after it if it could be mistaken for a name that is taken."""
    others = set(map(_as_read, taken))
    suffixes = (f" ({number})" if number > 1 else "" for number in itertools.count(1))
    candidates = (wanted[: LONGEST_NAME - len(suffix)] + suffix for suffix in suffixes)
    return next(name for name in candidates if _as_read(name) not in others)


def _as_read(name: str) -> str:
    """The name without what a reader does not notice: case, width, spaces and invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold().removesuffix(BOT_SUFFIX)
    return "".join(c for c in folded if unicodedata.category(c) not in ("Cf", "Zs"))


def one_line(what: str, given: str, longest: int) -> str:
    """Something that a person typed, fit to show to others."""
    text = " ".join(unicodedata.normalize("NFC", given).split())
    if len(text) > longest:
        raise BadInput(f"{what} has at most {longest} characters; this one has {len(text)}.")
    if any(unicodedata.category(c) == "Cc" or unicodedata.bidirectional(c) in _DIRECTION_CONTROLS for c in text):
        raise BadInput(f"{what} cannot hold control characters.")
    return text
