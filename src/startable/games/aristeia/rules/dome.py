"""The HexaDome, which is the arena. Its fixed geometry: its hexes, its seven zones and its six ziggurats."""

from typing import Final

from startable.kit.hexes import HexGrid, Place, distance, hexagon

RADIUS: Final = 9
GRID: Final[HexGrid] = HexGrid(hexagon(RADIUS))
CELLS: Final = 271
NAMES: Final[list[str]] = GRID.names
NEIGHBOURS: Final[list[list[int]]] = GRID.neighbours
DISTANCES: Final[list[bytes]] = [bytes([distance(one, other) for other in GRID.places]) for one in GRID.places]
CELL_NAMED: Final[dict[str, int]] = {name: cell for cell, name in enumerate(NAMES)}

# Where a character is when it is on no hex.
WAITING: Final = -1
BENCH: Final = -2
INFIRMARY: Final = -3
OFF_BOARD: Final[dict[int, str]] = {WAITING: "waiting", BENCH: "bench", INFIRMARY: "infirmary"}

# A site is a zone or a ziggurat's scoring spaces. Zones have the numbers that the board gives them.
NO_SITE: Final = -1
CENTRE: Final = 0
ZONES: Final[list[int]] = [0, 1, 2, 3, 4, 5, 6]
ZIGGURATS: Final[list[int]] = [7, 8, 9, 10, 11, 12]
SITE_NAMES: Final[list[str]] = ["centre", "1", "2", "3", "4", "5", "6", "a", "b", "c", "d", "e", "f"]

_ZONE_CENTRES: Final[list[Place]] = [(0, 0), (0, 7), (-7, 7), (-7, 0), (0, -7), (7, -7), (7, 0)]
_FIRST_ZIGGURAT: Final[list[Place]] = [(2, 2), (3, 2), (2, 3)]


def _turned(places: list[Place], sixths: int) -> list[int]:
    for _ in range(sixths):
        places = [(-r, q + r) for q, r in places]
    return [GRID.cell_at(place) for place in places]


def _beside_two(body: list[int]) -> list[int]:
    outside = [cell for cell in range(CELLS) if cell not in body]
    return [cell for cell in outside if len([part for part in body if DISTANCES[cell][part] == 1]) == 2]


def _ring(centre: int, nearest: int, farthest: int) -> list[int]:
    return [cell for cell in range(CELLS) if nearest <= DISTANCES[centre][cell] <= farthest]


ZONE_CENTRES: Final[list[int]] = [GRID.cell_at(place) for place in _ZONE_CENTRES]
RIMS: Final[list[list[int]]] = [_ring(centre, 2, 2) for centre in ZONE_CENTRES]
"""The hexes beside each zone."""
ZIGGURAT_BODIES: Final[list[list[int]]] = [_turned(_FIRST_ZIGGURAT, sixths) for sixths in range(6)]
SITE_CELLS: Final[list[list[int]]] = [_ring(centre, 0, 1) for centre in ZONE_CENTRES] + [
    _beside_two(body) for body in ZIGGURAT_BODIES
]
_SITE_OF: Final[dict[int, int]] = {cell: site for site, cells in enumerate(SITE_CELLS) for cell in cells}
_SITE_AT: Final[list[int]] = [_SITE_OF.get(cell, NO_SITE) for cell in range(CELLS)]


def site_at(cell: int) -> int:
    return _SITE_AT[cell] if cell >= 0 else NO_SITE


def opposite(zone: int) -> int:
    return (zone + 2) % 6 + 1
