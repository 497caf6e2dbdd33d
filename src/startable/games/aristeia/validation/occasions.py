"""What the rules have at hand when an ability is used: which rolls, a target, a count of successes."""

from dataclasses import dataclass

from startable.games.aristeia.rules.pieces import AROUND_USER
from startable.games.aristeia.schema import Action, Character, Content, Skill, Tactic
from startable.games.aristeia.validation.cast import IN_ROLL, KeyedAbility

Rolls = frozenset[str]
"""Kinds of roll, from one character's side. `dodge` is opposed Agility, and `pass` is unopposed."""

NO_ROLLS: Rolls = frozenset()
ATTACK: Rolls = frozenset({"attack"})
COMBAT: Rolls = ATTACK | {"defense"}
ADJACENT: Rolls = frozenset({"dodge", "brawn"})
OPPOSED: Rolls = COMBAT | ADJACENT
IN_OWN_ACTIVATION: Rolls = ATTACK | {"action", "dodge", "pass"}
ANY_ROLL: Rolls = OPPOSED | IN_OWN_ACTIVATION
ROLLS_BY_NEED: dict[str, Rolls] = {
    "attacking": ATTACK,
    "defending": frozenset({"defense"}),
    "combat": COMBAT,
    "opposed": OPPOSED,
    "agility": frozenset({"dodge", "pass"}),
}
BEFORE_ACTING = ("initiative", "activation-start", "turn-start")
"""The moments that come once a Round for each character, in order."""
AT_NOBODY = ("none", "hex")
"""The values of `target` that name no character."""
_WITHOUT_TARGET = ("turn", "activation-start", "turn-start", "activation-end", "always")


@dataclass(frozen=True)
class Occasion:
    trigger: str
    offered: Rolls
    """The rolls that it could be used in if it had no `needs`."""
    rolls: Rolls
    """Those that its `needs` leave."""
    aims: frozenset[str]
    """Whom its target can be, in the words of an action's `target`. Empty if it has none."""
    counted: bool
    """Successes or damage come with it, for `each`."""
    at_hex: bool
    """It is aimed at a hex."""

    @property
    def in_roll(self) -> bool:
        return self.trigger in IN_ROLL

    @property
    def on_bench(self) -> bool:
        return self.aims == {"benched"}


def occasion_of(content: Content, written: KeyedAbility) -> Occasion:
    ability, trigger = written.ability, written.trigger
    actions = _actions(content, written)
    offered = NO_ROLLS
    if trigger in IN_ROLL:
        offered = ANY_ROLL if actions is None else frozenset(_roll_of(each) for each in actions if each.roll.strip())
        offered &= _while_lent(written)
    rolls = _meeting(offered, getattr(ability, "needs", ()))
    if isinstance(ability, Action | Tactic) and ability.target not in AT_NOBODY:
        aims: set[str] = {ability.target}
    elif isinstance(ability, Skill) and trigger == "activation-end" and ability.follows != "own":
        aims = {"other"}
    elif actions is not None and trigger in (*IN_ROLL, "action-succeeds"):
        aims = {action.target for action in actions if action.target not in AT_NOBODY}
    elif trigger in _WITHOUT_TARGET:
        aims = set()
    elif trigger in ("action-succeeds", "after-displacing") or "action" in rolls:
        aims = {"anyone"}
    else:
        aims = {"other"}
    if isinstance(ability, Action):
        counted = bool(ability.roll.strip())
    elif trigger == "action-succeeds":
        counted = actions is None or any(action.roll.strip() for action in actions)
    else:
        counted = trigger == "dealt-damage" or trigger in IN_ROLL
    return Occasion(trigger, offered, rolls, frozenset(aims), counted, getattr(ability, "target", "") == "hex")


def in_own_activation(card: Tactic) -> bool:
    """Whether the card is only ever played on a character during its own activation."""
    if card.when in IN_ROLL:
        return _meeting(ANY_ROLL, card.needs) == ATTACK
    return card.when in ("turn", "turn-start", "activation-start", "activation-end")


def _meeting(rolls: Rolls, needs: tuple[str, ...]) -> Rolls:
    return rolls.intersection(*(ROLLS_BY_NEED[need] for need in needs))


def _roll_of(action: Action) -> str:
    return "attack" if action.attack else "action"


def _actions(content: Content, written: KeyedAbility) -> list[Action] | None:
    """The actions that it is tied to, or None if it is not. A lent skill goes with any character's of that id."""
    ability, holder = written.ability, written.holder
    if isinstance(holder, Action):
        return [holder]
    if not isinstance(ability, Skill) or not ability.action:
        return None
    if ability.action == "basic":
        return [content.core.basic_attack]
    users = [holder] if isinstance(holder, Character) else content.characters.values()
    return [user.actions[ability.action] for user in users if ability.action in user.actions]


def _while_lent(written: KeyedAbility) -> Rolls:
    """The rolls that can come before the Tactic that lends it wears off."""
    card = written.holder
    if not isinstance(card, Tactic) or not in_own_activation(card):
        return ANY_ROLL
    if any(effect.who in AROUND_USER for effect in written.ability.effects if effect.do in ("add", "remove-dice")):
        return ANY_ROLL  # an aura is in the rolls of others
    if card.when == "activation-end":
        return ANY_ROLL - {"attack", "action", "pass"} if card.lasts == "round" else NO_ROLLS
    if card.lasts == "round":
        return ANY_ROLL
    if card.when not in IN_ROLL:
        return IN_OWN_ACTIVATION
    return ATTACK if IN_ROLL.index(written.trigger) >= IN_ROLL.index(card.when) else NO_ROLLS
