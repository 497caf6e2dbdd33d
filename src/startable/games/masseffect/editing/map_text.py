"""A mission's map as words by their places, and back as the drawing that a pack holds."""

from string import ascii_letters

from startable.engine.errors import BadInput
from startable.engine.hooks.editing import Place
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.validation.maps import MAX_COLUMNS, MAX_HEXES, MAX_LINES

BARE = "."

Hexes = dict[Place, str]
"""Each hex's area and mark, at the place where the rules put it."""


def read(text: str) -> Hexes:
    hexes = {terrain.place_of(line, column): word for line, column, word in terrain.parse_hexes(text)}
    if hexes:
        check_size(hexes)
    return hexes


def is_hex(word: str) -> bool:
    return len(word) == 2 and word[0] in ascii_letters and word[1] in terrain.MARKS


def readable(word: str) -> str:
    """A bare hex stands in for a word that is none."""
    return word if is_hex(word) else (word[0] if word[0] in ascii_letters else "A") + BARE


def check_size(hexes: Hexes) -> None:
    shifted = moved(hexes, to_corner(hexes))
    if len(hexes) > MAX_HEXES or any(place[0] >= MAX_COLUMNS or _line(place) >= MAX_LINES for place in shifted):
        raise BadInput(f"A map has at most {MAX_COLUMNS} columns, {MAX_LINES} rows and {MAX_HEXES} hexes.")


def to_corner(hexes: Hexes) -> Place:
    """The shift that brings the hexes to the first column and the first line."""
    across = -min(q for q, _ in hexes)
    return across, -min(_line((q + across, r)) for q, r in hexes)


def moved(hexes: Hexes, shift: Place) -> Hexes:
    return {(q + shift[0], r + shift[1]): word for (q, r), word in hexes.items()}


def write(hexes: Hexes) -> str:
    """No hex may lie left of the first column or above the first line."""
    columns, lines = range(max(q for q, _ in hexes) + 1), range(max(map(_line, hexes)) + 1)
    rows = ((hexes.get(terrain.place_of(line, column), terrain.NO_HEX) for column in columns) for line in lines)
    return "".join(" ".join(row) + "\n" for row in rows)


def _line(place: Place) -> int:
    return place[1] + place[0] // 2
