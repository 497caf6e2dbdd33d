"""The fixed part of a mission's map, drawn once: floors, heights, walls, obstacles and marks."""

import math
from collections.abc import Collection

from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.rules.terrain import Terrain
from startable.games.masseffect.scene import art
from startable.kit.drawing import hexes
from startable.kit.drawing.memo import memoized
from startable.kit.hexes import NO_CELL

SIZE = 30
HIGH = ("#33455c", "#35504f", "#453f5c", "#4c4842", "#394c66", "#4d3f4c")
LOW = ("#182231", "#172a2a", "#211e30", "#25231f", "#1a2536", "#271e27")
WALL, OBSTACLE, LEDGE = "#ff4d57", "#c583ff", "#ffa826"
_HATCHING = (
    '<pattern id="me-shroud" width="9" height="9" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">'
    '<path d="M0 0H9V9H0Z" fill="#04070d55"/><path d="M0 0H3V9H0Z" fill="#04070d80"/></pattern>'
)
"""A shroud is hatched, so that it cannot be taken for low ground."""


class Floor:
    def __init__(self, mission: Mission) -> None:
        land = mission.land
        self.centres = [hexes.centre(place, SIZE) for place in land.grid.places]
        self._points = [f"{x},{y}" for x, y in self.centres]
        self.view_box = hexes.view_box(land.grid.places, SIZE, 8)
        self.area_names = {letter.upper(): name for letter, name in mission.data.areas.items()}
        self.areas = {
            letter: "".join(self._hex(cell) for cell in range(land.size) if land.letters[cell] == letter)
            for letter in sorted(set(land.letters))
        }
        """Each area's outline, for its shroud."""
        self.tiles = self._tiles(land) + self._marks(land)
        self.ground = f'<g aria-hidden="true">{_HATCHING}{self.tiles}</g>'
        self.edges = f'<g aria-hidden="true">{self._edges(land)}</g>'

    def __sizeof__(self) -> int:
        """The bytes that the memo counts for it. The tiles are most of them, and are held twice."""
        return 3 * len(self.ground) + len(self.edges)

    def _hex(self, cell: int, size: float = SIZE) -> str:
        return hexes.outline(size, *self.centres[cell])

    def edge(self, cell: int, side: int, length: float = 1) -> str:
        x, y = self.centres[cell]
        angle = math.radians(60 * side - 90)
        along, across = SIZE * math.sqrt(3) / 2, SIZE * length / 2
        middle_x, middle_y = x + along * math.cos(angle), y + along * math.sin(angle)
        dx, dy = -across * math.sin(angle), across * math.cos(angle)
        return f"M{middle_x - dx:.1f} {middle_y - dy:.1f}L{middle_x + dx:.1f} {middle_y + dy:.1f}"

    def points(self, cells: list[int]) -> str:
        return " ".join([self._points[cell] for cell in cells])

    def doors(self, land: Terrain, locked: Collection[int]) -> str:
        drawn = ""
        for number, door in enumerate(land.doors):
            edge = self.edge(door.one, land.grid.around[door.one].index(door.other), 0.85)
            (x, y), (other_x, other_y) = self.centres[door.one], self.centres[door.other]
            drawn += art.door(edge, (x + other_x) / 2, (y + other_y) / 2, number in locked)
        return drawn

    def _tiles(self, land: Terrain) -> str:
        shades: dict[str, str] = {}
        for cell in range(land.size):
            shade = (LOW if land.low[cell] else HIGH)[(ord(land.letters[cell]) - ord("A")) % len(HIGH)]
            shades[shade] = shades.get(shade, "") + self._hex(cell, SIZE - 1)
        plates = "".join(self._hex(cell, SIZE - 6) for cell in range(land.size))
        tiles = "".join(art.fill(path, shade) for shade, path in shades.items())
        return art.fill("".join(self.areas.values()), "#070b12") + tiles + art.stroke(plates, "#ffffff0b", 1)

    def _marks(self, land: Terrain) -> str:
        marks = enumerate(land.marks)
        return "".join(art.at(*self.centres[n], art.FLOOR_MARKS[mark]) for n, mark in marks if mark in art.FLOOR_MARKS)

    def _edges(self, land: Terrain) -> str:
        hull = walls = obstacles = ledges = ""
        for cell in range(land.size):
            doors = [door.beyond(cell) for door in land.doors_at[cell]]
            for side, other in enumerate(land.grid.around[cell]):
                if other == NO_CELL:
                    hull += self.edge(cell, side)
                elif other > cell and other not in doors:
                    if land.area[cell] != land.area[other]:
                        walls += self.edge(cell, side)
                        continue
                    ledges += self.edge(cell, side) * (land.low[cell] != land.low[other])
                    obstacles += self.edge(cell, side, 0.8) * ((cell, other) in land.obstacles)
        dashed = f'<g stroke-dasharray="2 5">{art.stroke(ledges, art.INK, 2)}</g>'
        return (
            art.stroke(hull, "#7187a3", 3)
            + art.stroke(ledges, LEDGE, 4)
            + dashed
            + art.bar(obstacles, OBSTACLE, 6)
            + f'<g stroke-dasharray="0 6">{art.stroke(obstacles, "#efe0ff", 3)}</g>'
            + art.bar(walls, WALL, 4.5)
        )


@memoized
def floor_of(mission: Mission) -> Floor:
    return Floor(mission)
