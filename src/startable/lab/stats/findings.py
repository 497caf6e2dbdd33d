"""Puts results into words: `Finding`, the warnings that all commands share, and the findings of a single run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from startable.engine.hooks.analysis import Role, RoleSet
from startable.kit.drawing.phrases import capital, counted, listed
from startable.lab import phrases
from startable.lab.spec import Run
from startable.lab.stats import measures
from startable.lab.stats.estimates import MIN_DEALS, Estimate
from startable.lab.stats.significance import BOTS, Entry, Group, Significance
from startable.lab.stats.totals import Totals

Tone = Literal["warning", "established", "not established", "observed"]
"""In the order that findings are listed."""

_MAX_NAMED = 8


@dataclass(frozen=True)
class Finding:
    tone: Tone
    headline: str
    detail: str
    about: str = ""
    """The measure, if it is about one."""


def players_of(run: Run) -> str:
    names = list(dict.fromkeys(run.bots))
    return f"the {listed(names)} bot{'s' * (len(names) > 1)}"


def crash_warning(totals: Totals, where: str = "") -> Finding:
    headline = f"{counted(totals.crashed, 'game')} of {totals.dealt:,} crashed{where}."
    detail = f"They are left out of every figure, which may skew it. The first: {totals.crashes[0].error}"
    return Finding("warning", headline, detail)


def too_few(deals: int) -> Finding:
    detail = f"Play at least {MIN_DEALS}, and hundreds to see any but the grossest difference."
    return Finding("warning", f"With {counted(deals, 'deal')} nothing can be established.", detail)


class Assessment(Significance):
    """One run's tests of significance, with their findings."""

    def findings(self) -> list[Finding]:
        found = [crash_warning(self.totals)] if self.totals.crashed else []
        if self.run.deals < MIN_DEALS:
            found.append(too_few(self.run.deals))
        if set(self.run.bots) == {"random"}:
            found.append(Finding("warning", "Only random bots played.", "That tests odds, but says little of balance."))
        if self._meet_unevenly:
            detail = "Each met mostly its neighbours in the list, so their figures do not rank them. "
            detail += f"Name at most {self.run.game.players + 1}."
            found.append(Finding("warning", "The bots did not face the same opponents.", detail, BOTS))
        found += self._on_bots()
        for roles, group in zip(self._sets, self.groups, strict=True):
            found += self._on_group(roles, group)
        found += [*self._on_leads(), *self._on_the_unused()]
        overall = [] if self.run.has_rivals else self._on_the_result()
        return sorted(overall + found, key=lambda f: 0.5 if f in overall else get_args(Tone).index(f.tone))

    def _level(self, value: float) -> str:
        return phrases.level(value, self.is_share)

    def _on_group(self, roles: RoleSet, group: Group) -> list[Finding]:
        by_measure = {self._measure(roles, role): role for role in roles.roles}
        standing_out = [entry for entry in group.entries if entry.established]
        standing_out.sort(key=lambda entry: -round(abs(entry.estimate.mean - self.fair), 9))
        if self._mirrors(roles) and len(standing_out) == 2:
            standing_out = [max(standing_out, key=lambda entry: entry.estimate.mean)]
        if standing_out:
            return [self._on_role(roles, by_measure[entry.measure], entry) for entry in standing_out]
        if not self._comparisons_in(roles):
            return []
        tested = [e for e in group.entries if self._deals_behind(roles, by_measure[e.measure]) >= MIN_DEALS]
        means = [entry.estimate.mean for entry in tested]
        detail = f"{self.noun} ran from {self._level(min(means))} to {self._level(max(means))}"
        if len(tested) == 1:
            detail = f"Only {tested[0].name} came up often enough to test: {self._level(means[0])}"
        if self.run.has_rivals:
            ends = [end for entry in tested if entry.allowed for end in (entry.allowed.low, entry.allowed.high)]
            hidden = phrases.gap(max(abs(end - self.fair) for end in ends), self.is_share)
            detail += f", where {self._level(self.fair)} is fair. An edge of up to {hidden} could still be there"
        detail += f". {capital(players_of(self.run))} played {counted(self.totals.games, 'game')}"
        if pieces := {by_measure[entry.measure].piece for entry in tested} - {""}:
            uses = [self.totals.table("uses")[piece] for piece in pieces]
            detail += f" and used each from {min(uses):,} to {counted(max(uses), 'time')}"
        return [Finding("not established", f"No difference by {roles.name} is established.", f"{detail}.", roles.id)]

    def _on_role(self, roles: RoleSet, role: Role, entry: Entry) -> Finding:
        mean = entry.estimate.mean
        if entry.allowed is not None:
            verdict = "is favoured" if mean > self.fair else "is at a disadvantage"
            if roles.chosen:
                verdict = f"goes with {'winning' if mean > self.fair else 'losing'}"
            got = f"wins {self._level(mean)}" if self.yardstick == measures.WIN_RATE else f"gets {self._level(mean)}"
            headline = f"{capital(role.name)} {verdict}: it {got}, where {self._level(self.fair)} is fair."
            detail = f"{self._confidence}, the true figure is {phrases.span(entry.allowed, self.is_share)}."
        else:
            others = self.totals.sums[measures.without(role.id)].mean
            way = "higher" if mean > others else "lower"
            headline = f"{self.noun}: {way} with {role.name}, {self._level(mean)} against {self._level(others)}."
            detail = f"{self._confidence}, the difference is {phrases.change(self._gain_from(role), self.is_share)}."
        detail += f" {capital(players_of(self.run))} {'chose' if roles.chosen else 'had'} it"
        detail += f" {counted(entry.estimate.n, 'time')}"
        if role.piece:
            uses = self.totals.table("uses")[role.piece]
            detail += f" and used it {counted(uses, 'time')}" if uses else " and never used it"
        detail += ". Players choose this, so it may be a sign rather than a cause." if roles.chosen else "."
        return Finding("established", headline, detail, entry.measure)

    def _on_bots(self) -> list[Finding]:
        found = []
        for pair in self._pairs:
            gap, established = self._gap_between(*pair)
            if gap is None:
                continue
            if gap.mean < 0:
                pair, gap = (pair[1], pair[0]), Estimate(-gap.mean, -gap.high, -gap.low, gap.n)
            worse, better = (self.run.entrants[place].bot for place in pair)
            low, high = (self.totals.sums[measures.of_bot(place, self.yardstick)].mean for place in pair)
            figures = f"{self.noun.lower()} {self._level(high)} against {self._level(low)}"
            detail = (
                f"{self._confidence}, the difference is {phrases.change(gap, self.is_share)}. "
                f"They played {counted(gap.n, 'deal')}, each once in every rotation."
            )
            if established:
                found.append(Finding("established", f"The {better} bot outplays {worse}: {figures}.", detail, BOTS))
            else:
                headline = f"No difference between {better} and {worse} is established: {figures}."
                found.append(Finding("not established", headline, detail, BOTS))
        return found

    def _on_the_result(self) -> list[Finding]:
        estimate = self.totals.estimate(self.yardstick)
        if estimate is None:
            return []
        headline = f"{self.noun}: {self._level(estimate.mean)} {'of games' if self.is_share else 'on average'}."
        detail = (
            f"With 95% confidence, {phrases.span(estimate, self.is_share)}. "
            f"{capital(players_of(self.run))} played {counted(self.totals.games, 'game')}. {self.run.yardstick_reason}"
        )
        if len(self.run.entrants) > 1 and not self._pairs:
            detail += " The bots were one team; to tell them apart, use compare with --vs bots=NAME."
        return [Finding("observed", headline, detail.strip().replace("  ", " "), self.yardstick)]

    def _on_leads(self) -> list[Finding]:
        changes, halfway = self.totals.estimate(measures.LEAD_CHANGES), self.totals.estimate("leader_wins.half")
        if changes is None or halfway is None:
            return []
        headline = f"The lead changes {changes.mean:.1f} times in an average game."
        detail = (
            f"Whoever led alone at half-time went on to win {halfway.mean:.1%} ({phrases.span(halfway, True)}), "
            f"in {counted(halfway.n, 'such game')} played by {players_of(self.run)}."
        )
        return [Finding("observed", headline, detail, measures.LEAD_CHANGES)]

    def _on_the_unused(self) -> list[Finding]:
        who = f"In {counted(self.totals.games, 'game')} of {players_of(self.run)}"
        uses, offered, taken = (self.totals.table(name) for name in ("uses", "offered", "taken"))
        found = []
        if idle := [usable.name for usable in self.run.analysis.usables() if not uses[usable.key]]:
            detail = f"{who}. Either these seldom come into play, or the bot sees no worth in them."
            options = self.run.game.options
            if lots := [f"{name}={lot}" for name, lot in self.run.analysis.lots().items() if options[name] != lot]:
                detail += f" To deal them by lot, use the options {listed(lots)}."
            found.append(Finding("observed", f"Content that was never used: {some(idle)}.", detail, "uses"))
        if untaken := [f"{kind} ({offered[kind]:,})" for kind, _ in offered.most_common() if not taken[kind]]:
            detail = f"{who}. The number is how often each was offered."
            found.append(Finding("observed", f"Actions that were never taken: {some(untaken)}.", detail, "taken"))
        return found


def some(names: Sequence[str]) -> str:
    """Lists the names, or the first few of many."""
    more = len(names) - _MAX_NAMED
    return listed(names if more < 2 else [*names[:_MAX_NAMED], f"{more} more"])
