"""Refuses characters and Tactics that make no sense, or that could set each other off for ever."""

from typing import Final

from startable.engine.errors import BadInput
from startable.games.aristeia.rules import moves, pieces
from startable.games.aristeia.rules.pieces import Ability, Character, Effect

_ROLL_TRIGGERS: Final[list[int]] = [pieces.BEFORE_ROLL, pieces.AFTER_ROLL, pieces.SWITCH, pieces.AFTER_SWITCHES]
_ONLY_AT: Final[dict[str, list[int]]] = {
    "add": _ROLL_TRIGGERS,
    "replace": [pieces.BEFORE_ROLL],
    "cover": [pieces.BEFORE_ROLL],
    "cancel": [pieces.SWITCH, pieces.AFTER_SWITCHES],
    "cancel-die": [pieces.AFTER_ROLL],
    "reroll": [pieces.AFTER_ROLL],
    "guard": [pieces.ALLY_HURT],
    "initiative": [pieces.INITIATIVE],
    "action-points": [pieces.TURN, pieces.TURN_START],
    "movement-points": [pieces.TURN, pieces.TURN_START, pieces.ACTION_SUCCEEDS],
    **{trait: [pieces.ALWAYS] for trait in pieces.TRAITS},
}
_SKILL_VERBS: Final[dict[int, list[str]]] = {
    pieces.ALWAYS: pieces.TRAITS,
    pieces.BEFORE_ROLL: ["add", "replace", "cover"],
    pieces.ALLY_HURT: ["guard"],
}


def check(abilities: list[Ability], characters: list[Character], basic_attack: Ability, tactics_kept: int) -> None:
    for ability in abilities:
        problems = [_ability_problem(ability), *(_effect_problem(ability, effect) for effect in ability.effects)]
        if any(problems):
            raise BadInput(f"{ability.path}: {next(filter(None, problems))}.")
    if not basic_attack.is_attack:
        raise BadInput("core.basic_attack: it needs attack = true.")
    for character in characters:
        if len(character.tactics) < tactics_kept:
            raise BadInput(f"characters.{character.id}: a deck takes {tactics_kept} of its Tactics, but it has fewer.")
        for action in character.actions[:-1]:
            if action.id in moves.RESERVED:
                raise BadInput(f"{action.path}: the game already uses the word {action.id!r}. Choose another id.")


def _ability_problem(ability: Ability) -> str:
    if ability.nearest > ability.farthest:
        return "its range runs backward"
    if ability.needs and ability.trigger not in _ROLL_TRIGGERS:
        return "`needs` is about a roll, but this is not used in one"
    if ability.is_attack and (ability.aim != "enemy" or ability.pool.is_empty()):
        return "an attack needs a roll and an enemy for its target"
    if ability.kind == "action" and ability.repeats:
        gained = sum(effect.amount for effect in ability.effects if effect.verb == "action-points")
        if not ability.cost or gained:
            return "an action that is free or gives action points needs once = true"
    if ability.kind == "switch" and ability.repeats:
        gives = [effect for effect in ability.effects if effect.verb == "add"]
        if not ability.discards and (not ability.cost or gives):
            return "a Switch that is free or adds symbols can repeat only with discard = true"
    if ability.kind == "tactic" and ability.own_only and ability.owner == pieces.NO_ONE:
        return "a standard Tactic has no character of its own"
    if ability.kind == "tactic" and ability.aim != "none" and ability.trigger in _ROLL_TRIGGERS:
        return "in a roll, the target is always the other side"
    return ""


def _effect_problem(ability: Ability, effect: Effect) -> str:
    verb = effect.verb
    if ability.trigger not in _ONLY_AT.get(verb, [ability.trigger]):
        return f"{verb} works only at {' or '.join(pieces.TRIGGERS[trigger] for trigger in _ONLY_AT[verb])}"
    if ability.kind == "skill" and verb not in _SKILL_VERBS.get(ability.trigger, [verb]):
        return f"a skill at {pieces.TRIGGERS[ability.trigger]} can only {' or '.join(_SKILL_VERBS[ability.trigger])}"
    if verb in ("replace", "cover") and ability.kind != "skill":
        return f"only a skill can {verb} dice"
    from_card = ability.kind == "tactic" and ability.trigger == pieces.TURN
    if verb in pieces.ATTACK_VERBS and not from_card and not (ability.kind == "switch" and ability.action):
        return "only a Tactic for your turn, or an action's own Switch, can make an attack"
    if verb == "impose" and not effect.state:
        return "impose needs a state"
    if verb in ("add", "cancel") and effect.pool.is_empty():
        return f"{verb} needs dice or symbols"
    if effect.who == "target" and ability.trigger == pieces.TURN and ability.aim == "none":
        return "an effect is on the target, but there is none"
    return ""
