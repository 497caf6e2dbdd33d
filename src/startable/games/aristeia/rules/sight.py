"""Sight and cover, in exact whole-number geometry.

Sight is checked along 36 lines, from each corner of one hex to each corner of another, and a set of them is 36 bits.
The lines that a hex cuts depend only on where it lies relative to the two ends, so they are worked out once
for each offset. In the coordinates used here a hex's centre is (3q, 2r + q): a stretched picture of the
board, in which lines cross the same hexes.
"""

from functools import lru_cache
from typing import Final

from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.pieces import holds
from startable.kit.hexes import DIRECTIONS, NO_CELL, Place, distance

CLEAR: Final = 6
"""How many corners are seen with clear sight."""
LIMITED: Final = 2
"""The fewest corners that are still sight."""

_CORNERS: Final[list[tuple[int, int]]] = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)]
_SIX_LINES: Final = 63
_UNCUT: Final[bytes] = bytes([6 - bin(lines).count("1") for lines in range(64)])
_WIDEST: Final = 2 * dome.RADIUS + 1
"""No hex that a line touches is farther than this from its origin, along either axis."""
_ROW: Final = 2 * _WIDEST + 1
_NO_OFFSET: Final = _WIDEST * _ROW + _WIDEST
_KEYS: Final[list[int]] = [q * _ROW + r for q, r in dome.GRID.places]
"""A number for each cell, such that the difference of two depends only on their offset."""
_AROUND: Final[list[list[int]]] = dome.GRID.around
_UNKNOWN: Final = -1


class _Seam:
    """The sight lines along a hex's edge in one direction. They are cut if the hexes on both sides block."""

    def __init__(self, way: int) -> None:
        self.way = way
        self.lines = 0


class _Occlusion:
    """The sight lines that one hex cuts."""

    def __init__(self) -> None:
        self.crossed = 0
        self.seams: list[_Seam] = []

    def add_seam(self, way: int, line: int) -> None:
        if not any(seam.way == way for seam in self.seams):
            self.seams.append(_Seam(way))
        next(seam for seam in self.seams if seam.way == way).lines |= line


class _Lines:
    """The sight lines between two hexes at one offset, by the hexes that they touch."""

    def __init__(self, occlusions: dict[Place, _Occlusion]) -> None:
        self.occlusions = [_Occlusion(), *occlusions.values()]
        slots = bytearray(_ROW * _ROW)
        for slot, (q, r) in enumerate(occlusions):
            slots[q * _ROW + r + _NO_OFFSET] = slot + 1
        self.slots = bytes(slots)
        """By a hex's offset from the origin, its place in `occlusions`: 0 if it touches no line."""


_LINES: Final[list[_Lines | None]] = [None] * (_ROW * _ROW)


def _overlaps(one: int, other: int, middle: int, half: int) -> bool:
    return min(one, other) < middle + half and max(one, other) > middle - half


def _trace(occlusions: dict[Place, _Occlusion], places: list[Place], ends: list[int], line: int) -> None:
    """Notes each hex that one line passes through, and each edge that it runs along."""
    x0, y0, x1, y1 = ends
    dx, dy = x1 - x0, y1 - y0
    half_width = max(2 * abs(dy), abs(dx) + abs(dy))
    for q, r in places:
        x, y = 3 * q, 2 * r + q
        aside = dx * (y - y0) - dy * (x - x0)
        if abs(aside) < half_width:
            if _overlaps(y0, y1, y, 1) and _overlaps(x0 + y0, x1 + y1, x + y, 2):  # noqa: SIM102
                if _overlaps(x0 - y0, x1 - y1, x - y, 2):
                    occlusions.setdefault((q, r), _Occlusion()).crossed |= line
        elif half_width and abs(aside) == half_width:
            for way, (dq, dr) in enumerate(DIRECTIONS):
                far_x, far_y = x + 3 * dq, y + 2 * dr + dq
                along = dx * (x + far_x - 2 * x0) + dy * (y + far_y - 2 * y0)
                between = dx * (far_y - y0) - dy * (far_x - x0) == -aside and 0 < along < 2 * (dx * dx + dy * dy)
                if between and (q + dq, r + dr) in places:
                    occlusions.setdefault((q, r), _Occlusion()).add_seam(way, line)


