"""The greedy bot: a rating for each action of each kind of decision."""

from typing import Final

from startable.games.masseffect.judgement import destination
from startable.games.masseffect.judgement.action_values import ActionValues, for_placing, for_walking
from startable.games.masseffect.rules import abilities, dice, knowledge, missions, movement, objectives, pieces
from startable.games.masseffect.rules.box import CHANGE, CHOICES, END_TURN, INTO, KEEP, PLAY_ON, SHEPARD, STOP
from startable.games.masseffect.rules.pieces import Ability
from startable.games.masseffect.rules.routes import Routes
from startable.games.masseffect.rules.table import Table

_DIE_WORTH: Final[list[float]] = [0.0, 0.1, 0.1, 0.3, 0.2]
"""What is lost by not leaving a face for a later action."""
_KEEP_WORTH: Final[list[float]] = [-0.1, 0.2, 0.1, 0.4, 0.5]
_LOOT_WORTH: Final = 2.6
_CHARGE_WORTH: Final = 0.7
_FREE_FIRST: Final = 3.0
_WORK_TO_RISK: Final[list[int]] = [4, 3, 1, 0]
"""By failure circles: the most that Paragon may still need for Shepard to be risked by playing on."""


def rate(table: Table, actions: list[str], aim: str) -> list[float]:
    """A rating for each action. `aim` is the victory to play for, or empty."""
    phase, step = knowledge.phase_of(table), table.stack[-1]
    if phase == "act":
        return _rate_actions(table, actions, aim)
    if isinstance(step, movement.Walk):
        return _walk(table, step, actions, aim)
    if isinstance(step, abilities.Aim):
        ability, values = table.box.abilities[step.ability], ActionValues(table, table.current(), aim, 0)
        return [values.aimed(ability, table.land.cells[action.removeprefix("target ")]) for action in actions]
    if isinstance(step, objectives.Story):
        return [_rate_story(table, step.paragraph, CHOICES.index(action)) for action in actions]
    if phase == "keep":
        return [_rate_keep(table, action) for action in actions]
    if phase == "change":
        return [float(action == INTO[_missing_face(table)]) for action in actions]
    if phase == "claim":
        return [float((action == PLAY_ON) == _should_play_on(table, aim)) for action in actions]
    if phase == "strike":
        return [_rate_victim(table, action) for action in actions]
    if phase == "unlock":
        return [_rate_unlock(table.box.ability_named[action.removeprefix("unlock ")]) for action in actions]
    if phase == "mission":
        return [float(bool(table.box.mission_named[a.removeprefix("mission ")].loyalty_of)) for a in actions]
    if phase == "squad":
        return [_rate_squad(table, table.box.squads[action]) for action in actions]
    return [0.0] * len(actions)


def _rate_actions(table: Table, actions: list[str], aim: str) -> list[float]:
    values = for_placing(table, aim)
    known: dict[int, float] = {}
    ratings: list[float] = []
    for action in actions:
        placement = table.box.placements.get(action)
        if placement is None:
            ratings.append(0.0 if action == END_TURN else _rate_change(table, CHANGE.index(action)))
            continue
        ability, die = placement.ability, placement.die
        key = -dice.movement(die) if ability.effect == pieces.MOVE else ability.index
        if key not in known:
            known[key] = _worth(values, ability, die)
        worth = known[key]
        if die == dice.NO_DIE:
            worth -= _CHARGE_WORTH * ability.cost if ability.loot == pieces.NOT_LOOT else _LOOT_WORTH
            worth += _FREE_FIRST if worth > 0.5 else -1.0
        else:
            worth -= _DIE_WORTH[die % dice.BLUE] + (0.0 if die >= dice.BLUE else 0.05)
        ratings.append(worth)
    return ratings


