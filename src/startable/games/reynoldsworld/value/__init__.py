"""What `startable train` learns for Reynoldsworld: a lone player's final score, or the chance of beating rivals."""

from random import Random

from startable.engine.features import Names, Row
from startable.engine.hooks.value import POINTS, Features, SetUp
from startable.games.reynoldsworld.judgement.learned_race import RaceDescriber, is_race_leaf
from startable.games.reynoldsworld.judgement.learned_score import ScoreDescriber, is_solo_leaf
from startable.games.reynoldsworld.rules.table import BUILD, LAUNCH, Table
from startable.games.reynoldsworld.title import Reynoldsworld, ReynoldsworldRules
from startable.games.reynoldsworld.value.quick_play import QuickPlayer

_BY_LOT = {BUILD: 0.015, LAUNCH: 0.04}
"""How often a choice of each phase is made by lot in training. Both come before any leaf, so they bias no outcome."""
_USUAL_COUNTS = (2, 2, 3)
"""Player counts that are trained on more often, since they are played most and their games give the fewest rows."""


class _Features(Features):
    def __init__(self, rules: ReynoldsworldRules, names: Names) -> None:
        super().__init__(rules, names)
        self._maps = list(rules.content.maps)
        self._player = QuickPlayer(rules.box)

    def quick_action(self, world: Table, seat: int, actions: list[str]) -> str:
        return self._player.action(world, seat, actions)

    def explore(self, world: Table, seat: int, actions: list[str], random: Random) -> str | None:
        return random.choice(actions) if random.random() < _BY_LOT.get(world.phase, 0.0) else None

    def set_ups(self) -> list[SetUp]:
        counts = [*Reynoldsworld.player_counts, *_USUAL_COUNTS]
        return [SetUp(players, {"map": key}) for players in counts for key in self._maps]


class SoloFeatures(_Features):
    predicts = POINTS

    def __init__(self, rules: ReynoldsworldRules) -> None:
        names = Names()
        self._describer = ScoreDescriber(rules.box, names)
        super().__init__(rules, names)

    def describe(self, world: Table, seat: int, row: Row) -> None:
        self._describer.describe(world, seat, row)

    def is_leaf(self, world: Table) -> bool:
        return is_solo_leaf(world)


class RaceFeatures(_Features):
    def __init__(self, rules: ReynoldsworldRules) -> None:
        names = Names()
        self._describer = RaceDescriber(rules.box, names)
        super().__init__(rules, names)

    def describe(self, world: Table, seat: int, row: Row) -> None:
        self._describer.describe(world, seat, row)

    def is_leaf(self, world: Table) -> bool:
        return is_race_leaf(world)


def features(rules: ReynoldsworldRules) -> Features:
    return SoloFeatures(rules) if rules.players == 1 else RaceFeatures(rules)
