"""What a seat knows of ETHER3D6 Takedown in numbers, and the team's reward, for learning."""

from typing import get_args

from startable.engine.hooks.observation import Layout, Observer, Table
from startable.engine.result import Result
from startable.games.ether3d6.metrics import ENDINGS, work_done
from startable.games.ether3d6.observation.encoder import TakedownEncoder
from startable.games.ether3d6.rules import cards, clock
from startable.games.ether3d6.rules.box import (
    DICE_EACH,
    HOUSING_NAMES,
    OUTCOME_1,
    OUTCOME_2,
    SIDES,
    SYMBOL_NAMES,
    SYMBOLS,
    TECHNICIANS,
    TRANSFER_CARDS,
    Box,
)
from startable.games.ether3d6.rules.table import AWARD_NAMES
from startable.games.ether3d6.rules.table import Table as World
from startable.games.ether3d6.title import TakedownRules
from startable.games.ether3d6.view import Phase, View

_REWARDS = {OUTCOME_1: 1.0, OUTCOME_2: 0.5}
_FAST_ROUND = 10
"""The seconds of a very fast round. It scales the count of rounds, which the real clock does not bound."""
_FACES = range(1, SIDES + 1)
_TECHNICIANS = range(TECHNICIANS)


def observer(rules: TakedownRules) -> Observer[View]:
    return _TakedownObserver(rules.box)


class _TakedownObserver(Observer[View]):
    pictured = ("dice", "intention", "research marks", "replication", "efficiency", "produced")

    def __init__(self, box: Box) -> None:
        super().__init__(box.players)
        self.box = box

    def team_reward(self, result: Result) -> float:
        """Rewards the outcome, not the winners: the lesser outcome 2 has more winners than outcome 1."""
        return _REWARDS.get(result.ending, 0.0)

    def team_progress(self, world: World) -> float:
        return work_done(world) / 100

    def segments(self) -> dict[str, Table]:
        box, seats = self.box, self.seats
        longest = max(clock.setback_time(box, cards.LAST_SETBACK), clock.TRANSFER_ROUNDS_TO_A_ROUND * box.timers[-1])
        a_round = _FAST_ROUND if box.real_clock else box.round_seconds
        rounds = max(longest // a_round + 1, box.replication_boxes)
        counts = {
            **dict.fromkeys(("round", "rounds left"), rounds),
            **dict.fromkeys(("timer", "seconds left"), longest),
            "rerolls": box.rerolls[-1],
            "stability rows": len(box.stability),
        }
        dice = DICE_EACH * -(-TECHNICIANS // box.players)
        columns = max(box.columns)
        return {
            "phase": Table(get_args(Phase)),
            "stage": Table(range(1, cards.STAGES + 1)),
            "setback": Table(range(cards.LAST_SETBACK + 1)),
            "cards": Table(cards.NAMES),
            "counts": Table(counts),
            "seats": Table(seats, {"waiting": 1, "first": 1, "dice seen": 1, "rerolls": box.rerolls[-1], "won": 1}),
            "owners": Table(_TECHNICIANS, seats),
            "marking": Table(_TECHNICIANS),
            "dice": Table(seats, dict.fromkeys(("loose", "held", "kept"), dice), _FACES),
            "intention": Table(SYMBOL_NAMES, _TECHNICIANS, _FACES),
            "replication": Table(SYMBOL_NAMES, dict.fromkeys(seats, box.replication_boxes)),
            "efficiency": Table(SYMBOL_NAMES, dict.fromkeys(seats, len(box.efficiency))),
            "next efficiency box": Table(SYMBOL_NAMES, _FACES),
            "stability": Table(_FACES),
            "stability marks": Table(dict.fromkeys(seats, len(box.stability) * SYMBOLS * TECHNICIANS)),
            "research": Table(HOUSING_NAMES, SYMBOL_NAMES, range(1, columns + 1), _FACES),
            "research marks": Table(HOUSING_NAMES, SYMBOL_NAMES, dict.fromkeys(seats, columns)),
            "produced": Table(HOUSING_NAMES, seats),
            "transfer card": Table(TRANSFER_CARDS),
            "transferred": Table(SYMBOL_NAMES),
            "awards": Table(AWARD_NAMES, seats),
            "ending": Table(ENDINGS),
        }

    def encoder(self, layout: Layout) -> TakedownEncoder:
        return TakedownEncoder(self.box, layout)
