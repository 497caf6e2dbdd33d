"""Reynoldsworld in words: what each thing does, and the lines of the log."""

from collections import Counter

from startable.engine.journal import Event
from startable.engine.scene import Words
from startable.games.reynoldsworld.rules import hull, travel
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.ship import KINDS
from startable.games.reynoldsworld.rules.space import CLEAR, DARK, EMPTY, LIGHT, NO_PLANET
from startable.games.reynoldsworld.scene.outlook import Outlook, aboard
from startable.kit.drawing.phrases import listed

TERRAIN = {
    CLEAR: "Clear space.",
    LIGHT: "Light nebula.\nThe first that you enter in a round is one impact.",
    DARK: "Dark nebula.\nEach that you enter is one impact.",
    EMPTY: "Empty hex.\nNo ship can enter it.",
}
_PLURALS = {"hex": "hexes", "supply": "supplies"}
_STRIKES = {
    travel.MISSED: "it misses",
    travel.ABSORBED: "a shield takes it",
    travel.COLONISTS_LOST: "a hold of colonists is lost",
    travel.SUPPLIES_LOST: "a hold of supplies is lost",
} | {kind: f"{'an' if name == 'engine' else 'a'} {name} is lost" for kind, name in enumerate(KINDS)}


def counted(number: int, thing: str) -> str:
    return f"{number} {thing if number == 1 else _PLURALS.get(thing, thing + 's')}"


def percent(chance: float) -> str:
    return "under 1%" if 1e-9 < chance < 0.005 else f"{chance:.0%}"


def cargo(colonists: int, supplies: int) -> str:
    parts = [counted(number, thing) for number, thing in ((colonists, "colonist"), (supplies, "supply")) if number]
    return listed(parts or ["nothing"])


def purpose(box: Box, kind: str) -> str:
    return {
        "engine": "Every column needs one. You can boost by the lesser of your engines and your tanks.",
        "tank": "Every column needs one. You can boost by the lesser of your engines and your tanks.",
        "reactor": f"Each of its {box.reactor_circles} circles buys one extra hex, and makes a meltdown likelier.",
        "hold": "Carries one colonist or one supply.",
        "shield": f"Takes {counted(box.shield_circles, 'impact')}. Put it at the top of a column.",
    }[kind]


def planet_facts(look: Outlook, planet: int) -> str:
    rates, visit = look.view.planets[planet], look.sheet.visits[planet]
    facts = f"Planet {planet + 1}.\nA supply scores {rates.supply_rate}. A colonist scores "
    if look.comes_first(planet):
        facts += f"{rates.first_rate} for the first to arrive, then {rates.later_rate}."
    else:
        facts += f"{rates.later_rate}, because the first ship came in round {rates.reached}."
    return facts + (" You have had your one visit." if visit and look.view.seat is not None else "")


def arrival(look: Outlook, planet: int) -> str:
    colonists, supplies, points = look.most_delivered(planet)
    bonus = f", and {look.bonus_now()} more as the First Colony" if look.bonus_now() else ""
    return f"Arriving now, you can deliver {cargo(colonists, supplies)} for {counted(points, 'point')}{bonus}."


def arrival_warning(look: Outlook, planet: int) -> str:
    if look.most_delivered(planet)[2] or look.bonus_now():
        return ""
    why = "A first arrival needs a supply for each colonist" if any(aboard(look.sheet)) else "Your holds are empty"
    return f"{why}, so you would use up your one visit to planet {planet + 1} for nothing."


def _place(box: Box, cell: int) -> str:
    planet = box.space.planet_at[cell]
    if planet != NO_PLANET:
        return f"planet {planet + 1}"
    return "Reynoldsworld" if cell == box.space.home else box.space.names[cell]


def _building(foundations: int, reactors: int, holds: int, shields: int) -> str:
    squares = (foundations & hull.ENGINE_ROW, foundations & hull.TANK_ROW, reactors, holds, shields)
    built = [counted(hull.count(new), kind) for kind, new in zip(KINDS, squares, strict=True) if new]
    return f"builds {listed(built or ['nothing'])}"


def _flight(box: Box, cell: int, flown: int, boosts: int, impacts: int, *lost: int) -> str:
    if not flown:
        return f"stays at {_place(box, cell)}"
    deed = f"flies {counted(flown, 'hex')} to {_place(box, cell)}"
    extras = [counted(number, thing) for number, thing in ((boosts, "boost"), (impacts, "impact")) if number]
    deed += f", with {listed(extras)}" if extras else ""
    losses = [counted(number, KINDS[kind]) for kind, number in Counter(lost).items()]
    return deed + (f", and loses {listed(losses)}" if losses else "")


def narrate(box: Box, event: Event) -> Words:
    match (event.kind, *event.numbers):
        case ("round", int(number)):
            return [f"Round {number} begins."]
        case ("shared_impact", int(die)):
            return [f"A micrometeorite hits column {die} of every launched ship."]
        case ("struck", int(outcome)):
            return [event.seat, f" is hit: {_STRIKES[outcome]}."]
        case ("rival_idle", int(die)):
            return [f"The rival rolls {die} and lands nowhere."]
        case ("rival_late", int(planet)):
            return [f"The rival reaches planet {planet}, but is not the first."]
        case ("rival_first", int(planet), int(founds)):
            return [f"The rival is first to planet {planet}{', and takes the First Colony bonus' * founds}."]
        case ("build", *_):
            deed = _building(*event.numbers)
        case ("fly", *_):
            deed = _flight(box, *event.numbers)
        case ("nebula", int(cell), int(die), int(outcome)):
            deed = f"meets an impact at {box.space.names[cell]}, in column {die}: {_STRIKES[outcome]}"
        case ("reactor_holds", int(square), int(circles), int(die)):
            deed = f"rolls {die} against {counted(circles, 'overload')}: the reactor at {hull.NAMES[square]} holds"
        case ("meltdown", int(square), int(circles), int(die)):
            deed = f"rolls {die} against {counted(circles, 'overload')}: the reactor at {hull.NAMES[square]} melts down"
        case ("first_colony", int(bonus)):
            deed = f"founds the First Colony, for {counted(bonus, 'point')}"
        case ("deliver", int(planet), int(first), int(colonists), int(supplies), int(points)):
            deed = f"{'is first to' if first else 'arrives at'} planet {planet + 1}"
            deed += f" and delivers {cargo(colonists, supplies)}, for {counted(points, 'point')}"
        case ("launch", int(speed), int(boost)):
            deed = f"launches, with speed {speed} and a boost of up to {boost}"
        case ("sit_out",):
            deed = "has built nothing, and stays behind"
        case ("load", int(colonists), int(supplies)):
            deed = f"loads {cargo(colonists, supplies)}"
        case _:
            raise ValueError(f"No words for the event {event.kind}.")
    return [event.seat, f" {deed}."]
