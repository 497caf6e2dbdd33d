"""Reynoldsworld's observation, from the view."""

from startable.games.reynoldsworld.rules import space
from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT

SETTINGS = [
    {"players": 2, "greedy_share": 0.9},
    {"players": 1, "map": "cakewalk", "greedy_share": 1},
    {"players": 6, "map": "sieve", "steps": 130},
    {"players": 3, "across": "map", "map": "maze", "greedy_share": 0.8},
    {"players": 2, "pack": "examples/packs/reynoldsworld-ring.toml", "map": "ring"},
]
_TERRAIN = {space.CLEAR: "clear", space.LIGHT: "light nebula", space.DARK: "dark nebula"}


class Reference:
    def __init__(self, rules):
        box = rules.box
        names = box.space.names
        self.printed = [
            ("map", "home", names[box.space.home]),
            *(("map", f"planet {number}", names[cell]) for number, cell in enumerate(box.space.planets, 1)),
            *(("map", _TERRAIN.get(terrain), names[cell]) for cell, terrain in enumerate(box.space.terrain)),
        ]

    def describe(self, view, who, out):
        out.update(dict.fromkeys(self.printed, 1))
        out["phase", view.phase] = out["round", view.round] = out["impact", view.impact] = 1
        out["first colony round", view.first_colony_round] = out["map", "boosting to", view.boosting_to] = 1
        for round, roll in enumerate(view.rival_rolls, FIRST_FLIGHT):
            out["rival rolls", round] = roll
        for number, planet in enumerate(view.planets, 1):
            out["planets", number, "supply rate"] = planet.supply_rate
            out["planets", number, "first rate"] = planet.first_rate
            out["planets", number, "later rate"] = planet.later_rate
            out["planets", number, "reached"] = planet.reached is not None
            out["planets", number, "reached this round"] = planet.reached == view.round
        for seat, sheet in enumerate(view.sheets):
            out["sheets", who[seat], "choosing"] = seat in view.choosing
            out["sheets", who[seat], "won"] = seat in view.winners
            _voyage(sheet, who[seat], out)
            _ship(sheet, who[seat], out)


def _voyage(sheet, whose, out):
    out["sheets", whose, "placed"] = sheet.placed
    out["sheets", whose, "launched"] = sheet.launch_round is not None
    out["sheets", whose, "launch round"] = sheet.launch_round or 0
    out["sheets", whose, "speed"] = sheet.speed
    out["sheets", whose, "max boost"] = sheet.max_boost
    out["sheets", whose, "flown"] = sheet.flown
    out["sheets", whose, "met light"] = sheet.met_light
    out["sheets", whose, "first colony"] = sheet.first_colony
    out["sheets", whose, "score"] = sheet.score
    out["map", f"ship {whose}", sheet.hex] = 1
    for cell in sheet.trail:
        out["map", f"trail {whose}", cell] = 1
    for face in sheet.impacts:
        out["nebula dice", whose, face] += 1
    for number, visit in enumerate(sheet.visits, 1):
        if visit:
            out["visits", whose, number, "visited"] = 1
            out["visits", whose, number, "first"] = visit.first
            out["visits", whose, number, "colonists"] = visit.colonists
            out["visits", whose, number, "supplies"] = visit.supplies
            out["visits", whose, number, "points"] = visit.points


def _ship(sheet, whose, out):
    for square, system in sheet.ship.items():
        out["ships", whose, system.kind, square] = 1
        if system.cargo:
            out["ships", whose, system.cargo, square] = 1
        if system.lost:
            out["ships", whose, "lost", square] = 1
        if system.circles:
            out["ships", whose, "hits" if system.kind == "shield" else "overloads", square] = system.circles