def _worth(values: ActionValues, ability: Ability, die: int) -> float:
    effect = ability.effect
    if effect == pieces.DISCARD:
        return 0.02
    if effect == pieces.MOVE:
        return values.best_move(dice.movement(die), False)
    if effect == pieces.DASH:
        return values.best_move(ability.amount, True)
    if effect == pieces.BURST:
        return values.burst(ability)
    if effect == pieces.CHARGE:
        return _CHARGE_WORTH * min(ability.amount, values.mate.sheet.track - values.mate.charge)
    cells = abilities.targets(values.table, values.mate, ability)
    return max([values.aimed(ability, cell) for cell in cells])


def _walk(table: Table, walk: movement.Walk, actions: list[str], aim: str) -> list[float]:
    values = for_walking(table, table.mates[walk.place], aim)
    best: dict[str, float] = {}
    for route in Routes(table, values.mate, walk.safe, True).within(walk.points):
        action = table.mission.step_to[route.first_step()] if route.length else STOP
        best[action] = max(best.get(action, -1000.0), values.route(route))
    return [best.get(action, -1000.0) for action in actions]


def _someone_is_down(table: Table) -> bool:
    return any(not mate.health for mate in table.mates)


def _rate_keep(table: Table, action: str) -> float:
    if action not in KEEP:
        return 0.0
    die = KEEP.index(action)
    face = die % dice.BLUE
    urgent = 1.0 if face == dice.ENHANCED and _someone_is_down(table) else 0.0
    return _KEEP_WORTH[face] + urgent - (0.05 if die >= dice.BLUE else 0.0)


def _count(table: Table, face: int) -> int:
    return table.pool[face] + table.pool[dice.BLUE + face]


def _missing_face(table: Table) -> int:
    """The face that this roll most lacks, or a star if it lacks none."""
    if not _count(table, dice.ENHANCED) and _someone_is_down(table):
        return dice.ENHANCED
    if not _count(table, dice.STANDARD) + _count(table, dice.ENHANCED) + _count(table, dice.EITHER):
        return dice.ENHANCED
    if not _count(table, dice.MOVE_2) + _count(table, dice.MOVE_3) + _count(table, dice.EITHER):
        return dice.MOVE_3
    return dice.STAR


def _rate_change(table: Table, die: int) -> float:
    face = _missing_face(table)
    return -9.0 if face == dice.STAR or face == die % dice.BLUE else 20.0 - _DIE_WORTH[die % dice.BLUE]


def _should_play_on(table: Table, aim: str) -> bool:
    paragon = table.mission.paragon
    if aim or paragon is None:
        return aim == missions.PARAGON
    fit = table.mates[SHEPARD].health * 4 >= table.mates[SHEPARD].sheet.health * 3 and not _someone_is_down(table)
    left = destination.work_left(table, paragon)
    fit = fit and not 0 < paragon.by_round <= table.round + left // 2
    return fit and left <= _WORK_TO_RISK[table.circles]


def _rate_story(table: Table, paragraph: int, choice: int) -> float:
    chosen = table.mission.story[paragraph].data.choices[choice]
    hurt = sum([min(chosen.heal, mate.sheet.health - mate.health) for mate in table.mates if mate.health])
    awake = len([enemy for enemy in table.enemies if table.is_visible(enemy.cell)])
    gain = chosen.readiness + chosen.intel + 4 * chosen.ability + 3 * chosen.turrets_off + bool(chosen.loot)
    return float(gain + 0.5 * hurt + 0.5 * awake * chosen.stun - 0.8 * chosen.spawn)


def _rate_victim(table: Table, action: str) -> float:
    return sum([mate.shields - 0.5 * (mate.place == SHEPARD) for mate in table.mates if mate.sheet.attack == action])


def _rate_unlock(ability: Ability) -> float:
    if ability.effect == pieces.ARMOUR:
        return 4.0 * ability.amount
    return ability.amount + ability.splash + ability.stun + (1.0 if ability.effect <= pieces.HEAL else -1.0)


def _rate_squad(table: Table, squad: list[int]) -> float:
    unlocked = table.progress.unlocked
    return float(sum([ability.index in unlocked for n in squad for ability in table.box.sheets[n].abilities]))
