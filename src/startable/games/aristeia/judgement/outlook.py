"""How much of the game is left, and what the site makes of the chances of winning it."""

import math
from typing import Final

from startable.games.aristeia.judgement.arrivals import Arrivals
from startable.games.aristeia.judgement.objective_value import sign_of
from startable.games.aristeia.judgement.site_value import Payoffs, SiteEstimate
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.box import PLAYERS, TEAM_SIZE
from startable.games.aristeia.rules.pieces import holds
from startable.games.aristeia.rules.table import Table

_POINTS_A_ROUND: Final = 2.2
_STEPS_FROM_BENCH: Final = 5
"""From the edge of one zone to that of the next."""


def _rounds_to_come(table: Table, top: int) -> float:
    """After this one, if the leader has `top` points."""
    scenario = table.scenario
    return min(float(scenario.rounds - max(1, table.round)), max(0.5, (scenario.goal - top - 1) / _POINTS_A_ROUND))


class TimeLeft:
    def __init__(self, arrivals: Arrivals) -> None:
        table = arrivals.table
        self._due = (_count_due(arrivals, 0), _count_due(arrivals, 1))
        self.now = (self._due[0] + self._due[1]) / (PLAYERS * TEAM_SIZE)
        """The share of this round."""
        self.rounds = _rounds_to_come(table, max(table.teams[0].points, table.teams[1].points))
        self.later = min(1.0, self.rounds)
        """How much the next round counts."""
        self.span = self.rounds + 0.7 * self.now
        self.scale = 1 / math.sqrt(0.25 + 0.75 * self.now + self.rounds)
        """What a lead is worth in log-odds, up to a factor: it counts for more as less is left to undo it."""

    def for_cards(self, seat: int) -> float:
        """How much of a card's worth there is still time to get."""
        return min(1.0, 0.6 * (self.rounds + (self._due[1] if seat else self._due[0]) / TEAM_SIZE))


def _count_due(arrivals: Arrivals, seat: int) -> int:
    if not arrivals.table.round:
        return TEAM_SIZE
    return sum(arrivals.is_due(fighter) for fighter in arrivals.table.teams[seat].fighters)


def log_odds_after(table: Table, payoffs: Payoffs, site: SiteEstimate, left: TimeLeft) -> float:
    """Seat 0's, over every pair of head counts. Unlike a mean lead, it tells a side that trails to gamble."""
    first, second, chance = list(site.counts[0]), list(site.counts[1]), 0.0
    for own in range(TEAM_SIZE + 1):
        for rival in range(TEAM_SIZE + 1):
            likelihood = first[own] * second[rival]
            if likelihood:
                chance += likelihood * _edge(table, payoffs.points[own][rival], payoffs.points[rival][own])
    edge = chance * (0.96 - 0.2 * left.now)
    return math.log((1 + edge) / (1 - edge))


def _edge(table: Table, first_gain: int, second_gain: int) -> float:
    """Seat 0's chance less seat 1's, if the round ends with those gains."""
    first, second = table.teams[0].points + first_gain, table.teams[1].points + second_gain
    top = max(first, second)
    if top < table.scenario.goal and table.round < table.scenario.rounds:
        lead = 0.3 * (first - second)
        return lead / math.sqrt(_rounds_to_come(table, top) + lead * lead)
    if first != second:
        return 1.0 if first > second else -1.0
    return 0.8 * frag_edge(table)


def frag_edge(table: Table) -> int:
    return max(-1, min(1, table.teams[0].frags - table.teams[1].frags))


def next_site(arrivals: Arrivals, site: SiteEstimate, lead: float) -> float:
    """How many more of seat 0's characters could reach the site that the next Underdog would choose."""
    table = arrivals.table
    best, worst = -math.inf, math.inf
    for other in table.scenario.sites:
        if other != site.site and not holds(table.scorched, other):
            edge = _edge_in_reach(arrivals, site, other)
            if not math.isnan(edge):
                best, worst = max(best, edge), min(worst, edge)
    chooses = max(0.0, min(1.0, 0.5 - 0.3 * lead))
    return chooses * best + (1 - chooses) * worst if best >= worst else 0.0


def _edge_in_reach(arrivals: Arrivals, site: SiteEstimate, other: int) -> float:
    """Those who can reach the present site are taken to go there first. It is NaN for a site that will be occupied."""
    table, edge = arrivals.table, 0.0
    field, cells = arrivals.distances.to_site(other), dome.SITE_CELLS[site.site]
    for fighter in table.cast:
        due, speed = arrivals.is_due(fighter), fighter.character.speed
        moves = fighter.character.energy // table.box.move_cost
        if due and site.stakes[fighter.index]:
            steps = field[cells[len(cells) // 2]]
        elif fighter.in_arena():
            steps = field[fighter.cell]
            if not steps and not due:
                return math.nan
        else:
            near = table.scenario.bench.zones == "not-scoring"
            steps, moves = _STEPS_FROM_BENCH if near else arrivals.steps(fighter, field), moves - 1
        reach = (1.2 if steps <= speed else 1.0) if steps <= moves * speed else 0.0
        share = (1.0 if due or table.turn == TEAM_SIZE else 0.0) if table.scenario.by_turn else 1.0
        edge += sign_of(fighter.seat) * share * (reach - 0.04 * steps)
    return edge
