"""Guides the search bot. A playout stops when anyone must next lay a card, and its value is the chance to win."""

import sys
from collections.abc import Mapping
from typing import Final

from startable.engine.hooks.search import STOP, Candidate
from startable.games.void.judgement.greedy import VoidJudgement
from startable.games.void.judgement.race import Race
from startable.games.void.judgement.win_chance import chance_to_win
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import card_of, kind_of
from startable.games.void.rules.knowledge import phase_of
from startable.games.void.rules.table import Table
from startable.kit.ratings import best_of, by_choice, shortlist

ITERATIONS: Final = 60

_GREEDY_HEAD_START: Final = 0.15
_HEAD_START_PER_RATING: Final = 0.004
_MAX_CELLS: Final = 5
_CARDS_PER_CELL: Final = 2
_MAX_CARDS: Final = 4
_MAX_SURVEYS: Final = 2


class VoidSearchGuide(VoidJudgement):
    iterations = ITERATIONS

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> "VoidLookahead":
        return VoidLookahead(self, world, seat, actions)


class VoidLookahead:
    def __init__(self, judgement: VoidJudgement, table: Table, seat: int, actions: list[str]) -> None:
        self._judgement = judgement
        self._table = table
        self._seat = seat
        self._race = Race(judgement.model, table, seat)
        self._actions = actions
        self.max_playouts = sys.maxsize
        self.candidates = self.broader(1)

    def broader(self, breadth: int) -> dict[Candidate, float]:
        phase = phase_of(self._table)
        if phase == "act":
            return self._spending_candidates(self._actions, breadth)
        if phase == "lay":
            return self._laying_candidates(self._actions, breadth)
        rated = by_choice(self._actions, self._judgement.rate(self._table, self._seat, self._actions, {}))
        best = shortlist(rated, _MAX_CARDS * breadth)
        return {(action,): _HEAD_START_PER_RATING * rating for action, rating in best.items()}

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        if phase_of(world) == "lay":
            return STOP
        return best_of(actions, self._judgement.rate(world, seat, actions, {}))

    def value(self, world: Table) -> float:
        return chance_to_win(self._judgement.model, world, self._seat)

    def adjust_secrets(self, world: Table) -> None:
        """Makes each unknown card that a rival laid on a route the best of a hand for that rival, not a random one."""
        known = world.known_to(self._seat)
        dealt = 0
        for layer, rival in enumerate(world.explorers):
            for cell in grid.members(rival.laid & ~known):
                player = self._seat if cell in self._race.routes[self._seat].cells else layer
                if cell in self._race.routes[player].cells:
                    hand = range(dealt, min(dealt + world.box.hand_size - 1, len(world.pile)))
                    self._swap_for_best(world, cell, player, list(hand))
                    dealt += len(hand)

    def _swap_for_best(self, world: Table, cell: int, player: int, places: list[int]) -> None:
        """Swaps the card in `cell` for any at those places in the pile that the rival would rather have laid."""
        route = self._race.routes[player]
        sides = route.sides[route.cells.index(cell)]
        sign = 1 if player == self._seat else -1
        for place in places:
            held = kind_of(world.cards[cell])
            kinds = [world.box.kinds[held], world.box.kinds[world.pile[place]]]
            cards = [card_of(kind.index, exits) for kind in kinds for exits in kind.orientations]
            harms = [sign * route.cost_map.cost_of(card, False).across(sides) for card in cards]
            world.cards[cell] = cards[harms.index(max(harms))]
            if kind_of(world.cards[cell]) != held:
                world.pile[place] = held

    def _spending_candidates(self, actions: list[str], breadth: int) -> dict[Candidate, float]:
        greedy = best_of(actions, self._judgement.rate(self._table, self._seat, actions, {}))
        candidates: dict[Candidate, float] = {(greedy,): _GREEDY_HEAD_START}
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
