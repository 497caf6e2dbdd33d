"""Puts a line's words in the order in which they are seen, for scripts that run from right to left.

This is the Unicode bidirectional algorithm at the level of words, without its explicit embeddings.
"""

import re
import unicodedata
from itertools import groupby

_PIECES = re.compile(r" |\d(?:[.,:]?\d)*|[^ \d]+")
_MIRRORED = str.maketrans("()[]{}<>", ")(][}{><")


def way_of(text: str) -> str:
    """L or R by its first letter, or nothing if it has none."""
    ways = (unicodedata.bidirectional(letter) for letter in text)
    return next(("L" if way == "L" else "R" for way in ways if way in ("L", "R", "AL")), "")


def left_to_right(line: str) -> list[str]:
    """The words and spaces of a line. Within a word of a right-to-left script, the shaper turns the letters round."""
    if not any(way_of(letter) == "R" for letter in line):
        return re.findall(r" |[^ ]+", line)
    pieces, base = _PIECES.findall(line), way_of(line)
    ways, last = [], base
    for piece in pieces:
        last = way_of(piece) or last
        ways.append(last if way_of(piece) or piece[0].isdigit() else "")
    for place, way in enumerate(ways):
        if not way:
            before, after = ways[place - 1] if place else base, next(filter(None, ways[place:]), base)
            ways[place] = before if before == after else base
    runs = [
        [piece if way_of(piece) or piece[0].isdigit() else piece[::-1].translate(_MIRRORED) for piece, _ in run][::-1]
        if way == "R"
        else [piece for piece, _ in run]
        for way, run in groupby(zip(pieces, ways, strict=True), key=lambda pair: pair[1])
    ]
    return [piece for run in (runs[::-1] if base == "R" else runs) for piece in run]
