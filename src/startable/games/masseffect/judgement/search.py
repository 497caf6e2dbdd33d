"""Guides the search. A playout runs through this turn and its hazard card, and is worth the odds of victory."""

import sys
from typing import Final

from startable.engine.hooks.search import STOP, Candidate
from startable.games.masseffect.judgement import candidates, greedy, win_chance
from startable.games.masseffect.rules import knowledge, missions, objectives, pieces, terrain
from startable.games.masseffect.rules.box import PLAY_ON, TAKE_VICTORY
from startable.games.masseffect.rules.missions import Objective
from startable.games.masseffect.rules.table import Table
from startable.kit.ratings import best_of

ITERATIONS: Final = 80

_SEARCHED: Final = ("act", "walk", "aim", "story", "strike", "react")
"""The phases that are searched. The others pay off after the turn, so the greedy ratings decide them."""
_HEAD_START: Final = 0.05
"""A candidate's head start for each point of its rating."""
_MAX_REPEAT_PLAYOUTS: Final = 8
"""The playouts for a target or a path. Few are needed, since it was tried when its box was chosen."""
_PARAGON_WORTH: Final = 1.25
"""The value of a Paragon victory, where another is worth 1."""
_READINESS_WORTH: Final = 0.02
_MIN_UNCERTAINTY: Final = 0.02
_RULED_OUT: Final = -1000.0
_BASE: Final = 2048
"""The base in which `_position_key` packs numbers. It is more than any of them."""


class MassEffectLookahead:
    def __init__(self, table: Table, actions: list[str], wish: str) -> None:
        self._table = table
        self._actions = actions
        self._wish = wish
        self._turn = _turn_number(table)
        self._horizon = 1
        """The turns that a playout covers."""
        self._readiness = table.progress.readiness
        self._sites = [cell for cell, token in enumerate(table.tokens) if token]
        self._followed: dict[tuple[int, ...], str] = {}
        """The action chosen in each position so far. Most playouts agree until the hazard card."""
        self._aim = table.mission.victories[-1]
        self._scale = 1.0
        phase = knowledge.phase_of(table)
        self.max_playouts = _MAX_REPEAT_PLAYOUTS if phase == "walk" or phase == "aim" else sys.maxsize
        self._searched = phase in _SEARCHED and len(actions) > 1
        if self._searched:
            self._aim, self._scale = self._aim_and_scale(table)
        self.candidates = self.broader(1)

    def broader(self, breadth: int) -> dict[Candidate, float]:
        table, actions = self._table, self._actions
        if not self._searched:
            return {(self._choose(table, knowledge.phase_of(table), actions),): 0.0}
        rated = candidates.rated(table, actions, self._aim.role, breadth)
        return {candidate: _HEAD_START * rating for candidate, rating in rated.items()}

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        phase, turns = knowledge.phase_of(world), self._turns_played(world)
        if world.outcome or ((phase == "keep" or phase == "act") and turns >= self._horizon):
            return STOP
        if len(actions) == 1:
            return actions[0]
        if turns or (phase != "act" and phase != "walk" and phase != "aim"):
            return self._choose(world, phase, actions)
        key = _position_key(world, self._sites)
        action = self._followed.get(key)
        if action is None:
            action = self._followed[key] = self._choose(world, phase, actions)
        return action

    def value(self, world: Table) -> float:
        """The chance of victory, scaled to log-odds near the start, so that a head start means the same anywhere."""
        if world.outcome:
            expected = self._worth(world.outcome)
        elif world.is_open(self._aim):
            expected = self._expected_value(world, self._aim)
        else:
            victory, chance = self._best_victory(world)
            expected = chance * self._worth(victory.role)
        return self._scaled(world, expected)

    def _aim_and_scale(self, table: Table) -> tuple[Objective, float]:
        """The victory that greedy's ratings serve, and what a unit of log-odds is worth here."""
        victory, chance = self._best_victory(table)
        return victory, uncertainty(chance)

    def _turns_played(self, world: Table) -> int:
        return _turn_number(world) - self._turn

    def _scaled(self, world: Table, expected: float) -> float:
        if self._wish == self._aim.role and world.forfeited & self._aim.bit:
            return 0.0  # or it would throw away a hard victory that the table wants, to be left with an easy one
        return expected * max(0.5, 1.0 + _READINESS_WORTH * (world.progress.readiness - self._readiness)) / self._scale

    def _worth(self, outcome: str) -> float:
        if outcome == missions.PARAGON:
            return _PARAGON_WORTH
        return 1.0 if outcome in missions.VICTORIES else 0.0

    def _expected_value(self, table: Table, victory: Objective) -> float:
        if objectives.victory_in_hand(table) is not None:
            return self._value_of_playing_on(table, victory)
        return win_chance.of_victory(table, victory) * self._worth(victory.role)

    def _value_of_playing_on(self, table: Table, paragon: Objective) -> float:
        return _PARAGON_WORTH * win_chance.of_victory(table, paragon) + win_chance.of_falling_short(table, paragon)

    def _best_victory(self, table: Table) -> tuple[Objective, float]:
        """The victory that the table wishes for, or else the one that promises most, and its chance."""
        victories = [victory for victory in table.mission.victories if table.is_open(victory)]
        victories = [victory for victory in victories if victory.role == self._wish] or victories or [self._aim]
        if len(victories) > 1 and not _time_for_paragon(table, victories[0]):
            victories = victories[1:]
        expected = [self._expected_value(table, victory) for victory in victories]
        best = best_of(victories, expected)
        return best, max(expected) / self._worth(best.role)

    def _choose(self, table: Table, phase: str, actions: list[str]) -> str:
        paragon = table.mission.paragon
        if phase == "claim" and paragon is not None and PLAY_ON in actions:
            worth_it = _time_for_paragon(table, paragon) and self._value_of_playing_on(table, paragon) > 1.0
            return PLAY_ON if self._wish == paragon.role or (worth_it and not self._wish) else TAKE_VICTORY
        ratings = greedy.rate(table, actions, self._aim.role)
        if phase == "act" and _stays_put(table):
            for index, action in enumerate(actions):
                placement = table.box.placements.get(action)
                if placement is not None and placement.ability.effect in (pieces.MOVE, pieces.DASH):
                    ratings[index] = _RULED_OUT
        return best_of(actions, ratings)


