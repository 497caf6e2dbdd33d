"""The Void in words: what a card, an action or an artifact does."""

from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import (
    BOULDERS,
    DRAIN,
    PIT,
    REFRESH,
    TECHNOLOGY,
    Artifact,
    Box,
    Kind,
    exits_of,
    kind_of,
)
from startable.games.void.schema import Artifact as ArtifactContent
from startable.kit.drawing.phrases import clause, counted, listed

_SIDE_NAMES = {"n": "north", "e": "east", "s": "south", "w": "west"}
ANGLES = {1: "a quarter clockwise", 2: "halfway round", 3: "three quarters clockwise"}
_FREE_ACTIONS = {
    moves.ADVANCE: ("advance", "advances"),
    moves.SURVEY: ("survey", "surveys"),
    moves.BORE: ("bore", "bores"),
    moves.DISCOVER: ("discovery", "discoveries"),
}


def open_to(exits: str) -> str:
    return "open on all sides" if len(exits) == grid.SIDES else f"open {listed([_SIDE_NAMES[s] for s in exits])}"


def card_name(kind: Kind, exits: str) -> str:
    return kind.name if len(exits) == grid.SIDES else f"{kind.name}, {open_to(exits)}"


def described(box: Box, card: int) -> str:
    """The name of a card as the rules pack it."""
    return card_name(box.kinds[kind_of(card)], grid.EXIT_NAMES[exits_of(card)])


def in_place_of(box: Box, card: int, replaced: int) -> str:
    return f"in place of {'the old one' if kind_of(card) == kind_of(replaced) else box.kinds[kind_of(replaced)].name}"


def distance(cell: int) -> str:
    return f"{counted(grid.steps_to_centre(cell), 'step')} from the centre"


def actions(box: Box) -> dict[int, tuple[str, int, str]]:
    """By verb, each action's name, its cost, and what it does."""
    return {
        moves.DISCOVER: ("Discover", box.discover_cost, "Turn over a hidden card beside you."),
        moves.ADVANCE: ("Advance", box.advance_cost, "Step onto a free, face-up card whose path meets yours."),
        moves.BORE: ("Bore", box.bore_cost, "Rotate a card beside you, face up or hidden."),
        moves.SURVEY: ("Survey", box.survey_cost, "Look in secret at any hidden card."),
    }


def effect(kind: Kind) -> str:
    if kind.text:
        return kind.text
    if kind.index == TECHNOLOGY:
        return "The first pawn to step here wins."
    return on_discovery(kind) + " Walking through is safe." * (kind.effect == DRAIN)


def on_discovery(kind: Kind) -> str:
    return {
        DRAIN: f"Whoever discovers it loses {kind.amount} energy.",
        REFRESH: f"Whoever discovers it gains {kind.amount} energy.",
        PIT: "Whoever discovers it or steps on it goes back outside.",
        BOULDERS: "Whoever discovers it turns one face-up card face down.",
    }.get(kind.effect, "")


def trigger(artifact: ArtifactContent) -> str:
    sums = sorted(set(artifact.sums))
    rolls = [str(total) for total in sums]
    if sums == list(range(2, 13, 2)):
        rolls = ["an even roll"]
    elif sums == list(range(3, 13, 2)):
        rolls = ["an odd roll"]
    return listed(rolls + ["doubles"] * artifact.doubles or ["no roll"], "or")


def card_text(artifact: Artifact) -> str:
    """What its card says that it gives. Prompts always say it in our words, which go on to name a click."""
    return clause(artifact.text) or power(artifact)


def power(artifact: Artifact) -> str:
    amount = artifact.amount
    if artifact.power in _FREE_ACTIONS:
        one, many = _FREE_ACTIONS[artifact.power]
        return f"a free {one}" if amount == 1 else f"{amount} free {many}"
    return {
        moves.RECHARGE: f"{amount} extra energy",
        moves.LAY: "lay an extra card" if amount == 1 else f"lay {amount} extra cards",
        moves.JUMP: f"jump up to {counted(amount, 'card')}",
        moves.FILTER: "ignore one hazard" if amount == 1 else f"ignore {amount} hazards",
    }[artifact.power]
