"""For the search: the moves that a ship could make with the rest of its round, one for each distinct plan."""

from typing import Final

from startable.engine.hooks.search import Candidate
from startable.games.reynoldsworld.judgement.charts import HOME
from startable.games.reynoldsworld.judgement.fuel import overload_order, stays_warm
from startable.games.reynoldsworld.judgement.navigator import Navigator, navigator_of
from startable.games.reynoldsworld.judgement.timetable import Outlook
from startable.games.reynoldsworld.rules import moves
from startable.games.reynoldsworld.rules.space import DARK, LIGHT, NO_PLANET
from startable.games.reynoldsworld.rules.table import Sheet, Table

_PRESS_ON: Final = 0.01
"""Points for each hex nearer to the port, so that a ship with time to spare still moves."""
_WEAR: Final = 0.02
"""Points against each boost."""
_FAR_ASTRAY: Final = 2
"""A move that ends more hexes than this further from a port is not one towards it."""


class _Move:
    def __init__(self, cell: int, steps: int, impacts: int, met_light: bool, before: "_Move | None") -> None:
        self.cell = cell
        self.steps = steps
        self.impacts = impacts
        self.met_light = met_light
        self.before = before

    def cells(self) -> list[int]:
        return [] if self.before is None else [*self.before.cells(), self.cell]


def flights(outlook: Outlook, table: Table, sheet: Sheet) -> dict[Candidate, float]:
    """The best move for each port, round of arrival and number of boosts now, and what it is worth."""
    navigator = navigator_of(outlook, table, sheet, sheet.ship)
    free = max(0, navigator.drive.speed - sheet.flown)
    reach = navigator.drive.speed + min(navigator.drive.max_boost, navigator.fuel + _boosted(table, sheet))
    reachable = _reachable(table, sheet, reach - sheet.flown)
    plans: dict[tuple[int, int, int], tuple[float, _Move]] = {}
    for port in range(HOME + 1):
        routes = outlook.atlas.routes[port]
        if not navigator.calls_at(port) or not routes[sheet.cell()]:
            continue
        for move in reachable:
            if not routes[move.cell] or routes[move.cell][0].steps > routes[sheet.cell()][0].steps + _FAR_ASTRAY:
                continue
            if table.new_planet(sheet, move.cell) not in (NO_PLANET, port):
                continue
            boosts = max(0, move.steps - free)
            if move.cell == outlook.atlas.ports[port]:
                worth = navigator.worth_at(port, table.round, navigator.fuel, boosts, 1, move.impacts)
                rounds = steps = 0
            else:
                worth, rounds, steps = _onward(navigator, table, port, move, boosts)
            if worth > 0:
                worth -= _PRESS_ON * (steps + move.steps / 2) + _WEAR * boosts
                key = (port, rounds, boosts)
                if key not in plans or worth > plans[key][0]:
                    plans[key] = (worth, move)
    return _as_lines(table, sheet, list(plans.values()))


def _boosted(table: Table, sheet: Sheet) -> int:
    return max(0, sheet.flown - table.speed(sheet))


def _onward(navigator: Navigator, table: Table, port: int, move: _Move, boosts: int) -> tuple[float, int, int]:
    """The worth of going on to the port after this move, and the rounds and hexes still to fly."""
    circles, fuel = table.box.reactor_circles, navigator.fuel - boosts
    course = navigator.course_to(port, move.cell, table.round, fuel, move.impacts)
    if course.leg is None:
        return 0.0, 0, 0
    worth = course.worth
    if fuel % circles:
        cold = navigator.course_to(port, move.cell, table.round, fuel - fuel % circles, move.impacts).worth
        worth = cold + stays_warm(circles, navigator.fuel, boosts, 1) * (worth - cold)
    return worth, course.leg.rounds, course.leg.route.steps


def _as_lines(table: Table, sheet: Sheet, plans: list[tuple[float, _Move]]) -> dict[Candidate, float]:
    lines: dict[Candidate, float] = {}
    for worth, move in plans:
        line = tuple(actions_to_fly(table, sheet, move.cells()))
        lines[line] = max(worth, lines.get(line, worth))
    return lines or {(moves.STOP,): 0.0}


def _reachable(table: Table, sheet: Sheet, reach: int) -> list[_Move]:
    """Staying, and each move that no shorter one to the same hex beats."""
    space = table.box.space
    frontier = [_Move(sheet.cell(), 0, 0, sheet.met_light, None)]
    found = frontier.copy()
    # Twice the impacts, and one more while light nebula could still strike.
    least = [2 * reach + 2] * len(space.terrain)
    least[sheet.cell()] = 0
    for steps in range(1, reach + 1):
        reached: dict[int, _Move] = {}
        for move in frontier:
            if table.new_planet(sheet, move.cell) != NO_PLANET:
                continue
            for cell in space.exits[move.cell]:
                light = space.terrain[cell] == LIGHT
                impacts = move.impacts + int(space.terrain[cell] == DARK or (light and not move.met_light))
                danger = 2 * impacts + int(not (light or move.met_light))
                if danger < least[cell]:
                    least[cell] = danger
                    reached[cell] = _Move(cell, steps, impacts, light or move.met_light, move)
        frontier = list(reached.values())
        found.extend(frontier)
    return found


def actions_to_fly(table: Table, sheet: Sheet, cells: list[int]) -> list[str]:
    """All that the rules will ask on the way, unless an impact takes a reactor or the boost."""
    box, ship, speed = table.box, sheet.ship.copy(), table.speed(sheet)
    reactors = overload_order(box, ship)
    flown = sheet.flown
    actions: list[str] = []
    for cell in cells:
        actions.append(box.fly_to[cell])
        if flown >= speed:
            if len(reactors) > 1:
                actions.append(moves.OVERLOAD[reactors[0]])
            if ship.fill_circle(reactors[0]) == box.reactor_circles:
                reactors.pop(0)
        flown += 1
    landed = bool(cells) and table.new_planet(sheet, cells[-1]) != NO_PLANET
    if not landed and flown < speed + (ship.max_boost() if reactors else 0):
        actions.append(moves.STOP)
    return actions
