"""The lines of the log, and why a game ended as it did."""

from collections.abc import Sequence

from startable.engine.journal import Event
from startable.engine.scene import Words
from startable.games.void.rules import grid, turn
from startable.games.void.rules.box import Box, exits_of, kind_of
from startable.games.void.scene.words import card_name, power, steps_left
from startable.games.void.view import View
from startable.kit.drawing.phrases import counted, listed


def verdict(view: View, names: Sequence[str]) -> str:
    scoring = f"A score is the steps made toward the centre, out of {grid.STEPS_FROM_OUTSIDE}."
    if view.ending != turn.TECHNOLOGY:
        return (
            f"Nobody reached the technology in {counted(view.round, 'round')}, so the nearest pawn wins, then the "
            f"one with more energy. {scoring}"
        )
    (winner,) = view.winners
    behind = {seat: steps_left(explorer) for seat, explorer in enumerate(view.explorers) if seat != winner}
    gap = min(behind.values())
    nearest = [names[seat] for seat, steps in behind.items() if steps == gap]
    return (
        f"{names[winner]} reached the technology in round {view.round}. {listed(nearest)} "
        f"{'was' if len(nearest) == 1 else 'were'} {counted(gap, 'step')} away. {scoring}"
    )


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
