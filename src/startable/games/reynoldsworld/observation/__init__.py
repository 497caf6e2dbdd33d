"""What a seat knows of Reynoldsworld in numbers, and a solo game's reward, for learning."""

from typing import get_args

from startable.engine.hooks.observation import Board, Hexes, Layout, Observer, Table
from startable.engine.result import Result
from startable.games.reynoldsworld.observation.encoder import FACES, PLANET_NUMBERS, TERRAIN, ReynoldsworldEncoder
from startable.games.reynoldsworld.rules import hull, space
from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT, Box
from startable.games.reynoldsworld.rules.ship import KINDS
from startable.games.reynoldsworld.title import ReynoldsworldRules
from startable.games.reynoldsworld.view import Cargo, Phase, View

_POINTS_A_REWARD = 100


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
            "impact": Table(FACES),
            "rival rolls": Table(dict.fromkeys(range(FIRST_FLIGHT, box.rounds + 1), box.rival_die)),
            "planets": Table(PLANET_NUMBERS, planet),
            "sheets": Table(self.seats, sheet),
            "nebula dice": Table(self.seats, dict.fromkeys(FACES, farthest)),
            "visits": Table(self.seats, PLANET_NUMBERS, visit),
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
        glyphs |= {"home": "R", **{f"planet {number}": str(number) for number in PLANET_NUMBERS}}
        glyphs |= dict(zip(TERRAIN.values(), ".~*", strict=True))
        planes = [*glyphs, "boosting to", *(f"trail {seat}" for seat in self.seats)]
        return Board(planes, cells=self.box.space.names, glyphs=glyphs)

    def hexes(self, view: View) -> dict[str, Hexes]:
        return {"map": dict(zip(self.box.space.names, self.box.space.grid.places, strict=True))}

    def encoder(self, layout: Layout) -> ReynoldsworldEncoder:
        return ReynoldsworldEncoder(self.box, layout)
