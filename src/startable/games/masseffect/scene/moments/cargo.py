"""The moments of things to carry."""

from collections.abc import Sequence

from startable.engine.journal import Event
from startable.engine.moments import Moment
from startable.games.masseffect import events
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import cargo_art, cargo_words
from startable.games.masseffect.scene.moments import pieces as p
from startable.kit.drawing import moments as m


def moment(box: Box, step: Sequence[Event], at: int) -> Moment | None:
    event = step[at].details
    if not isinstance(event, events.CargoEvent):
        return None
    mission, sheet = box.missions[event.mission], box.sheets[event.sheet]
    thing, here = mission.things[event.thing], p.place(event.cell)
    token = m.figure(cargo_art.symbol_id(thing.data))
    title, redrawn = m.title(cargo_words.narrate(box, event).partition(f" at {event.cell}")[0]), m.reveal("cargo")
    match event:
        case events.PickedUp():
            note = m.note(" ".join(cargo_words.traits(thing)) or cargo_words.where_to(mission, thing))
            return Moment(p.beside(token, title, note), (m.ring(here, tone="gain"), redrawn), "normal", "card")
        case events.HandedOver(ally=ally, start=start):
            card = (title, p.clash(p.mate(box, event.sheet), token, p.mate(box, ally)))
            return Moment(card, (m.arrow(p.place(start), here, "gain"),), "normal", "move")
        case events.Dropped(destroyed=True):
            broken = p.beside(token, title, m.result("Destroyed", tone="harm"), m.note("It is fragile"))
            return Moment(broken, (m.ring(here, tone="harm"),), "major", "hit")
        case events.Dropped(downed=downed):
            note = m.note(f"{sheet.name} is down. " * downed + f"It lies at {event.cell}, for anyone to pick up")
            return Moment(p.beside(token, title, note), (m.ring(here), redrawn), "normal", "move")
    delivered = p.beside(token, title, m.result("Delivered", tone="score"))
    return Moment(delivered, (m.ring(here, tone="score"), redrawn), "major", "score")
