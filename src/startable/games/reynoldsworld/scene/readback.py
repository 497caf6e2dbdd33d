"""Reynoldsworld's maps in plain lines, for `pack check`."""

from collections.abc import Iterator, Sequence

from startable.games.reynoldsworld.rules.space import EMPTY, HOME, NUMBERS, TERRAIN, Space
from startable.games.reynoldsworld.schema import Content, Map
from startable.kit.drawing import text_maps

_SYMBOLS = {terrain: symbol.replace(".", "") * 2 for symbol, terrain in TERRAIN.items()}
_STRIP = (
    "If you meant it to be less of a strip: a line of the text holds only every second column, and two lines make "
    "one row."
)


def lines(content: Content, key: str) -> Iterator[str]:
    match key.split("."):
        case ["maps", word]:
            yield from _map(content.maps[word], Space(content.maps[word].hexes, key))
        case ["solo"]:
            yield f"The rival rolls a D{content.solo.rival_die}."
            yield from (f"From {verdict.least}: {verdict.title}" for verdict in content.solo.verdicts)


def _map(sheet: Map, space: Space) -> Iterator[str]:
    marks = [_SYMBOLS[terrain] for terrain in space.terrain]
    for cell, symbol in zip([space.home, *space.planets], HOME + NUMBERS, strict=True):
        marks[cell] = symbol
    yield f"The map is {text_maps.size_in_words(space.grid)}:"
    yield from text_maps.drawing(space.grid, marks)
    columns, rows = text_maps.extent(space.grid)
    if columns > 2 * rows:
        yield _STRIP
    steps = space.grid.steps_from(space.home, [terrain != EMPTY for terrain in space.terrain])
    far = (f"{number} at {space.names[cell]} is {steps[cell]}" for number, cell in enumerate(space.planets, 1))
    yield f"Hexes from R at {space.names[space.home]}: planet {', '.join(far)}."
    yield f"The ship is 6 by {sheet.ship_rows}, and the last launch is in round {sheet.last_launch}."
    yield f"Supply dice: {_dice(sheet.supply_dice)}. Colonist dice: {_dice(sheet.colonist_dice)}."


def _dice(sides: Sequence[int]) -> str:
    return " ".join(f"D{number}" for number in sides)