def _lines(origin: int, target: int) -> _Lines:
    offset = _KEYS[target] - _KEYS[origin] + _NO_OFFSET
    lines = _LINES[offset]
    if lines is None:
        lines = _LINES[offset] = _Lines(_occlusions(origin, target))
    return lines


def _occlusions(origin: int, target: int) -> dict[Place, _Occlusion]:
    """Each hex that touches a sight line, by its offset from `origin`. The two ends cut nothing."""
    (q0, r0), (q1, r1) = dome.GRID.places[origin], dome.GRID.places[target]
    end = (q1 - q0, r1 - r0)
    length = distance((0, 0), end)
    places = [
        (q, r)
        for q in range(min(0, end[0]) - 1, max(0, end[0]) + 2)
        for r in range(min(0, end[1]) - 1, max(0, end[1]) + 2)
        if distance((0, 0), (q, r)) + distance((q, r), end) <= length + 2 and (q, r) != (0, 0) and (q, r) != end
    ]
    occlusions: dict[Place, _Occlusion] = {}
    line = 1
    for x, y in _CORNERS:
        for far_x, far_y in _CORNERS:
            _trace(occlusions, places, [x, y, 3 * end[0] + far_x, 2 * end[1] + end[0] + far_y], line)
            line <<= 1
    return occlusions


def _best_view(cut: int) -> int:
    """The most lines that are left from any one corner."""
    if not cut:
        return CLEAR
    best = 0
    for _ in range(6):
        best = max(best, _UNCUT[cut & _SIX_LINES])
        cut >>= 6
    return best


class Walls:
    """One board's blocked hexes, and the lines that they cut."""

    def __init__(self, blocked: list[int]) -> None:
        self.blocked = blocked
        self._is_blocked = bytes([cell in blocked for cell in range(dome.CELLS)])
        self._cut = [_UNKNOWN] * (dome.CELLS * dome.CELLS)

    def corners_seen(self, origin: int, target: int, figures: list[int]) -> int:
        """How many of the target's corners show from the best corner of `origin`. `figures` block too."""
        return _best_view(self._lines_cut(origin, target, figures))

    def gives_cover(self, origin: int, target: int, figures: list[int], obstacles: list[int]) -> bool:
        """Whether, from every best corner, a line passes through something beside the target."""
        lines, start = _lines(origin, target), _KEYS[origin] - _NO_OFFSET
        screened = 0
        for cell in dome.NEIGHBOURS[target]:
            slot = lines.slots[_KEYS[cell] - start]
            if slot and (self._is_blocked[cell] or holds(figures, cell) or holds(obstacles, cell)):
                screened |= lines.occlusions[slot].crossed
        if not screened:
            return False
        cut = self._lines_cut(origin, target, figures)
        best = _best_view(cut)
        for _ in range(6):
            if _UNCUT[cut & _SIX_LINES] == best and not screened & _SIX_LINES:
                return False
            cut >>= 6
            screened >>= 6
        return True

    def _lines_cut(self, origin: int, target: int, figures: list[int]) -> int:
        pair = origin * dome.CELLS + target
        cut = self._cut[pair]
        if cut == _UNKNOWN:
            cut = self._cut[pair] = self._cut_by(self.blocked, origin, target)
        return cut | self._cut_by(figures, origin, target)

    def _cut_by(self, cells: list[int], origin: int, target: int) -> int:
        lines, start = _lines(origin, target), _KEYS[origin] - _NO_OFFSET
        slots, cut = lines.slots, 0
        for cell in cells:
            slot = slots[_KEYS[cell] - start]
            if not slot:
                continue
            occlusion = lines.occlusions[slot]
            cut |= occlusion.crossed
            for seam in occlusion.seams:
                across = _AROUND[cell][seam.way]
                if across != NO_CELL and (self._is_blocked[across] or holds(cells, across)):
                    cut |= seam.lines
        return cut


@lru_cache(maxsize=8)
def walls_of(blocked: tuple[int, ...]) -> Walls:
    """Games on the same board share its table of cut lines."""
    return Walls(list(blocked))
