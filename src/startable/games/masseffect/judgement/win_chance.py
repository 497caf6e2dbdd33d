"""The chance of a victory, judged between two turns: that of finishing in time, times that of lasting so long."""

import math
from typing import Final

from startable.engine.features import chance_of
from startable.games.masseffect.judgement.workload import Workload
from startable.games.masseffect.rules import cargo, dice, enemies, objectives, pieces, unlocks
from startable.games.masseffect.rules.box import SHEPARD
from startable.games.masseffect.rules.missions import Objective
from startable.games.masseffect.rules.table import NO_CARD, Table

# For each feature of a position: the turns it adds to those needed, and what it adds to the log-odds that the squad
# lasts. They are the mean of two fits to greedy play, with and without the missions' deadlines, by the method of
# tests/games/masseffect/fit.py. So for the search they are pessimistic.
WEIGHTS: Final[dict[str, tuple[float, float]]] = {
    "always": (-1.865, 5.093),
    "work": (0.575, 0.0),
    "armour": (0.477, -0.018),
    "kills": (0.5, 0.0),
    "waiting": (0.9, -0.013),
    "outnumbered": (1.575, -0.039),
    "escorting": (0.092, -0.025),
    "scouting": (0.352, 0.0),
    "marching": (0.279, 0.0),
    "leaving": (0.184, 0.0),
    "Shepard's health": (0.0, 0.584),
    "Shepard's shields": (-0.034, 0.061),
    "Shepard's exposure": (0.015, -0.011),
    "Shepard's peril": (0.404, -0.622),
    "Shepard's company": (0.0, -0.069),
    "allies' health": (-0.124, 0.059),
    "allies' shields": (0.0, 0.0),
    "allies' peril": (0.527, -0.05),
    "allies down": (0.5, 0.0),
    "way to the downed": (0.08, 0.0),
    "refugees' peril": (0.695, -0.24),
    "attack near Shepard": (0.017, -0.011),
    "attack asleep": (0.025, -0.042),
    "shields awake": (0.098, -0.019),
    "wounds": (-0.286, 0.042),
    "reinforcements": (0.148, -0.972),
    "turrets": (0.0, -0.05),
    "charges": (-0.04, 0.035),
    "supplies": (-0.011, 0.093),
    "training": (0.0, 0.03),
    "Paragon dice": (-0.326, 0.03),
    "stray drone": (0.0, -0.01),
}
WORKLOAD_FEATURES: Final = 10
"""So many of the first features describe the objective. The others describe the squad and its enemies."""
TIME_WEIGHT: Final = 1.24
"""Log-odds of being in time for each spare turn, over the root of the turns left."""
LENGTH_WEIGHT: Final = 1.15
"""What the log of the turns needed takes from the log-odds of lasting."""
_TURNS: Final[list[float]] = [turns for turns, _ in WEIGHTS.values()]
_SAFETY: Final[list[float]] = [safety for _, safety in WEIGHTS.values()]
_TURRET_ATTACK: Final = 2


def of_victory(table: Table, victory: Objective) -> float:
    """The chance of a victory, times that of meeting the preliminary objective if it has a deadline of its own."""
    chance, first = _chance(table, victory), table.mission.preliminary
    if first is not None and first.by_round and not objectives.preliminary_done(table):
        return chance * _chance(table, first)
    return chance


def of_falling_short(table: Table, objective: Objective) -> float:
    """The chance that Shepard lasts but time runs out, which leaves a victory in hand standing."""
    in_time, lasting = _in_time_and_lasting(table, objective)
    return (1.0 - in_time) * lasting


def _chance(table: Table, objective: Objective) -> float:
    in_time, lasting = _in_time_and_lasting(table, objective)
    return in_time * lasting


def _in_time_and_lasting(table: Table, objective: Objective) -> tuple[float, float]:
    _, in_time, lasting = outlook(features(table, Workload(table, objective)), turns_left(table, objective))
    return chance_of(in_time), chance_of(lasting)


def outlook(found: list[float], left: float) -> tuple[float, float, float]:
    """From `features` and the turns left: the turns needed, and the log-odds of being in time and of lasting."""
    needed, safety = 0.0, 0.0
    for index, feature in enumerate(found):
        needed += _TURNS[index] * feature
        safety += _SAFETY[index] * feature
    length = _positive(needed)
    in_time = TIME_WEIGHT * (left - needed) / math.sqrt(left + 2.0)
    return length, in_time, safety - LENGTH_WEIGHT * math.log(1.0 + length)


def _positive(number: float) -> float:
    """A smooth max(0, number)."""
    return 0.5 * (number + math.sqrt(number * number + 4.0))


