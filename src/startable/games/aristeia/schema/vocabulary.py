"""The words and the kinds of value that abilities are written in."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from startable.engine.forms import choice_labels, item_labels, refers_to, tokens
from startable.kit.notation import DICE, RANGE, UNSPACED

StateName = Literal[
    "dazzled",
    "burning",
    "taunted",
    "immobilized",
    "stunned",
    "focused",
    "hidden",
    "silenced",
    "+speed",
    "-speed",
    "+energy",
    "-energy",
    "+initiative",
    "-initiative",
    "poisoned",
]
"""The core game's States. A pack may add more."""
SMOKE = "smoke"
"""The id of the one token that a pack can place without defining it."""
Verb = Literal[
    # on characters
    "damage",
    "heal",
    "impose",
    "cleanse",
    "displace",
    "push",
    "drag",
    "pull",
    "teleport",
    "swap",
    "swap-another",
    "guard",
    "vault",
    "add-counter",
    "remove-counter",
    # on hexes
    "place",
    "remove-token",
    # for the player
    "action-points",
    "movement-points",
    "initiative",
    "draw",
    "recover",
    "discard",
    "attack",
    "attack-another",
    # on a roll
    "add",
    "remove-dice",
    "replace",
    "cover",
    "own-cover",
    "cancel",
    "cancel-die",
    "reroll",
    # traits
    "anchor",
    "numb",
    "reach",
    "see-through",
    "unanswered",
]
Who = Literal["self", "target", "allies", "enemies", "beside", "hex", "around-hex"]
TacticTrigger = Literal[
    "turn",
    "activation-start",
    "turn-start",
    "activation-end",
    "initiative",
    "before-roll",
    "after-roll",
    "after-switches",
    "after-displacing",
    "opponent-plays-tactic",
]
SkillTrigger = Literal[
    "always",
    "activation-start",
    "turn-start",
    "activation-end",
    "initiative",
    "before-roll",
    "action-succeeds",
    "dealt-damage",
    "ally-hurt",
    "ally-attacked",
]
Need = Literal["attacking", "defending", "combat", "opposed", "agility"]
Aim = Literal["none", "enemy", "ally", "other", "anyone", "benched", "hex"]
Emblem = Literal["blade", "ball", "cat", "hat", "shield", "sight", "cross", "spark", "star"]

_SYMBOL_NAMES = {"S": "Success", "B": "Block", "!": "Special", "CS": "Critical success", "CB": "Critical block"}
_SIGNED_STATES = {
    f"{sign}{what}": f"{shown}2 {what.title()}"
    for what in ("speed", "energy", "initiative")
    for sign, shown in (("+", "+"), ("-", "−"))
}

Small = Annotated[int, Meta(ge=0, le=20)]
Positive = Annotated[int, Meta(ge=1, le=20)]
Dice = Annotated[
    str,
    Meta(max_length=80, description='dice and fixed symbols, such as "red orange S"'),
    DICE,
    tokens(_SYMBOL_NAMES, table="dice"),
]
Symbols = Annotated[
    str,
    Meta(pattern=r"\A(CS|CB|S|B|!){0,6}\Z", description="up to 6 of the symbols S, B, !, CS and CB"),
    UNSPACED,
    tokens(_SYMBOL_NAMES, separator=""),
]
Colour = Annotated[str, Meta(pattern=r"\A#[0-9a-fA-F]{6}\Z", description='a colour such as "#f0574f"')]
Range = Annotated[tuple[Small, Small], RANGE, item_labels("from", "to")]
StateId = Annotated[
    str,
    Meta(pattern=r"\A[+-]?[a-z][a-z0-9_-]{0,23}\Z", description='the id of a State, such as "stunned" or "-speed"'),
]
A_STATE = refers_to("states", *get_args(StateName))
STATE_LABELS = choice_labels(_SIGNED_STATES)
