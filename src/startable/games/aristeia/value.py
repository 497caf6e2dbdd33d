"""What `startable train` learns for Aristeia!: the chance of winning, between activations."""

from random import Random

from startable.engine.features import Names, Row
from startable.engine.hooks.value import Features, SetUp
from startable.games.aristeia.judgement.learned_value import Describer
from startable.games.aristeia.rules import catalog, moves
from startable.games.aristeia.rules.box import PLAYERS
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.schema import BY_LOT
from startable.games.aristeia.title import AristeiaRules

_SET_UP_BY_LOT = {"draft": 1.0, "keep": 1.0, "home": 0.8, "deployer": 1.0, "deploy": 1.0}
_BY_LOT = _SET_UP_BY_LOT | {"plan": 0.3, "order": 0.2, "site": 0.08, "enter": 0.05}
"""How often each kind of choice is made by lot in training."""
_STRAY_WALKS = 0.03


class AristeiaFeatures(Features):
    any_options = ("scenario", "teams", "decks")
    mirrored = True
    version = 2

    def __init__(self, rules: AristeiaRules) -> None:
        names = Names()
        self._describers = {key: Describer(each.box, each.evaluator, names) for key, each in rules.judgements.items()}
        super().__init__(rules, names)

    def describe(self, world: Table, seat: int, row: Row) -> None:
        self._describers[world.scenario.id].describe(world, seat, row)

    def is_leaf(self, world: Table) -> bool:
        if world.lanes:
            return world.round > 0 and not world.teams[0].plan and not world.teams[1].plan
        kind = catalog.QUESTIONS[type(world.stack[-1])]
        if kind == "act":
            return not world.points_by_move and world.action_points == world.fighters[world.active].energy()
        return kind == "home" or (world.round > 0 and kind in ("order", "site", "enter"))

    def explore(self, world: Table, seat: int, actions: list[str], random: Random) -> str | None:
        kind = catalog.QUESTIONS[type(world.question_for(seat))]
        if kind == "act" and world.points_by_move and random.random() < _STRAY_WALKS:
            return random.choice([action for action in actions if action in moves.CELL_OF] or actions)
        return random.choice(actions) if kind in _BY_LOT and random.random() < _BY_LOT[kind] else None

    def set_ups(self) -> list[SetUp]:
        return [SetUp(PLAYERS, {"scenario": BY_LOT, "teams": "random", "decks": BY_LOT})]


def features(rules: AristeiaRules) -> AristeiaFeatures:
    return AristeiaFeatures(rules)
