"""Keys of actions, Switches, skills and Tactics that the rules ignore, and conditions that can never hold."""

from collections.abc import Iterator

from startable.engine.idle import IdleKey, unread, unread_fields
from startable.games.aristeia.rules.pieces import AT_HEX, TOKEN_VERBS
from startable.games.aristeia.schema import Ability, Action, Content, Skill, Switch, Tactic
from startable.games.aristeia.validation import idle_effects, occasions
from startable.games.aristeia.validation.cast import KeyedAbility, abilities
from startable.games.aristeia.validation.occasions import Occasion

_AIMED_AT_OTHERS = frozenset({"enemy", "other"})


def idle_keys(content: Content) -> Iterator[IdleKey]:
    for written in abilities(content):
        key, ability, occasion = written.key, written.ability, occasions.occasion_of(content, written)
        if never := _never_used(written, occasion):
            yield IdleKey(f"{key}.{never[0]}".rstrip("."), never[1], tuple(_effects_within(written)))
            continue
        yield from _conditions(written, occasion)
        if isinstance(ability, Skill):
            yield from _skill(key, ability)
        if isinstance(ability, Tactic):
            yield from _tactic(key, ability)
        for index, effect in enumerate(ability.effects):
            yield from idle_effects.idle_keys(f"{key}.effects.{index}", effect, written, occasion)


def _effects_within(written: KeyedAbility) -> Iterator[str]:
    yield f"{written.key}.effects"
    for table in ("skills", "switches"):
        yield from (f"{written.key}.{table}.{word}.effects" for word in getattr(written.ability, table, ()))


def _picks_a_second_target(ability: Ability) -> bool:
    return any(effect.do == "swap-another" for effect in ability.effects)


def _checks_its_target(written: KeyedAbility) -> bool:
    """Whether the rules look at its `range` and `against` before it is used."""
    ability = written.ability
    if isinstance(ability, Action):
        return ability.target not in ("none", "benched")
    if isinstance(ability, Skill):
        return ability.when != "always" and not (ability.when == "action-succeeds" and ability.action)
    return getattr(ability, "target", "") != "benched"


def _never_used(written: KeyedAbility, occasion: Occasion) -> tuple[str, str] | None:
    """The key that keeps the whole ability from ever being used, and why. An empty key is the ability itself."""
    ability, holder, trigger = written.ability, written.holder, written.trigger
    if isinstance(ability, Skill) and ability.action and trigger not in ("before-roll", "action-succeeds", "always"):
        return "action", f"a skill goes with one action only at before-roll or action-succeeds, never at {trigger}."
    if isinstance(holder, Action) and holder.target == "none" and not holder.effects:
        return "", "its action has no target and no effects, so it is never offered."
    if isinstance(holder, Tactic) and _is_missed(trigger, getattr(ability, "follows", ""), holder):
        return "when", f"{trigger} never comes between playing this card and the end of what it lends."
    if occasion.at_hex and not any(e.who in AT_HEX or e.do in TOKEN_VERBS for e in ability.effects):
        return "target", "nothing happens at the hex: no effect places a token there, or is on the hex or around it."
    if occasion.in_roll and not occasion.offered:
        if isinstance(holder, Tactic) and not getattr(ability, "action", None):
            return "", "its moment in the roll has passed when the card is played, and the card ends with that roll."
        return "action" if isinstance(ability, Skill) else "", "it is for a roll, but its action makes none in time."
    if occasion.in_roll and not occasion.rolls:
        return "needs", "no roll that it can be used in meets all of these."
    if not _checks_its_target(written):
        return None
    if ability.against and not occasion.aims:
        return "against", "there is no target here to have a State, so it could never be used."
    nearest, farthest = ability.range
    too_near = isinstance(holder, Action) and farthest < holder.range[0]
    never_adjacent = occasion.in_roll and occasion.rolls <= occasions.ADJACENT and not nearest <= 1 <= farthest
    if occasion.aims and not occasion.on_bench and (too_near or never_adjacent):
        return "range", "the other side of its rolls is never at that range."
    return None


def _is_missed(trigger: str, follows: str, card: Tactic) -> bool:
    """Whether a skill that the card lends is gone before its moment comes."""
    if card.when == "activation-end":
        over = card.lasts != "round" or trigger in ("action-succeeds", *occasions.BEFORE_ACTING)
        return over or (trigger == "activation-end" and follows == "own")
    if trigger == "activation-end":
        return follows != "own" and card.lasts != "round" and occasions.in_own_activation(card)
    if trigger == "ally-attacked":
        return card.lasts != "round" and occasions.in_own_activation(card)
    if trigger not in occasions.BEFORE_ACTING:
        return False
    if card.when in occasions.BEFORE_ACTING:
        return occasions.BEFORE_ACTING.index(trigger) <= occasions.BEFORE_ACTING.index(card.when)
    return occasions.in_own_activation(card)


def _conditions(written: KeyedAbility, occasion: Occasion) -> Iterator[IdleKey]:
    key, ability = written.key, written.ability
    aimed = bool(occasion.aims) and not occasion.on_bench
    if isinstance(ability, Switch | Skill | Tactic) and ability.needs and occasion.rolls == occasion.offered:
        yield unread(f"{key}.needs", "every roll that it can be used in meets these already.")
    if _picks_a_second_target(ability) and not occasion.on_bench:
        return
    if not _checks_its_target(written):
        yield from unread_fields(key, ("range", "against"), _why_unchecked(written, occasion))
    elif not aimed and not occasion.at_hex:
        yield unread(f"{key}.range", "there is no target in the arena to measure it to.")
    elif ability.range[0] > idle_effects.LONGEST_RANGE or (
        aimed and not ability.range[1] and occasion.aims <= _AIMED_AT_OTHERS
    ):
        yield IdleKey(f"{key}.range", "no other character in the arena is ever at that range.")
    if isinstance(ability, Action | Tactic) and ability.target in ("none", "benched"):
        yield unread(f"{key}.sight", "it is not aimed at anyone in the arena.")
    elif isinstance(ability, Tactic) and ability.range[1] <= 1:
        yield unread(f"{key}.sight", "an adjacent character is always in sight.")


def _why_unchecked(written: KeyedAbility, occasion: Occasion) -> str:
    if written.trigger == "action-succeeds":
        return "a skill that follows one action takes that action's target as it is."
    return "any ally on the Bench can be its target." if occasion.on_bench else "there is no target here."


def _skill(key: str, skill: Skill) -> Iterator[IdleKey]:
    if skill.when in ("always", "before-roll"):
        yield unread(f"{key}.may", f"a skill at {skill.when} applies without asking.")
        yield from unread_fields(key, ("spend", "spend_amount"), f"a skill at {skill.when} costs nothing.")
    if skill.when != "activation-end":
        yield unread(f"{key}.whose", "only a skill at activation-end can follow another's activation.")
    if skill.when == "always":
        yield unread(f"{key}.action", "a trait holds for every action.")


def _tactic(key: str, card: Tactic) -> Iterator[IdleKey]:
    if not card.skills and not card.switches:
        yield unread(f"{key}.lasts", "only the skills and Switches that a card lends last, and this lends none.")
    if card.character and card.count > 1:
        yield unread(f"{key}.count", "a character's own Tactic is one card.")
    uses_target = any(
        effect.against or effect.do == "attack-another" or effect.who == "target" for effect in card.effects
    )
    if card.target not in occasions.AT_NOBODY and not uses_target and not _picks_a_second_target(card):
        problem = 'nothing happens to the target: no effect has who = "target", and skills are lent to the user.'
        yield IdleKey(f"{key}.target", problem)
