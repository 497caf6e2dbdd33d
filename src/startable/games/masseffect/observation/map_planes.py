"""The part of an observation that lies on the map: terrain, tokens, figures and where a move can lead."""

from typing import get_args

from startable.engine.hooks.observation import Board, Values
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.rules.terrain import Terrain
from startable.games.masseffect.schema import Tag
from startable.games.masseffect.view import EnemyView, MissionView, View

_SIDES = ("n", "ne", "se", "s", "sw", "nw")
_WALLS = [f"wall {side}" for side in _SIDES]
_MARKS = {
    "start": terrain.START,
    "spawn": terrain.MINION + terrain.SPAWN,
    "fast travel": terrain.FAST_TRAVEL,
    "inferno": terrain.INFERNO,
    "coolant": terrain.COOLANT,
    "exit": terrain.EXIT,
    "zone": terrain.ZONE,
    "door": terrain.DOOR + terrain.LOCKED_DOOR,
}
_TOKENS = {
    terrain.LOOT: "loot",
    terrain.REFUGEE: "refugee",
    terrain.INTEREST: "point of interest",
    terrain.TERMINAL: "terminal",
    **dict.fromkeys(terrain.TURRETS, "turret"),
}
_CARGO = ("cargo", "heavy", "fragile", "carrier", "delivered", "drop-off", "accepts")
_MOVES = ("walk", "move2", "move3", "dash")
_MAX_ROUTE_DAMAGE = 20


class MapPlanes:
    def __init__(self, box: Box) -> None:
        self.box = box
        self.printed = {mission.id: dict.fromkeys(_printed(mission.land), 1.0) for mission in box.playable}

    def segment(self) -> Board:
        kinds, missions = self.box.kinds, self.box.playable
        flags = [
            *("hex", "low", "visible", "subject", "target", "locked door", "turret line", *_MARKS, *_TOKENS.values()),
            *(f"{what} {side}" for what in ("wall", "obstacle") for side in _SIDES),
            *(f"task {objective.role}" for mission in missions for objective in mission.objectives),
            *("turn", "drone", "ally", *(f"squadmate {key}" for key in self.box.sheet_named)),
            *("enemy", "elite", "stunned", "biotic", *get_args(Tag)),
            *(f"minion {kind.type}" for mission in missions for kind in mission.faction.minions),
            *(f"{move} {what}" for move in _MOVES for what in ("reaches", "cut short")),
            *["sealed"] * any(mission.in_order for mission in missions),
            *_CARGO * any(mission.things for mission in missions),
            *(f"cargo {thing.kind}" for mission in missions for thing in mission.things),
        ]
        amounts = {
            "work left": max(1, *(work for mission in missions for work in mission.tokens)),
            "attack": max(kind.attack for kind in kinds),
            "damage to break": max(max(kind.shields) for kind in kinds),
            "shields left": max(len(kind.shields) for kind in kinds),
            **dict.fromkeys((f"{move} damage" for move in _MOVES), _MAX_ROUTE_DAMAGE),
        }
        glyphs = {"turn": "@", "ally": "A", "elite": "E", "enemy": "e", "turret": "t", "loot": "L", "refugee": "R"}
        glyphs |= {"terminal": "T", "point of interest": "?", "locked door": "=", "door": "+", "exit": "X"}
        glyphs |= {plane: glyph for plane, glyph in (("cargo", "C"), ("drop-off", "D"), ("hex", ".")) if plane in flags}
        cells = dict.fromkeys(name for mission in missions for name in mission.land.names)
        return Board(dict.fromkeys(flags, 1) | amounts, cells=cells, glyphs=glyphs, walls=_WALLS)

    def describe(self, view: View, seen: MissionView, out: Values) -> None:
        mission = self.box.mission_named[seen.id]
        out.update(self.printed[seen.id])
        _ground(mission, seen, out)
        _cargo(mission, seen, out)
        for place, mate in enumerate(seen.squad):
            out["map", f"squadmate {mate.id}", mate.cell] = out["map", "drone", mate.drone] = 1
            out["map", "turn" if place == seen.turn else "ally", mate.cell] = 1
        for enemy in seen.enemies:
            self._enemy(enemy, out)
        for key, offer in view.offers.items():
            for name in offer.targets:
                out["map", "target", name] = 1
            move = key if key in _MOVES else "dash"
            for route in offer.routes:
                out["map", f"{move} reaches", route.path[-1]] = 1
                out["map", f"{move} cut short", route.path[-1]] = route.cut_short
                out["map", f"{move} damage", route.path[-1]] = route.damage

    def _enemy(self, enemy: EnemyView, out: Values) -> None:
        kind, cell = self.box.kind_named[enemy.kind], enemy.cell
        for plane in ("enemy", "elite" if kind.elite else f"minion {kind.type}", *kind.tags):
            out["map", plane, cell] = 1
        out["map", "stunned", cell] = enemy.stunned
        out["map", "biotic", cell] = enemy.biotic
        out["map", "attack", cell] = enemy.attack
        out["map", "damage to break", cell] = kind.shields[enemy.shields_broken] - enemy.damage
        out["map", "shields left", cell] = len(kind.shields) - enemy.shields_broken


