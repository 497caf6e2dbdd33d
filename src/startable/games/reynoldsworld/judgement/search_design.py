"""Designs the finished ships that a ship could still become, and an order of building that keeps them all possible."""

from typing import Final

from startable.games.reynoldsworld.judgement.search_boosts import chance_to_lose_a_tank, reactors_struck
from startable.games.reynoldsworld.judgement.search_estimates import Estimator
from startable.games.reynoldsworld.judgement.search_futures import Forecast
from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.hull import FOUNDATION_ROWS
from startable.games.reynoldsworld.rules.ship import HOLD, REACTOR, SHIELD, Ship, kinds_for
from startable.games.reynoldsworld.rules.table import NEVER, Table

_MIDDLE_FIRST: Final[list[int]] = [2, 3, 1, 4, 0, 5]
_MIN_HEIGHT: Final = 5
_UPPER_DECKS: Final = 2
"""The number of top rows, where the shields go."""
_MAX_REACTORS: Final = 6
_NEGLIGIBLE: Final = 0.02
_CONTENDER_SHARE: Final = 0.92
"""A blueprint gets playouts if its estimate is at least this share of the best."""
_MAX_CONTENDERS: Final = 8
_RACE_SHARE: Final = 0.75
"""Among rivals, so does the best of each launch round down to this share: estimates miss what it takes from them."""


class Blueprint:
    def __init__(self, ship: Ship, launch: int, worth: float) -> None:
        self.ship = ship
        self.launch = launch
        self.worth = worth

    def extends(self, ship: Ship) -> bool:
        whole = self.ship
        misplaced = ship.holds & ~whole.holds | ship.reactors & ~whole.reactors | ship.shields & ~whole.shields
        return misplaced | ship.built & ~whole.built == 0

    def repeats(self, other: "Blueprint") -> bool:
        return self.launch == other.launch and self.ship.built == other.ship.built and self.extends(other.ship)


class _Spec:
    """A ship's launch round and its counts of systems, before they are given squares."""

    def __init__(self, launch: int, systems: int, columns: int, reactors: int, stacked: int) -> None:
        self.launch = launch
        self.systems = systems
        self.columns = columns
        self.reactors = reactors
        self.stacked = stacked
        """The reactors that go on top of the first, rather than beside it."""


class BlueprintDesigner:
    """Designs ships for one position. It caches the best blueprint for each spec, as drawn on a blank sheet."""

    def __init__(self, forecast: Forecast) -> None:
        self._forecast = forecast
        self._best_from_blank: dict[tuple[int, ...], Blueprint] = {}

    def contenders(self, table: Table, ship: Ship, left: int, forced_launch: int, stacked: int) -> list[Blueprint]:
        """The best blueprints, best first. `left` systems remain this round; `forced_launch` is a round, or NEVER."""
        box = table.box
        found: list[Blueprint] = []
        best = 0.0
        for launch in range(box.last_launch, table.round - 1, -1):
            if forced_launch != NEVER and launch != min(max(forced_launch, table.round), box.last_launch):
                continue
            systems = hull.count(ship.built) + left + (launch - table.round) * box.systems_a_round
            for spec in _specs(box, ship, launch, systems, stacked):
                blueprint = self._from_blank(table, spec)
                if not blueprint.extends(ship) and (not found or blueprint.worth >= _CONTENDER_SHARE * best):
                    blueprint = self._with_best_shields(table, ship, spec)
                if blueprint.extends(ship):
                    found.append(blueprint)
                    best = max(best, blueprint.worth)
        found.sort(key=lambda blueprint: blueprint.worth, reverse=True)
        close = [blueprint for blueprint in found[:_MAX_CONTENDERS] if blueprint.worth >= _CONTENDER_SHARE * best]
        if table.players > 1:
            for blueprint in found:
                if blueprint.worth >= _RACE_SHARE * best and all(other.launch != blueprint.launch for other in close):
                    close.append(blueprint)
        return close

    def _from_blank(self, table: Table, spec: _Spec) -> Blueprint:
        key = (spec.launch, spec.systems, spec.columns, spec.reactors, spec.stacked)
        if key not in self._best_from_blank:
            self._best_from_blank[key] = self._with_best_shields(table, Ship(), spec)
        return self._best_from_blank[key]

    def _with_best_shields(self, table: Table, ship: Ship, spec: _Spec) -> Blueprint:
        box = table.box
        draft = _all_holds(box, ship, spec)
        best = self._evaluate(table, draft, spec.launch)
        while True:
            square = _next_shield(box, draft, draft.holds & ~ship.holds)
            if square < 0:
                return best
            draft = draft.copy()
            draft.holds ^= 1 << square
            draft.add(SHIELD, square)
            blueprint = self._evaluate(table, draft, spec.launch)
            if blueprint.worth <= best.worth:
                return best
            best = blueprint

    def _evaluate(self, table: Table, ship: Ship, launch: int) -> Blueprint:
        speed = table.box.speeds[launch]
        estimator = Estimator(self._forecast, table, ship, speed, 0)
        trip = estimator.best_trip(launch)
        if trip.leg is None:
            return Blueprint(ship, launch, 0.0)
        worth, later = trip.worth, estimator.after_trip(trip.port, launch, trip.leg)
        impacts = trip.leg.impacts + (later.exposure / later.points if later.points else 0.0)
        struck = reactors_struck(table.box, ship, impacts)
        if struck > _NEGLIGIBLE:
            estimator.budget -= table.box.reactor_circles
            worth += struck * (estimator.best_trip(launch).worth - worth)
        tank_lost = chance_to_lose_a_tank(table.box, ship, impacts)
        if tank_lost > _NEGLIGIBLE and ship.max_boost():
            slower = ship.copy()
            slower.lost |= 1 << hull.each(ship.built & hull.TANK_ROW)[0]
            loss = trip.worth - Estimator(self._forecast, table, slower, speed, 0).best_trip(launch).worth
            worth -= tank_lost * loss
        return Blueprint(ship, launch, worth)


