"""Plays solo training games by the search's estimates alone, with no playouts."""

from startable.games.reynoldsworld.judgement.greedy import ReynoldsworldJudgement
from startable.games.reynoldsworld.judgement.search_design import Blueprint, actions_to_build
from startable.games.reynoldsworld.rules import moves
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.table import BUILD, LAUNCH, Table

_STACKED = (0, 0, 1, 0, 0, 2, 0, 0, 3, 0)
"""Reactors on top of the first. A value that has never seen such ships overrates them."""


class QuickPlayer:
    """Keeps to its blueprint for as long as it can, because designing takes most of a game's time."""

    def __init__(self, box: Box) -> None:
        self._judgement = ReynoldsworldJudgement(box)
        self._table: Table | None = None
        self._blueprint: Blueprint | None = None
        self._round = 0
        self._plan: list[str] = []
        """Its next actions in that round."""

    def action(self, table: Table, actions: list[str]) -> str:
        if table is not self._table:
            self._table, self._blueprint, self._plan = table, None, []
        if len(actions) == 1:
            self._plan = []
            return actions[0]
        if table.phase in (BUILD, LAUNCH):
            return self._building(table, actions)
        if table.round != self._round or not self._plan or self._plan[0] not in actions:
            candidates = self._judgement.lookahead(table, 0, actions, {}).candidates
            self._round, self._plan = table.round, list(next(iter(candidates)))
        return self._plan.pop(0)

    def _building(self, table: Table, actions: list[str]) -> str:
        """The deal picks among the good blueprints, so that all of them are tried."""
        sheet, blueprint = table.sheets[0], self._blueprint
        if blueprint is None or blueprint.launch < table.round or not blueprint.extends(sheet.ship):
            lookahead = self._judgement.lookahead(table, 0, actions, {})
            stacked = _STACKED[sum(table.supply_rates) % len(_STACKED)]
            blueprints = lookahead.design(stacked) if stacked else lookahead.blueprints
            blueprint = self._blueprint = blueprints[sum(table.first_rates) % len(blueprints)]
        if table.phase == LAUNCH:
            return moves.LAUNCH if blueprint.launch == table.round else moves.KEEP_BUILDING
        return actions_to_build(table.box, sheet.ship, table.box.systems_a_round - sheet.placed, blueprint, [])[0]
