"""The lines of the log, and why a game ended as it did."""

from collections.abc import Sequence

from startable.engine.journal import Event
from startable.engine.scene import Words
from startable.games.void import events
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
    def named(card: int) -> str:
        return box.kinds[kind_of(card)].name

    def lying(card: int) -> str:
        return card_name(box.kinds[kind_of(card)], grid.EXIT_NAMES[exits_of(card)])

    def price(free: bool) -> str:
        return " for free" if free else ""

    match event.details:
        case events.Reshuffle():
            return ["The discards are shuffled into a new pile."]
        case events.RoundLimit(round=number):
            return [f"Round {number} was the last."]
        case events.GoFirst():
            deed = "is drawn to go first"
        case events.Roll(dice=(one, other), energy_after=energy, round=number):
            return [f"Round {number}: ", event.seat, f" rolls {one} and {other}, and has {energy} energy."]
        case events.Wake(artifact_id=key):
            deed = f"wakes {box.artifact_named[key].name}: {power(box.artifact_named[key])}"
        case events.Advance(cell=cell, free=free):
            deed = f"advances to {grid.NAMES[cell]}{price(free)}"
        case events.Jump(cell=cell):
            deed = f"jumps to {grid.NAMES[cell]}"
        case events.Survey(cell=cell, free=free):
            deed = f"surveys {grid.NAMES[cell]}{price(free)}"
        case events.Peek(cell=cell, card=card):
            deed = f"sees at {grid.NAMES[cell]}: {lying(card)}"
        case events.Bore(cell=cell, card=card, free=free):
            deed = f"bores {grid.NAMES[cell]}{price(free)}: {lying(card)}"
        case events.Discover(cell=cell, card=card, free=free):
            deed = f"discovers {grid.NAMES[cell]}{price(free)}: {lying(card)}"
        case events.HalfTurn(cell=cell, card=card):
            deed = f"flips {grid.NAMES[cell]} the other way: {lying(card)}"
        case events.GainEnergy(amount=amount, from_artifact=from_artifact):
            deed = f"gains {amount} energy" + (" from the artifact" if from_artifact else "")
        case events.LoseEnergy(amount=amount):
            deed = f"loses {amount} energy"
        case events.Fall():
            deed = "falls into the pit and is back outside"
        case events.RunOutOfEnergy():
            deed = "runs out of energy and is back outside"
        case events.IgnoreHazard(card=card):
            deed = f"uses the artifact and is safe from {named(card)}"
        case events.Hide(cell=cell, card=card):
            deed = f"buries {grid.NAMES[cell]} again: {named(card)}"
        case events.LayFaceUp(cell=cell, card=card, replaced=replaced):
            deed = f"replaces {named(replaced)} at {grid.NAMES[cell]} with {lying(card)}"
        case events.LayFaceDown(cell=cell):
            deed = f"lays a card face down at {grid.NAMES[cell]}"
        case events.LaidCard(card=card):
            deed = f"laid {lying(card)}"
        case events.Draw(kind=kind):
            deed = f"draws {box.kinds[kind].name}"
        case events.Win():
            deed = "reaches the technology"
        case _:
            raise ValueError(f"No words for the event {event.kind}.")
    return [event.seat, f" {deed}."]
