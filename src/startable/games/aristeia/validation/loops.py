"""Actions, Switches, skills and Tactics that could set each other off for ever."""

from collections.abc import Collection, Iterable, Iterator

from startable.engine.errors import Mistake
from startable.games.aristeia.rules.pieces import ATTACK_VERBS
from startable.games.aristeia.schema import Ability, Action, Character, Content, Switch, Tactic
from startable.games.aristeia.validation.cast import KeyedAbility, abilities

_LOOPS = "it could loop for ever:"


def mistakes(content: Content) -> Iterator[Mistake]:
    for written in abilities(content):
        yield from _alone(written)
    for key, character in content.characters.items():
        yield from _with_a_tactic(content, key, character)


def _total(among: Iterable[Ability], verbs: Collection[str]) -> int:
    return sum(effect.amount for ability in among for effect in ability.effects if effect.do in verbs)


def _costs_nothing(action: Action) -> bool:
    """The rules themselves limit an action that costs only movement points."""
    return _total([action], ["action-points"]) > 0 if action.cost else not action.movement_cost


def _alone(written: KeyedAbility) -> Iterator[Mistake]:
    key, ability = written.key, written.ability
    if isinstance(ability, Action) and not ability.once and _costs_nothing(ability):
        yield Mistake(key, f"{_LOOPS} an action that is free or gives action points needs once = true.")
    repeats_freely = isinstance(ability, Switch) and ability.repeat and not ability.discard
    if repeats_freely and (not getattr(ability, "cost", "") or _total([ability], ["add"])):
        yield Mistake(key, f"{_LOOPS} a Switch that is free or adds symbols can repeat only with discard = true.")
    from_card = isinstance(ability, Tactic) and ability.when == "turn"
    if _total([ability], ATTACK_VERBS) and not from_card and not written.under_action:
        yield Mistake(key, f"{_LOOPS} only a Tactic for your turn, or an action's own Switch, can make an attack.")


def _with_a_tactic(content: Content, word: str, character: Character) -> Iterator[Mistake]:
    """An action that brings back a card which pays for that action again."""
    reshuffled = any(scenario.reshuffle for scenario in content.scenarios.values())
    returning = ("recover", "draw") if reshuffled else ("recover",)
    cards = {key: t for key, t in content.tactics.items() if t.count and (t.character == word or not t.own)}
    skills = [*character.skills.values(), *(skill for card in cards.values() for skill in card.skills.values())]
    skills += [skill for state in content.states.values() for skill in state.skills.values()]
    actions = [(name, f"characters.{word}.actions.{name}", action) for name, action in character.actions.items()]
    actions.append(("basic", "core.basic_attack", content.core.basic_attack))
    first_attack = next((name for name, _, action in actions if action.attack), "")
    for name, key, action in actions:
        moments = ("action-succeeds", "dealt-damage") if action.attack else ("action-succeeds",)
        followers = [skill for skill in skills if skill.when in moments and skill.action in (None, name)]
        returned = _total([action, *followers], returning)
        for card_key, card in cards.items() if returned else ():
            if card.when != "turn" or (_total([card], ["recover"]) and not reshuffled):
                continue
            pays = not action.once and returned * _total([card], ["action-points"]) >= action.cost > 0
            if pays or (name == first_attack and _total([card], ATTACK_VERBS)):
                cure = "Raise its cost, or give it once = true" if pays else "Take one of the two effects away"
                problem = f"{_LOOPS} it brings back tactics.{card_key}, which lets {character.name} use it again."
                yield Mistake(key, f"{problem} {cure}.")
                break
