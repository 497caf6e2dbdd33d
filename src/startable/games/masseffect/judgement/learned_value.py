"""The features from which the chance of winning a mission is learned, between two turns."""

import math
from typing import Final

from startable.engine.features import Names, Row, chance_of
from startable.games.masseffect.judgement import win_chance
from startable.games.masseffect.judgement.destination import pursued_victory
from startable.games.masseffect.judgement.workload import Workload
from startable.games.masseffect.rules import abilities, enemies, knowledge, missions, objectives, pieces, terrain
from startable.games.masseffect.rules.box import SHEPARD, Box
from startable.games.masseffect.rules.table import Enemy, Mate, Table

SEARCH_ONLY: Final = "search"
"""What the names begin with of the features that tell the search's prospects from greedy's."""

MAX_LOG_ODDS: Final = 8.0
_FAR: Final = 8
"""The most spaces that a distance counts for."""
_OUTLOOK: Final = ("in time", "lasting", "late", "hopelessly late", "falling", "length", "turns left")
_SEARCH: Final = ("always", "length", "late", "falling")
_DELAYS: Final = (
    *("work", "armour", "escorting", "scouting", "scouting in pairs", "scouting by the fit"),
    *("shortest walk", "second walk", "longest walk", "guards", "allies down", "allies' frailty"),
)
_THREATS: Final = (
    *("minions awake", "elites awake", "attack awake", "attack in reach", "attack a move away", "attack stunned"),
    *("toughness near", "enemies beside", "pinned", "types missing", "bag", "enemies in the zone"),
)
_SHEPARD: Final = (
    *("frailty", "shields", "shot at", "beside", "a move away", "through shields", "lethal", "pressure"),
    *("pressure when spent", "turns to wait", "spawn near", "spread"),
)
_SQUAD: Final = (
    *("weakest", "lethal", "with a target", "at a site", "spawn near", "in fire", "in the zone", "full shields"),
    *("Renegade tokens", "Paragon dice a round"),
)
_NEXT: Final = ("has a target", "attack to stop", "wounds to finish", "at a site", "enemies beside")
_MATE: Final = ("present", "health", "charge")


def is_leaf(table: Table) -> bool:
    """Whether a turn is beginning. The first of a round begins with its dice rolled."""
    phase = knowledge.phase_of(table)
    return phase == "keep" or (phase == "act" and not table.placed and table.turn == table.on_point)


