"""A seat's view of Reynoldsworld in numbers, and a solo game's reward, for learning."""

from typing import get_args

from startable.engine.hooks.observation import Board, Hexes, Observer, Table, Values, Who
from startable.engine.result import Result
from startable.games.reynoldsworld.rules import hull, space
from startable.games.reynoldsworld.rules.box import DIE_SIDES, FIRST_FLIGHT, Box
from startable.games.reynoldsworld.rules.ship import KINDS
from startable.games.reynoldsworld.title import ReynoldsworldRules
from startable.games.reynoldsworld.view import Cargo, Phase, SheetView, View

_POINTS_A_REWARD = 100
_PLANETS = range(1, space.PLANETS + 1)
_FACES = range(1, DIE_SIDES + 1)
_TERRAIN = {space.CLEAR: "clear", space.LIGHT: "light nebula", space.DARK: "dark nebula"}


def observer(rules: ReynoldsworldRules) -> Observer[View]:
    return _ReynoldsworldObserver(rules.box)


class _ReynoldsworldObserver(Observer[View]):
    points_a_reward = _POINTS_A_REWARD

    def __init__(self, box: Box) -> None:
        super().__init__(box.players)
        self.box = box
        self.squares = hull.NAMES[: box.rows * hull.COLUMNS]
        self.decks = len(self.squares) - hull.count(hull.FOUNDATIONS)
        self.best_rate = max(*box.supply_dice, *box.colonist_dice)
        self.most_points = self.decks * self.best_rate + max(box.first_colony)
        self.most_reward = space.PLANETS * self.most_points / _POINTS_A_REWARD
        names = box.space.names
        self.printed: list[tuple[object, ...]] = [
            ("map", "home", names[box.space.home]),
            *(("map", f"planet {number}", names[cell]) for number, cell in enumerate(box.space.planets, 1)),
            *(("map", _TERRAIN.get(terrain), names[cell]) for cell, terrain in enumerate(box.space.terrain)),
        ]

    def team_reward(self, result: Result) -> float:
        """A solo player always wins, so it is the score that counts."""
        return result.scores[0] / _POINTS_A_REWARD

    def segments(self) -> dict[str, Table]:
        box, rate = self.box, self.best_rate
        farthest = max(box.speeds) + hull.COLUMNS
        sheet = {
            **dict.fromkeys(("choosing", "launched", "met light", "won"), 1),
            "placed": box.systems_a_round,
            "launch round": box.rounds,
            **dict.fromkeys(("speed", "max boost", "flown"), farthest),
            "first colony": max(box.first_colony),
            "score": self.most_points,
        }
        planet = {"supply rate": rate, "first rate": rate, "later rate": rate, "reached": 1, "reached this round": 1}
        visit = {"visited": 1, "first": 1, "colonists": self.decks, "supplies": self.decks, "points": self.most_points}
        return {
            "phase": Table(get_args(Phase)),
            "round": Table(range(1, box.rounds + 1)),
            "first colony round": Table(range(1, box.rounds + 1)),
            "impact": Table(_FACES),
            "rival rolls": Table(dict.fromkeys(range(FIRST_FLIGHT, box.rounds + 1), box.rival_die)),
            "planets": Table(_PLANETS, planet),
            "sheets": Table(self.seats, sheet),
            "nebula dice": Table(self.seats, dict.fromkeys(_FACES, farthest)),
            "visits": Table(self.seats, _PLANETS, visit),
            "ships": self._ships(),
            "map": self._map(),
        }

    def _ships(self) -> Board:
        planes = dict.fromkeys((*KINDS, "lost", *get_args(Cargo)), 1)
        planes |= {"hits": self.box.shield_circles, "overloads": self.box.reactor_circles}
        glyphs = {"lost": "x", "colonists": "c", "supplies": "s", **{kind: kind[0].upper() for kind in KINDS}}
        return Board(self.seats, planes, cells=self.squares, glyphs=glyphs, rising=True)

    def _map(self) -> Board:
        glyphs = {f"ship {seat}": "@" if ahead == 0 else "&" for ahead, seat in enumerate(self.seats)}
        glyphs |= {"home": "R", **{f"planet {number}": str(number) for number in _PLANETS}}
        glyphs |= dict(zip(_TERRAIN.values(), ".~*", strict=True))
        planes = [*glyphs, "boosting to", *(f"trail {seat}" for seat in self.seats)]
        return Board(planes, cells=self.box.space.names, glyphs=glyphs)

    def hexes(self, view: View) -> dict[str, Hexes]:
        return {"map": dict(zip(self.box.space.names, self.box.space.grid.places, strict=True))}

    def describe(self, view: View, who: Who, out: Values) -> None:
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


def _voyage(sheet: SheetView, whose: str | None, out: Values) -> None:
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


def _ship(sheet: SheetView, whose: str | None, out: Values) -> None:
    for square, system in sheet.ship.items():
        out["ships", whose, system.kind, square] = 1
        if system.cargo:
            out["ships", whose, system.cargo, square] = 1
        if system.lost:
            out["ships", whose, "lost", square] = 1
        if system.circles:
            out["ships", whose, "hits" if system.kind == "shield" else "overloads", square] = system.circles
