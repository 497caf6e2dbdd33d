"""The best attack that a character could make in its next activation."""

from typing import Final

from startable.games.aristeia.judgement import ground_value
from startable.games.aristeia.judgement.goals import Distances
from startable.games.aristeia.rules import states
from startable.games.aristeia.rules.odds import OddsCache
from startable.games.aristeia.rules.pieces import NO_ONE, Character
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter

WOUND_SHARE: Final = 0.6
"""What all of a character's health is worth, as a share of its fall."""
_CLEAR_SHOT: Final = 0.75
_PAST_A_SCREEN: Final = 0.4
"""The chance that a shooter finds its way round smoke."""
_MAX_ATTACKS: Final = 3


class _Duel:
    """What one character's main attack does to another, leaving aside cover, Tactics and Switches."""

    def __init__(self, odds_cache: OddsCache, attacker: Character, defender: Character) -> None:
        self.weapon = attacker.attack()
        odds, hp = odds_cache.of_pools(self.weapon.pool, defender.defense, True), defender.hp
        once = [odds.deals(damage) - odds.deals(damage + 1) for damage in range(hp)] + [odds.deals(hp)]
        self.shares = [[0.0] * (hp + 1)]
        """By the number of attacks and the defender's health: the share of its fall that they can expect."""
        totals = [1.0] + [0.0] * hp
        for _ in range(_MAX_ATTACKS):
            before, totals = totals, [0.0] * (hp + 1)
            for earlier in range(hp + 1):
                for damage in range(hp + 1):
                    totals[min(hp, earlier + damage)] += before[earlier] * once[damage]
            self.shares.append([_share(totals, health, hp) for health in range(hp + 1)])


def _share(totals: list[float], health: int, hp: int) -> float:
    wounds = sum([totals[damage] * damage / hp for damage in range(health)])
    return sum(totals[health:]) + 0.5 * WOUND_SHARE * wounds


class Threats:
    def __init__(self, distances: Distances, odds_cache: OddsCache, characters: int) -> None:
        self._distances = distances
        self._odds_cache = odds_cache
        self._duels: list[list[_Duel | None]] = [[None] * characters for _ in range(characters)]

    def best(self, table: Table, attacker: Fighter, stakes: list[float]) -> tuple[float, int, int]:
        """What it could gain, its victim or NO_ONE, and the steps that it must walk first."""
        best = (0.0, NO_ONE, 0)
        if attacker.has(table.box.added_states.no_attacks):
            return best
        energy, opaque = attacker.energy(), table.hex_tokens.opaque
        speed = 0 if attacker.has(states.IMMOBILIZED) else attacker.speed()
        for victim in table.teams[1 - attacker.seat].fighters:
            if not victim.in_arena():
                continue
            duel = self._duel(attacker.character, victim.character)
            weapon, distance = duel.weapon, attacker.range_to(victim)
            farthest = 1 if attacker.has(states.DAZZLED) else weapon.farthest
            gap = self._distances.to_side_of(victim.cell)[attacker.cell] if farthest == 1 else distance - farthest
            gap = max(0, max(gap, weapon.nearest - distance))
            if weapon.nearest > farthest or (gap and not speed):
                continue
            left = energy - (table.box.move_cost * ((gap + speed - 1) // speed) if gap else 0)
            attacks = min(_MAX_ATTACKS, max(0, left) // max(1, weapon.cost))
            gain = stakes[victim.index] * duel.shares[attacks][max(1, victim.health())]
            if opaque and farthest > 1 and ground_value.is_screened(table, attacker.cell, victim.cell, opaque):
                gain *= _PAST_A_SCREEN
            gain = gain if distance == 1 and not gap else _CLEAR_SHOT * gain
            if gain > best[0]:
                best = (gain, victim.index, gap)
        return best

    def _duel(self, attacker: Character, defender: Character) -> _Duel:
        duel = self._duels[attacker.index][defender.index]
        if duel is None:
            duel = self._duels[attacker.index][defender.index] = _Duel(self._odds_cache, attacker, defender)
        return duel
