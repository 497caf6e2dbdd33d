"""A mission's map: reading it from text, and its geometry, worked out once.

Each hex is two characters: its area's letter, small for low ground, and a mark. Every second column lies
half a hex lower. Walls stand wherever two areas meet, except at doors.
"""

from functools import lru_cache
from typing import Final

from startable.games.masseffect import schema
from startable.kit.hexes import NO_CELL, UNREACHABLE, HexGrid, Place

START: Final = "S"
MINION: Final = "m"
SPAWN: Final = "s"
ELITE: Final = "E"
LOOT: Final = "L"
REFUGEE: Final = "R"
INTEREST: Final = "?"
TERMINAL: Final = "T"
FAST_TRAVEL: Final = "F"
INFERNO: Final = "*"
COOLANT: Final = "~"
EXIT: Final = "X"
ZONE: Final = "Z"
CARGO: Final = "C"
DROP_OFF: Final = "D"
DOOR: Final = "+"
LOCKED_DOOR: Final = "="
TURRETS: Final = "123456"
"""The marks of turrets by their facing, clockwise from straight up."""
_OBSTACLES: Final[dict[str, list[int]]] = {"^": [0], "]": [1, 2], "_": [3], "[": [4, 5]}
MARKS: Final = ".SmsELR?TF*~XZCD+=123456^]_["
NO_HEX: Final = "--"

SQUAD_SIZE: Final[int] = schema.SQUAD_SIZE
_MAX_LAYOUTS: Final = 64
"""They are evicted by hand: each copy of a table looks one up, which takes 41 ns in a dict and 193 in an LRUCache."""


class Door:
    def __init__(self, one: int, other: int, bit: int) -> None:
        self.one = one
        self.other = other
        self.bit = bit

    def beyond(self, cell: int) -> int:
        return self.other if cell == self.one else self.one


class Layout:
    """Adjacency and counting spaces, with one set of doors locked."""

    def __init__(self, adjacent: list[list[int]], steps: list[list[int]], sees: list[int]) -> None:
        self.adjacent = adjacent
        self.steps = steps
        """Where a squadmate can go for one movement point: never upward, but by fast travel too."""
        self.sees = sees
        """The areas that a squadmate on each hex reveals, a bit for each."""
        self._spaces: list[list[int]] = [[] for _ in adjacent]
        self._distances: list[list[int]] = [[] for _ in range(2 * len(adjacent))]

    def spaces(self, start: int) -> list[int]:
        """The count of spaces to each hex, or UNREACHABLE."""
        counts = self._spaces[start]
        if not counts:
            counts = self._spaces[start] = flood(self.adjacent, start)
        return counts

    def touches(self, one: int, other: int) -> bool:
        """Whether two hexes are adjacent. It counts spaces from `one`, so pass first the hex that varies less."""
        return self.spaces(one)[other] == 1

    def distances_to(self, goal: int, beside: bool) -> list[int]:
        """The movement points from each hex to `goal`, or UNREACHABLE. With `beside`, an adjacent hex will do."""
        counts = self._distances[2 * goal + beside]
        if not counts:
            back: list[list[int]] = [[] for _ in self.steps]
            for cell, onward in enumerate(self.steps):
                for to in onward:
                    back[to].append(cell)
            if beside:
                back[goal] += self.adjacent[goal]
            counts = [far - beside if 0 < far < UNREACHABLE else far for far in flood(back, goal)]
            self._distances[2 * goal + beside] = counts
        return counts


def flood(links: list[list[int]], start: int) -> list[int]:
    counts = [UNREACHABLE] * len(links)
    counts[start] = 0
    queue = [start]
    for cell in queue:
        for onward in links[cell]:
            if counts[onward] == UNREACHABLE:
                counts[onward] = counts[cell] + 1
                queue.append(onward)
    return counts


def parse_hexes(text: str) -> list[tuple[int, int, str]]:
    """The line, column and two characters of each hex, counting from 0. Only S and s differ by their case."""
    words: list[tuple[int, int, str]] = []
    for line, row in enumerate(text.splitlines()):
        for column, word in enumerate(row.split()):
            if word != NO_HEX:
                words.append((line, column, word if word[1:] in MARKS else word[0] + word[1:].swapcase()))
    return words


def place_of(line: int, column: int) -> Place:
    return column, line - column // 2


def area_bit(letter: str) -> int:
    return 1 << (ord(letter.upper()) - ord("A"))


