"""How everyone plays in the search's playouts. It is greedy in the tuned style, which also waits, and lays better."""

from typing import Final

from startable.games.void.judgement.greedy import VoidJudgement
from startable.games.void.judgement.laying import Site
from startable.games.void.judgement.race import Race
from startable.games.void.judgement.spending import SpendingPolicy
from startable.games.void.judgement.style import TUNED
from startable.games.void.judgement.waiting import could_wait, gain_of_going_on
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import Box
from startable.games.void.rules.knowledge import focus_of, phase_of
from startable.games.void.rules.table import Table
from startable.kit.ratings import best_of

_BESIDE_CENTRE: Final[int] = sum(1 << cell for cell in grid.NEIGHBOURS[grid.CENTRE])


class Policy:
    def __init__(self, box: Box) -> None:
        self.greedy = VoidJudgement(box, TUNED)
        self.model = self.greedy.model

    def best_action(self, table: Table, seat: int, actions: list[str]) -> str:
        phase = phase_of(table)
        if phase == "act":
            return self._spend(table, seat, actions)
        if phase == "lay":
            return self._best_cell(table, seat, actions)
        if phase == "place":
            site = Site(table, Race(self.model, table, seat), seat, focus_of(table))
            return best_of(actions, [site.rate(table.box.placements[action]) for action in actions])
        return best_of(actions, self.greedy.rate(table, seat, actions, {}))

    def _spend(self, table: Table, seat: int, actions: list[str]) -> str:
        spending = SpendingPolicy(self.model, table, seat, actions)
        action = spending.next_action()
        route, move = spending.route, moves.MOVES[action]
        if could_wait(table, seat, route, move) and gain_of_going_on(table, seat, route, move) < 0:
            action = moves.END_ACTIONS
        if action == moves.END_ACTIONS and table.awake(moves.LAY):
            return self._best_cell(table, seat, actions)
        return action

    def _best_cell(self, table: Table, seat: int, actions: list[str]) -> str:
        cards = table.cards_in_hand(seat)
        found = sites(table, Race(self.model, table, seat), seat, actions)
        return best_of(list(found), [max([site.rate(card) for card in cards]) for site in found.values()])


def sites(table: Table, race: Race, seat: int, actions: list[str]) -> dict[str, Site]:
    """The cells that are worth a card, by the action that picks each."""
    likely = _BESIDE_CENTRE
    for explorer in table.explorers:
        likely |= explorer.laid
    found: dict[str, Site] = {}
    for action in actions:
        move = moves.MOVES[action]
        if move.verb == moves.LAY and (race.matters(move.cell) or grid.has(likely, move.cell)):
            found[action] = Site(table, race, seat, move.cell)
    return found
