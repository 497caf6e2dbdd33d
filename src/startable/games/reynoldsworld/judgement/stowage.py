"""For the search: what to load into which hold, and what to keep aboard at a planet.

A first arrival lands a colonist only beside a supply. With the colonists in the safest holds, impacts take
supplies alone, so the two can be made to arrive nearly level.
"""

from startable.engine.hooks.search import Candidate
from startable.games.reynoldsworld.judgement.charts import HOME
from startable.games.reynoldsworld.judgement.damage import covers
from startable.games.reynoldsworld.judgement.navigator import Course, Navigator, navigator_of
from startable.games.reynoldsworld.judgement.race import Race
from startable.games.reynoldsworld.judgement.timetable import Outlook
from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.rules.ship import Ship
from startable.games.reynoldsworld.rules.table import Sheet, Table


def loadings(outlook: Outlook, table: Table, sheet: Sheet) -> dict[Candidate, float]:
    """For each planet, the best number of colonists and its neighbours, with their worth."""
    holds = _safest_first(covers(table.box, sheet.ship), sheet.ship)
    courses: list[Course] = []
    for colonists in range(len(holds) + 1):
        ship = sheet.ship.copy()
        for square in holds[:colonists]:
            ship.colonists |= 1 << square
        ship.supplies |= ship.empty_holds()
        courses.append(navigator_of(outlook, table, sheet, ship).best_course(sheet.cell(), table.round, 0.0))
    lines: dict[Candidate, float] = {}
    for peak, course in enumerate(courses):
        if (peak == 0 or course.worth > courses[peak - 1].worth) and course.worth >= _worth(courses, peak + 1):
            for colonists in range(peak - 1, peak + 2) if 0 < peak < len(holds) else range(peak, peak + 1):
                lines[tuple(_actions_to_load(holds, colonists))] = courses[colonists].worth
    return lines


def _worth(courses: list[Course], index: int) -> float:
    return courses[index].worth if index < len(courses) else 0.0


def load_for(race: Race, table: Table, ship: Ship, navigator: Navigator, trip: Course) -> list[str]:
    """The actions that load the best cargo for that trip."""
    holds = _safest_first(navigator.cover, ship)
    if trip.leg is None:
        return _actions_to_load(holds, 0)
    arrival = table.round + trip.leg.rounds
    best = race.for_one_hold(table, trip.port, arrival)
    if best == table.supply_rates[trip.port]:
        return _actions_to_load(holds, 0)
    if best == race.points(table, trip.port, arrival, 1.0, 0.0):
        return _actions_to_load(holds, len(holds))
    half = int(navigator.holds.after(trip.leg.impacts) / 2 + 0.25)
    return _actions_to_load(holds, max(0, half - hull.count(ship.colonists)))


def _safest_first(cover: list[int], ship: Ship) -> list[int]:
    ranks = sorted([square - cover[square] * hull.SQUARES for square in hull.each(ship.empty_holds())])
    return [rank % hull.SQUARES for rank in ranks]


def _actions_to_load(holds: list[int], colonists: int) -> list[str]:
    if not holds:
        return [moves.DEPART]
    if colonists >= len(holds):
        return [moves.FILL_COLONISTS, moves.DEPART]
    return [*[moves.LOAD_COLONISTS[square] for square in holds[:colonists]], moves.FILL_SUPPLIES, moves.DEPART]


def unloadings(outlook: Outlook, table: Table, sheet: Sheet, actions: list[str]) -> dict[Candidate, float]:
    """All that may land, or less if another planet within reach would pay more for the rest."""
    ship = sheet.ship
    planet = table.box.space.planet_at[sheet.cell()]
    first, visit = table.came_first(sheet, planet), sheet.visits[planet]
    colonists = hull.each(ship.colonists)[::-1]
    supplies = hull.each(ship.supplies)[::-1]
    if first:
        colonists = colonists[: visit.supplies + len(supplies) - visit.colonists]
    rate = table.first_rates[planet] if first else table.later_rate(planet)

    lines: dict[Candidate, float] = {}
    for squares in (colonists + supplies, supplies, [] if first else colonists, []):
        rest = ship.copy()
        worth = 0.0
        for square in squares:
            worth += rate if hull.has(ship.colonists, square) else table.supply_rates[planet]
            rest.empty(1 << square)
        course = navigator_of(outlook, table, sheet, rest).best_course(sheet.cell(), table.round, 0.0)
        if len(squares) == len(colonists) + len(supplies):
            line: Candidate = (moves.UNLOAD_ALL if squares else moves.FINISH_DELIVERY,)
        elif course.port != HOME:
            line = (*[moves.UNLOAD[square] for square in squares], moves.FINISH_DELIVERY)
        else:
            continue
        if line[0] in actions:
            lines[line] = worth + course.worth
    return lines