class Describer:
    def __init__(self, box: Box, names: Names) -> None:
        ids = [mission.id for mission in box.missions]
        workload = list(win_chance.WEIGHTS)[: win_chance.WORKLOAD_FEATURES]
        self._plain = names.block("plain", win_chance.WEIGHTS)
        self._outlook = names.block("outlook", _OUTLOOK)
        self._in_hand = names.block("victory in hand", ("always", "length"))
        self._mission = names.block("mission", ids, [*workload, "turns left", "preliminary to do"])
        self._search = names.block(SEARCH_ONLY, _SEARCH)
        self._search_mission = names.block(SEARCH_ONLY + " length", ids)
        self._delays = names.block("delays", _DELAYS)
        self._delays_when_late = names.block("delays when late", _DELAYS)
        self._search_delays = names.block(SEARCH_ONLY + " delays", _DELAYS)
        self._threats = names.block("threats", _THREATS)
        self._shepard = names.block("Shepard", _SHEPARD)
        self._squad = names.block("squad", _SQUAD)
        self._next = names.block("next", _NEXT)
        self._due = names.block("turns due", range(terrain.SQUAD_SIZE + 1))
        self._mates = names.block("squadmate", [sheet.id for sheet in box.sheets], _MATE)
        self._abilities = [-1] * len(box.abilities)
        """By ability, its feature. Those that a sheet starts with have none."""
        for sheet in box.sheets:
            for ability in sheet.abilities:
                if ability.box != "start":
                    self._abilities[ability.index] = names.add("ability/" + ability.id)

    def describe(self, table: Table, row: Row) -> None:
        """It reads no secret."""
        awake = table.visible_enemies()
        self._describe_objective(table, row)
        row.extend(self._threats, _threats(table, awake))
        row.extend(self._shepard, _shepard(table, awake))
        row.extend(self._squad, _squad(table, awake))
        row.extend(self._next, _next_to_act(table, awake))
        due = 0
        for mate in table.mates:
            due += mate.due
            first = self._mates + mate.sheet.index * len(_MATE)
            row.extend(first, [1.0, math.sqrt(mate.health), float(mate.charge)])
            for ability in mate.abilities:
                if self._abilities[ability.index] >= 0:
                    row.mark(self._abilities[ability.index])
        row.mark(self._due + due)

    def _describe_objective(self, table: Table, row: Row) -> None:
        """The plain odds and their terms, for the victory that is easier to reach."""
        victory, count = pursued_victory(table, ""), win_chance.WORKLOAD_FEATURES
        workload = Workload(table, victory)
        terms, left = win_chance.features(table, workload), win_chance.turns_left(table, victory)
        length, in_time, lasting = win_chance.outlook(terms, left)
        if objectives.victory_in_hand(table) is None:
            row.extend(self._plain, terms)
            of_mission = [*terms[:count], left, float(not objectives.preliminary_done(table))]
            row.extend(self._mission + table.mission.index * len(of_mission), of_mission)
            delays, lateness = _delays(table, workload), chance_of(lasting - in_time) / math.sqrt(left + 2.0)
            row.extend(self._delays, delays)
            row.extend(self._delays_when_late, [lateness * delay for delay in delays])
            row.extend(self._search_delays, delays)
        else:  # the squad has only to last
            length, in_time = min(length, left), MAX_LOG_ODDS
            row.extend(self._plain + count, terms[count:])
            row.extend(self._in_hand, [1.0, length])
        late, falling = _surprise(in_time), _surprise(lasting)
        outlook = [min(MAX_LOG_ODDS, in_time), lasting, late, _surprise(in_time + 3.0), falling]
        row.extend(self._outlook, [*outlook, math.log(1.0 + length), left])
        row.extend(self._search, [1.0, length, late, falling])
        row.add(self._search_mission + table.mission.index, length)


def _surprise(log_odds: float) -> float:
    """Minus the log of the chance."""
    return -math.log(chance_of(log_odds))


def _delays(table: Table, left: Workload) -> list[float]:
    """What makes the objective take longer. Unlike the plain terms, they see who is there to do the work."""
    down = frailty = 0.0
    for mate in table.mates:
        if mate.place != SHEPARD:
            down += not mate.health
            frailty += 1.0 / (1.0 + mate.health)
    walks = left.walks_of_the_standing()
    found = [left.work, left.damage, left.escorting, left.split_walk, left.split_walk_in_pairs()]
    found += [left.split_walk_of_the_fit(), walks[0], walks[:2][-1], walks[-1], left.guards()]
    return [*[float(amount) for amount in found], down, frailty]


def _threatens(table: Table, enemy: Enemy, mate: Mate) -> bool:
    return not enemy.stunned and enemies.threatens(table, enemy, enemy.cell, mate.cell)


def _threats(table: Table, awake: list[Enemy]) -> list[float]:
    elites = attack = in_reach = a_move_away = stunned = toughness = beside = pinned = in_zone = 0.0
    types: set[str] = set()
    for enemy in awake:
        kind, spaces = enemy.kind, table.layout.spaces(enemy.cell)
        nearest, threatens = _FAR, False
        for mate in table.mates:
            if mate.health:
                nearest = min(nearest, spaces[mate.cell])
                threatens = threatens or _threatens(table, enemy, mate)
        elites += kind.elite
        attack += kind.attack
        toughness += enemy.damage_needed() / (nearest + 2.0)
        in_zone += enemy.cell in table.mission.zone
        if enemy.stunned:
            stunned += kind.attack
            continue
        if not kind.elite:
            types.add(kind.type)
        if threatens:
            in_reach += enemy.attack()
        elif kind.ranged or nearest <= kind.speed + 1:
            a_move_away += kind.attack
        if nearest == 1:
            beside += 1.0
            pinned += kind.pins
    missing = len(table.mission.faction.minions) / len(pieces.LEVELS) - len(types)  # a card spawns one for each
    found = [len(awake) - elites, elites, attack, in_reach, a_move_away, stunned, toughness, beside, pinned]
    return [*found, missing, float(min(4, len(table.bag))), in_zone]


