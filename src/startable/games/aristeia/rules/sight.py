"""Sight and cover, in exact whole-number geometry.

Sight is checked along 36 lines, from each corner of one hex to each corner of another, and a set of them is 36 bits.
The lines that a hex cuts depend only on where it lies relative to the two ends, so they are worked out once
for each offset. In the coordinates used here a hex's centre is (3q, 2r + q): a stretched picture of the
board, in which lines cross the same hexes.
"""

from functools import lru_cache
from typing import Final

from startable.games.aristeia.rules import dome
from startable.kit.hexes import DIRECTIONS, distance

CLEAR: Final = 6
"""How many corners are seen with clear sight."""
LIMITED: Final = 2
"""The fewest corners that are still sight."""

_CORNERS: Final[list[tuple[int, int]]] = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)]
_SIX_LINES: Final = 63
_UNCUT: Final[list[int]] = [6 - bin(lines).count("1") for lines in range(64)]
_ROW: Final = 128
_KEYS: Final[list[int]] = [q * _ROW + r for q, r in dome.GRID.places]
"""A number for each cell, such that the difference of two depends only on their offset."""
_CELL_AT: Final[dict[int, int]] = {key: cell for cell, key in enumerate(_KEYS)}
_UNKNOWN: Final = -1


class _Occlusion:
    """The sight lines that one hex cuts."""

    def __init__(self) -> None:
        self.crossed = 0
        self.seams: list[tuple[int, int]] = []
        """A neighbour's offset, and the lines along the shared edge. They are cut if both hexes block."""


_OCCLUSIONS: Final[dict[int, dict[int, _Occlusion]]] = {}


def _overlaps(one: int, other: int, middle: int, half: int) -> bool:
    return min(one, other) < middle + half and max(one, other) > middle - half


def _trace(occlusions: dict[int, _Occlusion], places: list[tuple[int, int]], ends: list[int], line: int) -> None:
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
                    occlusions.setdefault(q * _ROW + r, _Occlusion()).crossed |= line
        elif half_width and abs(aside) == half_width:
            for dq, dr in DIRECTIONS:
                far_x, far_y = x + 3 * dq, y + 2 * dr + dq
                along = dx * (x + far_x - 2 * x0) + dy * (y + far_y - 2 * y0)
                if dx * (far_y - y0) - dy * (far_x - x0) == -aside and 0 < along < 2 * (dx * dx + dy * dy):
                    occlusions.setdefault(q * _ROW + r, _Occlusion()).seams.append(((q + dq) * _ROW + r + dr, line))


def _occlusions(origin: int, target: int) -> dict[int, _Occlusion]:
    """Each hex that touches a sight line, by its offset from `origin`. The two ends cut nothing."""
    offset = _KEYS[target] - _KEYS[origin]
    occlusions = _OCCLUSIONS.get(offset)
    if occlusions is not None:
        return occlusions
    (q0, r0), (q1, r1) = dome.GRID.places[origin], dome.GRID.places[target]
    end = (q1 - q0, r1 - r0)
    length = distance((0, 0), end)
    places = [
        (q, r)
        for q in range(min(0, end[0]) - 1, max(0, end[0]) + 2)
        for r in range(min(0, end[1]) - 1, max(0, end[1]) + 2)
        if distance((0, 0), (q, r)) + distance((q, r), end) <= length + 2 and (q, r) != (0, 0) and (q, r) != end
    ]
    occlusions = {}
    line = 1
    for x, y in _CORNERS:
        for far_x, far_y in _CORNERS:
            _trace(occlusions, places, [x, y, 3 * end[0] + far_x, 2 * end[1] + end[0] + far_y], line)
            line <<= 1
    _OCCLUSIONS[offset] = occlusions
    return occlusions


class Walls:
    """One board's blocked hexes, and the lines that they cut."""

    def __init__(self, blocked: list[int]) -> None:
        self.blocked = blocked
        self._keys = {_KEYS[cell] for cell in blocked}
        self._cut = [_UNKNOWN] * (dome.CELLS * dome.CELLS)

    def corners_seen(self, origin: int, target: int, figures: list[int]) -> int:
        """How many of the target's corners show from the best corner of `origin`. `figures` block too."""
        cut = self._lines_cut(origin, target, figures)
        if not cut:
            return CLEAR
        best = 0
        for _ in range(6):
            best = max(best, _UNCUT[cut & _SIX_LINES])
            cut >>= 6
        return best

    def gives_cover(self, origin: int, target: int, figures: list[int], obstacles: list[int]) -> bool:
        """Whether, from every best corner, a line passes through something beside the target."""
        occlusions = _occlusions(origin, target)
        screened = 0
        for cell in dome.NEIGHBOURS[target]:
            occlusion = occlusions.get(_KEYS[cell] - _KEYS[origin])
            if occlusion is not None and (cell in figures or cell in obstacles or cell in self.blocked):
                screened |= occlusion.crossed
        if not screened:
            return False
        best = self.corners_seen(origin, target, figures)
        cut = self._lines_cut(origin, target, figures)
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
        occlusions = _occlusions(origin, target)
        start = _KEYS[origin]
        cut = 0
        for cell in cells:
            occlusion = occlusions.get(_KEYS[cell] - start)
            if occlusion is None:
                continue
            cut |= occlusion.crossed
            for offset, line in occlusion.seams:
                if offset in occlusions and (start + offset in self._keys or _CELL_AT.get(start + offset, -1) in cells):
                    cut |= line
        return cut


@lru_cache(maxsize=8)
def walls_of(blocked: tuple[int, ...]) -> Walls:
    """Games on the same board share its table of cut lines."""
    return Walls(list(blocked))
