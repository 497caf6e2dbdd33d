"""The few choices at a decision that are worth playing out."""

from typing import Final

from startable.engine.hooks.search import Candidate
from startable.games.void.judgement.greedy import VoidJudgement
from startable.games.void.judgement.race import Race
from startable.games.void.rules import grid, moves
from startable.games.void.rules.knowledge import phase_of
from startable.games.void.rules.table import Table
from startable.kit.ratings import by_choice, shortlist

_HEAD_START: Final = 0.35
"""For the way in which the judgement itself would spend energy."""
_HEAD_START_PER_RATING: Final = 0.005
_MAX_CELLS: Final = 5
_CARDS_PER_CELL: Final = 2
_MAX_CARDS: Final = 4
_MAX_SURVEYS: Final = 2


class Shortlist:
    def __init__(self, judgement: VoidJudgement, table: Table, seat: int, actions: list[str], race: Race) -> None:
        self._judgement = judgement
        self._table = table
        self._seat = seat
        self._actions = actions
        self._race = race

    def candidates(self, breadth: int) -> dict[Candidate, float]:
        phase = phase_of(self._table)
        if phase == "act":
            return self._spending_candidates(self._actions, breadth)
        if phase == "lay":
            return self._laying_candidates(self._actions, breadth)
        rated = by_choice(self._actions, self._judgement.rate(self._table, self._seat, self._actions, {}))
        best = shortlist(rated, _MAX_CARDS * breadth)
        return {(action,): _HEAD_START_PER_RATING * rating for action, rating in best.items()}

    def _spending_candidates(self, actions: list[str], breadth: int) -> dict[Candidate, float]:
        greedy = self._judgement.best_action(self._table, self._seat, actions)
        candidates: dict[Candidate, float] = {(greedy,): _HEAD_START}
        move = moves.MOVES[greedy]
        if move.free or move.cell == grid.CENTRE:
            return candidates
        for action in actions:
            if action != greedy and f"free {action}" not in actions and self._may_help(moves.MOVES[action], breadth):
                candidates[(action,)] = 0.0
        return candidates

    def _may_help(self, move: moves.Move, breadth: int) -> bool:
        table, race, cell = self._table, self._race, move.cell
        me, route = table.explorers[self._seat], race.routes[self._seat]
        if move.verb == moves.END:
            return True
        known = table.known_to(self._seat)
        if move.verb == moves.SURVEY:
            return cell in [ahead for ahead in route.cells if not grid.has(known, ahead)][: _MAX_SURVEYS * breadth]
        if move.verb == moves.BORE:
            # To pay for a hidden card on one's own route can wait until it is discovered.
            timely = move.free or not move.quarters or (grid.has(known, cell) and cell not in route.cells)
            return timely and race.bore_gain(move) > 0
        if move.verb == moves.ADVANCE or move.verb == moves.DISCOVER:
            return cell in route.cells or grid.steps_to_centre(cell) < grid.steps_to_centre(me.cell)
        return False

    def _laying_candidates(self, actions: list[str], breadth: int) -> dict[Candidate, float]:
        table, race = self._table, self._race
        kinds = [table.box.kinds[kind] for kind in sorted(set(table.explorers[self._seat].hand))]
        placements = [placement for kind in kinds for placement in kind.placements]
        by_cell: dict[str, dict[str, float]] = {}
        for action in [action for action in actions if race.matters(moves.MOVES[action].cell)] or actions[:1]:
            cell = moves.MOVES[action].cell
            ratings = [self._judgement.rate_card(table, race, cell, table.box.placements[p]) for p in placements]
            by_cell[action] = shortlist(by_choice(placements, ratings), _CARDS_PER_CELL + breadth // 2)
        found: dict[Candidate, float] = {}
        best_ratings = {action: max(cards.values()) for action, cards in by_cell.items()}
        for action in shortlist(best_ratings, _MAX_CELLS * breadth):
            for placement, rating in by_cell[action].items():
                found[action, placement] = rating
        candidates = shortlist(found, _MAX_CELLS * _CARDS_PER_CELL * breadth)
        return {candidate: _HEAD_START_PER_RATING * rating for candidate, rating in candidates.items()}