def _shepard(table: Table, awake: list[Enemy]) -> list[float]:
    shepard = table.mates[SHEPARD]
    spaces = table.layout.spaces(shepard.cell)
    shot_at = beside = a_move_away = targeted = spread = 0.0
    for enemy in awake:
        if not _threatens(table, enemy, shepard):
            a_move_away += enemy.kind.attack if spaces[enemy.cell] <= enemy.kind.speed + 1 else 0
            continue
        if spaces[enemy.cell] == 1:
            beside += enemy.attack()
        else:
            shot_at += enemy.attack()
        if shepard in enemies.victims(table, enemy):
            targeted += enemy.attack()
    for mate in table.mates:
        spread += min(_FAR, spaces[mate.cell])
    life = float(max(1, shepard.health + shepard.shields))
    pressure = min(3.0, (0.5 * (shot_at + beside + targeted) + 0.4 * a_move_away) / life)
    wait = float((shepard.place - table.turn) % len(table.mates) if shepard.due else len(table.mates))
    found = [1.0 / max(1, shepard.health), float(shepard.shields), shot_at, beside, a_move_away]
    found += [max(0.0, targeted - shepard.shields), float(targeted >= life), pressure, pressure * wait, wait]
    return [*found, _nearness_of_spawns(table, shepard), spread]


def _squad(table: Table, awake: list[Enemy]) -> list[float]:
    weakest = 10
    lethal = with_target = at_site = spawn_near = in_fire = in_zone = shields = tokens = 0.0
    for mate in table.mates:
        if not mate.health:
            continue
        exposure, has_target = 0, False
        for enemy in awake:
            exposure += enemy.attack() if _threatens(table, enemy, mate) else 0
            has_target = has_target or _can_hit(table, mate, enemy)
        weakest = min(weakest, mate.health)
        lethal += exposure >= mate.health + mate.shields
        with_target += has_target
        at_site += len(abilities.sites(table, mate.cell)) > 0
        spawn_near += _nearness_of_spawns(table, mate)
        in_fire += table.land.burning[mate.cell]
        in_zone += mate.cell in table.mission.zone
        shields += mate.full_shields
        tokens += mate.tokens
    found = [math.sqrt(weakest), lethal, with_target, at_site, spawn_near, in_fire, in_zone, shields, tokens]
    return [*found, float(table.progress.victories(missions.PARAGON))]


def _next_to_act(table: Table, awake: list[Enemy]) -> list[float]:
    """What the squadmate whose turn is beginning can do without a move, before the next hazard card."""
    mate = table.current()
    has_target = to_stop = wounds = beside = 0.0
    for enemy in awake:
        beside += not enemy.stunned and table.layout.touches(mate.cell, enemy.cell)
        if _can_hit(table, mate, enemy):
            has_target = 1.0
            wounds = max(wounds, float(enemy.damage))
            if not enemy.stunned and not enemy.kind.elite:
                to_stop = max(to_stop, enemy.attack() / (enemy.damage_needed() + 1.0))
    return [has_target, to_stop, wounds, float(len(abilities.sites(table, mate.cell)) > 0), beside]


def _can_hit(table: Table, mate: Mate, enemy: Enemy) -> bool:
    """Whether one of its own attacks that deal at least 2 would reach."""
    for ability in mate.abilities:
        is_weapon = ability.effect == pieces.ATTACK and ability.by == pieces.BY_SELF and ability.amount >= 2
        if is_weapon and abilities.reaches(table, ability, mate.cell, enemy.cell):
            return True
    return False


def _nearness_of_spawns(table: Table, mate: Mate) -> float:
    spaces, nearest = table.layout.spaces(mate.cell), _FAR
    for cell in table.land.spawns:
        nearest = min(nearest, spaces[cell] or _FAR)  # none spawns where it stands
    return 1.0 / (nearest + 1.0)
