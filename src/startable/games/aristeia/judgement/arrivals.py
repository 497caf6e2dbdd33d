"""Who has yet to act in this round, and how likely each is to get somewhere."""

from typing import Final

from startable.games.aristeia.judgement.goals import FAR, Distances
from startable.games.aristeia.rules import dome, sites, states
from startable.games.aristeia.rules.odds import OddsCache
from startable.games.aristeia.rules.pieces import NO_ONE, Character
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter

_ARRIVAL_CHANCE: Final = 0.92
"""The chance that a character with the Moves to get somewhere does so."""
_FULL_WALK_PENALTY: Final = 0.15
"""What that chance loses if the walk takes all of its Moves."""


class Grips:
    """The chance that one character holds another that tries to leave its side."""

    def __init__(self, odds_cache: OddsCache, characters: int) -> None:
        self._odds_cache = odds_cache
        self._known: list[list[float | None]] = [[None] * characters for _ in range(characters)]

    def of(self, holder: Character, leaver: Character) -> float:
        chance = self._known[holder.index][leaver.index]
        if chance is None:
            chance = 1 - self._odds_cache.of_pools(leaver.agility, holder.brawn, True).deals(1)
            self._known[holder.index][leaver.index] = chance
        return chance


class Arrivals:
    """The activation of `finished` counts as over, though it may still be active."""

    def __init__(self, table: Table, distances: Distances, grips: Grips, finished: int) -> None:
        self.table = table
        self.distances = distances
        self.finished = finished
        self._grips = grips
        done = 0 if finished == NO_ONE else 1 << finished
        for index in table.activated:
            if index != table.active:
                done |= 1 << index
        self._done = done
        self._entries: list[list[int] | None] = [None, None]
        self._last_held = (NO_ONE, 0.0)

    def is_due(self, fighter: Fighter) -> bool:
        return fighter.cell != dome.INFIRMARY and not self._done >> fighter.index & 1

    def steps(self, fighter: Fighter, field: bytes) -> int:
        """Its distance in `field`, from where it stands or else from the best place to come back in."""
        if fighter.cell >= 0:
            return field[fighter.cell]
        zones = self._entries[fighter.seat]
        if zones is None:
            zones = self._entries[fighter.seat] = sites.entry_zones(self.table, fighter.seat, self.table.scenario.bench)
        nearest = FAR
        for zone in zones:
            nearest = min(nearest, field[dome.ZONE_CENTRES[zone]])
        return max(1, nearest - 1)

    def steps_to_any(self, fighter: Fighter, cells: list[int]) -> int:
        steps = FAR
        for cell in cells:
            steps = min(steps, self.steps(fighter, self.distances.to_side_of(cell)) + 1)
        return steps

    def reaches(self, fighter: Fighter, field: bytes, spare_points: int = 0) -> float:
        """The chance that it ends this round where `field` leads, with that many action points left."""
        return self.chance(fighter, self.steps(fighter, field), spare_points)

    def chance(self, fighter: Fighter, steps: int, spare_points: int = 0) -> float:
        """That it ends this round somewhere that many steps away."""
        if steps == 0:
            return 1.0
        if not self.is_due(fighter) or fighter.has(states.IMMOBILIZED):
            return 0.0
        moves, speed = (fighter.energy() - spare_points) // self.table.box.move_cost, fighter.speed()
        if steps > moves * speed:
            return 0.0
        chance = _ARRIVAL_CHANCE - _FULL_WALK_PENALTY * steps / (moves * speed)
        held = self.held(fighter)
        return chance * (1 - (held * held if steps <= (moves - 1) * speed else held))

    def held(self, fighter: Fighter) -> float:
        """The chance that an enemy beside it spoils one Move."""
        if self._last_held[0] == fighter.index:
            return self._last_held[1]
        worst = 0.0
        if fighter.cell >= 0:
            ranges = dome.DISTANCES[fighter.cell]
            for enemy in self.table.teams[1 - fighter.seat].fighters:
                if enemy.cell >= 0 and ranges[enemy.cell] == 1:
                    worst = max(worst, self._grips.of(enemy.character, fighter.character))
        self._last_held = (fighter.index, worst)
        return worst
