"""The part of an observation that lies on the map: terrain, tokens, things to carry and figures."""

from typing import Final, get_args

from startable.engine.hooks.observation.layout import Board, Layout
from startable.engine.hooks.observation.writer import Background, Writer
from startable.games.masseffect.observation.offers import MOVES
from startable.games.masseffect.observation.planes import Planes
from startable.games.masseffect.rules import cargo, knowledge, order, terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.rules.pieces import EnemyKind, Faction
from startable.games.masseffect.rules.table import Table
from startable.games.masseffect.rules.terrain import Terrain
from startable.games.masseffect.rules.things import Thing
from startable.games.masseffect.schema import Tag

_SIDES: Final = ("n", "ne", "se", "s", "sw", "nw")
_WALLS: Final = [f"wall {side}" for side in _SIDES]
_MARKS: Final = {
    "start": terrain.START,
    "spawn": terrain.MINION + terrain.SPAWN,
    "fast travel": terrain.FAST_TRAVEL,
    "inferno": terrain.INFERNO,
    "coolant": terrain.COOLANT,
    "exit": terrain.EXIT,
    "zone": terrain.ZONE,
    "door": terrain.DOOR + terrain.LOCKED_DOOR,
}
_TOKENS: Final = {
    terrain.LOOT: "loot",
    terrain.REFUGEE: "refugee",
    terrain.INTEREST: "point of interest",
    terrain.TERMINAL: "terminal",
    **dict.fromkeys(terrain.TURRETS, "turret"),
}
_CARGO: Final = ("cargo", "heavy", "fragile", "carrier", "delivered", "drop-off", "accepts")
_MAX_ROUTE_DAMAGE: Final = 20
_MAX_BACKGROUNDS: Final = 32


def segment(box: Box) -> Board:
    kinds, missions = box.kinds, box.playable
    flags = [
        *("hex", "low", "visible", "subject", "target", "locked door", "turret line", *_MARKS, *_TOKENS.values()),
        *[f"{what} {side}" for what in ("wall", "obstacle") for side in _SIDES],
        *[f"task {objective.role}" for mission in missions for objective in mission.objectives],
        *("turn", "drone", "ally", *[f"squadmate {key}" for key in box.sheet_named]),
        *("enemy", "elite", "stunned", "biotic", *get_args(Tag)),
        *[f"minion {kind.type}" for mission in missions for kind in mission.faction.minions],
        *[f"{move} {what}" for move in MOVES for what in ("reaches", "cut short")],
        *["sealed"] * any(mission.in_order for mission in missions),
        *_CARGO * any(mission.things for mission in missions),
        *[f"cargo {thing.kind}" for mission in missions for thing in mission.things],
    ]
    amounts = {
        "work left": max(1, *[work for mission in missions for work in mission.tokens]),
        "attack": max(kind.attack for kind in kinds),
        "damage to break": max(max(kind.shields) for kind in kinds),
        "shields left": max(len(kind.shields) for kind in kinds),
        **dict.fromkeys([f"{move} damage" for move in MOVES], _MAX_ROUTE_DAMAGE),
    }
    glyphs = {"turn": "@", "ally": "A", "elite": "E", "enemy": "e", "turret": "t", "loot": "L", "refugee": "R"}
    glyphs |= {"terminal": "T", "point of interest": "?", "locked door": "=", "door": "+", "exit": "X"}
    glyphs |= {plane: glyph for plane, glyph in (("cargo", "C"), ("drop-off", "D"), ("hex", ".")) if plane in flags}
    cells = dict.fromkeys([name for mission in missions for name in mission.land.names])
    return Board(dict.fromkeys(flags, 1) | amounts, cells=cells, glyphs=glyphs, walls=_WALLS)


class MapPlaces:
    def __init__(self, box: Box, layout: Layout, planes: Planes, mission: Mission) -> None:
        land = mission.land
        self.layout = layout
        self.printed = _printed(mission, planes)
        self.backgrounds: dict[int, Background] = {}
        self.subject = planes.named("subject")
        self.areas: list[tuple[int, list[int]]] = [
            (area, [planes.named("visible")[cell] for cell in range(land.size) if land.area[cell] == area])
            for area in sorted(set(land.area))
        ]
        self.locked = planes.named("locked door")
        self.tokens = [_TokenPlaces(planes, land, cell) for cell, mark in enumerate(land.marks) if mark in _TOKENS]
        self.things = [_ThingPlaces(planes, thing) for thing in mission.things]
        self.mates = [planes.named(f"squadmate {sheet.id}") for sheet in box.sheets]
        self.turn = planes.named("turn")
        self.ally = planes.named("ally")
        self.drone = planes.named("drone")
        self.enemies = _EnemyPlaces(planes, box.kinds, mission.faction)

    def background(self, visible: int) -> Background:
        """The printed map with these areas visible, which rarely change. They are a sixth of the other flags."""
        background = self.backgrounds.get(visible)
        if background is None:
            if len(self.backgrounds) == _MAX_BACKGROUNDS:
                self.backgrounds.clear()
            lit = [place for area, places in self.areas if visible & area for place in places]
            background = self.backgrounds[visible] = Background(self.layout, self.printed + lit)
        return background

    def write(self, table: Table, out: Writer) -> None:
        for door in table.land.doors:
            if table.locked & door.bit:
                out.flag(self.locked[door.one])
                out.flag(self.locked[door.other])
        for token in self.tokens:
            token.write(table, out)
        for thing in self.things:
            thing.write(table, out)
        for mate in table.mates:
            out.flag(self.mates[mate.sheet.index][mate.cell])
            out.flag((self.turn if mate.place == table.turn else self.ally)[mate.cell])
            out.flag(self.drone[mate.drone])
        self.enemies.write(table, out)


