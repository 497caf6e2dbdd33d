"""The things to carry that are on the map, and the locks on what waits for a later step."""

from typing import NamedTuple

from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.scene import art, cargo_art, cargo_words
from startable.games.masseffect.scene.floor import floor_of
from startable.games.masseffect.view import CargoView, MissionView
from startable.kit.drawing.memo import memoized


class CargoLayer(NamedTuple):
    drawn: str
    lines: dict[str, list[str]]
    """What it adds to the labels of hexes."""


def of(mission: Mission, page: MissionView) -> CargoLayer | None:
    """None for a mission that has no use for one."""
    if not (mission.things or mission.in_order):
        return None
    cells = {thing.cell for thing in page.cargo}
    figures = [*(mate.cell for mate in page.squad), *(enemy.cell for enemy in page.enemies)]
    return _layer(mission, page.cargo, page.sealed, [cell for cell in figures if cell and cell in cells])


@memoized
def _layer(mission: Mission, cargo: list[CargoView], sealed: list[str], crowded: list[str]) -> CargoLayer:
    """In a `crowded` hex, a thing keeps to one side of the figure."""
    centres, cells = floor_of(mission).centres, mission.land.cells
    drawn, locked = "", [*sealed]
    lines: dict[str, list[str]] = {}
    for thing, seen in zip(mission.things, cargo, strict=True):
        if seen.cell is None or seen.status == "destroyed":
            continue
        (x, y), key, told = centres[cells[seen.cell]], cargo_art.symbol_id(thing.data), lines.get(seen.cell, [])
        if seen.status == "delivered":
            x += 9 * len(told)
            drawn += art.use(key, 10, x - 6, y + 16) + art.at(x + 2, y + 18, cargo_art.DELIVERED, 0.7)
        else:
            aside = seen.cell in crowded or bool(told)
            drawn += art.use(key, 12, x - 20, y - 2 + 7 * len(told)) if aside else art.use(key, 20, x, y + 2)
        about = "delivered." if seen.status == "delivered" else cargo_words.rule(mission, thing)
        lines[seen.cell] = [*told, f"{thing.name}: {about}"]
        locked += [seen.cell] * (seen.status == "sealed")
    for name in locked:
        x, y = centres[cells[name]]
        drawn += art.at(x + 14, y + 13, art.PADLOCK)
        lines.setdefault(name, []).append(cargo_words.SEALED)
    return CargoLayer(f'<g class="needs" aria-hidden="true">{drawn}</g>', lines)
