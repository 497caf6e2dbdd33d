"""A map: its hexes, their nebulae, Reynoldsworld and the six planets."""

from typing import Final

from startable.engine.errors import BadInput
from startable.kit.hexes import UNREACHABLE, HexGrid, read_map

CLEAR: Final = 0
LIGHT: Final = 1
DARK: Final = 2
EMPTY: Final = 3
"""A hex that no ship can enter."""

PLANETS: Final = 6
NO_PLANET: Final = -1
MOST_HEXES: Final = 600

_HOME: Final = "R"
_NUMBERS: Final = "123456"
_TERRAIN: Final = {".": CLEAR, "~": LIGHT, "*": DARK, "#": EMPTY}


class Space:
    """Planets count from 0 here, and from 1 on the table."""

    def __init__(self, text: str, what: str) -> None:
        drawn = read_map(text.upper(), what)
        if len(drawn) > MOST_HEXES:
            raise BadInput(f"{what} has {len(drawn)} hexes; a map has at most {MOST_HEXES}.")
        _check_symbols(text, what)
        self.grid = HexGrid(drawn)
        symbols = [drawn[place] for place in self.grid.places]
        self.names: list[str] = self.grid.names
        self.terrain = [_TERRAIN.get(symbol, CLEAR) for symbol in symbols]
        self.home = symbols.index(_HOME)
        self.planets = [symbols.index(number) for number in _NUMBERS]
        self.planet_at = [_NUMBERS.find(symbol) for symbol in symbols]
        self.exits = [[cell for cell in cells if self.terrain[cell] != EMPTY] for cells in self.grid.neighbours]
        """For each hex, the neighbours that a ship can enter."""

        steps = self.grid.steps_from(self.home, [terrain != EMPTY for terrain in self.terrain])
        for planet, cell in enumerate(self.planets):
            if steps[cell] == UNREACHABLE:
                raise BadInput(f"{what}: no ship can get from R to planet {planet + 1}.")


def _check_symbols(text: str, what: str) -> None:
    for number, line in enumerate(text.splitlines()):
        for symbol in "".join(line.split()):
            if symbol not in _TERRAIN and symbol.upper() not in _HOME + _NUMBERS:
                raise BadInput(
                    f"{what}, line {number + 1}: {symbol!r} is no kind of hex. Use . for clear space, ~ and * for "
                    "light and dark nebula, # for an empty hex, R, and 1 to 6."
                )
    for symbol in _HOME + _NUMBERS:
        found = text.upper().count(symbol)
        if found != 1:
            raise BadInput(f"{what} needs exactly one hex marked {symbol}, but has {found}.")
