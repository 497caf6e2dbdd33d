"""A mission's map as a grid to paint: the table's own floor, with the tokens and forces as they start."""

from msgspec.structs import replace

from startable.engine.errors import BadInput, quote
from startable.engine.hooks.editing import Cell, Grid, Growth, Place
from startable.games.masseffect.editing import brushes, map_text
from startable.games.masseffect.editing.boxes import box_of
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import art, cargo_art, enemy_art, floor, words
from startable.games.masseffect.scene.pages import map_preview
from startable.games.masseffect.schema import Content, Mission
from startable.kit.hexes import NO_CELL

_NO_ELITE = enemy_art.CREST + art.text("?", 0, 8, 22, "#fff")


def grid(content: Content, key: str) -> Grid | None:
    table, word = [*key.split("."), ""][:2]
    if table != "missions" or not word:
        return None
    if not content.factions:
        raise BadInput("Add a faction, and the map can be painted.")
    mission = content.missions[word]
    written = map_text.read(mission.map)
    hexes = {place: map_text.readable(each) for place, each in written.items()}
    box = box_of(content, replace(mission, map=map_text.write(hexes)) if hexes else None)
    land = box.first_mission.land
    cells = [_cell(mission, p, name, written[p]) for p, name in zip(land.grid.places, land.names, strict=True) if hexes]
    return Grid(
        [f"missions.{word}.map", f"missions.{word}.elites"],
        floor.SIZE,
        _drawing(box, mission) if hexes else "",
        cells,
        brushes.brushes(box, f"missions.{word}", mission, hexes),
        Growth(brushes.EXTEND, brushes.NO_HEX),
    )


def _drawing(box: Box, written: Mission) -> str:
    mission = box.first_mission
    land, ground = mission.land, floor.floor_of(mission)
    drawn = "".join(
        f'<polyline class="turret-line" points="{ground.points(line)}"/>' for line in land.turret_lines.values()
    )
    elites = dict(zip(mission.elite_cells, map(mission.faction.elites.get, written.elites), strict=False))
    for cell, (mark, centre) in enumerate(zip(land.marks, ground.centres, strict=True)):
        if mark in words.TOKENS:
            drawn += art.at(*centre, art.token(mark, mission.tokens[cell] or 1))
        elif mark in (terrain.START, terrain.MINION):
            drawn += art.at(*centre, map_preview.picture(mark))
        elif mark == terrain.ELITE:
            kind = elites.get(cell)
            drawn += art.at(*centre, enemy_art.token(box, kind) if kind else _NO_ELITE, 0.85)
    for thing in mission.things:
        if thing.home != NO_CELL:
            drawn += art.at(*ground.centres[thing.home], cargo_art.drawing(thing.data))
    locked = [number for number, door in enumerate(land.doors) if land.locked_at_start & door.bit]
    return ground.ground + drawn + ground.overlay + ground.doors(land, locked)


def _cell(mission: Mission, place: Place, name: str, word: str) -> Cell:
    if not map_text.is_hex(word):
        return Cell(place, name, "No kind of hex", (quote(word), quote(word[0] + word[1:].swapcase())))
    facts = [brushes.area_name(mission, word[0]), "low ground" * word[0].islower(), brushes.name_of(word[1]).lower()]
    return Cell(place, name, ", ".join(filter(None, facts)), (f"marked {word[1]}",))
