"""What the scoring site is likely to give each team, by the chance of each head count on it."""

from startable.games.aristeia.judgement.arrivals import Arrivals
from startable.games.aristeia.rules import dome, scoring
from startable.games.aristeia.rules.box import TEAM_SIZE
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter, Team

ByCount = tuple[float, float, float, float, float]
"""A number for each head count of a team. Compiled code keeps such a tuple unboxed, as it cannot a list."""


class Payoffs:
    """What one scenario's site and Frags score."""

    def __init__(self, scenario: Scenario) -> None:
        ways, counts = scenario.scoring, range(TEAM_SIZE + 1)
        self._frags: dict[int, int] = {}
        self.runner = ways.get("runner-alone", 0)
        self.stake = float(max(ways.get("majority", 0), self.runner, 2 * ways.get("presence", 0)))
        self.points = [[scoring.site_points(scenario, own, rival) for rival in counts] for own in counts]
        """By a team's head count and its rival's."""
        leads = [[float(self.points[own][rival] - self.points[rival][own]) for rival in counts] for own in counts]
        self._leads: list[ByCount] = [(row[0], row[1], row[2], row[3], row[4]) for row in leads]

    def frag(self, table: Table, victim: Fighter) -> int:
        """`scoring.frag_points`, remembered by the little that it depends on."""
        if not table.scenario.pays_for_frags:
            return 0
        key = (victim.tokens * len(table.fighters) + victim.index) * 8 + 4 * table.on_site(victim.cell)
        key += 2 * (table.teams[victim.seat].bearer == victim.index) + (table.holder == victim.index)
        points = self._frags.get(key)
        if points is None:
            points = self._frags[key] = scoring.frag_points(table, victim)
        return points

    def leads(self, rivals: ByCount) -> ByCount:
        """A team's lead with each head count, given the chance of each of the rival's."""
        rows = self._leads
        none, one, two = _mean(rivals, rows[0]), _mean(rivals, rows[1]), _mean(rivals, rows[2])
        return none, one, two, _mean(rivals, rows[3]), _mean(rivals, rows[4])


class SiteEstimate:
    """`turn` is the place in the plans of the characters that score next, where they score by Turns."""

    def __init__(self, arrivals: Arrivals, payoffs: Payoffs, site: int, turn: int) -> None:
        table = arrivals.table
        first, second = table.teams[0], table.teams[1]
        self.site = site
        self.chances = _chances(arrivals, site)
        """For each character, that it ends the round on the site."""
        self.stakes = [0.0] * len(table.fighters)
        self.counts = self._head_count(first, NO_ONE), self._head_count(second, NO_ONE)
        """The chance of each head count, for each seat."""
        self.lead = 0.0
        """Seat 0's."""
        if table.scenario.by_turn:
            self.lead = self._runner(first, payoffs.runner, turn) - self._runner(second, payoffs.runner, turn)
            return
        self.lead = self._weigh(first, self.counts[0], payoffs.leads(self.counts[1]))
        self._weigh(second, self.counts[1], payoffs.leads(self.counts[0]))

    def _runner(self, team: Team, points: int, turn: int) -> float:
        """Until it is planned, any character may be the runner."""
        runners = [team.plan[turn]] if turn < len(team.plan) else [fighter.index for fighter in team.fighters]
        total = 0.0
        for index in runners:
            self.stakes[index] = points * self.chances[index] / len(runners)
            total += self.stakes[index]
        return total

    def _weigh(self, team: Team, counts: ByCount, leads: ByCount) -> float:
        """Returns the team's lead, and notes each character's part in it."""
        lead = _mean(counts, leads)
        for fighter in team.fighters:
            if self.chances[fighter.index]:
                self.stakes[fighter.index] = lead - _mean(self._head_count(team, fighter.index), leads)
        return lead

    def _head_count(self, team: Team, without: int) -> ByCount:
        none, one, two, three, four = 1.0, 0.0, 0.0, 0.0, 0.0  # mypyc 2.5 cannot read this from a constant tuple
        for fighter in team.fighters:
            there = 0.0 if fighter.index == without else self.chances[fighter.index]
            away = 1 - there
            four, three = four * away + three * there, three * away + two * there
            two, one, none = two * away + one * there, one * away + none * there, none * away
        return none, one, two, three, four


def _chances(arrivals: Arrivals, site: int) -> list[float]:
    table = arrivals.table
    free = [cell for cell in dome.SITE_CELLS[site] if table.is_free(cell)]
    chances, coming = [0.0] * len(table.fighters), 0.0
    for fighter in table.cast:
        if _stands_on(fighter, site):
            chances[fighter.index] = 1.0
        elif free and arrivals.is_due(fighter):
            chances[fighter.index] = arrivals.chance(fighter, arrivals.steps_to_any(fighter, free))
            coming += chances[fighter.index]
    if coming > len(free) and not table.scenario.by_turn:
        for fighter in table.cast:
            if not _stands_on(fighter, site):
                chances[fighter.index] *= len(free) / coming
    return chances


def _stands_on(fighter: Fighter, site: int) -> bool:
    return dome.site_at(fighter.cell) == site


def _mean(chances: ByCount, worths: ByCount) -> float:
    few = chances[0] * worths[0] + chances[1] * worths[1] + chances[2] * worths[2]
    return few + chances[3] * worths[3] + chances[4] * worths[4]
