"""Things to carry in words: their rules, and what happens to them."""

from startable.games.masseffect import events
from startable.games.masseffect.rules import cargo, terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.rules.things import Thing
from startable.kit.drawing.phrases import counted, listed
from startable.kit.hexes import NO_CELL

CARRYING = "A squadmate carries one thing, and may hand it to a neighbour or put it down without a die."
SEALED = "Sealed until a later step of the objective."


def traits(thing: Thing) -> list[str]:
    heavy = f"Heavy: each of its carrier's moves is {counted(cargo.HEAVY_PENALTY, 'hex')} shorter."
    return [heavy] * thing.heavy + ["Fragile: it is destroyed if its carrier is downed."] * thing.fragile


def how_to_take(thing: Thing) -> str:
    step = "step on it, or " * thing.by_step
    return f"To pick it up, {step}use the Mission action on or beside it."


def where_to(mission: Mission, thing: Thing) -> str:
    if not thing.destinations:
        return ""
    land = mission.land
    names = {letter.upper(): name for letter, name in mission.data.areas.items()}
    letters = dict.fromkeys(land.letters[cell] for cell in thing.destinations)
    end = "an exit" if land.marks[thing.destinations[0]] == terrain.EXIT else "a drop-off"
    areas = listed((names.get(letter, f"area {letter}") for letter in letters), "or")
    return f"Carry it onto {end} in {areas}{', one to each' * thing.one_each}."


def kinds(mission: Mission) -> list[Thing]:
    """One thing of each kind."""
    return list({thing.kind: thing for thing in mission.things}.values())


def rule(mission: Mission, thing: Thing) -> str:
    """All that a briefing says of its kind."""
    if thing.data.text:
        return thing.data.text
    issued = thing.data.issued
    start = f"The squad starts with {issued}." * bool(issued)
    taking = how_to_take(thing) * (thing.home != NO_CELL)
    return " ".join(filter(None, [start, taking, where_to(mission, thing), *traits(thing)]))


def narrate(box: Box, event: events.CargoEvent) -> str:
    name, thing = box.sheets[event.sheet].name, box.missions[event.mission].things[event.thing].name
    match event:
        case events.PickedUp():
            return f"{name} picks up the {thing} at {event.cell}."
        case events.HandedOver(ally=ally):
            return f"{name} hands the {thing} to {box.sheets[ally].name} at {event.cell}."
        case events.Dropped(destroyed=True):
            return f"{name} drops the {thing} at {event.cell}. It is fragile, and is destroyed."
        case events.Dropped(downed=downed):
            return f"{name} {'drops' if downed else 'puts down'} the {thing} at {event.cell}."
    return f"{name} delivers the {thing} at {event.cell}."
