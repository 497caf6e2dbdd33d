"""Finds the printed parts that one set has and another lacks, by comparing their drawings.

So a game needs no code to say what a pack touches, and a change that shows on a player aid reprints the aid too.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from startable.kit.drawing.paper.parts import Board, Cutout, Cutouts, Part, Sheets, Strip


def new_parts(before: Sequence[Part], after: Sequence[Part]) -> list[Part]:
    """What someone who has printed `before` still needs for `after`."""
    boards = {part.art for part in before if isinstance(part, Board)}
    entries = {entry for part in before if isinstance(part, Sheets) for entry in _entries(part)}
    owned: Counter[tuple[str, str]] = Counter()
    for piece in (piece for part in before if isinstance(part, Cutouts) for piece in part.pieces):
        owned[piece.front, piece.back] += piece.count
    found: list[Part] = []
    for part in after:
        if isinstance(part, Board) and part.art not in boards:
            found.append(part)
        elif isinstance(part, Sheets) and (strips := _new_strips(part, entries)):
            found.append(replace(part, strips=strips))
        elif isinstance(part, Cutouts) and (pieces := _new_pieces(part, owned)):
            found.append(replace(part, pieces=pieces))
    return found


def _entries(part: Sheets) -> list[tuple[Strip, ...]]:
    """The first is what stands before any entry, which is all of a sheet that has none."""
    entries: list[list[Strip]] = [[]]
    for strip in part.strips:
        if strip.opens_entry:
            entries.append([])
        entries[-1].append(strip)
    return list(map(tuple, entries))


def _new_strips(part: Sheets, known: set[tuple[Strip, ...]]) -> list[Strip]:
    opening, *entries = _entries(part)
    new = [strip for entry in entries if entry not in known for strip in entry]
    return [*opening, *new] if new or opening not in known else []


def _new_pieces(part: Cutouts, owned: Counter[tuple[str, str]]) -> list[Cutout]:
    """Takes the copies that are not needed again out of `owned`."""
    pieces = []
    for piece in part.pieces:
        reused = min(piece.count, owned[piece.front, piece.back])
        owned[piece.front, piece.back] -= reused
        if piece.count > reused:
            pieces.append(replace(piece, count=piece.count - reused))
    return pieces
