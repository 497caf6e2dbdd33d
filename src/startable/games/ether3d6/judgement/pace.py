"""How many rounds a team may yet play. On the real clock that is a guess from its pace, and has a spread."""

from typing import Final

from startable.games.ether3d6.judgement import odds
from startable.games.ether3d6.rules import clock
from startable.games.ether3d6.rules.knowledge import phase_of
from startable.games.ether3d6.rules.table import Table

_SHARE_PLAYED: Final[dict[str, float]] = {"roll": 0.2, "place": 0.6}
"""About how much of a round's time has gone by each phase. In the others it is as good as over."""
_STEPS_A_ROUND: Final = 4
"""A guess is rounded to these, so that a round's decisions can share a search."""
_MAX_ROUNDS: Final = 32.0
_LEAST_SPREAD: Final = 0.25
_SPREAD_A_ROUND: Final = 0.15


def rounds_after_this(table: Table) -> float:
    if not table.box.real_clock:
        return float(odds.rounds_left(table))
    played = _SHARE_PLAYED.get(phase_of(table), 1.0)
    return max(0.0, int((_at_this_pace(table, played) + played - 1.0) * _STEPS_A_ROUND + 0.5) / _STEPS_A_ROUND)


def rounds_with_this(table: Table) -> float:
    """The rounds left as one begins, itself included."""
    if table.box.real_clock:
        return _at_this_pace(table, 0.0)
    return float(odds.rounds_left(table) + min(1, clock.rounds_begun(table)))


def _at_this_pace(table: Table, played: float) -> float:
    """The rounds that fit in the time left, with that share of this one played. A paced round counts as one more."""
    now = clock.elapsed(table)
    pace = (now + clock.paced_seconds(table, 1)) / (max(0, clock.rounds_begun(table) - 1) + played + 1.0)
    return min(_MAX_ROUNDS, (clock.period(table) - now) / pace)


def spread(guess: float) -> float:
    """How far the true number of rounds may lie on either side of a guess."""
    return _LEAST_SPREAD + _SPREAD_A_ROUND * guess


def chance_of_playing(rounds: int, guess: float) -> float:
    """The chance that at least so many whole rounds fit, on the real clock."""
    return min(1.0, max(0.0, 0.5 + (guess - rounds) / (2.0 * spread(guess)))) if rounds else 1.0
