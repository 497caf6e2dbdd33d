"""Guides the search bot. Playouts follow the policy until somebody must lay a card, and give a chance to win."""

import sys
from collections.abc import Mapping
from typing import Final

from startable.engine.features import Row, chance_of
from startable.engine.hooks.search import STOP, Candidate
from startable.engine.hooks.value import Value
from startable.games.void.judgement import win_chance
from startable.games.void.judgement.candidates import Shortlist
from startable.games.void.judgement.description import Describer
from startable.games.void.judgement.greedy import VoidJudgement
from startable.games.void.judgement.policy import Policy
from startable.games.void.judgement.race import Race
from startable.games.void.judgement.rivals_cards import RivalsCards
from startable.games.void.rules.box import Box
from startable.games.void.rules.knowledge import ends_turn, phase_of
from startable.games.void.rules.table import Table

ITERATIONS: Final = 100

_SMALL_DECISION: Final = 3.0
"""The iterations that a playout counts as, except at the choice of a cell, which has many more candidates."""
_SCALES_FOR_A_TURN: Final = (4.0, 16.0, 64.0)
"""At each of these multiples of the usual budget, playouts run one turn further. Any sooner leaves too few of them."""
_COST_OF_A_TURN: Final = 1.5
"""The time of one more turn, in usual playouts."""


class VoidSearchGuide(VoidJudgement):
    """It rates as greedy does. Without a learned `value`, it searches with the plain one."""

    iterations = ITERATIONS

    def __init__(self, box: Box, value: Value | None = None) -> None:
        super().__init__(box)
        self.policy = Policy(box)
        self._value = value
        self._describer = Describer(box, self.policy.model)

    def guided_by(self, value: Value) -> "VoidSearchGuide":
        return VoidSearchGuide(self._box, value)

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> "VoidLookahead":
        return VoidLookahead(self, world, seat, actions)

    def chance_to_win(self, table: Table, seat: int) -> float:
        if self._value is None or table.ending is not None:
            return win_chance.chance_to_win(self.model, table, seat)
        # One description is enough to compare candidates. `Value.of` would take one for each seat.
        row = Row()
        self._describer.describe(table, seat, row)
        return chance_of(self._value.of_row(row))


class VoidLookahead:
    def __init__(self, guide: VoidSearchGuide, table: Table, seat: int, actions: list[str]) -> None:
        self._guide = guide
        self._table = table
        self._seat = seat
        self._last_turn = _turn_number(table) + ends_turn(table)
        race = Race(guide.policy.model, table, seat)
        self._shortlist = Shortlist(guide.policy, table, seat, actions, race)
        self._rivals_cards = RivalsCards(table, seat, race)
        self.max_playouts = sys.maxsize
        self.candidates = self.broader(1)

    def broader(self, breadth: int) -> dict[Candidate, float]:
        return self._shortlist.candidates(breadth)

    def deepen(self, scale: float) -> float:
        """The turn's last card is judged by the next player's turn even at the usual budget, so it deepens later."""
        table = self._table
        turns = max(0, len([least for least in _SCALES_FOR_A_TURN if scale >= least]) - ends_turn(table))
        self._last_turn = _turn_number(table) + ends_turn(table) + turns
        return (1.0 if phase_of(table) == "lay" else _SMALL_DECISION) * (1 + turns * _COST_OF_A_TURN)

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        if phase_of(world) == "lay" and _turn_number(world) >= self._last_turn:
            return STOP
        return self._guide.policy.best_action(world, seat, actions)

    def value(self, world: Table) -> float:
        return self._guide.chance_to_win(world, self._seat)

    def adjust_secrets(self, world: Table) -> None:
        self._rivals_cards.deal(world)


def _turn_number(table: Table) -> int:
    return table.round * table.players + (table.turn - table.first) % table.players
