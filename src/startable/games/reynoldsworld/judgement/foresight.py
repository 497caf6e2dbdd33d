"""Guides the search bot: estimates pick a few arks, cargoes or moves, and playouts choose among them."""

from typing import Final

from startable.engine.foresight import Line
from startable.games.reynoldsworld.judgement.blueprints import Blueprint, DrawingOffice, actions_to_build
from startable.games.reynoldsworld.judgement.charts import HOME
from startable.games.reynoldsworld.judgement.fuel import overload_order
from startable.games.reynoldsworld.judgement.helm import flights
from startable.games.reynoldsworld.judgement.legs import Atlas
from startable.games.reynoldsworld.judgement.navigator import navigator_of
from startable.games.reynoldsworld.judgement.race import Heading, Race
from startable.games.reynoldsworld.judgement.rehearsal import Rehearsal
from startable.games.reynoldsworld.judgement.stowage import loadings, unloadings
from startable.games.reynoldsworld.judgement.timetable import Outlook
from startable.games.reynoldsworld.rules import moves
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.knowledge import boosting_to, known_sheet
from startable.games.reynoldsworld.rules.space import NO_PLANET
from startable.games.reynoldsworld.rules.table import BUILD, DELIVER, LAUNCH, LOAD, TRAVEL, Sheet, Table

ITERATIONS: Final = 300

_TRUST: Final = 10.0
"""An estimate counts as this many playouts."""
_CONTENDS: Final = 0.92
"""A line is worth playouts if its estimate is this share of the best."""
_MOST_LINES: Final = 8
_POSITIONS_KEPT: Final = 12


class Lookout:
    def __init__(self, box: Box, launch_round: int) -> None:
        self._launch_round = launch_round
        self._atlas = Atlas(box.space)
        self._kept: dict[tuple[int, ...], tuple[Outlook, DrawingOffice]] = {}

    def study(self, table: Table, seat: int, actions: list[str]) -> Rehearsal:
        sheet = table.sheets[seat]
        rivals = [known_sheet(table, other, seat) for other in range(table.players) if other != seat]
        outlook, office = self._position(table, [self._heading(table, rival) for rival in rivals])
        blueprints: list[Blueprint] = []
        lines: dict[Line, float]
        if len(actions) == 1:
            lines = {(actions[0],): 0.0}
        elif table.phase in (BUILD, LAUNCH):
            left = table.box.systems_a_round - sheet.placed if table.phase == BUILD else 0
            blueprints = office.contenders(table, sheet.ship, left, self._launch_round)
            lines = _buildings(table, sheet, left, blueprints)
        elif table.phase == LOAD:
            lines = loadings(outlook, table, sheet)
        elif table.phase == DELIVER:
            lines = unloadings(outlook, table, sheet, actions)
        elif boosting_to(table, seat) >= 0:
            lines = {(moves.OVERLOAD[overload_order(table.box, sheet.ship)[0]],): 0.0}
        else:
            lines = flights(outlook, table, sheet)
        return Rehearsal(outlook, table, seat, _head_starts(lines), blueprints)

    def _heading(self, table: Table, rival: Sheet) -> Heading:
        """Where we would take that ship next."""
        if not rival.launched():
            return NO_PLANET, max(table.round + 1, table.box.last_launch)
        navigator = navigator_of(self._position(table, [])[0], table, rival, rival.ship)
        moved = table.round - 1 if table.phase in (BUILD, TRAVEL) else table.round
        if rival.cell() == table.box.space.home and not rival.ship.cargo():
            course = navigator.best_trip(moved)
        elif table.phase == DELIVER and table.box.space.planet_at[rival.cell()] != NO_PLANET:
            course = navigator.course_to(HOME, rival.cell(), moved, navigator.fuel, 0.0)
        else:
            course = navigator.best_course(rival.cell(), moved, 0.0)
        if course.leg is None:
            return NO_PLANET, table.box.rounds + 1
        arrival = moved + course.leg.rounds
        return (NO_PLANET, arrival + 1) if course.port == HOME else (course.port, arrival)

    def _position(self, table: Table, headings: list[Heading]) -> tuple[Outlook, DrawingOffice]:
        """The key is all that these read of the table, so what is kept changes no choice."""
        courses = [number for heading in headings for number in heading]
        key = tuple(table.supply_rates + table.first_rates + table.reached + [table.round] + courses)
        kept = self._kept.get(key)
        if kept is None:
            if len(self._kept) >= _POSITIONS_KEPT:
                self._kept.clear()
            outlook = Outlook(table, self._atlas, Race(table, headings))
            kept = self._kept[key] = (outlook, DrawingOffice(outlook))
        return kept


def _buildings(table: Table, sheet: Sheet, left: int, blueprints: list[Blueprint]) -> dict[Line, float]:
    """Blueprints that differ only in later rounds make one line."""
    lines: dict[Line, float] = {}
    for blueprint in blueprints:
        actions = actions_to_build(table.box, sheet.ship, left, blueprint, blueprints) if table.phase == BUILD else []
        actions.append(moves.LAUNCH if blueprint.launch == table.round else moves.KEEP_BUILDING)
        if not any(sorted(line) == sorted(actions) for line in lines):
            lines[tuple(actions)] = blueprint.worth
    return lines


def _head_starts(estimates: dict[Line, float]) -> dict[Line, float]:
    ranked = sorted(estimates, key=estimates.__getitem__, reverse=True)[:_MOST_LINES]
    best = estimates[ranked[0]]
    return {
        line: _TRUST * (estimates[line] - best)
        for line in ranked
        if best - estimates[line] <= (1 - _CONTENDS) * abs(best)
    }
