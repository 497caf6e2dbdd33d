"""The actions that are the same whatever the content, and how any action is spelled: a verb, then what it is about."""

from typing import Final

from startable.games.aristeia.rules import dome

END: Final = "end"
SKIP: Final = "skip"
MOVE: Final = "move"
FIRST: Final = "first"
SECOND: Final = "second"
CAPTURE: Final = "capture"
PICK_UP: Final = "pick-up"
FOCUS: Final = "use focus"

WALK: Final[list[str]] = [f"walk {name}" for name in dome.NAMES]
PLACE: Final[list[str]] = [f"place {name}" for name in dome.NAMES]
SITE: Final[list[str]] = [
    f"{'zone' if site in dome.ZONES else 'ziggurat'} {name}" for site, name in enumerate(dome.SITE_NAMES)
]
CELL_OF: Final[dict[str, int]] = {action: cell for kind in (WALK, PLACE) for cell, action in enumerate(kind)}

FIXED: Final[list[str]] = [END, SKIP, MOVE, FIRST, SECOND, CAPTURE, PICK_UP, *SITE, *WALK, *PLACE]
CHARACTER_VERBS: Final[list[str]] = ["draft", "deploy", "plan", "target", "take", "deliver", "pass"]
TACTIC_VERBS: Final[list[str]] = ["keep", "play", "card"]
RESERVED: Final[set[str]] = {
    *(action.partition(" ")[0] for action in FIXED),
    *CHARACTER_VERBS,
    *TACTIC_VERBS,
    *("home", "switch", "use", "die", "basic"),
}
"""The verbs that a character's action cannot have as its id."""
_VERBS: Final[dict[str, str]] = {action: action.partition(" ")[0] for action in FIXED}


def verb_of(action: str) -> str:
    return _VERBS.get(action) or action.partition(" ")[0]


def noun_of(action: str) -> str:
    return action.partition(" ")[2]
