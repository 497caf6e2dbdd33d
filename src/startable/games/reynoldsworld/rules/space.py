"""A map: its hexes, their nebulae, Reynoldsworld and the six planets."""

from typing import Final

from startable.kit.hexes import HexGrid, read_map

CLEAR: Final = 0
LIGHT: Final = 1
DARK: Final = 2
EMPTY: Final = 3
"""A hex that no ship can enter."""

PLANETS: Final = 6
NO_PLANET: Final = -1

HOME: Final = "R"
NUMBERS: Final = "123456"
TERRAIN: Final = {".": CLEAR, "~": LIGHT, "*": DARK, "#": EMPTY}


class Space:
    """One map. Planets count from 0 here, and from 1 for players."""

    def __init__(self, text: str, what: str) -> None:
        drawn = read_map(text.upper(), what)
        self.grid = HexGrid(drawn)
        symbols = [drawn[place] for place in self.grid.places]
        self.names: list[str] = self.grid.names
        self.terrain = [TERRAIN.get(symbol, CLEAR) for symbol in symbols]
        self.home = symbols.index(HOME)
        self.planets = [symbols.index(number) for number in NUMBERS]
        self.planet_at = [NUMBERS.find(symbol) for symbol in symbols]
        self.exits = [[cell for cell in cells if self.terrain[cell] != EMPTY] for cells in self.grid.neighbours]
        """For each hex, the neighbours that a ship can enter."""
