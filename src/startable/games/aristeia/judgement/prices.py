"""What the value makes of one change to a position: a character's place, its fall, or a State.

The planner and the choices in a roll count in points, so these are converted from log-odds.
"""

from typing import Final

from startable.games.aristeia.judgement import ground_value
from startable.games.aristeia.judgement.activation_plan import HOPELESS
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.judgement.learned_value import Scorer
from startable.games.aristeia.judgement.objective_value import sign_of
from startable.games.aristeia.rules import dome, scoring, states
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter

_LOG_ODDS_A_POINT: Final = 0.7
"""With one round left."""
_MIN_FALL: Final = 0.3


class Prices:
    """For one activation, which counts as over. The value reads the secret plan of `viewer` alone."""

    def __init__(self, scorer: Scorer, table: Table, viewer: int) -> None:
        self.active = table.active
        self.point = _LOG_ODDS_A_POINT * scorer.unit * scorer.time_left(table, table.active).scale
        """What a point is worth in log-odds."""
        self.shortlisted: set[int] | None = None
        """The only hexes that the active character may walk to, if there is no time to value them all."""
        self._scorer = scorer
        self._viewer = viewer
        self._trial = _copy_of(table)
        self._places: list[list[float | None] | None] = [None] * len(table.fighters)
        self._falls: list[float | None] = [None] * len(table.fighters)
        self._states: dict[int, float] = {}

    def place(self, index: int, cell: int) -> float:
        """What the position would be worth to that character's team, were it to stand on `cell`."""
        known = self._places[index]
        if known is None:
            known = self._places[index] = [None] * (dome.CELLS + len(dome.OFF_BOARD))
        value = known[cell]
        if value is None:
            fighter = self._trial.fighters[index]
            start, fighter.cell = fighter.cell, cell
            worth = self._worth(self._trial, fighter.seat)
            fighter.cell = start
            value = known[cell] = worth + ground_value.of_entering(self._trial, fighter, cell)
        return value

    def destination(self, fighter: Fighter, cell: int) -> float:
        """`place`, for the end of a walk."""
        if self.shortlisted is None or cell == fighter.cell or cell in self.shortlisted:
            return self.place(fighter.index, cell)
        return HOPELESS

    def fall(self, index: int) -> float:
        """What that character's fall would give its rival."""
        fall = self._falls[index]
        if fall is None:
            victim = self._trial.fighters[index]
            lost = self._worth(self._trial, victim.seat) - self._without(victim) if victim.in_arena() else 0.0
            fall = self._falls[index] = max(_MIN_FALL, lost)
        return fall

    def state(self, index: int, state: int) -> float:
        """What that State is worth to the character's team."""
        key, fighter = index * states.POISONED + state, self._trial.fighters[index]
        if key not in self._states:
            fresh, fading = fighter.fresh, fighter.fading
            if not fighter.has(state):
                fighter.impose(state)
            with_it = self._worth(self._trial, fighter.seat)
            fighter.fresh, fighter.fading = fresh & ~state, fading & ~state
            self._states[key] = with_it - self._worth(self._trial, fighter.seat)
            fighter.fresh, fighter.fading = fresh, fading
        return self._states[key]

    def _worth(self, table: Table, seat: int) -> float:
        return sign_of(seat) * self._scorer.of_board(table, self.active, self._viewer) / self.point

    def _without(self, victim: Fighter) -> float:
        """What the position would be worth to its team, if it fell."""
        trial = _copy_of(self._trial)
        team = trial.teams[victim.seat]
        trial.teams[1 - victim.seat].points += scoring.frag_points(trial, victim)
        trial.teams[1 - victim.seat].frags += 1
        trial.fighters[victim.index].cell = dome.INFIRMARY
        team.bearer = NO_ONE if team.bearer == victim.index else team.bearer
        if trial.holder == victim.index:
            trial.holder, trial.counter = NO_ONE, victim.cell
        return self._worth(trial, victim.seat)


def _copy_of(table: Table) -> Table:
    other = table.copy_pieces(table.chance)
    other.stack.extend(table.stack)
    return other


class PricedAppraisal(Appraisal):
    """Lets greedy's ratings go by the value's prices."""

    def __init__(self, table: Table, judgement: GreedyJudgement, prices: Prices) -> None:
        super().__init__(table, judgement.distances, judgement.odds_cache)
        self._prices = prices

    def place(self, fighter: Fighter, cell: int) -> float:
        return self._prices.destination(fighter, cell)

    def shift(self, seat: int, fighter: Fighter, cell: int) -> float:
        gain = self._prices.place(fighter.index, cell) - self._prices.place(fighter.index, fighter.cell)
        return gain if fighter.seat == seat else -gain

    def fall(self, victim: Fighter) -> float:
        return self._prices.fall(victim.index)

    def state(self, fighter: Fighter, state: int) -> float:
        """Greedy judges the active character's, which may work at once, and Poisoned and a pack's, which come last."""
        if fighter.index == self._prices.active or state >= states.POISONED:
            return super().state(fighter, state)
        return self._prices.state(fighter.index, state)