def _printed(mission: Mission, planes: Planes) -> list[int]:
    land = mission.land
    places = [planes.named("drop-off")[cell] for thing in mission.things for cell in thing.destinations]
    for cell in range(land.size):
        names = ["hex", *[plane for plane, marks in _MARKS.items() if land.marks[cell] in marks]]
        if land.low[cell]:
            names.append("low")
        unwalled = land.layout(0).adjacent[cell]
        for side, beyond in zip(_SIDES, land.grid.around[cell], strict=True):
            if beyond not in unwalled:
                names.append(f"wall {side}")
            elif (cell, beyond) in land.obstacles:
                names.append(f"obstacle {side}")
        places += [planes.named(name)[cell] for name in names]
    return places


class _TokenPlaces:
    def __init__(self, planes: Planes, land: Terrain, cell: int) -> None:
        self.cell = cell
        self.face_down = land.marks[cell] == terrain.LOOT
        self.kind = planes.named(_TOKENS[land.marks[cell]])[cell]
        self.line = [planes.named("turret line")[swept] for swept in land.turret_lines.get(cell, [])]
        self.work = planes.named("work left")[cell]
        self.sealed = planes.named("sealed")[cell]

    def write(self, table: Table, out: Writer) -> None:
        work = table.tokens[self.cell]
        if work:
            out.flag(self.kind)
            if self.line:
                out.flag_all(self.line)
            out.put(self.work, 1 if self.face_down else work)
            if table.stages and order.token_is_sealed(table, self.cell):
                out.flag(self.sealed)


class _ThingPlaces:
    def __init__(self, planes: Planes, thing: Thing) -> None:
        self.thing = thing
        traits = [f"cargo {thing.kind}", *["heavy"] * thing.heavy, *["fragile"] * thing.fragile]
        by_status: dict[str, list[str]] = {
            "sealed": ["cargo", "sealed", *traits],
            "lying": ["cargo", *traits],
            "carried": ["carrier", *traits],
            "delivered": ["delivered"],
            "destroyed": [],
        }
        self.planes = {status: [planes.named(name) for name in names] for status, names in by_status.items()}
        self.accepts = planes.named("accepts")

    def write(self, table: Table, out: Writer) -> None:
        status = knowledge.cargo_status(table, self.thing)
        for plane in self.planes[status]:
            out.flag(plane[cargo.cell_of(table, self.thing)])
        if status == "carried":
            out.flag_each(self.accepts, cargo.accepting(table, self.thing))


class _EnemyPlaces:
    def __init__(self, planes: Planes, kinds: list[EnemyKind], faction: Faction) -> None:
        self.offsets = planes.offsets
        self.traits: list[list[int]] = [[] for _ in kinds]
        for kind in [*faction.minions, *faction.elites.values()]:
            names = ["enemy", "elite" if kind.elite else f"minion {kind.type}", *kind.tags]
            self.traits[kind.index] = [planes.start(name) for name in names]
        self.stunned = planes.start("stunned")
        self.biotic = planes.start("biotic")
        self.attack = planes.start("attack")
        self.damage_to_break = planes.start("damage to break")
        self.shields_left = planes.start("shields left")

    def write(self, table: Table, out: Writer) -> None:
        for enemy in table.enemies:
            offset = self.offsets[enemy.cell]
            for trait in self.traits[enemy.kind.index]:
                out.flag(trait + offset)
            if enemy.stunned:
                out.flag(self.stunned + offset)
            if enemy.biotic:
                out.flag(self.biotic + offset)
            out.put(self.attack + offset, enemy.attack())
            out.put(self.damage_to_break + offset, enemy.damage_needed())
            out.put(self.shields_left + offset, len(enemy.kind.shields) - enemy.broken)
