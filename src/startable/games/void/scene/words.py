"""The Void in words: what a card or an artifact does, and the lines of the log."""

from startable.engine.journal import Event
from startable.engine.scene import Words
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
from startable.kit.drawing.phrases import listed

_SIDE_NAMES = {"n": "north", "e": "east", "s": "south", "w": "west"}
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


def actions(box: Box) -> dict[str, tuple[int, str]]:
    """Each action's cost, and what it does."""
    return {
        "Advance": (box.advance_cost, "Step onto a free, face-up card whose path meets yours."),
        "Survey": (box.survey_cost, "Look in secret at any hidden card."),
        "Bore": (box.bore_cost, "Turn a face-up card beside you."),
        "Discover": (box.discover_cost, "Turn over a hidden card beside you."),
    }


def effect(kind: Kind) -> str:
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


def power(artifact: Artifact) -> str:
    amount = artifact.amount
    if artifact.power in _FREE_ACTIONS:
        one, many = _FREE_ACTIONS[artifact.power]
        return f"a free {one}" if amount == 1 else f"{amount} free {many}"
    return {
        moves.RECHARGE: f"{amount} extra energy",
        moves.LAY: "lay an extra card" if amount == 1 else f"lay {amount} extra cards",
        moves.JUMP: f"jump up to {amount} {'card' if amount == 1 else 'cards'}",
        moves.FILTER: "ignore one hazard" if amount == 1 else f"ignore {amount} hazards",
    }[artifact.power]


def narrate(box: Box, event: Event) -> Words:
    def at(cell: int) -> str:
        return grid.NAMES[cell]

    def named(card: int) -> str:
        return box.kinds[kind_of(card)].name

    def lying(card: int) -> str:
        return card_name(box.kinds[kind_of(card)], grid.EXIT_NAMES[exits_of(card)])

    def price(free: int) -> str:
        return " for free" if free else ""

    match (event.kind, *event.numbers):
        case ("reshuffle",):
            return ["The discards are shuffled into a new pile."]
        case ("limit", int(rounds)):
            return [f"Round {rounds} was the last."]
        case ("first",):
            deed = "is drawn to go first"
        case ("roll", int(one), int(other), int(energy), int(number)):
            return [f"Round {number}: ", event.seat, f" rolls {one} and {other}, and has {energy} energy."]
        case ("wake", int(index)):
            deed = f"wakes {box.artifacts[index].name}: {power(box.artifacts[index])}"
        case ("advance", int(cell), int(free)):
            deed = f"advances to {at(cell)}{price(free)}"
        case ("jump", int(cell)):
            deed = f"jumps to {at(cell)}"
        case ("survey", int(cell), int(free)):
            deed = f"surveys {at(cell)}{price(free)}"
        case ("peek", int(cell), int(card)):
            deed = f"sees at {at(cell)}: {lying(card)}"
        case ("bore", int(cell), int(card), int(free)):
            deed = f"bores {at(cell)}{price(free)}: {lying(card)}"
        case ("discover", int(cell), int(card), int(free)):
            deed = f"discovers {at(cell)}{price(free)}: {lying(card)}"
        case ("half_turn", int(cell), int(card)):
            deed = f"flips {at(cell)} the other way: {lying(card)}"
        case ("recharge" | "refresh", int(energy)):
            deed = f"gains {energy} energy" + (" from the artifact" if event.kind == "recharge" else "")
        case ("drain", int(energy)):
            deed = f"loses {energy} energy"
        case ("fall",):
            deed = "falls into the pit and is back outside"
        case ("exhausted",):
            deed = "runs out of energy and is back outside"
        case ("filter", int(card)):
            deed = f"uses the artifact and is safe from {named(card)}"
        case ("hide", int(cell), int(card)):
            deed = f"buries {at(cell)} again: {named(card)}"
        case ("lay_face_up", int(cell), int(card), int(replaced)):
            deed = f"replaces {named(replaced)} at {at(cell)} with {lying(card)}"
        case ("lay_face_down", int(cell)):
            deed = f"lays a card face down at {at(cell)}"
        case ("laid", int(card)):
            deed = f"laid {lying(card)}"
        case ("draw", int(kind)):
            deed = f"draws {box.kinds[kind].name}"
        case ("win",):
            deed = "reaches the technology"
        case _:
            raise ValueError(f"No words for the event {event.kind}.")
    return [event.seat, f" {deed}."]
