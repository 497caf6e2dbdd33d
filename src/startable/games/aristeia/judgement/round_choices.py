"""Choices outside an activation: characters, Tactics, sites and the order of play."""

from typing import Final

from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.rules import dome, pieces
from startable.games.aristeia.rules.dice import NO_DICE
from startable.games.aristeia.rules.odds import OddsCache
from startable.games.aristeia.rules.pieces import Ability, Character
from startable.games.aristeia.rules.teams import Fighter

_STRONG_VERBS: Final[list[str]] = [
    *("action-points", "movement-points", "add", "attack", "cancel-die", "heal", "teleport"),
    pieces.CANCEL_TACTIC,
]


def character(odds_cache: OddsCache, pick: Character) -> float:
    """Its value in the draft. Speed counts most, because it wins zones; then health and a good attack."""
    attack = pick.attack()
    odds = odds_cache.of_pools(attack.pool, NO_DICE, False)
    damage = sum(odds.deals(least) for least in range(1, 6)) * (pick.energy // max(1, attack.cost))
    return 0.8 * pick.speed + 0.3 * pick.hp + 0.3 * damage + 0.08 * attack.farthest


def tactic(card: Ability) -> float:
    """Its value in a deck: more if any character can use it, or if it gives points, dice or an attack."""
    verbs = [effect.verb for effect in card.effects]
    strong = any(verb in _STRONG_VERBS for verb in verbs)
    return 2.0 * strong + (0.0 if card.own_only else 1.0) + (0.5 if card.trigger == pieces.TURN else 0.0)


def site(appraisal: Appraisal, seat: int, chosen: int) -> float:
    """How many more of the seat's characters than the rival's could get there."""
    table, steps = appraisal.table, appraisal.distances.to_site(chosen)
    value = 0.0
    for fighter in table.cast:
        if not fighter.in_arena():
            continue
        reach = fighter.energy() // table.box.move_cost * fighter.speed()
        chance = (1.0 if steps[fighter.cell] <= reach else 0.0) - 0.04 * steps[fighter.cell]
        if table.scenario.by_turn and fighter.index in table.activated and table.turn:
            continue
        if table.scenario.by_turn and fighter.seat == seat:
            chance *= 3.0 if table.teams[seat].plan[table.turn] == fighter.index else 0.3
        value += chance if fighter.seat == seat else -chance
    return value


def urgency(appraisal: Appraisal, fighter: Fighter) -> float:
    """How early in the round a character should act."""
    table = appraisal.table
    if not fighter.in_arena():
        return -1.0 if fighter.cell == dome.BENCH else -2.0
    enemies = [enemy for enemy in table.teams[1 - fighter.seat].fighters if enemy.in_arena()]
    danger = len([enemy for enemy in enemies if fighter.range_to(enemy) <= 6]) / fighter.health()
    carries = fighter.index in (table.holder, table.teams[fighter.seat].bearer)
    runner = appraisal.objective(fighter, fighter.cell) + fighter.speed() if table.scenario.by_turn else 0.0
    return danger + 3.0 * carries + runner + 0.05 * fighter.initiative()


def wants_first(appraisal: Appraisal, own: Fighter, rival: Fighter) -> bool:
    """Whether to act first. It pays when the two can reach each other; otherwise seeing the rival's move does."""
    if appraisal.table.scenario.contest in ("flags", "human-target"):
        return True
    return own.in_arena() and rival.in_arena() and own.range_to(rival) <= 8
