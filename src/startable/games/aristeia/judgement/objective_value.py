"""What the objectives are likely to give each team, from where everyone stands and who has yet to act."""

from typing import Final

from startable.games.aristeia.judgement.goals import FAR, Distances
from startable.games.aristeia.rules import dome, sites, states
from startable.games.aristeia.rules.box import PLAYERS, TEAM_SIZE
from startable.games.aristeia.rules.odds import OddsCache
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL

_ARRIVAL_CHANCE: Final = 0.92
"""The chance that a character with the Moves to get somewhere does so."""
_FULL_WALK_PENALTY: Final = 0.15
"""What that chance loses if the walk takes all of its Moves."""
_A_STEP_LATER: Final = 0.012
"""For each point at stake in a later round, what each step of distance costs."""
_KEPT_ZONE: Final = 0.45
"""What a conquered zone is worth in later rounds."""
_TOKEN: Final = 0.8


def sign_of(seat: int) -> int:
    """1 for seat 0 and -1 for seat 1, since every value here is seat 0's lead."""
    return 1 - 2 * seat


class ObjectiveEstimate:
    """Estimates the objectives. The activation of `finished` counts as over, though it may still be active."""

    def __init__(self, table: Table, distances: Distances, odds_cache: OddsCache, finished: int) -> None:
        self._table = table
        self._distances = distances
        self._odds_cache = odds_cache
        self._finished = finished
        self._ways = table.scenario.scoring
        self.later = 1.0 if table.round < table.scenario.rounds else 0.0
        """Whether there is a round after this one."""
        self.stakes = [0.0] * len(table.fighters)
        """What each character's team would lose of the objectives if it fell now."""

    def lead(self) -> float:
        contest = self._table.scenario.contest
        lead = self._sites() if self._table.site != dome.NO_SITE else 0.0
        if contest == "zones":
            return lead + self._zones()
        if contest == "ziggurats":
            return lead + self._ziggurats()
        if contest == "flags":
            return lead + self._flag(0) - self._flag(1)
        return lead + self._human_target() if contest == "human-target" else lead

    def is_due(self, fighter: Fighter) -> bool:
        """Whether it has yet to act in this round."""
        if fighter.cell == dome.INFIRMARY or fighter.index == self._finished:
            return False
        return fighter.index == self._table.active or fighter.index not in self._table.activated

    def _points(self, way: str) -> int:
        return self._ways.get(way, 0)

    def _steps(self, fighter: Fighter, field: bytes) -> int:
        """Its distance in `field`, from where it stands or else from the best place to come back in."""
        if fighter.in_arena():
            return field[fighter.cell]
        zones = sites.entry_zones(self._table, fighter.seat, self._table.scenario.bench)
        return max(1, min([FAR] + [field[dome.ZONE_CENTRES[zone]] for zone in zones]) - 1)

    def _arrives(self, fighter: Fighter, steps: int, spare_points: int = 0) -> float:
        """The chance that it ends this round somewhere that many steps away."""
        if steps == 0:
            return 1.0
        if not self.is_due(fighter) or fighter.has(states.IMMOBILIZED):
            return 0.0
        moves, speed = (fighter.energy() - spare_points) // self._table.box.move_cost, fighter.speed()
        if steps > moves * speed:
            return 0.0
        chance = _ARRIVAL_CHANCE - _FULL_WALK_PENALTY * steps / (moves * speed)
        held = self._held(fighter)
        return chance * (1 - (held * held if steps <= (moves - 1) * speed else held))

    def _held(self, fighter: Fighter) -> float:
        """The chance that an enemy beside it spoils one Move."""
        worst = 0.0
        if fighter.in_arena():
            for enemy in self._table.enemies_beside(fighter):
                odds = self._odds_cache.of_pools(fighter.character.agility, enemy.character.brawn, True)
                worst = max(worst, 1 - odds.deals(1))
        return worst

    def _nearness(self, field: bytes, stake: float) -> float:
        """The lead from being nearer to where the later rounds are played."""
        lead = 0.0
        for fighter in self._table.cast:
            lead -= sign_of(fighter.seat) * self._steps(fighter, field)
        return _A_STEP_LATER * stake * lead

    def _sites(self) -> float:
        table = self._table
        stake = float(max(self._points("majority"), self._points("runner-alone"), 2 * self._points("presence")))
        fixed = table.scenario.site_moves == "never"
        later = self.later if not table.scenario.by_turn else 1.0
        lead = later * self._nearness(self._distances.to_site(table.site if fixed else dome.CENTRE), stake)
        question = table.stack[-1]
        if not isinstance(question, sites.ChooseSite):
            return lead + self._site(table.site, True)
        choices = [self._site(dome.SITE_NAMES.index(move.split()[1]), False) for move in question.options(table)]
        return lead + (min(choices) if question.seat else max(choices))

    def _site(self, site: int, begun: bool) -> float:
        table = self._table
        free = [cell for cell in dome.SITE_CELLS[site] if table.is_free(cell)]
        chances = [0.0] * len(table.fighters)
        coming = 0.0
        for fighter in table.cast:
            if dome.site_at(fighter.cell) == site:
                chances[fighter.index] = 1.0
            elif free and self.is_due(fighter):
                chances[fighter.index] = self._arrives(fighter, self._steps_to_any(fighter, free))
                coming += chances[fighter.index]
        if table.scenario.by_turn:
            return self._runners(chances, table.turn - 1 if begun else table.turn)
        if coming > len(free):
            for fighter in table.cast:
                if dome.site_at(fighter.cell) != site:
                    chances[fighter.index] *= len(free) / coming
        counts = [_head_count(table.teams[seat].fighters, chances, NO_ONE) for seat in range(PLAYERS)]
        lead = 0.0
        for seat in range(PLAYERS):
            worth = [self._worth_of(own, counts[1 - seat]) for own in range(TEAM_SIZE + 1)]
            lead = _mean(counts[seat], worth)
            for fighter in table.teams[seat].fighters:
                if chances[fighter.index]:
                    without = _head_count(table.teams[seat].fighters, chances, fighter.index)
                    self.stakes[fighter.index] = lead - _mean(without, worth)
        return -lead

    def _steps_to_any(self, fighter: Fighter, cells: list[int]) -> int:
        steps = FAR
        for cell in cells:
            steps = min(steps, self._steps(fighter, self._distances.to_side_of(cell)) + 1)
        return steps

    def _worth_of(self, own: int, rivals: list[float]) -> float:
        """A team's lead with that many on the site, given the chance of each number of rivals."""
        presence, majority = self._points("presence"), self._points("majority")
        alone = self._ways.get("alone", majority)
        lead = 0.0
        for rival, chance in enumerate(rivals):
            edge = 0 if own == rival else majority if own and rival else alone
            lead += chance * (presence * (own - rival) + (edge if own > rival else -edge))
        return lead

    def _runners(self, chances: list[float], turn: int) -> float:
        plans = [team.plan for team in self._table.teams]
        if not 0 <= turn < min(len(plans[0]), len(plans[1])):
            return 0.0
        alone = self._points("runner-alone")
        for plan in plans:
            self.stakes[plan[turn]] = alone * chances[plan[turn]]
        return alone * (chances[plans[0][turn]] - chances[plans[1][turn]])

    def _in_turn(self) -> list[Fighter]:
        """Those who have yet to act, in a likely order."""
        table = self._table
        first = 0 if self._finished == NO_ONE else 1 - table.fighters[self._finished].seat
        due = [[f for f in table.teams[seat].fighters if self.is_due(f)] for seat in (first, 1 - first)]
        return [team[place] for place in range(TEAM_SIZE) for team in due if place < len(team)]

    def _zones(self) -> float:
        table = self._table
        zones = table.scenario.contested_zones
        edges = [0.0] * len(dome.ZONES)
        for fighter in table.cast:
            if dome.site_at(fighter.cell) in zones and not self.is_due(fighter):
                edges[dome.site_at(fighter.cell)] += sign_of(fighter.seat)
        for fighter in self._in_turn():
            sign, best, best_gain, best_chance = sign_of(fighter.seat), dome.NO_SITE, 0.0, 0.0
            for zone in zones:
                chance = self._arrives(fighter, self._steps(fighter, self._distances.to_site(zone)))
                gain = sign * (self._control(zone, edges[zone] + sign * chance) - self._control(zone, edges[zone]))
                if gain * self._zone_worth(zone) > best_gain:
                    best, best_gain, best_chance = zone, gain * self._zone_worth(zone), chance
            if best != dome.NO_SITE:
                edges[best] += sign * best_chance
                self.stakes[fighter.index] = 0.7 * best_gain
        lead = more = 0.0
        for zone in zones:
            control = self._control(zone, edges[zone])
            more += control
            lead += control * (self._points("centre") * (zone == dome.CENTRE) + _KEPT_ZONE * self.later)
        for fighter in table.cast:
            if dome.site_at(fighter.cell) in zones and not self.is_due(fighter):
                self.stakes[fighter.index] = 0.5 * self._zone_worth(dome.site_at(fighter.cell))
        lead += self._points("more-zones") * more / (0.7 + abs(more)) * 1.3
        return lead + self.later * self._nearness(self._distances.to_site(dome.CENTRE), 1.0)

    def _zone_worth(self, zone: int) -> float:
        return 1.0 + self._points("centre") * (zone == dome.CENTRE)

    def _control(self, zone: int, edge: float) -> float:
        """Who holds the zone, from -1 to 1. An empty zone stays with its owner, and a tied one goes to nobody."""
        table = self._table
        owner = table.owners[zone]
        held = len([f for f in table.standing_on(zone) if not self.is_due(f)]) > 0
        kept = 0 if owner < 0 or held else sign_of(owner)
        present = min(1.0, abs(edge))
        return (present if edge > 0 else -present) + (1 - present) * kept

    def _ziggurats(self) -> float:
        table = self._table
        control = [0.0 if owner < 0 else float(sign_of(owner)) for owner in table.owners]
        guards = [len(table.standing_on(site)) if site in dome.ZIGGURATS else 0 for site in range(len(control))]
        if self._finished != NO_ONE:
            last = table.fighters[self._finished]
            site = dome.site_at(last.cell)
            if site in dome.ZIGGURATS and guards[site] == 1:
                control[site] = float(sign_of(last.seat))
        for fighter in self._in_turn():
            sign, here = sign_of(fighter.seat), dome.site_at(fighter.cell)
            if here in dome.ZIGGURATS:
                guards[here] -= 1
            best, best_gain = here, 0.0
            for site in dome.ZIGGURATS:
                if not guards[site]:
                    chance = self._arrives(fighter, self._steps(fighter, self._distances.to_site(site)))
                    if chance * (1 - sign * control[site]) > best_gain:
                        best, best_gain = site, chance * (1 - sign * control[site])
            if best != dome.NO_SITE:
                control[best] += sign * best_gain
                guards[best] += 1
                self.stakes[fighter.index] = best_gain * self._points("ziggurat")
        lead = float(self._points("ziggurat")) * sum([control[site] for site in dome.ZIGGURATS])
        return lead + self.later * self._nearness(self._distances.to_site(dome.CENTRE), 0.5)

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
                steps = self._steps(fighter, to_flag)
                now = self.is_due(fighter) and rivals.flag != dome.NO_SITE
                chance = self._arrives(fighter, steps, table.box.capture.cost) if now else 0.0
                chance = max(0.85 * chance, 0.55 * self.later * (1 - steps / FAR))
                best = max(best, chance)
                worth += 0.1 * chance * carried
        if team.bearer == NO_ONE:
            return worth + 0.8 * best * carried
        bearer = table.fighters[team.bearer]
        steps = self._distances.to_site(team.home[0])[bearer.cell]
        chance = self._arrives(bearer, steps)
        on_the_way = carried + 0.35 * home * self.later * (1 - steps / FAR) * (1 - 0.5 * self._held(bearer))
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
                    if self.is_due(fighter):
                        best = max(best, self._arrives(fighter, self._steps(fighter, field), table.box.pick_up.cost))
                lead += sign_of(team.fighters[0].seat) * 0.4 * home * best
            return lead + self._nearness(field, float(home))
        holder = table.fighters[table.holder]
        steps = self._distances.to_site(table.teams[holder.seat].home[0])[holder.cell]
        chance = self._arrives(holder, steps)
        on_the_way = (0.2 + self.later * (0.3 + 0.4 * (1 - steps / FAR))) * (1 - 0.5 * self._held(holder))
        worth = home * (chance * 1.1 + (1 - chance) * on_the_way)
        self.stakes[holder.index] = 1.5 * worth
        return lead + sign_of(holder.seat) * worth + self._nearness(self._distances.to_side_of(holder.cell), 1.0)


def _head_count(team: list[Fighter], chances: list[float], without: int) -> list[float]:
    """The chance of each number of them on the site."""
    counts = [1.0] + [0.0] * TEAM_SIZE
    for fighter in team:
        chance = chances[fighter.index]
        if chance and fighter.index != without:
            for count in range(TEAM_SIZE, 0, -1):
                counts[count] = counts[count] * (1 - chance) + counts[count - 1] * chance
            counts[0] *= 1 - chance
    return counts


def _mean(chances: list[float], worth: list[float]) -> float:
    total = 0.0
    for count in range(len(chances)):
        total += chances[count] * worth[count]
    return total
