"""For the search: whole arks that a ship could still become, and an order of building that keeps them all open."""

from typing import Final

from startable.games.reynoldsworld.judgement.fuel import chance_to_lose_a_tank, reactors_struck
from startable.games.reynoldsworld.judgement.navigator import Navigator
from startable.games.reynoldsworld.judgement.timetable import Outlook
from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.ship import HOLD, REACTOR, SHIELD, Ship, kinds_for
from startable.games.reynoldsworld.rules.table import NEVER, Table

_MIDDLE_FIRST: Final[list[int]] = [2, 3, 1, 4, 0, 5]
_FOUNDATION: Final = 2
"""The systems under each column."""
_LOWEST_COLUMN: Final = 5
_UPPER_DECKS: Final = 2
"""The rows where shields end up."""
_MAX_REACTORS: Final = 6
_NEGLIGIBLE: Final = 0.02
_CONTENDS: Final = 0.92
"""A blueprint is worth playouts if its estimate is this share of the best."""
_MAX_CONTENDERS: Final = 8
_HOPELESS: Final = 0.85
"""If a launch round's best is below this share of a later one's, earlier rounds are not tried."""


class Blueprint:
    def __init__(self, ship: Ship, launch: int, worth: float) -> None:
        self.ship = ship
        self.launch = launch
        self.worth = worth

    def extends(self, ship: Ship) -> bool:
        whole = self.ship
        astray = ship.holds & ~whole.holds | ship.reactors & ~whole.reactors | ship.shields & ~whole.shields
        return astray | ship.built & ~whole.built == 0

    def repeats(self, other: "Blueprint") -> bool:
        return self.launch == other.launch and self.ship.built == other.ship.built and self.extends(other.ship)


class _Order:
    """The outline of an ark."""

    def __init__(self, launch: int, systems: int, columns: int, reactors: int, stacked: int) -> None:
        self.launch = launch
        self.systems = systems
        self.columns = columns
        self.reactors = reactors
        self.stacked = stacked
        """The reactors that go on top of the first, rather than beside it."""


