"""The chance of a victory, judged between two turns: that of finishing in time, times that of lasting so long."""

import math
from typing import Final

from startable.games.masseffect.judgement.errands import Errands
from startable.games.masseffect.judgement.plan import Atlas
from startable.games.masseffect.rules import dice, enemies, growth, pieces
from startable.games.masseffect.rules.box import SHEPARD
from startable.games.masseffect.rules.missions import Objective
from startable.games.masseffect.rules.table import NO_CARD, Table

WEIGHTS: Final[dict[str, tuple[float, float]]] = {
    "always": (-2.218, 5.305),
    "work": (0.5, 0.0),
    "armour": (0.507, -0.016),
    "kills": (0.5, 0.0),
    "waiting": (0.466, -0.026),
    "outnumbered": (1.0, -0.053),
    "escorting": (0.067, -0.031),
    "scouting": (0.354, 0.0),
    "marching": (0.3, 0.0),
    "leaving": (0.211, 0.0),
    "Shepard's health": (0.0, 0.722),
    "Shepard's shields": (-0.063, 0.122),
    "Shepard's exposure": (0.031, -0.017),
    "Shepard's peril": (0.807, -0.418),
    "Shepard's company": (0.0, -0.066),
    "allies' health": (-0.015, 0.079),
    "allies' shields": (0.0, 0.0),
    "allies' peril": (0.459, -0.052),
    "allies down": (0.5, 0.0),
    "way to the downed": (0.08, 0.0),
    "refugees' peril": (0.652, -0.276),
    "attack near Shepard": (0.0, -0.022),
    "attack near the squad": (0.0, 0.0),
    "attack awake": (0.0, 0.0),
    "attack asleep": (0.0, -0.047),
    "shields awake": (0.104, -0.016),
    "wounds": (-0.329, 0.041),
    "reinforcements": (0.296, -0.742),
    "turrets": (0.0, -0.05),
    "charges": (-0.074, 0.025),
    "supplies": (-0.022, 0.086),
    "training": (0.0, 0.03),
    "Paragon dice": (0.0, 0.03),
    "stray drone": (0.0, -0.01),
}
SURENESS: Final = 1.22
WEAR: Final = 1.30
_TURNS: Final[list[float]] = [turns for turns, _ in WEIGHTS.values()]
_SAFETY: Final[list[float]] = [safety for _, safety in WEIGHTS.values()]
_TURRET_ATTACK: Final = 2


def chance_of(atlas: Atlas, table: Table, objective: Objective) -> float:
    needed, safety = 0.0, 0.0
    for index, sign in enumerate(signs(atlas, table, objective)):
        needed += _TURNS[index] * sign
        safety += _SAFETY[index] * sign
    left = turns_left(table, objective)
    in_time = _logistic(SURENESS * (left - needed) / math.sqrt(left + 2.0))
    return in_time * _logistic(safety - WEAR * math.log(1.0 + _softplus(needed)))


def _logistic(odds: float) -> float:
    return 1.0 / (1.0 + math.exp(min(50.0, -odds)))


def _softplus(number: float) -> float:
    return 0.5 * (number + math.sqrt(number * number + 4.0))


def turns_left(table: Table, objective: Objective) -> float:
    """A circle is marked by the third escalation or an empty deck, and the last one ends its round."""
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
    return float(cards) if wanted > among else max(0, wanted) * (cards + 1) / (among + 1)


def signs(atlas: Atlas, table: Table, objective: Objective) -> list[float]:
    """In the order of WEIGHTS."""
    errands = Errands(atlas, table, objective)
    found = [1.0, float(errands.work), float(errands.armour), float(errands.kills), float(errands.waiting)]
    found += [float(errands.outnumbered), float(errands.escorting), float(errands.scouting), errands.marching]
    found.append(float(errands.leaving))
    rest_of_round = errands.turns_due / len(table.mates)
    return found + _squad(table, rest_of_round) + _enemies(table, rest_of_round) + _means(table, rest_of_round)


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
        refugees += mate.refugees * (danger + 3.0 / (mate.health + guard))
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
    near_shepard = near_squad = awake = asleep = shields = wounds = 0.0
    for enemy in table.enemies:
        kind = enemy.kind
        if not table.is_visible(enemy.cell):
            asleep += kind.attack
            continue
        spaces = table.layout.spaces(enemy.cell)
        closest = min([spaces[mate.cell] for mate in table.mates if mate.health])
        attack = kind.attack - (kind.attack - (0 if enemy.stunned else enemy.attack())) * rest_of_round * 0.5
        reach = 4.0 if kind.ranged else float(kind.speed)
        near_shepard += attack * reach / (reach + spaces[table.mates[SHEPARD].cell] - 1)
        near_squad += attack * reach / (reach + closest - 1)
        awake += kind.attack
        shields += sum(kind.shields[enemy.broken :])
        wounds += enemy.damage * rest_of_round
    bag = table.mission.bag
    reinforcements = sum([table.box.kinds[kind].attack for kind in bag]) / max(1, len(bag))
    turrets = len([turret for turret in table.land.turrets if table.tokens[turret]])
    return [near_shepard, near_squad, awake, asleep, shields, wounds, reinforcements, float(turrets)]


def _means(table: Table, rest_of_round: float) -> list[float]:
    charges = supplies = training = stray = 0.0
    for mate in table.mates:
        charges += mate.charge
        training += len(mate.abilities) + (mate.xp % growth.XP_TO_UNLOCK) / growth.XP_TO_UNLOCK
        if mate.sheet.core == "drone":
            stray += max(0, min(12, table.layout.spaces(mate.cell)[mate.drone]) - 4)
    for token in table.box.loot:
        if token.effect != pieces.INTEL:
            supplies += table.inventory[token.loot] * token.amount
    return [charges, supplies, training - 32.0, float(sum(table.pool[dice.BLUE :])), stray]