def _printed(land: Terrain) -> list[tuple[object, ...]]:
    keys: list[tuple[object, ...]] = []
    for cell, name in enumerate(land.names):
        planes = ["hex", *(plane for plane, marks in _MARKS.items() if land.marks[cell] in marks)]
        if land.low[cell]:
            planes.append("low")
        unwalled = land.layout(0).adjacent[cell]
        for side, beyond in zip(_SIDES, land.grid.around[cell], strict=True):
            if beyond not in unwalled:
                planes.append(f"wall {side}")
            elif (cell, beyond) in land.obstacles:
                planes.append(f"obstacle {side}")
        keys += [("map", plane, name) for plane in planes]
    return keys


def _cargo(mission: Mission, seen: MissionView, out: Values) -> None:
    carriers = {mate.carrying: mate.cell for mate in seen.squad}
    for thing, shown in zip(mission.things, seen.cargo, strict=True):
        for cell in thing.destinations:
            out["map", "drop-off", mission.land.names[cell]] = 1
        for name in shown.destinations:
            out["map", "accepts", name] = 1
        if shown.status == "delivered":
            out["map", "delivered", shown.cell] = 1
        elif shown.status != "destroyed":
            planes = ["cargo" if shown.cell else "carrier", f"cargo {thing.kind}"]
            planes += ["heavy"] * thing.heavy + ["fragile"] * thing.fragile + ["sealed"] * (shown.status == "sealed")
            for plane in planes:
                out["map", plane, shown.cell or carriers[thing.index]] = 1


def _ground(mission: Mission, seen: MissionView, out: Values) -> None:
    land = mission.land
    for name, letter in zip(land.names, land.letters, strict=True):
        if letter in seen.visible_areas:
            out["map", "visible", name] = 1
    for name in seen.sealed:
        out["map", "sealed", name] = 1
    for number in seen.locked_doors:
        for cell in (land.doors[number].one, land.doors[number].other):
            out["map", "locked door", land.names[cell]] = 1
    for name, work in seen.tokens.items():
        cell = land.cells[name]
        out["map", _TOKENS[land.marks[cell]], name] = 1
        out["map", "work left", name] = work
        for swept in land.turret_lines.get(cell, ()):
            out["map", "turret line", land.names[swept]] = 1
    for objective, shown in zip(mission.objectives, seen.objectives, strict=True):
        for task, done in zip(objective.tasks, shown.progress, strict=True):
            if shown.status == "open" and task.step == shown.step and done < task.count and len(task.cells) < land.size:
                for cell in task.cells:
                    out["map", f"task {objective.role}", land.names[cell]] = 1
