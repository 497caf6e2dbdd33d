"""How the search looks ahead: to the end of this turn and its hazard card, where it takes the odds of victory."""

import sys
from collections.abc import Mapping
from typing import Final

from startable.engine.foresight import STOP, Line, Study
from startable.games.masseffect.judgement import lines, odds
from startable.games.masseffect.judgement.advice import Advice
from startable.games.masseffect.rules import knowledge, missions, objectives, pieces, terrain
from startable.games.masseffect.rules.box import PLAY_ON, TAKE_VICTORY
from startable.games.masseffect.rules.table import Table

KNOBS: Final[dict[str, float]] = {"head": 0.02, "paragon": 1.25, "again": 8.0, "lines": 16.0, "push": 0.0}
_SEARCHED: Final = ("act", "walk", "aim", "story", "strike", "react")
_A_READINESS: Final = 0.02
"""What a point of War Readiness adds to a victory that is worth 1."""
_LEAST_DOUBT: Final = 0.02
_WIDE: Final = 2048


class SquadJudgement:
    def __init__(self) -> None:
        self._advice = Advice()
        self.iterations = 80

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        return self._advice.rate(world, actions, wishes.get("aim", ""))

    def study(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> Study:
        return TurnStudy(self._advice, world, actions, wishes.get("aim", ""))


class TurnStudy:
    def __init__(self, advice: Advice, table: Table, actions: list[str], wish: str) -> None:
        self._advice = advice
        self._wish = wish
        self._aim = wish
        self._turn = (table.round, table.turn)
        self._readiness = table.progress.readiness
        self._followed: dict[tuple[int, ...], str] = {}
        self._sites: list[int] = []
        self._doubt = 1.0
        self._objective = table.mission.victories[-1]
        self.most_playouts = sys.maxsize
        self.lines: dict[Line, float] = {}
        phase = knowledge.phase_of(table)
        if phase not in _SEARCHED or len(actions) == 1:
            self.lines[(self._choose(table, phase, actions),)] = 0.0
            return
        self._take_aim(table)
        self._sites = [cell for cell, token in enumerate(table.tokens) if token]
        if phase == "walk" or phase == "aim":
            self.most_playouts = int(KNOBS["again"])
        rated = lines.best_of(self._candidates(table, phase, actions), int(KNOBS["lines"]))
        for line, rating in rated.items():
            self.lines[line] = KNOBS["head"] * rating

    def _take_aim(self, table: Table) -> None:
        """The victory that the table wishes for, or else the one that promises most."""
        victories = [victory for victory in table.mission.victories if objectives.is_open(table, victory)]
        best = -1.0
        for victory in [victory for victory in victories if victory.role == self._wish] or victories:
            chance = odds.chance_of(self._advice.atlas, table, victory)
            if chance * self._worth(victory.role) > best:
                best = chance * self._worth(victory.role)
                self._objective, self._aim = victory, victory.role
                self._doubt = max(_LEAST_DOUBT, chance * (1.0 - chance))

    def _worth(self, victory: str) -> float:
        return KNOBS["paragon"] if victory == missions.PARAGON and self._wish != missions.RENEGADE else 1.0

    def _candidates(self, table: Table, phase: str, actions: list[str]) -> dict[Line, float]:
        advice = self._advice
        rated: dict[Line, float] = {}
        if phase == "walk":
            rated = lines.for_walking(advice, table, self._aim)
            if rated:
                return rated
        ratings = advice.rate(table, actions, self._aim)
        if phase == "act":
            return lines.for_acting(advice, table, actions, ratings, self._aim)
        for index, action in enumerate(actions):
            rated[(action,)] = ratings[index]
        return lines.best_of(rated, 5)

    def follow(self, world: Table, seat: int, actions: list[str]) -> str:
        phase = knowledge.phase_of(world)
        if world.outcome or ((phase == "keep" or phase == "act") and (world.round, world.turn) != self._turn):
            return STOP
        if len(actions) == 1:
            return actions[0]
        if phase != "act" and phase != "walk" and phase != "aim":
            return self._choose(world, phase, actions)
        key = _fingerprint(world, self._sites)
        action = self._followed.get(key)
        if action is None:
            action = self._followed[key] = self._choose(world, phase, actions)
        return action

    def _choose(self, table: Table, phase: str, actions: list[str]) -> str:
        paragon = table.mission.paragon
        if phase == "claim" and not self._wish and paragon is not None:
            promise = odds.chance_of(self._advice.atlas, table, paragon) * self._worth(paragon.role)
            return PLAY_ON if promise > 1.0 else TAKE_VICTORY
        ratings = self._advice.rate(table, actions, self._aim)
        if phase == "act" and _stands_fast(table):
            for index, action in enumerate(actions):
                placement = table.box.placements.get(action)
                if placement is not None and placement.ability.effect in (pieces.MOVE, pieces.DASH):
                    ratings[index] = -1000.0
        return actions[ratings.index(max(ratings))]

    def value(self, world: Table) -> float:
        """Scaled so that a unit is one of log-odds at the start, which makes a head start mean the same anywhere."""
        if world.outcome:
            promise = self._worth(world.outcome) if world.outcome in missions.VICTORIES else 0.0
        else:
            victory = self._objective
            if not objectives.is_open(world, victory):
                victory = [v for v in world.mission.victories if objectives.is_open(world, v)][-1]
            promise = odds.chance_of(self._advice.atlas, world, victory) * self._worth(victory.role)
        return promise * (1.0 + _A_READINESS * (world.progress.readiness - self._readiness)) / self._doubt


def _stands_fast(table: Table) -> bool:
    """In a playout, a die that is placed for no effect says that the squadmate means to stay where it is."""
    return any(table.box.abilities[box].effect == pieces.DISCARD for box, _ in table.placed)


def _fingerprint(table: Table, sites: list[int]) -> tuple[int, ...]:
    """All that can change within a turn and that a rating reads. `sites` had tokens when the turn was studied."""
    key = [table.whites_to_place, table.locked, table.achieved, table.forfeited, table.kills, len(table.placed)]
    for box, die in table.placed:
        key.append(box * _WIDE + die)
    for mate in table.mates:
        key.append(
            (((mate.cell * _WIDE + mate.drone) * _WIDE + mate.shields) * _WIDE + mate.health) * _WIDE + mate.charge
        )
        key.append((mate.refugees * _WIDE + mate.tokens) * _WIDE + (mate.card + 1 if mate.foreseen else 0))
    key.append(len(table.enemies))
    for enemy in table.enemies:
        flags = enemy.broken * 8 + enemy.stunned * 4 + enemy.biotic * 2 + enemy.provoked
        key.append(((enemy.kind.index * _WIDE + enemy.cell) * _WIDE + enemy.damage) * _WIDE + flags)
    for cell in sites:
        token = table.tokens[cell]
        key.append(min(1, token) if table.land.marks[cell] == terrain.LOOT else token)
    key.append(len(table.progress.unlocked))
    key.extend(table.progress.unlocked)
    key.extend(table.pool)
    key.extend(table.inventory)
    key.extend(table.stack[-1].numbers)
    return tuple(key)
