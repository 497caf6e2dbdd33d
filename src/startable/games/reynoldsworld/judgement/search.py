"""The search's candidates: the few ships, cargoes or moves that the estimates rate best."""

import sys
from typing import Final

from startable.engine.hooks.search import Candidate
from startable.games.reynoldsworld.judgement.search_boosts import overload_order
from startable.games.reynoldsworld.judgement.search_cargo import loadings, unloadings
from startable.games.reynoldsworld.judgement.search_design import Blueprint, actions_to_build
from startable.games.reynoldsworld.judgement.search_flight import flights
from startable.games.reynoldsworld.judgement.search_forecaster import Forecaster
from startable.games.reynoldsworld.judgement.search_pilot import Pilot
from startable.games.reynoldsworld.rules import moves
from startable.games.reynoldsworld.rules.knowledge import boosting_to
from startable.games.reynoldsworld.rules.table import BUILD, DELIVER, LAUNCH, LOAD, Table
from startable.kit.ratings import shortlist

ITERATIONS: Final = 300

_PRIOR_WEIGHT: Final = 10.0
"""An estimate counts as this many playouts."""
_CONTENDER_SHARE: Final = 0.92
"""A cargo or a move gets playouts if its estimate is at least this share of the best."""
_MAX_CANDIDATES: Final = 8
_MAX_STACKED: Final = 3


class ReynoldsworldLookahead:
    """The half of a look-ahead that a lone player and a rival share. A subclass plays the playouts and values them."""

    def __init__(self, forecaster: Forecaster, table: Table, seat: int, actions: list[str], launch_round: int) -> None:
        forecast, self._designer = forecaster.forecast(table, seat)
        self.pilot = Pilot(forecast, [])
        self._seat = seat
        self._table = table
        self._sheet = sheet = table.sheets[seat]
        self._launch_round = launch_round
        self._building = table.phase in (BUILD, LAUNCH) and len(actions) > 1
        self._left = table.box.systems_a_round - sheet.placed if table.phase == BUILD else 0
        self._estimates: dict[Candidate, float]
        if len(actions) == 1:
            self._estimates = {(actions[0],): 0.0}
        elif self._building:
            self._estimates = self._build_candidates(self._design(0))
        elif table.phase == LOAD:
            self._estimates = _contenders(loadings(forecast, table, sheet))
        elif table.phase == DELIVER:
            self._estimates = _contenders(unloadings(forecast, table, sheet, actions))
        elif boosting_to(table, seat) >= 0:
            self._estimates = {(moves.OVERLOAD[overload_order(table.box, sheet.ship)[0]],): 0.0}
        else:
            self._estimates = _contenders(flights(forecast, table, sheet))
        self.candidates = _priors(self._estimates, _MAX_CANDIDATES)
        self.max_playouts = sys.maxsize

    def broader(self, breadth: int) -> dict[Candidate, float]:
        """More candidates, among them ships with stacked reactors. Their risk is underrated, so they need playouts."""
        if not self._building:
            return _priors(self._estimates, _MAX_CANDIDATES * breadth)
        blueprints = self.pilot.blueprints.copy()
        for stacked in range(1, min(breadth // 2, _MAX_STACKED) + 1):
            blueprints += [new for new in self._design(stacked) if not any(new.repeats(old) for old in blueprints)]
        blueprints.sort(key=lambda blueprint: -blueprint.worth)
        return _priors(self._build_candidates(blueprints), _MAX_CANDIDATES * breadth)

    def _design(self, stacked: int) -> list[Blueprint]:
        """The best blueprints with so many reactors on top of the first."""
        return self._designer.contenders(self._table, self._sheet.ship, self._left, self._launch_round, stacked)

    def _build_candidates(self, blueprints: list[Blueprint]) -> dict[Candidate, float]:
        """This round's actions for each blueprint. Those that differ only in later rounds make one candidate."""
        table, ship, left = self._table, self._sheet.ship, self._left
        self.pilot.blueprints = blueprints
        candidates: dict[Candidate, float] = {}
        for blueprint in blueprints:
            actions = actions_to_build(table.box, ship, left, blueprint, blueprints) if table.phase == BUILD else []
            actions.append(moves.LAUNCH if blueprint.launch == table.round else moves.KEEP_BUILDING)
            if not any(sorted(candidate) == sorted(actions) for candidate in candidates):
                candidates[tuple(actions)] = blueprint.worth
        return candidates


def _priors(estimates: dict[Candidate, float], most: int) -> dict[Candidate, float]:
    best = max(estimates.values())
    return {candidate: _PRIOR_WEIGHT * (worth - best) for candidate, worth in shortlist(estimates, most).items()}


def _contenders(estimates: dict[Candidate, float]) -> dict[Candidate, float]:
    best = max(estimates.values())
    return {each: worth for each, worth in estimates.items() if best - worth <= (1 - _CONTENDER_SHARE) * abs(best)}
