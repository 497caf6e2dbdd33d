"""Guesses the cards that rivals laid face down. Each is the best of a hand for that rival, and not a random one.

A search that does so wins 52.5% (50.4 to 54.6) of its games against one that does not.
"""

from startable.games.void.judgement.race import Race
from startable.games.void.judgement.route import Route
from startable.games.void.rules import grid
from startable.games.void.rules.box import Kind, kind_of
from startable.games.void.rules.table import Table


class RivalsCards:
    def __init__(self, table: Table, seat: int, race: Race) -> None:
        self._choices: dict[int, list[tuple[int, int]]] = {}
        """For each such cell and each kind, how much the rival would like it there, and the way it would lie."""
        for layer, rival in enumerate(table.explorers):
            for cell in grid.members(rival.laid & ~table.known_to(seat)):
                # It was meant for the player whose way it is nearest to.
                slacks = [route.slack(cell) for route in race.routes]
                player = slacks.index(min(slacks))
                route, sign = race.routes[player], -1 if player == layer else 1
                self._choices[cell] = [_best_way(route, cell, kind, sign) for kind in table.box.kinds]

    def deal(self, world: Table) -> None:
        """Swaps each such card for any of a few from the pile that the rival would rather have laid."""
        pile, place = world.pile, 0
        for cell, choices in self._choices.items():
            held = kind_of(world.cards[cell])
            for _ in range(min(world.box.hand_size - 1, len(pile) - place)):
                if choices[pile[place]][0] > choices[held][0]:
                    held, pile[place] = pile[place], held
                place += 1
            world.cards[cell] = choices[held][1]


def _best_way(route: Route, cell: int, kind: Kind, sign: int) -> tuple[int, int]:
    likings = [sign * route.cost_through(cell, route.cost_map.cost_at(cell, card, False)) for card in kind.cards]
    return max(likings), kind.cards[likings.index(max(likings))]