def _specs(box: Box, ship: Ship, launch: int, systems: int, stacked: int) -> list[_Spec]:
    present = hull.count(hull.whole_columns(ship.built) & hull.ENGINE_ROW)
    decked = hull.count(ship.built & ~hull.FOUNDATIONS)
    affordable = min(hull.COLUMNS, (systems - decked) // FOUNDATION_ROWS)
    narrowest = max(present, 1, min(systems // box.rows, affordable))
    specs: list[_Spec] = []
    for columns in range(narrowest, max(narrowest, min(systems // min(_MIN_HEIGHT, box.rows), affordable)) + 1):
        used = min(systems, columns * box.rows)
        decks = used - columns * FOUNDATION_ROWS
        had = hull.count(ship.reactors)
        most = min(_MAX_REACTORS, decks // 3 + 1, had + decks - decked)
        specs.extend([_Spec(launch, used, columns, reactors, stacked) for reactors in range(had, max(had, most) + 1)])
    return specs


def _all_holds(box: Box, ship: Ship, spec: _Spec) -> Ship:
    """Completes a ship with its reactors low down, and then nothing but holds.

    If the systems do not fill the columns, the outermost one is left short. It also takes the first reactor, so it
    soon has no holds left, and impacts on it then cost none.
    """
    draft = ship.copy()
    engines = hull.whole_columns(ship.built) & hull.ENGINE_ROW
    for column in _MIDDLE_FIRST:
        if hull.count(engines) < spec.columns:
            engines |= 1 << column
    draft.built |= hull.whole_columns(engines) & hull.FOUNDATIONS
    columns = [column for column in _MIDDLE_FIRST if hull.has(engines, column)]
    upper = max(FOUNDATION_ROWS + 1, box.rows - _UPPER_DECKS)
    stack = range(FOUNDATION_ROWS, min(FOUNDATION_ROWS + 1 + spec.stacked, box.rows))
    squares = [row * hull.COLUMNS + column for row in stack for column in columns[-1:]]
    squares += [FOUNDATION_ROWS * hull.COLUMNS + column for column in columns[:-1]]
    squares += [row * hull.COLUMNS + column for row in range(FOUNDATION_ROWS + 1, upper) for column in columns]
    squares += [row * hull.COLUMNS + column for column in columns for row in range(upper, box.rows)]
    systems, reactors = spec.systems - hull.count(draft.built), spec.reactors - hull.count(ship.reactors)
    for square in squares:
        if systems > 0 and not hull.has(draft.built, square):
            draft.add(REACTOR if reactors > 0 else HOLD, square)
            systems -= 1
            reactors -= 1
    return draft


def _next_shield(box: Box, draft: Ship, undrawn: int) -> int:
    """The square of the topmost undrawn hold in the column with the fewest shields, or -1 if there is none."""
    best, fewest = -1, box.rows
    for column in _MIDDLE_FIRST:
        squares = hull.column(column)
        top, shields = hull.topmost(draft.built & ~draft.shields & squares), hull.count(draft.shields & squares)
        if top >= 0 and hull.has(undrawn, top) and shields < fewest:
            best, fewest = top, shields
    return best


def actions_to_build(box: Box, ship: Ship, left: int, blueprint: Blueprint, others: list[Blueprint]) -> list[str]:
    """The rest of this round's building. Systems that most of `others` share come first, to keep the choice open."""
    whole, built = blueprint.ship, ship.built
    ranks: list[tuple[int, int, int, int]] = []
    for square in hull.each(whole.built & ~built):
        kind = whole.kind_at(square)
        votes = len([b for b in others if hull.has(b.ship.built, square) and b.ship.kind_at(square) == kind])
        ranks.append((-votes, _build_order(box, square, kind), _MIDDLE_FIRST.index(square % hull.COLUMNS), square))
    wanted = [rank[-1] for rank in sorted(ranks)]

    actions: list[str] = []
    for still in range(left, 0, -1):
        allowed = hull.buildable(built, still, box.squares)
        fitting = [square for square in wanted if hull.has(allowed, square)]
        if not fitting and hull.is_legal(built):
            break
        square = fitting[0] if fitting else hull.each(allowed)[0]
        actions.append(moves.BUILD[whole.kind_at(square) if fitting else kinds_for(square)[0]][square])
        built |= 1 << square
    actions.append(moves.FINISH_BUILDING)
    return actions


def _build_order(box: Box, square: int, kind: int) -> int:
    """A sort key for building. Squares that may yet take a reactor or a shield wait for news of the rivals."""
    row = square // hull.COLUMNS
    if row < FOUNDATION_ROWS:
        return 0
    if kind == REACTOR:
        return 2 * max(box.rows - _UPPER_DECKS, 1) - 1
    return 2 * (box.rows if row == FOUNDATION_ROWS else row)