def uncertainty(chance: float) -> float:
    """What a chance gains, near this one, by a unit of log-odds."""
    return chance * max(_MIN_UNCERTAINTY, 1.0 - chance)


def _turn_number(table: Table) -> int:
    """It grows by 1 from a squadmate's turn to the next one's, and skips those who are down."""
    return table.round * terrain.SQUAD_SIZE + (table.turn - table.on_point) % terrain.SQUAD_SIZE


def _time_for_paragon(table: Table, paragon: Objective) -> bool:
    """Whether every squadmate has a turn left. The chance of victory assumes so, and misleads otherwise."""
    return win_chance.turns_left(table, paragon) > len(table.mates)


def _stays_put(table: Table) -> bool:
    """Whether a die was placed for no effect, which a playout takes to mean that the squadmate stays put."""
    return any(table.box.abilities[box].effect == pieces.DISCARD for box, _ in table.placed)


def _position_key(table: Table, sites: list[int]) -> tuple[int, ...]:
    """All that can change within a turn and that a rating reads. `sites` had tokens when the turn was studied."""
    key = [table.whites_to_place, table.locked, table.achieved, table.forfeited, table.kills, table.delivered]
    key.append(len(table.placed))
    for box, die in table.placed:
        key.append(box * _BASE + die)
    for mate in table.mates:
        key.append(
            (((mate.cell * _BASE + mate.drone) * _BASE + mate.shields) * _BASE + mate.health) * _BASE + mate.charge
        )
        key.append((mate.refugees * _BASE + mate.tokens) * _BASE + (mate.card + 1 if mate.foreseen else 0))
    key.append(len(table.enemies))
    for enemy in table.enemies:
        flags = enemy.broken * 8 + enemy.stunned * 4 + enemy.biotic * 2 + enemy.provoked
        key.append(((enemy.kind.index * _BASE + enemy.cell) * _BASE + enemy.damage) * _BASE + flags)
    for cell in sites:
        token = table.tokens[cell]
        key.append(min(1, token) if table.land.marks[cell] == terrain.LOOT else token)
    key.append(len(table.progress.unlocked))
    key.extend(table.progress.unlocked)
    for holder, cell in table.cargo:
        key.append(holder * _BASE + cell)
    for step, _, kills in table.stages:
        key.append(step * _BASE + kills)
    key.extend(table.pool)
    key.extend(table.inventory)
    key.extend(table.stack[-1].numbers)
    return tuple(key)
