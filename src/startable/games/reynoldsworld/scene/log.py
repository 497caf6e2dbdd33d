"""The lines of the log."""

from startable.engine.journal import Event
from startable.engine.scene import Words
from startable.games.reynoldsworld import events
from startable.games.reynoldsworld.rules import hull, travel
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.ship import KINDS, SHIELD
from startable.games.reynoldsworld.rules.space import DARK, PLANETS
from startable.games.reynoldsworld.scene.words import cargo, place
from startable.kit.drawing.phrases import counted, listed

_STRIKES = {kind: f"destroys the {name} at {{}}" for kind, name in enumerate(KINDS)} | {
    travel.MISSED: "misses",
    travel.ABSORBED: "cracks the shield at {}",
    SHIELD: "breaks the shield at {}",
    travel.COLONISTS_LOST: "destroys the hold at {}, with its colonist",
    travel.SUPPLIES_LOST: "destroys the hold at {}, with its supply",
}


def narrate(box: Box, event: Event) -> Words:
    match event.details:
        case events.RoundBegan(round=round):
            return [f"Round {round} of {box.rounds}"]
        case events.SharedImpact(die=die):
            return [f"The round's impact die is {die}: a meteor falls on column {die} of every launched ship."]
        case events.Struck() as impact:
            return [event.seat, f": it {_strike(impact)}."]
        case events.RivalRolled() as roll:
            return [_rival(roll)]
        case details:
            return [event.seat, f" {_deed(box, details)}."]


def _deed(box: Box, details: object) -> str:
    match details:
        case events.Built() as built:
            return f"builds {systems_built(built)}"
        case events.Flew() as flew:
            return _flight(box, flew)
        case events.NebulaImpact(cell=cell, die=die) as impact:
            entered = f"enters {nebula(box, cell)} at {box.space.names[cell]}"
            return f"{entered} and rolls {die}: the impact {_strike(impact)}"
        case events.ReactorChecked(square=square, circles=circles, die=die, melted=melted):
            rolled = f"checks the reactor at {hull.NAMES[square]}, with {counted(circles, 'overload')}, and rolls {die}"
            return f"{rolled}: {'that is no higher, so it melts down' if melted else 'that is higher, so it holds'}"
        case events.Delivered() as delivered:
            return _delivery(delivered)
        case events.FirstColonyFounded(bonus=bonus, score=score):
            return f"earns {counted(bonus, 'point')} for the First Colony, and has {score}"
        case events.Launched(speed=speed, max_boost=max_boost):
            return f"launches, with speed {speed} and a boost of up to {max_boost}"
        case events.SatOut():
            return "has built nothing, and stays behind"
        case events.Loaded(colonists=colonists, supplies=supplies):
            return f"loads {cargo(colonists, supplies)}"
    raise ValueError(f"No words for the event {details}.")


def nebula(box: Box, cell: int) -> str:
    return "dark nebula" if box.space.terrain[cell] == DARK else "light nebula"


def systems_built(new: events.Built) -> str:
    squares = (new.foundations & hull.ENGINE_ROW, new.foundations & hull.TANK_ROW, new.reactors, new.holds, new.shields)
    built = [counted(hull.count(added), kind) for kind, added in zip(KINDS, squares, strict=True) if added]
    return listed(built or ["nothing"])


def _strike(impact: events.Impact) -> str:
    return _STRIKES[impact.outcome].format(hull.NAMES[impact.square])


def _flight(box: Box, flew: events.Flew) -> str:
    hexes, end = len(flew.path) - 1, place(box, flew.path[-1])
    if not hexes:
        return f"stays at {end}"
    deed = f"flies {counted(hexes, 'hex')} to {end}" + f", with {counted(flew.boosts, 'boost')}" * bool(flew.boosts)
    impacts = [f"a {impact.die} at {box.space.names[impact.cell]} {_strike(impact)}" for impact in flew.impacts]
    return f"{deed}. To recap its nebula rolls: {'; '.join(impacts)}" if impacts else deed


def _delivery(landed: events.Delivered) -> str:
    deed = f"{'founds a colony on' if landed.founds_colony else 'arrives at'} planet {landed.planet + 1}"
    lots = ((landed.colonists, "colonist", landed.colonist_rate), (landed.supplies, "supply", landed.supply_rate))
    terms = [f"{counted(number, noun)} × {rate}" for number, noun, rate in lots if number]
    if not terms:
        return f"{deed} and delivers nothing"
    return f"{deed}: {' + '.join(terms)} = {counted(landed.points, 'point')}, and has {landed.score}"


def _rival(roll: events.RivalRolled) -> str:
    if roll.die > PLANETS:
        return f"The rival rolls {roll.die} and lands nowhere."
    if not roll.first:
        return f"The rival rolls {roll.die} and reaches planet {roll.die}, which already has a colony."
    bonus = ". The First Colony bonus is gone" * roll.founds_first_colony
    return f"The rival rolls {roll.die} and founds a colony on planet {roll.die}{bonus}."