class Terrain:
    def __init__(self, text: str) -> None:
        hexes = {place_of(line, column): word for line, column, word in parse_hexes(text)}
        self.grid = HexGrid(hexes)
        self.names = self.grid.names
        self.size = len(self.names)
        self.cells = {name: cell for cell, name in enumerate(self.names)}
        words = [hexes[place] for place in self.grid.places]
        self.letters = [word[0].upper() for word in words]
        self.area = [area_bit(letter) for letter in self.letters]
        self.low = [word[0].islower() for word in words]
        self.marks = [word[1] for word in words]
        self.burning = [mark == INFERNO for mark in self.marks]
        self.starts = self.marked(START)
        self.spawns = self.marked(MINION + SPAWN)
        self.exits = self.marked(EXIT)
        self.turrets = self.marked(TURRETS)
        self.links = self.marked(FAST_TRAVEL)
        self.doors: list[Door] = []
        self.doors_at: list[list[Door]] = [[] for _ in words]
        self.locked_at_start = 0
        self._find_doors()
        self.obstacles: set[tuple[int, int]] = set()
        for cell, mark in enumerate(self.marks):
            for side in _OBSTACLES.get(mark, []):
                beyond = self.grid.around[cell][side]
                if self._same_area(cell, beyond):
                    self.obstacles.update([(cell, beyond), (beyond, cell)])
        self.in_line = [self._lines_from(cell) for cell in range(self.size)]
        """For each attacker's hex, whether each other hex is in its line of fire."""
        self.turret_lines = {cell: self._turret_line(cell) for cell in self.turrets}
        self.swept_by = [
            tuple([at for at in self.turrets if cell in self.turret_lines[at]]) for cell in range(self.size)
        ]
        """For each hex, the turrets whose lines cross it."""
        self._layouts: dict[int, Layout] = {}

    def marked(self, marks: str) -> list[int]:
        return [cell for cell, mark in enumerate(self.marks) if mark in marks]

    def layout(self, locked: int) -> Layout:
        layout = self._layouts.get(locked)
        if layout is None:
            if len(self._layouts) > _MAX_LAYOUTS:
                self._layouts.clear()
            layout = self._layouts[locked] = self._make_layout(locked)
        return layout

    def _same_area(self, cell: int, other: int) -> bool:
        return other != NO_CELL and self.area[cell] == self.area[other]

    def _find_doors(self) -> None:
        for cell in self.marked(DOOR + LOCKED_DOOR):
            for other in self.grid.neighbours[cell]:
                if other > cell and self.marks[other] == self.marks[cell] and not self._same_area(cell, other):
                    door = Door(cell, other, 1 << len(self.doors))
                    self.doors.append(door)
                    self.doors_at[cell].append(door)
                    self.doors_at[other].append(door)
                    if self.marks[cell] == LOCKED_DOOR:
                        self.locked_at_start |= door.bit

    def _ray(self, start: int, side: int) -> list[int]:
        """The line of fire out of one side. Walls and doors end it, as does an obstacle not on the edge of `start`."""
        cells: list[int] = []
        cell = start
        while True:
            onward = self.grid.around[cell][side]
            if not self._same_area(cell, onward) or (cell != start and (cell, onward) in self.obstacles):
                return cells
            cells.append(onward)
            cell = onward

    def _lines_from(self, start: int) -> list[bool]:
        seen = [False] * self.size
        for side in range(6):
            for cell in self._ray(start, side):
                seen[cell] = True
        return seen

    def _turret_line(self, turret: int) -> list[int]:
        ray = self._ray(turret, TURRETS.index(self.marks[turret]))
        return [turret] + [cell for far, cell in enumerate(ray) if far == 0 or self.low[cell] == self.low[turret]]

    def _make_layout(self, locked: int) -> Layout:
        adjacent: list[list[int]] = []
        steps: list[list[int]] = []
        sees: list[int] = []
        for cell in range(self.size):
            near = [other for other in self.grid.neighbours[cell] if self._same_area(cell, other)]
            near += [door.beyond(cell) for door in self.doors_at[cell] if not locked & door.bit]
            onward = [other for other in near if self.low[other] or not self.low[cell]]
            if cell in self.links:
                onward += [other for other in self.links if other != cell and other not in onward]
            areas = self.area[cell]
            for other in near:
                areas |= self.area[other]
            adjacent.append(near)
            steps.append(onward)
            sees.append(areas)
        return Layout(adjacent, steps, sees)


@lru_cache(maxsize=64)
def terrain_of(text: str) -> Terrain:
    """A map's geometry, shared by all games that have the map."""
    return Terrain(text)
