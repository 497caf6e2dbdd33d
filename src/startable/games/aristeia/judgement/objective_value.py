"""What the objectives are likely to give each team, from where everyone stands and who has yet to act."""

from typing import Final

from startable.games.aristeia.judgement.arrivals import Arrivals
from startable.games.aristeia.judgement.goals import FAR
from startable.games.aristeia.judgement.site_value import Payoffs, SiteEstimate
from startable.games.aristeia.rules import dome, sites
from startable.games.aristeia.rules.box import TEAM_SIZE
from startable.games.aristeia.rules.pieces import NO_ONE, holds
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL
from startable.kit.ratings import best_of

_A_STEP_LATER: Final = 0.012
"""For each point at stake in a later round, what each step of distance costs."""
_KEPT_ZONE: Final = 0.45
"""What a conquered zone is worth in later rounds."""
_TOKEN: Final = 0.8


def sign_of(seat: int) -> int:
    """1 for seat 0 and -1 for seat 1, since every value here is seat 0's lead."""
    return 1 - 2 * seat


class ObjectiveEstimate:
    def __init__(self, arrivals: Arrivals, payoffs: Payoffs) -> None:
        self._table = table = arrivals.table
        self._arrivals = arrivals
        self._distances = arrivals.distances
        self._payoffs = payoffs
        self.later = 1.0 if table.round < table.scenario.rounds else 0.0
        """Whether there is a round after this one."""
        self.stakes = [0.0] * len(table.fighters)
        """After `lead`, what each character's team would lose of the objectives if it fell now."""
        self.ahead = 0.0
        """After `lead`, the part of it that is for being nearer to later objectives."""
        self.site: SiteEstimate | None = None
        self.bound_for = [dome.NO_SITE] * len(table.fighters)
        """After `lead`, where there are many sites: the one that each character which is due would go to."""
        self.taken = [0.0] * len(dome.SITE_CELLS)
        """Likewise: who would hold each if no one else acted, as seat 0's lead."""

    def lead(self) -> float:
        contest = self._table.scenario.contest
        lead = self._sites() if self._table.site != dome.NO_SITE else 0.0
        if contest == "zones":
            lead += self._zones()
        elif contest == "ziggurats":
            lead += self._ziggurats()
        elif contest == "flags":
            lead += self._flag(0) - self._flag(1)
        elif contest == "human-target":
            lead += self._human_target()
        return lead + self.ahead

    def _points(self, way: str) -> int:
        return self._table.scenario.scoring.get(way, 0)

    def _count_nearness(self, field: bytes, stake: float) -> None:
        steps = 0
        for fighter in self._table.cast:
            steps += sign_of(fighter.seat) * self._arrivals.steps(fighter, field)
        self.ahead -= _A_STEP_LATER * stake * steps

    def _sites(self) -> float:
        table, arrivals, payoffs = self._table, self._arrivals, self._payoffs
        field = self._distances.to_site(table.site if table.scenario.site_moves == "never" else dome.CENTRE)
        self._count_nearness(field, payoffs.stake * (1.0 if table.scenario.by_turn else self.later))
        question = table.stack[-1]
        if isinstance(question, sites.ChooseSite):
            estimates = [SiteEstimate(arrivals, payoffs, site, table.turn) for site in sites.choosable(table)]
            best = best_of(estimates, [sign_of(question.seat) * estimate.lead for estimate in estimates])
        else:
            best = SiteEstimate(arrivals, payoffs, table.site, max(0, table.turn - 1))
        self.site, self.stakes = best, best.stakes
        return best.lead

    def _in_turn(self) -> list[Fighter]:
        """Those who have yet to act, in a likely order."""
        table = self._table
        finished = self._arrivals.finished
        first = table.underdog if table.active == NO_ONE else table.fighters[table.active].seat
        first = first if finished == NO_ONE else 1 - table.fighters[finished].seat
        due = [[f for f in table.teams[seat].fighters if self._arrivals.is_due(f)] for seat in [first, 1 - first]]
        return [team[place] for place in range(TEAM_SIZE) for team in due if place < len(team)]

    def _zones(self) -> float:
        table, zones, centre = self._table, self._table.scenario.contested_zones, self._points("centre")
        edges = [0.0] * len(dome.ZONES)
        kept = [0 if owner < 0 else sign_of(owner) for owner in table.owners]
        for fighter in table.cast:
            zone = dome.site_at(fighter.cell)
            if holds(zones, zone) and not self._arrivals.is_due(fighter):
                edges[zone] += sign_of(fighter.seat)
                kept[zone] = 0
                self.stakes[fighter.index] = 0.5 * (1 + centre * (zone == dome.CENTRE))
        for zone in zones:
            self.taken[zone] = _control(edges[zone], kept[zone])
        for fighter in self._in_turn():
            sign, best, best_gain, best_chance = sign_of(fighter.seat), dome.NO_SITE, 0.0, 0.0
            for zone in zones:
                chance = self._arrivals.reaches(fighter, self._distances.to_site(zone))
                gain = sign * (_control(edges[zone] + sign * chance, kept[zone]) - _control(edges[zone], kept[zone]))
                gain *= 1 + centre * (zone == dome.CENTRE)
                if gain > best_gain:
                    best, best_gain, best_chance = zone, gain, chance
            if best != dome.NO_SITE:
                edges[best] += sign * best_chance
                self.bound_for[fighter.index] = best
                self.stakes[fighter.index] = 0.7 * best_gain
        lead = more = 0.0
        for zone in zones:
            control = _control(edges[zone], kept[zone])
            more += control
            lead += control * (centre * (zone == dome.CENTRE) + _KEPT_ZONE * self.later)
        self._count_nearness(self._distances.to_site(dome.CENTRE), self.later)
        return lead + self._points("more-zones") * more / (0.7 + abs(more)) * 1.3

    def _ziggurats(self) -> float:
        table = self._table
        control = [0.0 if owner < 0 else float(sign_of(owner)) for owner in table.owners]
        guards = [0] * len(control)
        for fighter in table.cast:
            if _is_ziggurat(dome.site_at(fighter.cell)):
                guards[dome.site_at(fighter.cell)] += 1
        if self._arrivals.finished != NO_ONE:
            last = table.fighters[self._arrivals.finished]
            site = dome.site_at(last.cell)
            if _is_ziggurat(site) and guards[site] == 1:
                control[site] = float(sign_of(last.seat))
        self.taken = control.copy()
        for fighter in self._in_turn():
            sign, here = sign_of(fighter.seat), dome.site_at(fighter.cell)
            if _is_ziggurat(here):
                guards[here] -= 1
            best, best_gain = here, 0.0
            for site in dome.ZIGGURATS:
                if not guards[site]:
                    chance = self._arrivals.reaches(fighter, self._distances.to_site(site))
                    if chance * (1 - sign * control[site]) > best_gain:
                        best, best_gain = site, chance * (1 - sign * control[site])
            if best != dome.NO_SITE:
                control[best] += sign * best_gain
                guards[best] += 1
                self.bound_for[fighter.index] = best
                self.stakes[fighter.index] = best_gain * self._points("ziggurat")
        self._count_nearness(self._distances.to_site(dome.CENTRE), 0.5 * self.later)
        return float(self._points("ziggurat")) * sum([control[site] for site in dome.ZIGGURATS])

    def _flag(self, seat: int) -> float:
        """What one team can expect from the other's flag."""
        table = self._table
        team, rivals = table.teams[seat], table.teams[1 - seat]
        held, home = self._points("flag-held"), self._points("flag-home")
        carried = held + 0.45 * home * self.later
        to_flag = self._distances.to_site(rivals.home[0] if rivals.flag == dome.NO_SITE else rivals.flag)
        best = worth = 0.0
        for fighter in team.fighters:
            if fighter.index != team.bearer:
                steps = self._arrivals.steps(fighter, to_flag)
                now = self._arrivals.is_due(fighter) and rivals.flag != dome.NO_SITE
                chance = self._arrivals.chance(fighter, steps, table.box.capture.cost) if now else 0.0
                chance = max(0.85 * chance, 0.55 * self.later * (1 - steps / FAR))
                best = max(best, chance)
                worth += 0.1 * chance * carried
        if team.bearer == NO_ONE:
            return worth + 0.8 * best * carried
        bearer = table.fighters[team.bearer]
        steps = self._distances.to_site(team.home[0])[bearer.cell]
        chance = self._arrivals.chance(bearer, steps)
        on_the_way = carried + 0.35 * home * self.later * (1 - steps / FAR) * (1 - 0.5 * self._arrivals.held(bearer))
        self.stakes[bearer.index] = chance * max(home + 0.5 * self.later, on_the_way) + (1 - chance) * on_the_way
        return worth + self.stakes[bearer.index] + 0.3 * best * carried

    def _human_target(self) -> float:
        table = self._table
        home = self._points("target-home")
        lead = _TOKEN * (table.teams[0].tokens() - table.teams[1].tokens())
        if table.holder == NO_ONE:
            if table.counter == NO_CELL:
                return lead
            field = self._distances.to_side_of(table.counter)
            for team in table.teams:
                best = 0.0
                for fighter in team.fighters:
                    if self._arrivals.is_due(fighter):
                        best = max(best, self._arrivals.reaches(fighter, field, table.box.pick_up.cost))
                lead += sign_of(team.fighters[0].seat) * 0.4 * home * best
            self._count_nearness(field, float(home))
            return lead
        holder = table.fighters[table.holder]
        steps = self._distances.to_site(table.teams[holder.seat].home[0])[holder.cell]
        chance = self._arrivals.chance(holder, steps)
        on_the_way = (0.2 + self.later * (0.3 + 0.4 * (1 - steps / FAR))) * (1 - 0.5 * self._arrivals.held(holder))
        worth = home * (chance * 1.1 + (1 - chance) * on_the_way)
        self.stakes[holder.index] = 1.5 * worth
        self._count_nearness(self._distances.to_side_of(holder.cell), 1.0)
        return lead + sign_of(holder.seat) * worth


def _is_ziggurat(site: int) -> bool:
    return site >= len(dome.ZONES)


def _control(edge: float, kept: int) -> float:
    """Who holds a zone, from -1 to 1. An empty zone stays as it is `kept`, and a tied one goes to nobody."""
    present = min(1.0, abs(edge))
    return (present if edge > 0 else -present) + (1 - present) * kept
