"""Guides the search. A playout runs to the next time that anyone must lay a card, and is worth a chance to win."""

import sys
from typing import TYPE_CHECKING, Final

from startable.engine.hooks.search import STOP, Candidate
from startable.games.void.judgement.chances import chance_to_win
from startable.games.void.judgement.race import Race
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import card_of, kind_of
from startable.games.void.rules.knowledge import phase_of
from startable.games.void.rules.table import Table
from startable.kit.ratings import best_of, by_choice, shortlist

if TYPE_CHECKING:
    from startable.games.void.judgement.greedy import VoidJudgement

ITERATIONS: Final = 60

_HABIT: Final = 0.15
"""The head start of what the judgement would spend energy on."""
_A_RATING: Final = 0.004
"""The head start for each point of a card's rating."""
_CELLS: Final = 5
_CARDS_A_CELL: Final = 2
_CARDS: Final = 4
_LOOKS_AHEAD: Final = 2


class VoidStudy:
    def __init__(self, judgement: "VoidJudgement", table: Table, seat: int, actions: list[str]) -> None:
        self._judgement = judgement
        self._table = table
        self._seat = seat
        self._race = Race(judgement.prices, table, seat)
        self._actions = actions
        self.most_playouts = sys.maxsize
        self.lines = self.broader(1)

    def broader(self, breadth: int) -> dict[Candidate, float]:
        phase = phase_of(self._table)
        if phase == "act":
            return self._ways_to_spend(self._actions, breadth)
        if phase == "lay":
            return self._ways_to_lay(self._actions, breadth)
        rated = by_choice(self._actions, self._judgement.rate(self._table, self._seat, self._actions, {}))
        return {(action,): _A_RATING * rating for action, rating in shortlist(rated, _CARDS * breadth).items()}

    def follow(self, world: Table, seat: int, actions: list[str]) -> str:
        if phase_of(world) == "lay":
            return STOP
        return best_of(actions, self._judgement.rate(world, seat, actions, {}))

    def value(self, world: Table) -> float:
        return chance_to_win(self._judgement.prices, world, self._seat)

    def suspect(self, world: Table) -> None:
        """A card that a rival laid on somebody's route is the most pointed of a hand of them, not just any."""
        known = world.known_to(self._seat)
        dealt = 0
        for layer, rival in enumerate(world.explorers):
            for cell in grid.members(rival.laid & ~known):
                runner = self._seat if cell in self._race.routes[self._seat].cells else layer
                if cell in self._race.routes[runner].cells:
                    hand = range(dealt, min(dealt + world.box.hand_size - 1, len(world.pile)))
                    self._lay_pointedly(world, cell, runner, list(hand))
                    dealt += len(hand)

    def _lay_pointedly(self, world: Table, cell: int, runner: int, places: list[int]) -> None:
        """Swaps the card in `cell` with the one at those places in the pile that would be a better choice."""
        route = self._race.routes[runner]
        sides = route.sides[route.cells.index(cell)]
        malice = 1 if runner == self._seat else -1
        for place in places:
            held = kind_of(world.cards[cell])
            cards = [
                card_of(kind, exits)
                for kind in (held, world.pile[place])
                for exits in world.box.kinds[kind].orientations
            ]
            harms = [malice * route.chart.toll_of(card, False).across[sides] for card in cards]
            world.cards[cell] = cards[harms.index(max(harms))]
            if kind_of(world.cards[cell]) != held:
                world.pile[place] = held

    def _ways_to_spend(self, actions: list[str], breadth: int) -> dict[Candidate, float]:
        table = self._table
        habit = best_of(actions, self._judgement.rate(table, self._seat, actions, {}))
        lines: dict[Candidate, float] = {(habit,): _HABIT}
        move = moves.MOVES[habit]
        if move.free or move.cell == grid.CENTRE:
            return lines
        for action in actions:
            if action != habit and f"free {action}" not in actions and self._has_a_point(moves.MOVES[action], breadth):
                lines[(action,)] = 0.0
        return lines

    def _has_a_point(self, move: moves.Move, breadth: int) -> bool:
        table, race, cell = self._table, self._race, move.cell
        me, route = table.explorers[self._seat], race.routes[self._seat]
        if move.verb == moves.END:
            return True
        known = table.known_to(self._seat)
        if move.verb == moves.SURVEY:
            return cell in [ahead for ahead in route.cells if not grid.has(known, ahead)][: _LOOKS_AHEAD * breadth]
        if move.verb == moves.BORE:
            return race.gain(cell, card_of(kind_of(table.cards[cell]), move.exits), True) > 0
        if move.verb == moves.ADVANCE or move.verb == moves.DISCOVER:
            return cell in route.cells or grid.distance(cell, grid.CENTRE) < me.steps_to(grid.CENTRE)
        return False

    def _ways_to_lay(self, actions: list[str], breadth: int) -> dict[Candidate, float]:
        table, race = self._table, self._race
        kinds = [table.box.kinds[kind] for kind in sorted(set(table.explorers[self._seat].hand))]
        placements = [placement for kind in kinds for placement in kind.placements]
        by_cell: dict[str, dict[str, float]] = {}
        for action in [action for action in actions if race.matters(moves.MOVES[action].cell)] or actions[:1]:
            cell = moves.MOVES[action].cell
            ratings = [self._judgement.rate_card(table, race, cell, table.box.placements[p]) for p in placements]
            by_cell[action] = shortlist(by_choice(placements, ratings), _CARDS_A_CELL + breadth // 2)
        found: dict[Candidate, float] = {}
        for action in shortlist({action: max(cards.values()) for action, cards in by_cell.items()}, _CELLS * breadth):
            for placement, rating in by_cell[action].items():
                found[action, placement] = rating
        lines = shortlist(found, _CELLS * _CARDS_A_CELL * breadth)
        return {line: _A_RATING * rating for line, rating in lines.items()}
