"""Designs a ship for the trips that it could make, chooses its launch round, and rates what to build next."""

from typing import Final

from mypy_extensions import mypyc_attr

from startable.games.reynoldsworld.judgement.damage import hits_beyond
from startable.games.reynoldsworld.judgement.greedy_trips import NO_PLAN, Plan, Planner, PlannerCache
from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.rules.hull import FOUNDATION_ROWS
from startable.games.reynoldsworld.rules.ship import HOLD, REACTOR, SHIELD, Ship
from startable.games.reynoldsworld.rules.table import HOLDS_TO_FOUND, NEVER

_MAX_REACTORS: Final = 7
_TYPICAL_SURVIVAL: Final = 0.98
_MIN_HEIGHT: Final = 5
"""A wider ship boosts harder, but with columns lower than this it carries too little."""


@mypyc_attr(acyclic=True)
class Design:
    """How many of each thing the finished ship has."""

    def __init__(self, worth: float, launch: int, columns: int, reactors: int, holds: int, shields: int) -> None:
        self.worth = worth
        self.launch = launch
        self.columns = columns
        self.reactors = reactors
        self.holds = holds
        self.shields = shields

    def fits(self, ship: Ship) -> bool:
        """Whether `ship` can still become this."""
        return (
            hull.count(ship.reactors) <= self.reactors
            and hull.count(ship.holds) <= self.holds
            and hull.count(ship.shields) <= self.shields
        )


class ShipDesigner:
    """Chooses designs at one set of prices, and caches the best for a blank sheet."""

    def __init__(self, planners: PlannerCache) -> None:
        self.planners = planners
        self._best_from_blank: dict[tuple[int, int, int], Design] = {}

    def design(self, ship: Ship, round: int, left: int, forced_launch: int) -> Design:
        """The best that `ship` can become with `left` more systems this round. `forced_launch` is a round, or NEVER."""
        box = self.planners.box
        present = hull.count(hull.whole_columns(ship.built) & hull.ENGINE_ROW)
        ideals: list[Design] = []
        for launch in range(round, box.last_launch + 1):
            if forced_launch != NEVER and launch != min(max(forced_launch, round), box.last_launch):
                continue
            systems = hull.count(ship.built) + left + (launch - round) * box.systems_a_round
            narrowest = max(present, 1, min(systems // box.rows, hull.COLUMNS))
            for columns in range(narrowest, min(max(narrowest, systems // _MIN_HEIGHT), hull.COLUMNS) + 1):
                ideals.append(
                    self._from_blank(launch, columns, min(systems, columns * box.rows) - columns * FOUNDATION_ROWS)
                )

        best = Design(-1.0, round, 0, 0, 0, 0)
        for ideal in sorted(ideals, key=lambda design: design.worth, reverse=True):
            if ideal.worth <= best.worth:
                break
            decks = ideal.reactors + ideal.holds + ideal.shields
            design = ideal if ideal.fits(ship) else self._best_mix(ship, ideal.launch, ideal.columns, decks)
            if design.worth > best.worth:
                best = design
        return best

    def _from_blank(self, launch: int, columns: int, decks: int) -> Design:
        key = (launch, columns, decks)
        if key not in self._best_from_blank:
            self._best_from_blank[key] = self._best_mix(Ship(), launch, columns, decks)
        return self._best_from_blank[key]

    def _best_mix(self, ship: Ship, launch: int, columns: int, decks: int) -> Design:
        """Shares the squares above the tanks among reactors, shields and holds."""
        box = self.planners.box
        planner = self.planners.planner(box.speeds[launch], columns, _TYPICAL_SURVIVAL)
        best = Design(-1.0, launch, columns, 0, 0, 0)
        had_reactors, had_shields = hull.count(ship.reactors), hull.count(ship.shields)
        spare = decks - hull.count(ship.built & ~hull.FOUNDATIONS)
        most = min(_MAX_REACTORS, decks // 3 + 1)
        for reactors in range(had_reactors, min(had_reactors + spare, max(had_reactors, most)) + 1):
            plan = planner.first_trip(launch, 0, reactors, max(1, decks - reactors - columns))
            room = spare - (reactors - had_reactors)
            for shields in range(had_shields, had_shields + min(room, 2 * columns) + 1):
                design = Design(0.0, launch, columns, reactors, decks - reactors - shields, shields)
                design.worth = _earnings(planner, plan, design, box.shield_circles)
                if design.worth > best.worth:
                    best = design
        return best


def _earnings(planner: Planner, plan: Plan, design: Design, shield_circles: int) -> float:
    total = planner.prices.first_colony(plan.arrival) if design.holds >= HOLDS_TO_FOUND else 0.0
    impacts = 0.0
    trip: Plan | None = plan
    while trip is not None and trip is not NO_PLAN:
        impacts += trip.impacts
        total += planner.rate(trip) * _surviving_holds(design, shield_circles, impacts)
        trip = trip.then
    return total


def _surviving_holds(design: Design, shield_circles: int, impacts: float) -> float:
    """How many holds outlast the impacts, if shields and holds are spread evenly over the columns."""
    holds = float(design.holds)
    for column in range(design.columns):
        cover = (design.shields + column) // design.columns * shield_circles
        stacked = (design.holds + design.columns - 1 - column) // design.columns
        holds -= hits_beyond(cover, impacts) - hits_beyond(cover + stacked, impacts)
    return holds


def rate_placements(design: Design, ship: Ship, actions: list[str]) -> list[float]:
    """Foundations come first, then reactors deep inside, then holds, and shields last so that they are on top."""
    if hull.count(ship.reactors) < design.reactors:
        wanted = REACTOR
    else:
        wanted = HOLD if hull.count(ship.holds) < design.holds else SHIELD
    used = hull.whole_columns(ship.built)
    widening = hull.count(used & hull.ENGINE_ROW) < design.columns
    touching = hull.beside(ship.built)
    shields = [hull.count(ship.shields & hull.column(column)) for column in range(hull.COLUMNS)]

    ratings: list[float] = []
    for action in actions:
        if action == moves.FINISH_BUILDING:
            ratings.append(0.0)
            continue
        square = moves.SQUARE_OF[action]
        row, column = square // hull.COLUMNS, square % hull.COLUMNS
        tidiness = -row - abs(column - 2.4) / 10
        if not hull.has(used, square) and not (widening and row == 0):
            ratings.append(-50 + tidiness)
        elif row < FOUNDATION_ROWS:
            ratings.append(1000 + (100 if hull.has(used, square) else 0) + hull.has(touching, square) + tidiness)
        elif moves.KIND_OF[action] != wanted:
            ratings.append(-20 + tidiness)
        elif wanted == SHIELD:
            on_top = square > ship.exposed(column)
            ratings.append(200 + 200 * on_top - 20 * shields[column] + tidiness)
        else:
            ratings.append(200 + tidiness)
    return ratings
