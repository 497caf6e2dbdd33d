"""Lists the moves that a ship could make with the rest of its round, one for each distinct plan."""

from typing import Final

from startable.engine.hooks.search import Candidate
from startable.games.reynoldsworld.judgement.distances import HOME
from startable.games.reynoldsworld.judgement.search_boosts import overload_order, warm_survival
from startable.games.reynoldsworld.judgement.search_estimates import Estimator, estimator_for
from startable.games.reynoldsworld.judgement.search_futures import Forecast
from startable.games.reynoldsworld.judgement.search_legs import Leg
from startable.games.reynoldsworld.rules import moves
from startable.games.reynoldsworld.rules.space import DARK, LIGHT, NO_PLANET
from startable.games.reynoldsworld.rules.table import Sheet, Table

_PROGRESS_BONUS: Final = 0.01
"""Points for each hex nearer to the port, so that a ship with time to spare still moves."""
_BOOST_PENALTY: Final = 0.02
"""Points against each boost."""
_MAX_DETOUR: Final = 2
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


def flights(forecast: Forecast, table: Table, sheet: Sheet) -> dict[Candidate, float]:
    """The best move for each port, round of arrival and number of boosts now, and what it is worth."""
    estimator = estimator_for(forecast, table, sheet, sheet.ship)
    speed = table.speed(sheet)
    free, boosted = max(0, speed - sheet.flown), max(0, sheet.flown - speed)
    reach = speed + min(estimator.leg_table.max_boost, estimator.budget + boosted)
    reachable = _reachable(table, sheet, reach - sheet.flown)
    plans: dict[tuple[int, int, int], tuple[float, _Move]] = {}
    for port in range(HOME + 1):
        routes = forecast.route_table.routes[port]
        if not estimator.considers(port) or not routes[sheet.cell()]:
            continue
        for move in reachable:
            if not routes[move.cell] or routes[move.cell][0].steps > routes[sheet.cell()][0].steps + _MAX_DETOUR:
                continue
            if table.new_planet(sheet, move.cell) not in (NO_PLANET, port):
                continue
            boosts = max(0, move.steps - free)
            if move.cell == forecast.route_table.ports[port]:
                leg = Leg(routes[move.cell][0], move.steps, 1, boosts, move.impacts, 1)
                worth = estimator.worth_at(port, table.round, estimator.budget, leg, move.impacts)
                rounds = steps = 0
            else:
                worth, rounds, steps = _onward(estimator, table, port, move, boosts)
            if worth > 0:
                worth -= _PROGRESS_BONUS * (steps + move.steps / 2) + _BOOST_PENALTY * boosts
                key = (port, rounds, boosts)
                if key not in plans or worth > plans[key][0]:
                    plans[key] = (worth, move)
    return _as_candidates(table, sheet, list(plans.values()))


def _onward(estimator: Estimator, table: Table, port: int, move: _Move, boosts: int) -> tuple[float, int, int]:
    """The worth of going on to the port after this move, and the rounds and hexes still to fly."""
    circles, budget = table.box.reactor_circles, estimator.budget - boosts
    course = estimator.course_to(port, move.cell, table.round, budget, move.impacts)
    if course.leg is None:
        return 0.0, 0, 0
    worth = course.worth
    if budget % circles:
        cold = estimator.course_to(port, move.cell, table.round, budget - budget % circles, move.impacts).worth
        worth = cold + warm_survival(circles, budget, 1) * (worth - cold)
    return worth, course.leg.rounds, course.leg.route.steps


def _as_candidates(table: Table, sheet: Sheet, plans: list[tuple[float, _Move]]) -> dict[Candidate, float]:
    candidates: dict[Candidate, float] = {}
    for worth, move in plans:
        candidate = tuple(actions_to_fly(table, sheet, move.cells()))
        candidates[candidate] = max(worth, candidates.get(candidate, worth))
    return candidates or {(moves.STOP,): 0.0}


def _reachable(table: Table, sheet: Sheet, reach: int) -> list[_Move]:
    """Every move of up to `reach` hexes that is safer than all shorter ones to its hex, and staying put."""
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
    """The actions that fly these hexes, with overloads and the stop. An impact on the way may make them illegal."""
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
