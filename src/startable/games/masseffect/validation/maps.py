"""A mission's map that cannot be read, or that shuts the squad off from a part of it."""

from collections.abc import Iterator
from string import ascii_letters

from startable.engine.errors import Mistake, quote
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.terrain import Terrain

MAX_HEXES = 300
MAX_COLUMNS = 26
MAX_LINES = 40
_MAX_DOORS = 24
_ENEMY_HEXES = {terrain.SPAWN: "spawning hex", terrain.MINION: "minion", terrain.ELITE: "elite"}


class MapText:
    """A map's text, which knows the line that each hex stands on."""

    def __init__(self, key: str, text: str) -> None:
        self._key = key
        self._words = terrain.parse_hexes(text)
        self._text = text

    def read(self) -> Terrain | list[Mistake]:
        return list(self._unreadable()) or terrain.terrain_of(self._text)

    def mistakes(self, land: Terrain) -> Iterator[Mistake]:
        if len(land.starts) != terrain.SQUAD_SIZE:
            problem = f"the squad needs a start each: {terrain.SQUAD_SIZE} hexes marked S, not {len(land.starts)}."
            yield Mistake(self._key, problem)
        if len(land.links) not in (0, 2):
            yield self.at(land, land.links[-1], f"fast travel needs two marked F or none, not {len(land.links)}.")
        for cell in land.marked(terrain.DOOR + terrain.LOCKED_DOOR):
            if not land.doors_at[cell]:
                problem = f"the door at {land.names[cell]} needs the same mark on a neighbour in another area."
                yield self.at(land, cell, problem)
        if len(land.doors) > _MAX_DOORS:
            yield Mistake(self._key, f"it has {len(land.doors)} doors; a map has at most {_MAX_DOORS}.")
        joined = within_reach(land, 0, climbing=True)
        for cell in land.marked("".join(_ENEMY_HEXES)) if land.starts else ():
            if cell not in joined:
                what = f"the {_ENEMY_HEXES[land.marks[cell]]} at {land.names[cell]}"
                yield self.at(land, cell, f"{what} is walled in: no door joins its part of the map to the starts.")

    def at(self, land: Terrain, cell: int, problem: str) -> Mistake:
        place = land.grid.places[cell]
        line = next(line for line, column, _ in self._words if terrain.place_of(line, column) == place)
        return Mistake(self._key, problem, map_line=line + 1)

    def _unreadable(self) -> Iterator[Mistake]:
        words = self._words
        if not 0 < len(words) <= MAX_HEXES:
            yield Mistake(self._key, f"it has {len(words)} hexes; a map has {terrain.SQUAD_SIZE} to {MAX_HEXES}.")
            return
        if max(column for _, column, _ in words) >= MAX_COLUMNS or words[-1][0] - words[0][0] >= MAX_LINES:
            yield Mistake(self._key, f"it is too large: a map has at most {MAX_COLUMNS} columns and {MAX_LINES} lines.")
        for line, column, word in words:
            if len(word) != 2 or word[0] not in ascii_letters or word[1] not in terrain.MARKS:
                written = self._text.splitlines()[line].split()[column]
                problem = (
                    f"{quote(written)} in column {column + 1} is not a hex. "
                    f"Write an area's letter and one of {terrain.MARKS}, or {terrain.NO_HEX} for none."
                )
                yield Mistake(self._key, problem, map_line=line + 1)


def within_reach(land: Terrain, locked: int, climbing: bool) -> set[int]:
    """The hexes that some start leads to. Enemies, shots and the drone climb; squadmates do not."""
    layout, queue = land.layout(locked), list(land.starts)
    reached = set(queue)
    for cell in queue:
        for onward in layout.steps[cell] + layout.adjacent[cell] if climbing else layout.steps[cell]:
            if onward not in reached:
                reached.add(onward)
                queue.append(onward)
    return reached
