"""Guides the search. Estimates pick a few arks, cargoes or moves, and a playout runs to the ship's last trip."""

import sys
from typing import Final

from startable.engine.hooks.search import Candidate
from startable.games.reynoldsworld.judgement.blueprints import Blueprint, actions_to_build
from startable.games.reynoldsworld.judgement.fuel import overload_order
from startable.games.reynoldsworld.judgement.helm import flights
from startable.games.reynoldsworld.judgement.lookout import Lookout
from startable.games.reynoldsworld.judgement.rehearsal import Rehearsal
from startable.games.reynoldsworld.judgement.stowage import loadings, unloadings
from startable.games.reynoldsworld.rules import moves
from startable.games.reynoldsworld.rules.knowledge import boosting_to
from startable.games.reynoldsworld.rules.table import BUILD, DELIVER, LAUNCH, LOAD, Table
from startable.kit.ratings import shortlist

ITERATIONS: Final = 300

_TRUST: Final = 10.0
"""An estimate counts as this many playouts."""
_CONTENDS: Final = 0.92
"""A line is worth playouts if its estimate is this share of the best."""
_MAX_LINES: Final = 8
_TALLEST_STACK: Final = 3


class ReynoldsworldStudy:
    def __init__(self, lookout: Lookout, table: Table, seat: int, actions: list[str], launch_round: int) -> None:
        self._table = table
        self._sheet = sheet = table.sheets[seat]
        self._launch_round = launch_round
        self._building = table.phase in (BUILD, LAUNCH) and len(actions) > 1
        self._left = table.box.systems_a_round - sheet.placed if table.phase == BUILD else 0
        outlook, self._office = lookout.survey(table, seat)
        self._rehearsal = Rehearsal(outlook, table, seat)
        self._estimates: dict[Candidate, float]
        if len(actions) == 1:
            self._estimates = {(actions[0],): 0.0}
        elif self._building:
            self._estimates = self._buildings(self._arks(0))
        elif table.phase == LOAD:
            self._estimates = loadings(outlook, table, sheet)
        elif table.phase == DELIVER:
            self._estimates = unloadings(outlook, table, sheet, actions)
        elif boosting_to(table, seat) >= 0:
            self._estimates = {(moves.OVERLOAD[overload_order(table.box, sheet.ship)[0]],): 0.0}
        else:
            self._estimates = flights(outlook, table, sheet)
        self.lines = _head_starts(self._estimates, _MAX_LINES)
        self.most_playouts = sys.maxsize

    def broader(self, breadth: int) -> dict[Candidate, float]:
        """Arks with stacked reactors join in. The estimate makes light of their risk, so they need many playouts."""
        if not self._building:
            return _head_starts(self._estimates, _MAX_LINES * breadth)
        arks = self._rehearsal.blueprints.copy()
        for stacked in range(1, min(breadth // 2, _TALLEST_STACK) + 1):
            arks += [ark for ark in self._arks(stacked) if not any(ark.repeats(other) for other in arks)]
        return _head_starts(self._buildings(sorted(arks, key=lambda ark: -ark.worth)), _MAX_LINES * breadth)

    def follow(self, world: Table, seat: int, actions: list[str]) -> str:
        return self._rehearsal.follow(world, seat, actions)

    def value(self, world: Table) -> float:
        return self._rehearsal.value(world)

    def _arks(self, stacked: int) -> list[Blueprint]:
        return self._office.contenders(self._table, self._sheet.ship, self._left, self._launch_round, stacked)

    def _buildings(self, arks: list[Blueprint]) -> dict[Candidate, float]:
        """Arks that differ only in later rounds make one line."""
        table, ship = self._table, self._sheet.ship
        self._rehearsal.blueprints = arks
        lines: dict[Candidate, float] = {}
        for ark in arks:
            actions = actions_to_build(table.box, ship, self._left, ark, arks) if table.phase == BUILD else []
            actions.append(moves.LAUNCH if ark.launch == table.round else moves.KEEP_BUILDING)
            if not any(sorted(line) == sorted(actions) for line in lines):
                lines[tuple(actions)] = ark.worth
        return lines


def _head_starts(estimates: dict[Candidate, float], most: int) -> dict[Candidate, float]:
    best = max(estimates.values())
    return {
        line: _TRUST * (estimate - best)
        for line, estimate in shortlist(estimates, most).items()
        if best - estimate <= (1 - _CONTENDS) * abs(best)
    }
