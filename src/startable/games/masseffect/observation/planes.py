"""Where the hexes of one map lie in an observation."""

from startable.engine.hooks.observation.layout import Layout
from startable.games.masseffect.rules.terrain import Terrain


class Planes:
    """All planes have their hexes in one order, so a place is its plane's start plus its hex's offset.

    The busy planes are written that way, which spares a list of places for each. The others use `named`.
    """

    def __init__(self, layout: Layout, land: Terrain) -> None:
        self._layout = layout
        self._cells = [*land.names, None]
        self._found: dict[str, list[int]] = {}
        hexes = self.named("hex")[:-1]
        self._first = land.names[hexes.index(min(hexes))]
        self.offsets = [place - min(hexes) for place in hexes]

    def start(self, plane: str) -> int:
        """Only for a plane that the layout has, since a missing one's start plus an offset would seem a place."""
        place: int = self._layout.places("map", plane, self._first)
        assert place >= 0, plane
        return place

    def named(self, plane: str) -> list[int]:
        """A plane's places by hex, and then one that takes NO_CELL."""
        if plane not in self._found:
            self._found[plane] = self._layout.places("map", plane, self._cells)
        return self._found[plane]
