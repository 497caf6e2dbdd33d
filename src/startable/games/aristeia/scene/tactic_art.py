"""The picture on a Tactic, which follows from what it does. Each is a line drawing, 32 units across."""

from startable.games.aristeia.rules import pieces, states
from startable.games.aristeia.rules.pieces import Ability

_DIE = "M-9-13H9Q13-13 13-9V9Q13 13 9 13H-9Q-13 13-13 9V-9Q-13-13-9-13Z"
PICTURES = {
    "run": "M-5-11L5 0L-5 11M4-11L14 0L4 11M-14-5H-9M-14 0H-5M-14 5H-9",
    "energy": "M4-14L-9 2H-1L-4 14L9-3H1Z",
    "heal": "M0 13L-11 1Q-16-6-10-11Q-4-14 0-7Q4-14 10-11Q16-6 11 1ZM-4 1H4M0-3V5",
    "cleanse": "M-3-10Q-2 0 8 2Q-2 4-3 14Q-4 4-14 2Q-4 0-3-10ZM10-14V-6M6-10H14",
    "dice": "M-10-8H5Q8-8 8-5V10Q8 13 5 13H-10Q-13 13-13 10V-5Q-13-8-10-8Z"
    "M-7.5-2.5h.2M-2.5 2.5h.2M2.5 7.5h.2M9-12H15M12-15V-9",
    "guard": "M0-14L12-9Q13 7 0 14Q-13 7-12-9ZM0-7V7",
    "reroll": "M11-4A12 12 0 0 0-10-6M-11 4A12 12 0 0 0 10 6M-11-13V-5H-3M11 13V5H3",
    "cancel": f"{_DIE}M-6-6L6 6M6-6L-6 6",
    "shift": "M-14 0H14M0-14V14M-10-4L-14 0L-10 4M10-4L14 0L10 4M-4-10L0-14L4-10M-4 10L0 14L4 10",
    "swap": "M-12-6H12L6-12M12 6H-12L-6 12",
    "aim": "M-9 0A9 9 0 0 0 9 0A9 9 0 0 0-9 0M0-14V-5M0 14V5M-14 0H-5M14 0H5",
    "cards": "M-4-13H12V9H-4ZM-8-8H-12V13H5",
    "clock": "M-11 3A11 11 0 0 0 11 3A11 11 0 0 0-11 3M0 3L5-2M-4-13H4M0-13V-8",
    "eye": "M-14 0Q0-16 14 0Q0 16-14 0ZM-3 0A3 3 0 0 0 3 0A3 3 0 0 0-3 0",
    "smoke": "M-8 9Q-15 8-14 1Q-13-4-7-3Q-6-12 2-11Q9-10 8-3Q15-2 14 4Q13 9 8 9Z",
    "flame": "M0 14Q-13 12-10-1L-6 2Q-7-8 2-14Q2-6 8-2Q15 11 0 14ZM0 9Q-4 6 0 2",
    "mute": "M-13-4H-8L0-11V11L-8 4H-13ZM6-4L14 4M14-4L6 4",
    "daze": "M0 0Q4-3 5 2Q3 9-4 6Q-11 0-5-7Q4-13 10-5Q16 7 4 13Q-8 16-14 5",
    "token": "M14 0L7 12H-7L-14 0L-7-12H7ZM0-6V5M-5 0L0 5L5 0",
    "veto": "M-13 0A13 13 0 0 0 13 0A13 13 0 0 0-13 0M-9-9L9 9",
    "chain": "M-10-2H10V13H-10ZM-6-2V-7A6 6 0 0 1 6-7V-2M0 4V7",
}
_BY_VERB = {
    "movement-points": "run",
    "action-points": "energy",
    "heal": "heal",
    "numb": "heal",
    "cleanse": "cleanse",
    "add": "dice",
    "replace": "guard",
    "guard": "guard",
    "anchor": "run",
    "reroll": "reroll",
    "cancel": "guard",
    "cancel-die": "cancel",
    "displace": "shift",
    "pull": "shift",
    "vault": "shift",
    "push": "run",
    "drag": "shift",
    "teleport": "shift",
    "place": "token",
    "remove-token": "cleanse",
    "add-counter": "energy",
    "discard": "cards",
    "remove-dice": "cancel",
    pieces.CANCEL_TACTIC: "veto",
    "swap": "swap",
    "swap-another": "swap",
    "draw": "cards",
    "recover": "cards",
    "initiative": "clock",
    "reach": "eye",
}
_BY_STATE = {
    states.FOCUSED: "eye",
    states.HIDDEN: "smoke",
    states.BURNING: "flame",
    states.SILENCED: "mute",
    states.IMMOBILIZED: "chain",
    states.LESS_SPEED: "chain",
    states.MORE_SPEED: "run",
    states.MORE_ENERGY: "energy",
}


def picture_of(tactic: Ability) -> str:
    """The key of its picture."""
    effect = next((effect for ability in (tactic, *tactic.lends) for effect in ability.effects), None)
    if effect is None:
        return "cards"
    if effect.verb == "impose":
        return _BY_STATE.get(effect.state, "daze")
    if effect.verb == "add" and "defending" in tactic.needs:
        return "guard"
    return _BY_VERB.get(effect.verb, "aim")


def timing(tactic: Ability) -> str:
    """The class that colours the card."""
    if tactic.trigger == pieces.TURN:
        return "on-turn"
    return "on-roll" if tactic.trigger in pieces.ROLL_TRIGGERS else "on-cue"


def drawing(key: str, colour: str = "currentColor") -> str:
    return (
        f'<path d="{PICTURES[key]}" fill="none" stroke="{colour}" stroke-width="2.4" stroke-linecap="round" '
        'stroke-linejoin="round"/>'
    )