def turns_left(table: Table, objective: Objective) -> float:
    """The expected turns until the deadline, or until the end of the round in which the last circle is marked."""
    cards, squad = table.box.cards, len(table.mates)
    due = len([mate for mate in table.mates if mate.due])
    left = float(due)
    if table.circles < enemies.LAST_CIRCLE:
        deck = table.mission.faction.deck
        escalations = len([card for card in deck if cards[card].escalation])
        seen = enemies.escalations(table)
        unseen = len(table.deck) + len([mate for mate in table.mates if mate.card != NO_CARD])
        this_circle = _cards_until(enemies.ESCALATIONS_TO_RESHUFFLE - seen, escalations - seen, unseen)
        a_circle = _cards_until(enemies.ESCALATIONS_TO_RESHUFFLE, escalations, len(deck))
        left = max(left, this_circle + (enemies.LAST_CIRCLE - 1 - table.circles) * a_circle + squad / 2)
    if objective.by_round:
        left = min(left, float(max(0, (objective.by_round - table.round) * squad + due)))
    return left


def _cards_until(wanted: int, among: int, cards: int) -> float:
    """How many are turned on average to find `wanted` of the `among` escalations."""
    return float(cards) if wanted > among else max(0, wanted) * (cards + 1) / (among + 1)


def features(table: Table, left: Workload) -> list[float]:
    """A position's features, in the order of WEIGHTS."""
    found = [1.0, float(left.work), float(left.damage), float(left.kills), float(left.waiting)]
    found += [float(left.outnumbered), float(left.escorting), float(left.split_walk), left.group_walk]
    found.append(float(left.exit_walk))
    rest_of_round = left.turns_due / len(table.mates)
    return found + _squad(table, rest_of_round) + _enemies(table, rest_of_round) + _resources(table, rest_of_round)


def _exposure(table: Table) -> list[float]:
    """The damage that each squadmate would take if every enemy attacked."""
    damage = [0.0] * len(table.mates)
    for enemy in table.enemies:
        if not enemy.stunned and table.is_visible(enemy.cell):
            victims = enemies.victims(table, enemy)
            for mate in victims:
                damage[mate.place] += enemy.attack() / len(victims)
    for turret in table.land.turrets:
        if table.tokens[turret]:
            for mate in table.mates:
                if mate.cell in table.land.turret_lines[turret]:
                    damage[mate.place] += _TURRET_ATTACK
    return damage


def _squad(table: Table, rest_of_round: float) -> list[float]:
    """The squad's features. Lost shields count only for this round, and peril is the share of health exposed."""
    exposure, shepard = _exposure(table), table.mates[SHEPARD]
    health = shields = peril = down = way = refugees = 0.0
    own_shields = own_peril = 0.0
    company = 8
    for mate in table.mates:
        spaces = table.layout.spaces(mate.cell)
        if not mate.health:
            down += 1.0
            way += min([8] + [spaces[ally.cell] for ally in table.mates if ally.health])
            continue
        guard = mate.full_shields - (mate.full_shields - mate.shields) * rest_of_round
        danger = min(1.5, max(0.0, exposure[mate.place] - mate.shields) / mate.health)
        refugees += (mate.refugees + cargo.has_fragile(table, mate)) * (danger + 3.0 / (mate.health + guard))
        if mate is shepard:
            own_shields, own_peril = guard, danger
        else:
            health += math.sqrt(mate.health)
            shields += guard
            peril += danger
            company = min(company, spaces[shepard.cell])
    own = [math.log(1.0 + shepard.health), own_shields, exposure[SHEPARD], own_peril, float(company)]
    return [*own, health, shields, peril, down, way, refugees]


def _enemies(table: Table, rest_of_round: float) -> list[float]:
    """The enemies' features. Wounds, stuns and biotic tokens count only for the rest of the round."""
    near_shepard = asleep = shields = wounds = 0.0
    for enemy in table.enemies:
        kind = enemy.kind
        if not table.is_visible(enemy.cell):
            asleep += kind.attack
            continue
        spaces = table.layout.spaces(enemy.cell)
        attack = kind.attack - (kind.attack - (0 if enemy.stunned else enemy.attack())) * rest_of_round * 0.5
        reach = 4.0 if kind.ranged else float(kind.speed)
        near_shepard += attack * reach / (reach + spaces[table.mates[SHEPARD].cell] - 1)
        shields += sum(kind.shields[enemy.broken :])
        wounds += enemy.damage * rest_of_round
    bag = table.mission.bag
    reinforcements = sum([table.box.kinds[kind].attack for kind in bag]) / max(1, len(bag))
    turrets = len([turret for turret in table.land.turrets if table.tokens[turret]])
    return [near_shepard, asleep, shields, wounds, reinforcements, float(turrets)]


def _resources(table: Table, rest_of_round: float) -> list[float]:
    charges = supplies = training = stray = 0.0
    for mate in table.mates:
        charges += mate.charge
        training += len(mate.abilities) + (mate.xp % unlocks.XP_TO_UNLOCK) / unlocks.XP_TO_UNLOCK
        if mate.sheet.core == "drone":
            stray += max(0, min(12, table.layout.spaces(mate.cell)[mate.drone]) - 4)
    for token in table.box.loot:
        if token.effect != pieces.INTEL:
            supplies += table.inventory[token.loot] * token.amount
    return [charges, supplies, training, float(sum(table.pool[dice.BLUE :])), stray]
