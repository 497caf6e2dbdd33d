"""Tests one run for differences between seats, roles and bots.

Every seat, role and pair of bots is one comparison. The 5% risk of a false finding is divided among them, by
Bonferroni's rule, so a difference is established exactly when its wider interval leaves out the fair value.
"""

import math
from dataclasses import dataclass
from itertools import combinations

from startable.engine.hooks.analysis import Role, RoleSet
from startable.kit.drawing.phrases import counted, listed
from startable.lab import phrases
from startable.lab.spec import Run
from startable.lab.stats import measures, stopping
from startable.lab.stats.estimates import MIN_DEALS, RISK, Estimate, detectable
from startable.lab.stats.totals import Totals, pair_key

SEATS = "seats"
BOTS = "bots"


@dataclass(frozen=True)
class Entry:
    name: str
    measure: str
    estimate: Estimate
    allowed: Estimate | None = None
    """With rivals, the interval that allows for every comparison."""
    established: bool = False


@dataclass(frozen=True)
class Group:
    id: str
    name: str
    entries: list[Entry]


class Significance:
    def __init__(self, run: Run, totals: Totals, share_of_risk: float = 1.0) -> None:
        """`share_of_risk` is below 1 in a run that could have stopped at another look."""
        self.run = run
        self.totals = totals
        self.labels = measures.catalog(run)
        self.yardstick = run.yardstick
        self.is_share = totals.sums[self.yardstick].is_share
        self.fair = totals.sums[self.yardstick].mean
        """What the average seat gets: with rivals and always a winner, one over the players."""
        self.noun = "Wins" if self.yardstick == measures.WIN_RATE else self.labels[self.yardstick]
        self._sets = list(run.analysis.role_sets())
        if run.has_rivals:
            seats = [Role(str(seat), f"seat {seat}") for seat in range(run.game.players)]
            self._sets.insert(0, RoleSet(SEATS, "seat", seats))
        self._meet_unevenly = run.has_rivals and len(run.entrants) > 2 and run.rotations > run.game.players + 1
        ranked = measures.bots_compete(run) and not self._meet_unevenly
        self._pairs = list(combinations(range(len(run.entrants)), 2)) if ranked else []
        self.comparisons = len(self._pairs) + sum(self._comparisons_in(roles) for roles in self._sets)
        self.risk = share_of_risk * RISK / max(1, self.comparisons)
        self._confidence = phrases.confidence(self.comparisons)
        self.groups = [self._group(roles) for roles in self._sets]

    @property
    def is_known(self) -> bool:
        """Whether it is known, of every seat, role and pair of bots, if its edge is large enough to matter.

        Without rivals, the result itself must be as sure. Roles that players seldom choose are not waited for.
        """
        gaps = [self._gap_between(*pair)[0] for pair in self._pairs]
        for roles in self._sets:
            for role in roles.roles:
                if self._deals_behind(roles, role) >= MIN_DEALS:
                    gaps.append(self._edge_of(roles, role))
                elif not roles.chosen:
                    return False
        if not self.run.has_rivals:
            overall = self.totals.estimate(self.yardstick)
            gaps.append(overall and overall.less(overall.mean))
        return all(stopping.is_settled(gap, self.fair, self.is_share) for gap in gaps)

    def _edge_of(self, roles: RoleSet, role: Role) -> Estimate | None:
        if not self.run.has_rivals:
            return self._gain_from(role)
        allowed = self.totals.estimate(self._measure(roles, role), self.risk)
        return allowed and allowed.less(self.fair)

    def forecast(self, part: float) -> str:
        """Says how small an edge the whole run will detect, if these totals are the fraction `part` of it."""
        whole = f"With {counted(self.run.games, 'game')}, this run"
        if not self.run.has_rivals:
            sums = self.totals.sums[self.yardstick]
            if self.is_share:  # a share near 0 or 1 so far may not stay there
                error = math.sqrt(max(self.fair * (1 - self.fair), 0.09) / sums.effective_trials())
            else:
                error = math.sqrt(sums.variance)
            margin = phrases.gap(1.96 * error * math.sqrt(part), self.is_share)
            return f"{whole} will give {self.noun.lower()} to within about {margin}."
        # Roles that have come up too seldom so far will be tested by the end.
        comparisons = [1 if self._mirrors(s) else len(g.entries) for s, g in zip(self._sets, self.groups, strict=True)]
        risk, sizes = RISK / (sum(comparisons) + len(self._pairs)), []
        for roles, group in zip(self._sets, self.groups, strict=True):
            if group.entries:
                middle = sorted(self._error(entry.measure) for entry in group.entries)[len(group.entries) // 2]
                size = phrases.gap(detectable(middle * math.sqrt(part), risk), self.is_share)
                sizes.append(f"{size} by {roles.name}")
        return f"{whole} can see an edge of about {listed(sizes)}."

    def bots(self) -> Group:
        entries = []
        for place, entrant in enumerate(self.run.entrants if measures.bots_compete(self.run) else []):
            measure = measures.of_bot(place, self.yardstick)
            if estimate := self.totals.estimate(measure):
                apart = any(place in pair and self._gap_between(*pair)[1] for pair in self._pairs)
                entries.append(Entry(entrant.bot, measure, estimate, None, apart))
        return Group(BOTS, "bot", entries)

    def _measure(self, roles: RoleSet, role: Role) -> str:
        if roles is self._sets[0] and self.run.has_rivals:
            return measures.of_seat(int(role.id), self.yardstick)
        return measures.of_role(self.run, role.id)

    def _error(self, measure: str) -> float:
        sums = self.totals.sums[measure]
        return math.sqrt(self.fair * (1 - self.fair) / sums.effective_trials() if self.is_share else sums.variance)

    def _deals_behind(self, roles: RoleSet, role: Role) -> int:
        measure = self._measure(roles, role)
        if self.run.has_rivals:
            return self.totals.sums[measure].deals if measure in self.totals.sums else 0
        contrast = self.totals.within.get(pair_key(measures.without(role.id), measure))
        return contrast.deals if contrast else 0

    def _mirrors(self, roles: RoleSet) -> bool:
        """Whether two players have two roles. One gains what the other loses, so they count as one comparison."""
        return self.run.has_rivals and self.run.game.players == len(roles.roles) == 2

    def _comparisons_in(self, roles: RoleSet) -> int:
        comparisons = sum(self._deals_behind(roles, role) >= MIN_DEALS for role in roles.roles)
        return min(comparisons, 1) if self._mirrors(roles) else comparisons

    def _group(self, roles: RoleSet) -> Group:
        entries = []
        for role in roles.roles:
            measure = self._measure(roles, role)
            estimate = self.totals.estimate(measure)
            if estimate is None:
                continue
            if self._deals_behind(roles, role) < MIN_DEALS:
                entries.append(Entry(role.name, measure, estimate))
            elif self.run.has_rivals:
                allowed = self.totals.estimate(measure, self.risk)
                established = allowed is not None and allowed.excludes(self.fair)
                entries.append(Entry(role.name, measure, estimate, allowed, established))
            else:
                entries.append(Entry(role.name, measure, estimate, None, self._gain_from(role).excludes(0)))
        return Group(roles.id, roles.name, entries)

    def _gain_from(self, role: Role) -> Estimate:
        key = pair_key(measures.without(role.id), measures.of_role(self.run, role.id))
        gain = self.totals.within[key].estimate(self.risk)
        assert gain is not None
        return gain

    def _gap_between(self, one: int, other: int) -> tuple[Estimate | None, bool]:
        key = pair_key(measures.of_bot(one, self.yardstick), measures.of_bot(other, self.yardstick))
        contrast = self.totals.within.get(key)
        gap = contrast.estimate(self.risk) if contrast and contrast.deals >= MIN_DEALS else None
        return gap, gap is not None and gap.excludes(0)
