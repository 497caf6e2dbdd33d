"""The few choices at a decision that are worth playing out, each with its head start."""

from typing import Final

from startable.engine.hooks.search import Candidate
from startable.games.void.judgement.costs import MEAN_ROLL
from startable.games.void.judgement.laying import Site
from startable.games.void.judgement.policy import Policy, sites
from startable.games.void.judgement.race import Race
from startable.games.void.judgement.spending import SpendingPolicy
from startable.games.void.judgement.waiting import could_wait, gain_of_going_on
from startable.games.void.rules import grid, moves
from startable.games.void.rules.knowledge import focus_of, phase_of
from startable.games.void.rules.table import Table
from startable.kit.ratings import by_choice, shortlist

_HEAD_START: Final = 0.35
"""For the way in which greedy would spend energy."""
_HEAD_START_PER_CARD_POINT: Final = 0.04
"""A card's rating is as sure as the mean of four playouts, and a point is a hundredth of a win."""
_HEAD_START_PER_WAITING_POINT: Final = 0.08
"""Playouts that discover cards vary more, so this rating is worth eight."""
_HEAD_START_PER_GREEDY_RATING: Final = 0.005
_OUT_OF_REACH: Final = 10.0
"""A choice that is rated so many points below the best is hardly ever better."""
_MAX_CARDS: Final = 8
_CARDS_PER_CELL: Final = 2
_MAX_OTHERS: Final = 4
_MAX_SURVEYS: Final = 2
_MAX_EXTRA_CARDS: Final = 2


class Shortlist:
    def __init__(self, policy: Policy, table: Table, seat: int, actions: list[str], race: Race) -> None:
        self._policy = policy
        self._table = table
        self._seat = seat
        self._actions = actions
        self._race = race

    def candidates(self, breadth: int) -> dict[Candidate, float]:
        table, actions = self._table, self._actions
        phase = phase_of(table)
        if phase == "act":
            return self._spending(breadth)
        if phase == "lay":
            return _contenders(self._cells_and_cards(_CARDS_PER_CELL + breadth // 2), _MAX_CARDS, breadth)
        if phase == "place":
            cards = self._cards(Site(table, self._race, self._seat, focus_of(table)))
            return _contenders({(action,): rating for action, rating in cards.items()}, _MAX_OTHERS, breadth)
        rated = by_choice(actions, self._policy.greedy.rate(table, self._seat, actions, {}))
        best = shortlist(rated, _MAX_OTHERS * breadth)
        return {(action,): _HEAD_START_PER_GREEDY_RATING * rating for action, rating in best.items()}

    def _spending(self, breadth: int) -> dict[Candidate, float]:
        table, seat, actions = self._table, self._seat, self._actions
        spending = SpendingPolicy(self._policy.model, table, seat, actions)
        usual = spending.next_action()
        route, move = spending.route, moves.MOVES[usual]
        candidates: dict[Candidate, float] = {(usual,): _HEAD_START}
        if move.free or move.cell == grid.CENTRE:
            return candidates
        overflows = table.explorers[seat].energy + MEAN_ROLL > table.box.energy_cap
        stuck = overflows and move.cell not in route.cells[:1]
        for action in actions:
            if self._may_help(moves.MOVES[action], stuck, breadth) and f"free {action}" not in actions:
                candidates.setdefault((action,), 0.0)
        head_start = _HEAD_START if move.verb == moves.END else 0.0
        if could_wait(table, seat, route, move):
            gain = gain_of_going_on(table, seat, route, move)
            if gain > _OUT_OF_REACH * breadth:
                return candidates
            head_start = _HEAD_START - _HEAD_START_PER_WAITING_POINT * gain
        if table.awake(moves.LAY):  # an extra card is better than none
            candidates.pop((moves.END_ACTIONS,), 0.0)
            for candidate in shortlist(self._cells_and_cards(1), _MAX_EXTRA_CARDS * breadth):
                candidates[candidate] = head_start
        else:
            candidates[(moves.END_ACTIONS,)] = head_start
        return shortlist(candidates, len(candidates))

    def _may_help(self, move: moves.Move, stuck: bool, breadth: int) -> bool:
        """A pawn that is `stuck` would waste energy by waiting, so any way round is worth a try."""
        table, race, cell = self._table, self._race, move.cell
        me, route = table.explorers[self._seat], race.routes[self._seat]
        known = table.known_to(self._seat)
        if move.verb == moves.SURVEY:
            if not route.crosses(cell):
                return False
            return cell in [ahead for ahead in route.cells if not grid.has(known, ahead)][: _MAX_SURVEYS * breadth]
        if move.verb == moves.BORE:
            if stuck and not move.quarters:
                return grid.connected(me.cell, table.exits_at(me.cell), cell, move.exits)
            # To pay for a hidden card on one's own route can wait until it is discovered.
            timely = move.free or not move.quarters or (grid.has(known, cell) and cell not in route.cells)
            return timely and race.bore_gain(move) > 0
        if move.verb == moves.ADVANCE or move.verb == moves.DISCOVER:
            return stuck or cell in route.cells or grid.steps_to_centre(cell) < grid.steps_to_centre(me.cell)
        return False

    def _cells_and_cards(self, cards_per_cell: int) -> dict[Candidate, float]:
        rated: dict[Candidate, float] = {}
        for action, site in sites(self._table, self._race, self._seat, self._actions).items():
            for placement, rating in shortlist(self._cards(site), cards_per_cell).items():
                rated[action, placement] = rating
        return rated

    def _cards(self, site: Site) -> dict[str, float]:
        box, hand = self._table.box, self._table.explorers[self._seat].hand
        placements = [placement for kind in sorted(set(hand)) for placement in box.kinds[kind].placements]
        return {placement: site.rate(box.placements[placement]) for placement in placements}


def _contenders(rated: dict[Candidate, float], most: int, breadth: int) -> dict[Candidate, float]:
    """The best of some cards to lay."""
    least = max(rated.values()) - _OUT_OF_REACH * breadth
    best = shortlist(rated, most * breadth)
    return {card: _HEAD_START_PER_CARD_POINT * rating for card, rating in best.items() if rating >= least}
