"""The targets of `tune`: measures, each with an acceptable range."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from startable.engine.errors import BadInput, quote, unknown
from startable.lab import phrases, setups
from startable.lab.spec import Run
from startable.lab.stats import measures
from startable.lab.stats.significance import SEATS
from startable.lab.stats.totals import Totals

EVEN = "even"


@dataclass(frozen=True)
class Target:
    measure: str
    low: float
    high: float
    is_share: bool

    def miss(self, value: float) -> float:
        """The distance from the middle of the range, scaled so that its ends are at 1."""
        return abs(2 * value - self.low - self.high) / (self.high - self.low)

    def __str__(self) -> str:
        return f"{phrases.level(self.low, self.is_share)} to {phrases.level(self.high, self.is_share)}"


@dataclass(frozen=True)
class TargetSpec:
    """A target as it was written. Whether its measure is a share is known only once games are played."""

    measure: str
    low: float
    high: float
    in_percent: bool

    def resolve(self, totals: Totals, tolerance: float) -> Target:
        if self.measure not in totals.sums:
            raise BadInput(f"{self.measure} never came up in {totals.games:,} games, so it cannot be tuned.")
        is_share = totals.sums[self.measure].is_share
        if is_share and not 0 <= self.low <= self.high <= 1:
            raise BadInput(f"{self.measure} is a share from 0 to 1. Write its target with a percent sign, as in 50%.")
        if self.in_percent and not is_share:
            raise BadInput(f"{self.measure} is an amount, not a share. Write its target without a percent sign.")
        margin = 0.0 if self.low < self.high else tolerance / 100 * (1 if is_share else abs(self.low) or 1)
        return Target(self.measure, self.low - margin, self.high + margin, is_share)


def read_targets(run: Run, texts: Sequence[str]) -> list[TargetSpec]:
    specs = []
    for text in texts:
        key, value = setups.pair("--target", text)
        specs += _even(run, value.lower()) if key == EVEN else [_parse(measures.look_up(run, key), value)]
    return list({spec.measure: spec for spec in specs}.values())


def _parse(measure: str, text: str) -> TargetSpec:
    in_percent = "%" in text
    try:
        ends = [float(end.replace("%", "")) / (100 if in_percent else 1) for end in text.split("..")]
    except ValueError:
        ends = []
    if not 0 < len(ends) <= 2 or not all(map(math.isfinite, ends)) or ends[0] > ends[-1]:
        raise BadInput(f"A target is a number or a range, as in 50%, 6 or 5.5..7, not {quote(text)}.")
    return TargetSpec(measure, ends[0], ends[-1], in_percent)


def _even(run: Run, name: str) -> list[TargetSpec]:
    yardstick, players = run.yardstick, run.game.players
    if not run.has_rivals or yardstick != measures.WIN_RATE:
        raise BadInput(f"There are no rivals' wins to even out here. Aim at a value instead, as in {yardstick}=VALUE.")
    sets = {roles.id: roles for roles in run.analysis.role_sets()}
    if name == SEATS:
        groups = [[measures.of_seat(seat, yardstick) for seat in range(players)]]
        chosen = [roles for roles in sets.values() if roles.seating]
    elif name in sets:
        groups, chosen = [], [sets[name]]
    else:
        raise unknown("thing to even out", name, [SEATS, *sets])
    groups += [[measures.of_role(run, role.id) for role in roles.roles] for roles in chosen]
    # Of two roles between two players, the second only mirrors the first.
    names = [name for group in groups for name in (group[:1] if players == len(group) == 2 else group)]
    return [TargetSpec(name, 1 / players, 1 / players, True) for name in names]
