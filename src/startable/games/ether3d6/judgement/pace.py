"""How many rounds a team may yet play. On the real clock that is a guess from its pace, and has a spread.

The guess rests on a model of people, and not on their games: each team has a pace of its own, and each action takes a
random time. `delays` draws from that model. Lengths are counted in *usual rounds*, those of stage 2 with rerolls.
"""

import math
from collections.abc import Iterator
from random import Random
from typing import Final

from startable.engine.features import chance_of
from startable.games.ether3d6.judgement import odds
from startable.games.ether3d6.rules import clock
from startable.games.ether3d6.rules.box import DEVELOPMENT, PRODUCTION, SYMBOLS, TECHNICIANS
from startable.games.ether3d6.rules.knowledge import phase_of
from startable.games.ether3d6.rules.pool import EMPTY
from startable.games.ether3d6.rules.table import Table

_USUAL_SECONDS: Final = 50.0
"""A usual round, for the middle team. That gives it the 18 rounds of the paced clock, as some rounds are shorter."""
_TEAMS_SPREAD: Final = 0.2
"""The standard deviation of the logarithm of teams' paces. Nineteen in twenty take from 34 to 74 seconds."""

# Counted in the search's games.
_PLACING_AND_MARKING: Final = 12.0
_ROLLING: Final = 1.25
"""The actions that rerolls add to a round, for each player."""
PRODUCTION_LENGTH: Final = 0.8
"""That of a round of production, which has no marks."""

_ROUNDS_SPREAD: Final = 1.0 / math.sqrt(14.0)
"""How much one team's rounds vary, as a share of their mean: a round is the sum of about 14 exponential delays."""
_PRIOR_ROUNDS: Final = (_ROUNDS_SPREAD / _TEAMS_SPREAD) * (_ROUNDS_SPREAD / _TEAMS_SPREAD)
"""What is known of teams in general tells as much of one team's pace as this many of its rounds do."""
_LOG_ODDS_A_DEVIATION: Final = 1.7
"""With this scale, the logistic distribution is within 0.01 of the normal one."""

_SHARE_ROLLING: Final = 0.2
_SHARE_PLACING: Final = 0.65
"""Of a round's time. The rest goes to marks and votes."""
_STEP: Final = 0.08
"""A guess is rounded to steps of this share, about half its spread, so that a round's decisions can share a search."""
_MAX_ROUNDS: Final = 32.0
"""More make no difference to the chances, and take longer to value."""


class TimeLeft:
    def __init__(self, rounds: float, rounds_timed: int = 0) -> None:
        self.rounds = rounds
        self.rounds_timed = rounds_timed
        """Where `rounds` is a guess, how many rounds it is drawn from."""

    def equals(self, other: "TimeLeft") -> bool:
        return self.rounds == other.rounds and self.rounds_timed == other.rounds_timed

    def doubt(self) -> float:
        """The share of a guess that rests on teams in general, and not on this team's rounds."""
        return _PRIOR_ROUNDS / (self.rounds_timed + _PRIOR_ROUNDS)

    def chance_of_fitting(self, length: float) -> float:
        """On the real clock, the chance that play of that length ends in time.

        The guess is unsure on two counts: the team's true pace, and how the rounds to come will fall about it.
        """
        if length <= 0.0 or self.rounds <= 0.0:
            return float(length <= 0.0)
        spread = _ROUNDS_SPREAD * math.sqrt(1.0 / (self.rounds_timed + _PRIOR_ROUNDS) + 1.0 / length)
        return chance_of(_LOG_ODDS_A_DEVIATION * math.log(self.rounds / length) / spread)


def after_this_round(table: Table) -> TimeLeft:
    if not table.box.real_clock:
        return TimeLeft(float(odds.rounds_left(table)))
    unplayed = 1.0 - _share_played(table)
    rounds = _rounds_at_this_pace(table, unplayed) - unplayed * _length_of_round(table)
    rounded = math.exp(_STEP * round(math.log(rounds) / _STEP)) if rounds > 0.0 else 0.0
    return TimeLeft(rounded, clock.rounds_begun(table))


def with_this_round(table: Table) -> TimeLeft:
    """The time left as a round begins."""
    begun = clock.rounds_begun(table)
    if table.box.real_clock:
        return TimeLeft(_rounds_at_this_pace(table, float(min(1, begun))), max(0, begun - 1))
    return TimeLeft(float(odds.rounds_left(table) + min(1, begun)))


def _share_played(table: Table) -> float:
    phase, slots = phase_of(table), table.pool.slots
    if phase == "roll":
        return _SHARE_ROLLING / 2.0
    if phase == "place":
        return _SHARE_ROLLING + _SHARE_PLACING * (1.0 - slots.count(EMPTY) / (SYMBOLS * TECHNICIANS))
    return (1.0 + _SHARE_ROLLING + _SHARE_PLACING) / 2.0 if phase in ("stabilise", "mark") else 1.0


def _length_of_round(table: Table) -> float:
    return PRODUCTION_LENGTH if table.stage == PRODUCTION else 1.0


def _actions_a_round(players: int) -> float:
    return _PLACING_AND_MARKING + _ROLLING * players


def _rounds_at_this_pace(table: Table, unplayed: float) -> float:
    """The usual rounds that fit in the time left, where that share of the present round is still to come.

    The first rounds are shorter, as they have no rerolls. The sheet does not show when a team earned those, so it is
    taken to have done so first.
    """
    box, now = table.box, clock.elapsed(table)
    developed = table.rounds_in(DEVELOPMENT) - (unplayed if table.stage == DEVELOPMENT else 0.0)
    produced = clock.rounds_begun(table) - unplayed - developed
    opening, saving = float(box.rerolls.count(0)), 1.0 - _PLACING_AND_MARKING / _actions_a_round(box.players)
    played = developed - saving * min(developed, opening) + PRODUCTION_LENGTH * produced
    seconds_a_round = (now + _PRIOR_ROUNDS * _USUAL_SECONDS * box.tempo) / (played + _PRIOR_ROUNDS)
    return min(_MAX_ROUNDS, (clock.period(table) - now) / seconds_a_round + saving * max(0.0, opening - developed))


def delays(players: int, random: Random) -> Iterator[float]:
    """Draws a team, and yields the real seconds that each of its actions takes."""
    mean = _USUAL_SECONDS / _actions_a_round(players) * random.lognormvariate(0.0, _TEAMS_SPREAD)
    while True:
        yield random.expovariate(1.0 / mean)