class DrawingOffice:
    """For one position. It keeps the best ark for each outline as drawn on a blank sheet."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._ideals: dict[tuple[int, ...], Blueprint] = {}

    def contenders(self, table: Table, ship: Ship, left: int, wished: int, stacked: int) -> list[Blueprint]:
        """The best first, with `left` more systems this round. `wished` is a launch round, or NEVER."""
        box = table.box
        found: list[Blueprint] = []
        best = 0.0
        for launch in range(box.last_launch, table.round - 1, -1):
            if wished != NEVER and launch != min(max(wished, table.round), box.last_launch):
                continue
            systems = hull.count(ship.built) + left + (launch - table.round) * box.systems_a_round
            best_then = 0.0
            for order in _orders(box, ship, launch, systems, stacked):
                blueprint = self._ideal(table, order)
                if not blueprint.extends(ship) and (not found or blueprint.worth >= _CONTENDS * best):
                    blueprint = self._with_best_shields(table, ship, order)
                best_then = max(best_then, blueprint.worth)
                if blueprint.extends(ship):
                    found.append(blueprint)
                    best = max(best, blueprint.worth)
            if best_then < _HOPELESS * best:
                break
        found.sort(key=_worth, reverse=True)
        return [blueprint for blueprint in found[:_MAX_CONTENDERS] if blueprint.worth >= _CONTENDS * best]

    def _ideal(self, table: Table, order: _Order) -> Blueprint:
        key = (order.launch, order.systems, order.columns, order.reactors, order.stacked)
        if key not in self._ideals:
            self._ideals[key] = self._with_best_shields(table, Ship(), order)
        return self._ideals[key]

    def _with_best_shields(self, table: Table, ship: Ship, order: _Order) -> Blueprint:
        box = table.box
        draft = _all_holds(box, ship, order)
        best = self._priced(table, draft, order.launch)
        while True:
            square = _next_shield(box, draft, draft.holds & ~ship.holds)
            if square < 0:
                return best
            draft = draft.copy()
            draft.holds ^= 1 << square
            draft.add(SHIELD, square)
            blueprint = self._priced(table, draft, order.launch)
            if blueprint.worth <= best.worth:
                return best
            best = blueprint

    def _priced(self, table: Table, ship: Ship, launch: int) -> Blueprint:
        speed = table.box.speeds[launch]
        navigator = Navigator(self._outlook, table, ship, speed, 0)
        trip = navigator.best_trip(launch)
        if trip.leg is None:
            return Blueprint(ship, launch, 0.0)
        worth, later = trip.worth, navigator.after_trip(trip.port, launch, trip.leg)
        impacts = trip.leg.impacts + (later.exposure / later.points if later.points else 0.0)
        struck = reactors_struck(table.box, ship, impacts)
        if struck > _NEGLIGIBLE:
            navigator.fuel -= table.box.reactor_circles
            worth += struck * (navigator.best_trip(launch).worth - worth)
        holed = chance_to_lose_a_tank(table.box, ship, impacts)
        if holed > _NEGLIGIBLE and ship.max_boost():
            slower = ship.copy()
            slower.lost |= 1 << hull.each(ship.built & hull.TANK_ROW)[0]
            loss = trip.worth - Navigator(self._outlook, table, slower, speed, 0).best_trip(launch).worth
            worth -= holed * loss
        return Blueprint(ship, launch, worth)


def _worth(blueprint: Blueprint) -> float:
    return blueprint.worth


def _orders(box: Box, ship: Ship, launch: int, systems: int, stacked: int) -> list[_Order]:
    present = hull.count(hull.whole_columns(ship.built) & hull.ENGINE_ROW)
    decked = hull.count(ship.built & ~hull.FOUNDATIONS)
    affordable = min(hull.COLUMNS, (systems - decked) // _FOUNDATION)
    narrowest = max(present, 1, min(systems // box.rows, affordable))
    orders: list[_Order] = []
    for columns in range(narrowest, max(narrowest, min(systems // min(_LOWEST_COLUMN, box.rows), affordable)) + 1):
        used = min(systems, columns * box.rows)
        decks = used - columns * _FOUNDATION
        had = hull.count(ship.reactors)
        most = min(_MAX_REACTORS, decks // 3 + 1, had + decks - decked)
        orders.extend([_Order(launch, used, columns, reactors, stacked) for reactors in range(had, max(had, most) + 1)])
    return orders


def _all_holds(box: Box, ship: Ship, order: _Order) -> Ship:
    """Completes a ship with its reactors low down, and then nothing but holds.

    What systems are lacking come off the top of the outermost column, which also takes the first reactor. That
    column soon has no holds left, and then its impacts cost none.
    """
    draft = ship.copy()
    engines = hull.whole_columns(ship.built) & hull.ENGINE_ROW
    for column in _MIDDLE_FIRST:
        if hull.count(engines) < order.columns:
            engines |= 1 << column
    draft.built |= hull.whole_columns(engines) & hull.FOUNDATIONS
    columns = [column for column in _MIDDLE_FIRST if hull.has(engines, column)]
    upper = max(_FOUNDATION + 1, box.rows - _UPPER_DECKS)
    stack = range(_FOUNDATION, min(_FOUNDATION + 1 + order.stacked, box.rows))
    squares = [row * hull.COLUMNS + column for row in stack for column in columns[-1:]]
    squares += [_FOUNDATION * hull.COLUMNS + column for column in columns[:-1]]
    squares += [row * hull.COLUMNS + column for row in range(_FOUNDATION + 1, upper) for column in columns]
    squares += [row * hull.COLUMNS + column for column in columns for row in range(upper, box.rows)]
    systems, reactors = order.systems - hull.count(draft.built), order.reactors - hull.count(ship.reactors)
    for square in squares:
        if systems > 0 and not hull.has(draft.built, square):
            draft.add(REACTOR if reactors > 0 else HOLD, square)
            systems -= 1
            reactors -= 1
    return draft


def _next_shield(box: Box, draft: Ship, undrawn: int) -> int:
    """The top one of these holds, in the column with the fewest shields. -1 if no column is topped by one."""
    best, fewest = -1, box.rows
    for column in _MIDDLE_FIRST:
        squares = hull.column(column)
        top, shields = hull.topmost(draft.built & ~draft.shields & squares), hull.count(draft.shields & squares)
        if top >= 0 and hull.has(undrawn, top) and shields < fewest:
            best, fewest = top, shields
    return best


def actions_to_build(box: Box, ship: Ship, left: int, blueprint: Blueprint, others: list[Blueprint]) -> list[str]:
    """The rest of this round's building. What most of `others` have too comes first, so the choice stays open."""
    whole, built = blueprint.ship, ship.built
    ranks: list[tuple[int, int, int, int]] = []
    for square in hull.each(whole.built & ~built):
        kind = whole.kind_at(square)
        votes = len([b for b in others if hull.has(b.ship.built, square) and b.ship.kind_at(square) == kind])
        ranks.append((-votes, _lateness(box, square, kind), _MIDDLE_FIRST.index(square % hull.COLUMNS), square))
    wanted = [rank[-1] for rank in sorted(ranks)]

    actions: list[str] = []
    for still in range(left, 0, -1):
        allowed = hull.buildable(built, still, box.squares)
        fitting = [square for square in wanted if hull.has(allowed, square)]
        if not fitting and hull.sound(built):
            break
        square = fitting[0] if fitting else hull.each(allowed)[0]
        actions.append(moves.BUILD[whole.kind_at(square) if fitting else kinds_for(square)[0]][square])
        built |= 1 << square
    actions.append(moves.FINISH_BUILDING)
    return actions


def _lateness(box: Box, square: int, kind: int) -> int:
    """Squares that may yet be wanted for a reactor or a shield wait until more is known of the race."""
    row = square // hull.COLUMNS
    if row < _FOUNDATION:
        return 0
    if kind == REACTOR:
        return 2 * max(box.rows - _UPPER_DECKS, 1) - 1
    return 2 * (box.rows if row == _FOUNDATION else row)
