"""Reads each character's terms of the learned value: its condition, its turn, its way and its best attack."""

from typing import Final

from startable.games.aristeia.judgement import position_value, terms
from startable.games.aristeia.judgement.arrivals import Arrivals
from startable.games.aristeia.judgement.goals import FAR
from startable.games.aristeia.judgement.objective_value import ObjectiveEstimate, sign_of
from startable.games.aristeia.judgement.outlook import TimeLeft
from startable.games.aristeia.judgement.position_value import Evaluator
from startable.games.aristeia.judgement.terms import Sink, Term
from startable.games.aristeia.rules import dome, sight, states
from startable.games.aristeia.rules.box import TEAM_SIZE
from startable.games.aristeia.rules.pieces import NO_ONE, NOTHING
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL

BOTH_SEATS: Final = -1
_NO_FIELD: Final = b""
_SHOVING_RANGE: Final = 3
_CHOICE_ENOUGH: Final = 3
_ERRAND: Final = 0.5
"""The stake of a character that goes after a flag or the counter."""


class CharacterReader:
    """It reads the secret plan of `viewer`, or of BOTH_SEATS. Any other counts as the mean over its orders."""

    def __init__(
        self,
        arrivals: Arrivals,
        estimate: ObjectiveEstimate,
        evaluator: Evaluator,
        left: TimeLeft,
        viewer: int,
        sink: Sink,
    ) -> None:
        self._table = table = arrivals.table
        self._arrivals = arrivals
        self._threats = evaluator.threats
        self._payoffs = evaluator.payoffs
        self._left = left
        self._viewer = viewer
        self._sink = sink
        self._estimate = estimate
        self._stakes = estimate.stakes
        self._site = dome.NO_SITE if estimate.site is None else estimate.site.site
        self._falls = estimate.stakes.copy()
        for fighter in table.cast:
            self._falls[fighter.index] += position_value.of_fall(self._payoffs.frag(table, fighter), left.later)
        self._next = self._acts_next()

    def read(self, fighter: Fighter) -> None:
        if fighter.cell == dome.INFIRMARY:
            self._add(terms.INFIRMARY, fighter, self._left.later)
            return
        due = self._arrivals.is_due(fighter)
        late = self._lateness(fighter) if due else 0.0
        self._read_condition(fighter, due, late)
        busy = False
        if due:
            self._read_turn(fighter, late)
            busy = self._read_way(fighter, late)
        elif fighter.in_arena():
            self._read_post(fighter)
        if fighter.in_arena():
            self._read_strike(fighter, due, busy)
            self._read_escort(fighter, due)
            self._read_sites(fighter, due)

    def _add(self, term: Term, fighter: Fighter, amount: float) -> None:
        if amount:
            self._sink.add(term, fighter.index, -amount if fighter.seat else amount)

    def _acts_next(self) -> int:
        table, found = self._table, NO_ONE
        if table.active != NO_ONE and table.active != self._arrivals.finished:
            return table.active
        for team in table.teams:
            if table.turn and self._arrivals.is_due(table.fighters[team.plan[table.turn - 1]]):
                if found != NO_ONE:
                    return NO_ONE
                found = team.plan[table.turn - 1]
        return found

    def _lateness(self, fighter: Fighter) -> float:
        """How many Turns after the mean of its team's unrevealed characters it acts."""
        table, plan = self._table, self._table.teams[fighter.seat].plan
        if len(plan) == TEAM_SIZE and (self._viewer == BOTH_SEATS or self._viewer == fighter.seat):
            for slot in range(table.turn, TEAM_SIZE):
                if plan[slot] == fighter.index:
                    return slot - (table.turn + TEAM_SIZE - 1) / 2
        return 0.0

    def _wait(self, fighter: Fighter) -> float:
        """About how many Turns pass until it acts."""
        table = self._table
        if table.turn and table.teams[fighter.seat].plan[table.turn - 1] == fighter.index:
            return -0.5 if fighter.index == self._next else 0.5 if self._next != NO_ONE else 0.0
        return (TEAM_SIZE + 1 - table.turn) / 2 + self._lateness(fighter)

    def _read_condition(self, fighter: Fighter, due: bool, late: float) -> None:
        left, sign = self._left, sign_of(fighter.seat)
        if not fighter.in_arena():
            self._add(terms.BENCH, fighter, 1.0)
            self._add(terms.LATE_BENCH, fighter, late)
            return
        if fighter.damage or fighter.poison:
            wound = min(1.0, (fighter.damage + fighter.poison) / fighter.character.hp)
            time = min(1.0, 0.6 * left.span)
            self._add(terms.WOUND, fighter, wound * time)
            self._add(terms.PAID_WOUND, fighter, wound * time * self._payoffs.frag(self._table, fighter))
            self._add(terms.LAST_HEALTH, fighter, time if fighter.health() - fighter.poison <= 1 else 0.0)
            self._add(terms.LATE_WOUND, fighter, wound * late)
        held, state = (fighter.fresh | fighter.fading) % states.FIRST_ADDED, 0
        while held >> state:
            if held >> state & 1:
                size = 1.0 if fighter.fresh >> state & 1 else 0.7
                self._sink.add(terms.STATE, state, sign * size * (1.0 if due else max(left.later, 0.5 * left.now)))
            state += 1
        for boon in fighter.boons:
            self._sink.add(terms.BOON, boon.index, sign * left.now)

    def _read_turn(self, fighter: Fighter, late: float) -> None:
        stake = self._stakes[fighter.index]
        self._add(terms.DUE, fighter, 1.0)
        self._add(terms.LATE, fighter, late)
        self._add(terms.LATE_STAKE, fighter, late * stake)
        if fighter.index == self._next:
            self._add(terms.NEXT, fighter, 1.0)
            self._add(terms.NEXT_LATE, fighter, 1 - self._left.now)
            self._add(terms.NEXT_STAKE, fighter, stake)
        if fighter.in_arena():
            self._add(terms.EVICTS, fighter, self._evictable(fighter))

    def _evictable(self, fighter: Fighter) -> float:
        """The stakes of the enemies near it that have acted, and that one shove would take off their site."""
        total, reach = 0.0, fighter.character.speed + _SHOVING_RANGE
        for enemy in self._table.teams[1 - fighter.seat].fighters:
            site = dome.site_at(enemy.cell)
            if site == dome.NO_SITE or self._arrivals.is_due(enemy) or fighter.range_to(enemy) > reach:
                continue
            if site >= len(dome.ZONES) or enemy.cell != dome.ZONE_CENTRES[site]:
                total += self._stakes[enemy.index]
        return total

    def _read_way(self, fighter: Fighter, late: float) -> bool:
        """For one that is due. Returns whether its objective takes more than one Move."""
        stake, field, held = self._stakes[fighter.index], self._field(fighter), self._arrivals.held(fighter)
        self._add(terms.LATE_ENGAGED, fighter, late * held)
        if not field:
            self._add(terms.HELD, fighter, held * stake)
            return False
        steps, speed = self._arrivals.steps(fighter, field), fighter.speed()
        slack = fighter.energy() // self._table.box.move_cost * speed - steps
        self._add(terms.LATE_STEPS, fighter, late * steps / 10)
        if self._carries(fighter):
            self._read_carrier(fighter, steps)
            self._add(terms.LATE_CARRIER, fighter, late)
        if not steps:
            self._add(terms.THERE, fighter, 1.0)
        elif slack < 0:
            self._add(terms.STEPS, fighter, -slack / 10 * self._left.later)
        else:
            stake = stake if self._site_of(fighter) != dome.NO_SITE else max(stake, _ERRAND)
            self._add(terms.ONE_MOVE if steps <= speed else terms.TWO_MOVES, fighter, stake)
            self._add(terms.TIGHT, fighter, stake / (1 + slack))
            self._add(terms.HELD, fighter, held * stake)
            self._add(terms.BLOCKED, fighter, stake * self._blockers(fighter, field) / (1 + 0.5 * slack))
        return steps > speed and slack >= 0

    def _blockers(self, fighter: Fighter, field: bytes) -> int:
        """The enemies that a shortest way passes beside. A walk ends there."""
        count = 0
        if fighter.in_arena():
            for enemy in self._table.teams[1 - fighter.seat].fighters:
                if enemy.in_arena() and 1 < fighter.range_to(enemy) <= field[fighter.cell] + 1 - field[enemy.cell]:
                    count += 1
        return count

    def _read_post(self, fighter: Fighter) -> None:
        """For one that has acted."""
        later, field = self._left.later, self._field(fighter)
        self._add(terms.SETTLED, fighter, self._stakes[fighter.index] * self._left.now)
        self._add(terms.ENGAGED, fighter, later * self._arrivals.held(fighter))
        self._add(terms.OFF_CENTRE, fighter, later * self._arrivals.distances.to_site(dome.CENTRE)[fighter.cell] / 10)
        if self._carries(fighter):
            self._read_carrier(fighter, field[fighter.cell])
        elif field and field[fighter.cell]:
            self._add(terms.STEPS, fighter, later * field[fighter.cell] / 10)
        elif field or dome.site_at(fighter.cell) != dome.NO_SITE:
            self._add(terms.POSTED, fighter, later)

    def _read_sites(self, fighter: Fighter, due: bool) -> None:
        """Where there are many: how it stands to those that it could win in its next activation."""
        scenario = self._table.scenario
        if scenario.contest != "zones" and scenario.contest != "ziggurats":
            return
        nearest, in_reach = FAR, 0
        reach = fighter.character.energy // self._table.box.move_cost * fighter.speed()
        for site in scenario.contested_zones if scenario.contest == "zones" else dome.ZIGGURATS:
            kept = due or scenario.contest == "zones"  # a ziggurat is lost at the end of the round
            if not kept or sign_of(fighter.seat) * self._estimate.taken[site] <= 0:
                steps = self._arrivals.distances.to_site(site)[fighter.cell]
                nearest, in_reach = min(nearest, steps), in_reach + (steps <= reach)
        time = 1.0 if due else self._left.later
        self._add(terms.TO_WIN, fighter, time * min(nearest, 2 * reach) / 10)
        self._add(terms.TO_CHOOSE, fighter, time * min(in_reach, _CHOICE_ENOUGH) / _CHOICE_ENOUGH)

    def _carries(self, fighter: Fighter) -> bool:
        return fighter.index == self._table.holder or fighter.index == self._table.teams[fighter.seat].bearer

    def _read_carrier(self, fighter: Fighter, steps: int) -> None:
        self._add(terms.CARRIES, fighter, self._left.later)
        self._add(terms.CARRY_STEPS, fighter, self._left.later * steps / 10)
        self._add(terms.ENGAGED_CARRIER, fighter, self._arrivals.held(fighter))

    def _read_escort(self, fighter: Fighter, due: bool) -> None:
        """How it stands to each carrier, friend or foe, and to where that one is going."""
        table, distances = self._table, self._arrivals.distances
        for team in table.teams:
            index = team.bearer if table.holder == NO_ONE else table.holder
            if index == NO_ONE or index == fighter.index or table.teams[table.fighters[index].seat] is not team:
                continue
            carrier = table.fighters[index]
            friend = carrier.seat == fighter.seat
            near = self._arrivals.reaches(fighter, distances.to_side_of(carrier.cell), 1) if due else 0.0
            steps = distances.to_site(team.home[0])[fighter.cell] / 10
            self._add(terms.ESCORT_NEAR if friend else terms.CHASER_NEAR, fighter, near)
            self._add(terms.ESCORT_STEPS if friend else terms.CHASER_STEPS, fighter, steps * self._left.later)

    def _site_of(self, fighter: Fighter) -> int:
        return self._estimate.bound_for[fighter.index] if self._site == dome.NO_SITE else self._site

    def _field(self, fighter: Fighter) -> bytes:
        """The distances to its objective, if it has one."""
        table, distances, site = self._table, self._arrivals.distances, self._site_of(fighter)
        if site != dome.NO_SITE and not self._carries(fighter):
            return distances.to_site(site)
        if self._carries(fighter):
            return distances.to_site(table.teams[fighter.seat].home[0])
        if table.scenario.contest == "flags":
            rivals = table.teams[1 - fighter.seat]
            return distances.to_site(rivals.home[0] if rivals.flag == dome.NO_SITE else rivals.flag)
        cell = table.counter if table.holder == NO_ONE else table.fighters[table.holder].cell
        return _NO_FIELD if cell == NO_CELL else distances.to_side_of(cell)

    def _read_strike(self, fighter: Fighter, due: bool, busy: bool) -> None:
        if not due and not self._left.later:
            return
        gain, index, walk = self._threats.best(self._table, fighter, self._falls)
        if index == NO_ONE:
            return
        if not due:
            self._add(terms.STRIKE_LATER, fighter, gain * self._left.later)
            return
        victim, scenario = self._table.fighters[index], self._table.scenario
        self._add(terms.STRIKE, fighter, gain)
        self._add(terms.TARGETED, victim, gain)
        self._add(terms.STRIKE_BUSY, fighter, gain if busy else 0.0)
        self._add(terms.STRIKE_NEXT, fighter, gain if fighter.index == self._next else 0.0)
        if walk:
            self._add(terms.STRIKE_WALK, fighter, gain * walk / max(1, fighter.speed()))
            self._add(terms.STRIKE_HELD, fighter, gain * self._arrivals.held(fighter))
        if scenario.walls.corners_seen(fighter.cell, victim.cell, NOTHING) < sight.LIMITED:
            self._add(terms.STRIKE_UNSEEN, fighter, gain)
        elif scenario.walls.gives_cover(fighter.cell, victim.cell, NOTHING, scenario.obstacles):
            self._add(terms.STRIKE_COVERED, fighter, gain)
        if self._arrivals.is_due(victim):
            self._add(terms.STRIKE_DUE, fighter, gain)
            self._add(terms.STRIKE_FIRST, fighter, gain * max(-1.0, min(1.0, self._wait(victim) - self._wait(fighter))))
