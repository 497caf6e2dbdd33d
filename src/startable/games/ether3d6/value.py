"""What `startable train` learns for ETHER3D6 Takedown: the team's chance of outcome 1, as a round begins."""

from collections.abc import Iterator, Mapping
from random import Random

from startable.engine.features import Row
from startable.engine.hooks.value import Features, SetUp
from startable.games.ether3d6.judgement import learned_value, pace
from startable.games.ether3d6.rules.box import OUTCOME_1, REPLICATION, TRANSFER
from startable.games.ether3d6.rules.knowledge import phase_of
from startable.games.ether3d6.rules.table import Table
from startable.games.ether3d6.title import Takedown, TakedownRules

_PACED_CLOCKS = [{"round_seconds": seconds} for seconds in (40, 43, 45, 45, 48, 48, 50, 55)]
"""These give from 21 rounds to 15."""
_REAL_CLOCKS = [{"clock": "real"}] * len(_PACED_CLOCKS)


class TakedownFeatures(Features):
    goal = "a full win"
    version = 2
    any_options = ("clock", "round_seconds", "tempo", "transfer")

    def describe(self, world: Table, seat: int, row: Row) -> None:
        learned_value.describe(world, row)

    def is_leaf(self, world: Table) -> bool:
        """Whether nobody has acted yet in a timed round."""
        rerolls, pool = world.sheet.rerolls(), world.pool
        if world.stage == REPLICATION or phase_of(world) != ("roll" if rerolls else "place"):
            return False
        return not any(pool.slots) and all(hand.rerolls == rerolls and not hand.held for hand in pool.hands)

    def outcome(self, world: Table, seat: int) -> float | None:
        return float(world.ending == OUTCOME_1) if world.ending is not None or world.stage == TRANSFER else None

    def delays(self, world: Table, random: Random) -> Iterator[float]:
        """At a second an action, bots would always win."""
        return pace.delays(world.players, random)

    def set_ups(self) -> list[SetUp]:
        clocks: list[Mapping[str, object]] = [*_PACED_CLOCKS, *_REAL_CLOCKS]
        return [SetUp(players, options) for players in Takedown.player_counts for options in clocks]


def features(rules: TakedownRules) -> TakedownFeatures:
    return TakedownFeatures(rules, learned_value.NAMES)
