"""What a whole position is worth, in Victory Points: the score, the objectives, health, and who can strike whom."""

from typing import Final

from startable.games.aristeia.judgement import ground_value, marker_value
from startable.games.aristeia.judgement.ability_value import CARD
from startable.games.aristeia.judgement.goals import Distances
from startable.games.aristeia.judgement.objective_value import ObjectiveEstimate, sign_of
from startable.games.aristeia.rules import dome, scoring, states
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.odds import OddsCache
from startable.games.aristeia.rules.pieces import Character
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter

_VICTORY: Final = 4.0
_TEMPO: Final = 0.8
"""What a fall costs in the next round: a weak activation, far from the play, and a card for the rival."""
_WOUND_SHARE: Final = 0.6
_STRIKES_NOW: Final = 0.6
_STRIKES_LATER: Final = 0.3
"""The chance that the best attack in sight is made, in this round and in the next."""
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
    return sum(totals[health:]) + 0.5 * _WOUND_SHARE * wounds


class Evaluator:
    def __init__(self, distances: Distances, odds_cache: OddsCache, box: Box) -> None:
        characters = len(box.characters)
        self._has_markers = box.has_terrain or bool(box.counter_ids or box.added_states.each)
        self._distances = distances
        self._odds_cache = odds_cache
        self._duels: list[list[_Duel | None]] = [[None] * characters for _ in range(characters)]

    def value(self, table: Table, seat: int, finished: int) -> float:
        """The lead of `seat`. `finished` is as for `ObjectiveEstimate`."""
        lead = float(table.teams[0].points - table.teams[1].points)
        if table.ending is not None:
            return sign_of(seat) * (lead + _VICTORY * sum([sign_of(winner) for winner in table.winners]))
        estimate = ObjectiveEstimate(table, self._distances, self._odds_cache, finished)
        lead += estimate.lead()
        stakes = estimate.stakes
        for fighter in table.cast:
            fall = _fall(table, fighter, estimate.later)
            lead -= sign_of(fighter.seat) * _harm(fighter, fall, estimate.later)
            stakes[fighter.index] += fall
        for side in range(PLAYERS):
            lead += sign_of(side) * CARD * len(table.teams[side].hand)
            for fighter in table.teams[side].fighters:
                if fighter.in_arena():
                    soon = _STRIKES_NOW if estimate.is_due(fighter) else _STRIKES_LATER * estimate.later
                    lead += sign_of(side) * soon * self._threat(table, fighter, stakes)
        return sign_of(seat) * (lead + _of_markers(table) if self._has_markers else lead)

    def stakes(self, table: Table, finished: int) -> list[float]:
        """What each character's fall would give its rival."""
        estimate = ObjectiveEstimate(table, self._distances, self._odds_cache, finished)
        estimate.lead()
        for fighter in table.cast:
            estimate.stakes[fighter.index] += _fall(table, fighter, estimate.later)
        return estimate.stakes

    def _threat(self, table: Table, attacker: Fighter, stakes: list[float]) -> float:
        """What its best attack could gain in its next activation."""
        if attacker.has(table.box.added_states.no_attacks):
            return 0.0
        best, energy, opaque = 0.0, attacker.energy(), table.hex_tokens.opaque
        speed = 0 if attacker.has(states.IMMOBILIZED) else attacker.speed()
        for victim in table.teams[1 - attacker.seat].fighters:
            if not victim.in_arena():
                continue
            duel = self._duel(attacker.character, victim.character)
            weapon, distance = duel.weapon, attacker.range_to(victim)
            farthest = 1 if attacker.has(states.DAZZLED) else weapon.farthest
            gap = self._distances.to_side_of(victim.cell)[attacker.cell] if farthest == 1 else distance - farthest
            gap = max(gap, weapon.nearest - distance)
            if weapon.nearest > farthest or (gap > 0 and not speed):
                continue
            left = energy - (table.box.move_cost * ((gap + speed - 1) // speed) if gap > 0 else 0)
            attacks = min(_MAX_ATTACKS, max(0, left) // max(1, weapon.cost))
            gain = stakes[victim.index] * duel.shares[attacks][max(1, victim.health())]
            if opaque and farthest > 1 and ground_value.is_screened(table, attacker.cell, victim.cell, opaque):
                gain *= _PAST_A_SCREEN
            best = max(best, gain if distance == 1 and gap <= 0 else _CLEAR_SHOT * gain)
        return best

    def _duel(self, attacker: Character, defender: Character) -> _Duel:
        duel = self._duels[attacker.index][defender.index]
        if duel is None:
            duel = self._duels[attacker.index][defender.index] = _Duel(self._odds_cache, attacker, defender)
        return duel


def _of_markers(table: Table) -> float:
    """The first seat's lead in a pack's States, counters, tokens and auras."""
    lead = sum([sign_of(token.seat) * ground_value.of_lying(table, token) for token in table.hex_tokens.placed])
    for fighter in table.cast:
        ground = ground_value.suffered(table, fighter, fighter.cell) if fighter.in_arena() else 0.0
        lead += sign_of(fighter.seat) * (ground + marker_value.held_by(table.box, fighter))
    return lead


def _fall(table: Table, victim: Fighter, later: float) -> float:
    """What its fall costs, apart from the objectives."""
    return scoring.frag_points(table, victim) + 0.1 + _TEMPO * later


def _harm(fighter: Fighter, fall: float, later: float) -> float:
    if fighter.cell == dome.INFIRMARY:
        return 0.1 + _TEMPO * later
    if fighter.cell == dome.BENCH:
        return 0.7 * _TEMPO
    harm = fall * _WOUND_SHARE * (0.5 + 0.5 * later) * (fighter.damage + fighter.poison) / fighter.character.hp
    harm -= 1.5 * CARD * len(fighter.boons)
    if fighter.fresh | fighter.fading:
        for state, size in marker_value.CORE_STATES.items():
            if fighter.has(state):
                harm += 0.5 * (-size if state & states.BENEFICIAL else size)
    return harm
