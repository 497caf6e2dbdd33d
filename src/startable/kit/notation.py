"""Ways to write a pack's values as cards and boards show them. A schema puts one in a field's `Annotated`.

Each reader gives back what it does not recognise, which the field's type then accepts or refuses.
"""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Meta

from startable.engine.content import BadNotation, notation
from startable.engine.errors import quote
from startable.kit.hexes import NO_CELL, HexGrid

_TEXT = {"type": "string"}
_MAX_LENGTH = 2000
_MAX_COUNT = 20
_NUMBER = "([0-9]{1,6})"
_SPAN = re.compile(rf"{_NUMBER}(?: ?(?:[-‐‑−–—]|\.\.|to) ?{_NUMBER})?")
_COUNTED = re.compile(r"(?:([0-9]+) ?(?:[x*] |×)? ?)?([^\s0-9×*][^\s×*]*)(?: ?(?:[×*]| x) ?([0-9]+))?(?: |\Z)", re.I)
_CLOCK = re.compile(rf"{_NUMBER}:([0-5][0-9])")
_DURATION = re.compile(
    rf"(?:{_NUMBER}(½|\.5)? ?(?:m|mins?|minutes?),? ?(?:and )?)?(?:{_NUMBER} ?(?:s|secs?|seconds?))?"
)


def _typed(value: object) -> str:
    """A text in small letters with single spaces. Empty for any other value."""
    return " ".join(value.lower().split()) if isinstance(value, str) and len(value) <= _MAX_LENGTH else ""


def hex_name(grid_of: Callable[[], HexGrid]) -> Meta:
    """A place, [q, r], by the name that the table gives its hex: "f11"."""

    def read(value: object) -> object:
        if not isinstance(value, str):
            return value
        found = re.fullmatch("([a-z])[ -]?0*([0-9]{1,3})", _typed(value))
        if not found:
            raise BadNotation(f'expected a hex as the board names it, such as "f11", not {quote(value)}.')
        grid, (column, row) = grid_of(), found.groups()
        if column + row in grid.names:
            return list(grid.places[grid.names.index(column + row)])
        alike = [name for name in grid.names if name[0] == column]
        extent = f"Its columns run from a to {grid.names[-1][0]}."
        if alike:
            extent = f"Column {column} runs from {alike[0]} to {alike[-1]}."
        raise BadNotation(f"the board has no hex {column}{row}. {extent}")

    def write(place: Any) -> object:
        grid = grid_of()
        cell = grid.cell_at((place[0], place[1]))
        return place if cell == NO_CELL else grid.names[cell]

    return notation(read, _TEXT, write)


def _words(value: object) -> object:
    if not isinstance(value, str) or value.lstrip().startswith("["):
        return value
    return [word for word in re.split(r"[\s,;]+", value) if word.lower() not in ("", "and")]


def _range(value: object) -> object:
    if type(value) is int:
        return [value, value]
    if not isinstance(value, str):
        return value
    if found := _SPAN.fullmatch(_typed(value)):
        return [int(found[1]), int(found[2] or found[1])]
    raise BadNotation(f'expected a range such as "1-4", or one number, not {quote(value)}.')


def _numbers(value: object) -> object:
    if not isinstance(value, str) or value.lstrip().startswith("["):
        return value
    numbers: list[int] = []
    for part in filter(None, re.split(r"\s*(?:[,;/+]|\bor\b|\band\b)\s*|(?<=[0-9]) (?=[0-9])", _typed(value))):
        found = _SPAN.fullmatch(part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not 0 < len(span) <= _MAX_COUNT:
            raise BadNotation(f'expected numbers such as "6 or 8" or "5-7", not {quote(value)}.')
        numbers += span
    return numbers if numbers or not value.strip() else value


def _dice(value: object) -> object:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    if _typed(value) == "nothing":
        return ""
    # A plain row of names stays letter for letter, whatever the dice are called.
    if not re.search(r"[,;+&×*]| and |(^| )x?[0-9]", _typed(value)):
        return value
    groups = re.split(r"(?i)[,;+&]|\sand\s", re.sub(r"(?i)\s(dice|die)\b(?![-_])", "", str(value)))
    return " ".join(name for group in groups for name in _counted(" ".join(group.split()), value))


def _counted(group: str, whole: object) -> list[str]:
    """Each name in "2 blue black x3", as often as it is counted."""
    names: list[str] = []
    while group:
        found = _COUNTED.match(group)
        if not found or (found[1] and found[3]):
            raise BadNotation(
                f'expected dice such as "2 blue, 1 black", each count before its die, not {quote(whole)}.'
            )
        count = (found[1] or found[3] or "1").lstrip("0")
        if count not in map(str, range(1, _MAX_COUNT + 1)):
            raise BadNotation(f"expected 1 to {_MAX_COUNT} of each die, not {quote(whole)}.")
        names += [found[2].lower() if found[2].istitle() and len(found[2]) > 2 else found[2]] * int(count)
        group = group[found.end() :]
    return names


def _unspaced(value: object) -> object:
    return re.sub(r"[\s,+]", "", value) if isinstance(value, str) else value


def _letters(value: object) -> object:
    words = _words(value)
    is_row = isinstance(words, list) and all(isinstance(word, str) and len(word) == 1 for word in words)
    return "".join(words) if isinstance(words, list) and is_row and words else value


def _sides(value: object) -> object:
    if not isinstance(value, str):
        return value
    if found := re.fullmatch(f"(?:1? ?d ?)?{_NUMBER}", _typed(value)):
        return int(found[1])
    raise BadNotation(f'expected one die, such as "D12", or the number of its sides, not {quote(value)}.')


def _seconds(value: object) -> object:
    if not isinstance(value, str) or value.strip().isdigit():
        return value
    if found := _CLOCK.fullmatch(_typed(value)):
        return 60 * int(found[1]) + int(found[2])
    if (found := _DURATION.fullmatch(_typed(value))) and found[0]:
        return 60 * int(found[1] or 0) + 30 * bool(found[2]) + int(found[3] or 0)
    raise BadNotation(f'expected seconds, or a time such as "2:30" or "5 minutes", not {quote(value)}.')


WORDS = notation(_words, _TEXT)
"""A list of single words, as one text: "f11, g11"."""
RANGE = notation(_range, {"type": ["string", "integer"]})
"""A least and a greatest number: "1-4", or 3 for both."""
NUMBERS = notation(_numbers, _TEXT)
"""A list of numbers: "6 or 8", "2, 5-7"."""
DICE = notation(_dice, {"type": "array", "items": _TEXT})
"""A row of names, "blue blue black", as "2 blue, 1 black" or "Red + Orange". The game checks the names."""
UNSPACED = notation(_unspaced, _TEXT)
"""A row of symbols, "SB!", with gaps between them: "S + B !"."""
LETTERS = notation(_letters, {"type": ["string", "array"]})
"""A row of letters, "ac", as a list of them: "A and C", ["a", "c"]."""
SIDES = notation(_sides, _TEXT)
"""The sides of a die: "D12"."""
SECONDS = notation(_seconds, _TEXT)
"""A time in seconds: "2:30", "5 minutes"."""
