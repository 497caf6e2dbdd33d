"""What the bots think of each action."""

from collections.abc import Mapping

from claim_jumpers.table import Table
from startable.authoring import DEAL


class Prospector:
    def rate(self, table: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        ahead, ratings = table.ahead(), []
        for action in actions:
            verb, rock = action.split()
            # A whim keeps it from being read like a book.
            worth = float(table.pieces.ore[rock] + table.chance.roll(DEAL, 4))
            if verb == "stake":
                worth -= ahead.index(rock)  # a near rock is mined sooner
            elif rock == table.pieces.claims[seat]:
                worth -= 2  # it is better left as bait
            ratings.append(worth)
        return ratings
