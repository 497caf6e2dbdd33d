"""Standing orders: at a slow table they answer a person's reactions outside their own activations.

Which order applies rests on public facts alone, and it acts at once whatever the hand holds. So it betrays no card.
"""

from typing import Final

from startable.games.aristeia.rules import pieces
from startable.games.aristeia.rules.table import AbilityQuestion, Table, TacticWindow

AUTO: Final = "auto"
PASS: Final = "pass"
ASK: Final = "ask"
VALUES: Final = (AUTO, PASS, ASK)

BEFORE_ROLL: Final = "orders.before-roll"
AFTER_ROLL: Final = "orders.after-roll"
SWITCHES: Final = "orders.switches"
INITIATIVE: Final = "orders.initiative"
OTHER: Final = "orders.other"
KEYS: Final = (BEFORE_ROLL, AFTER_ROLL, SWITCHES, INITIATIVE, OTHER)

OFFERS: Final = ("window", "roll-window", "switches", "focus", "skill", "may-displace")
"""The kinds of decision that can be passed. The others have to be made."""

_BY_KIND: Final[dict[str, str]] = {"switches": SWITCHES, "focus": BEFORE_ROLL, "blocker": OTHER, "marker": OTHER}
_BY_TRIGGER: Final[dict[int, str]] = {
    pieces.BEFORE_ROLL: BEFORE_ROLL,
    pieces.AFTER_ROLL: AFTER_ROLL,
    pieces.AFTER_SWITCHES: AFTER_ROLL,
    pieces.SWITCH: SWITCHES,
    pieces.INITIATIVE: INITIATIVE,
}


def key_for(kind: str, trigger: int | None) -> str | None:
    """The order for a decision outside its seat's activations. `trigger` is its window's, or its ability's.

    So whatever follows from a card or a Switch is left to whoever decided to use that.
    """
    if kind in _BY_KIND or trigger is None or kind == "forced-discard":
        return _BY_KIND.get(kind)
    return _BY_TRIGGER.get(trigger, OTHER)


def pending(table: Table, kind: str) -> str | None:
    """The order for the decision on top of the stack, which is of that kind."""
    if not kind:
        return None
    question = table.stack[-1]
    if table.active != pieces.NO_ONE and table.fighters[table.active].seat == question.seat:
        return None
    trigger: int | None = None
    if isinstance(question, TacticWindow):
        trigger = question.trigger
    elif isinstance(question, AbilityQuestion) and question.ability != pieces.NO_ONE:
        trigger = table.box.abilities[question.ability].trigger
    return key_for(kind, trigger)
