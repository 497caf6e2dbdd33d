"""A mission's map as its briefing shows it, with a legend: the ground, the tokens, the elites and the way in."""

from markupsafe import Markup

from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.scene import art, cargo_art, enemy_art, rooms, symbols
from startable.games.masseffect.scene.floor import SIZE, floor_of, ledge, obstacle, wall
from startable.kit.drawing import hexes
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.hexes import NO_CELL

_START = art.disc(15, "#1d4678", rim="#ffe28a") + art.stroke("M-4-7L4 0L-4 7", "#ffe28a", 3.5)
_MINION = art.disc(9, "#c9202b", rim=art.INK)
_EDGE = "M-17 0H17"
_NAMES = {
    terrain.START: "Start",
    terrain.TERMINAL: "Terminal",
    terrain.INTEREST: "Point of interest",
    terrain.REFUGEE: "Refugee",
    terrain.LOOT: "Loot",
    terrain.EXIT: "Exit",
    terrain.DROP_OFF: "Drop-off",
    terrain.ZONE: "Zone to hold",
    terrain.MINION: "Minion",
    **dict.fromkeys(terrain.TURRETS, "Turret"),
    terrain.INFERNO: "Fire",
    terrain.COOLANT: "Coolant",
    terrain.FAST_TRAVEL: "Fast travel",
}


@memoized
def draw(box: Box, mission: Mission) -> Markup:
    land, floor = mission.land, floor_of(mission)
    drawn = "".join(_area(mission, letter) for letter in floor.areas) + art.fill(floor.low_ground, "#00000073")
    drawn += art.stroke(hexes.lattice(set(land.grid.places), SIZE), "#05080f66", 1.4)
    for centre, mark in zip(floor.centres, land.marks, strict=True):
        drawn += art.at(*centre, picture(mark)) if mark in _NAMES else ""
    lying = (thing for thing in mission.things if thing.home != NO_CELL)
    things = {thing: art.use(cargo_art.symbol_id(thing.data), 23) for thing in lying}
    drawn += "".join(art.at(*floor.centres[thing.home], token) for thing, token in things.items())
    locked = [number for number, door in enumerate(land.doors) if land.locked_at_start & door.bit]
    drawn += floor.overlay + floor.doors(land, locked)
    for kind, cell in zip(mission.elites, mission.elite_cells, strict=True):
        drawn += art.at(*floor.centres[cell], enemy_art.CREST + art.use(enemy_art.symbol_id(box, kind), 22))
    areas = ", ".join(floor.area_names.values())
    label = f"The map of {mission.name}, {land.size} hexes" + (areas and f": {areas}")
    legend = {name: picture(mark) for mark, name in _NAMES.items() if mark in land.marks}
    legend |= {thing.name: token for thing, token in things.items()}
    edges = (
        ("Wall", wall(_EDGE), len(floor.areas) > 1),
        ("Door", art.door(_EDGE, 0, 0, False), len(locked) < len(land.doors)),
        ("Locked", art.door(_EDGE, 0, 0, True), bool(locked)),
        ("Obstacle", obstacle(_EDGE), bool(land.obstacles)),
        ("Ledge", ledge(_EDGE), any(land.low)),
    )
    legend |= {name: edge for name, edge, present in edges if present}
    return h.div(".me-map")[
        h.svg(viewBox=floor.view_box, role="img", aria_label=label)[Markup(drawn)],
        h.ul(".me-legend")[(h.li[art.icon(shown, 25), name] for name, shown in legend.items())],
    ]


def _area(mission: Mission, letter: str) -> str:
    """In a flat colour: the board's textures are defined by ids, which several maps in one page would share."""
    floor, letters = floor_of(mission), mission.land.letters
    cells = (centre for centre, own in zip(floor.centres, letters, strict=True) if own == letter)
    colour = rooms.room_for(letter, floor.area_names.get(letter, "")).high
    return art.fill("".join(hexes.outline(SIZE, *centre) for centre in cells), colour)


def picture(mark: str) -> str:
    if mark in (terrain.START, terrain.MINION):
        return _START if mark == terrain.START else _MINION
    if mark in terrain.TURRETS:
        return art.token(mark, 1)
    return art.FLOOR_MARKS.get(mark) or art.use(symbols.token_id(mark), 21)
