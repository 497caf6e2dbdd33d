"""One player's side of a position, as features: the route by that player's own knowledge, and what a card can do to it.

Energy and costs are in points.
"""

import math
from typing import Final

from startable.engine.features import Names, Row
from startable.games.void.judgement.costs import ONE_ENERGY, blocks
from startable.games.void.judgement.race import chance_to_afford, mean_after_roll
from startable.games.void.judgement.route import Route
from startable.games.void.rules import grid
from startable.games.void.rules.box import DRAIN, PIT, REFRESH, Kind
from startable.games.void.rules.table import Table

_CARD_STATES: Final = ("open", "to bore", "blocked", "known", "known block", "unknown", "a rival's", "centre")
_OPEN: Final = 0
_TO_BORE: Final = 1
_BLOCKED: Final = 2
_KNOWN: Final = 3
_KNOWN_BLOCK: Final = 4
_UNKNOWN: Final = 5
_RIVALS: Final = 6
_CENTRE: Final = 7

_WATCHED: Final = ("first", "second", "third", "last")
"""The cards of a route that have features of their own. The last is the one before the centre."""
_LAST: Final = 3
_MAX_DETOUR: Final = 130
_HALF: Final = 4
"""The columns from the centre to the edge, both included."""

NAMES: Final = Names()
_HERE: Final = NAMES.add("here")
_OUTSIDE: Final = NAMES.add("outside")
_PLACE: Final = NAMES.block("place", [f"{near}-{far}" for far in range(_HALF) for near in range(far + 1)])
_ENERGY: Final = NAMES.add("energy")
_AFTER_ROLL: Final = NAMES.add("energy after a roll")
_COST: Final = NAMES.add("cost")
_ROOT_OF_COST: Final = NAMES.add("root of the cost")
_NO_ROUTE: Final = NAMES.add("must start over")
_NEEDED: Final = NAMES.add("energy needed")
_TURNS: Final = NAMES.add("root of the energy missing")
_WASTED: Final = NAMES.add("energy held up by a block")
_CARDS: Final = NAMES.block("cards", _CARD_STATES)
_CARD: Final = NAMES.block("card", _WATCHED, _CARD_STATES)
_DETOUR: Final = NAMES.block("detour", _WATCHED)
_PAWNS: Final = NAMES.add("pawns in the way")
_HARM: Final = NAMES.add("harm of a rival's best card")
_HELP: Final = NAMES.add("help of its own best card")
_CAN_MEND: Final = NAMES.add("can mend the first block")
_SECRET_PIT: Final = NAMES.add("secret pits")
_SECRET_BLOCK: Final = NAMES.add("secret blocks")
_SECRET_DRAIN: Final = NAMES.add("secret drain")
_FINISH: Final = NAMES.block("finish", ("next turn", "in two turns"), ("as it is", "helped", "harmed", "both"))
_HAND: Final = NAMES.block("hand", ("pit", "drain", "refresh", "open", "tee", "straight", "bend"))


class Standing:
    """Writes a player's features into `row`, counting from the index `first`."""

    def __init__(self, table: Table, player: int, route: Route, row: Row, first: int) -> None:
        self._table = table
        self._player = player
        self._explorer = table.explorers[player]
        self._route = route
        self._row = row
        self._first = first
        self._needed = 0.0
        """The energy for the route, leaving aside the cards to replace."""
        self._unknown = 0
        self._blocks = 0
        self._mendable = False

    def write(self) -> None:
        self._write_pawn()
        self._write_route()
        self._write_prospects()
        for kind in self._explorer.hand:
            self._add(_HAND + sort_of(self._table.box.kinds[kind]), 1.0)

    def _add(self, index: int, amount: float) -> None:
        self._row.add(self._first + index, amount)

    def _write_pawn(self) -> None:
        cell, energy = self._explorer.cell, self._explorer.energy
        self._add(_HERE, 1.0)
        if cell == grid.OUTSIDE:
            self._add(_OUTSIDE, 1.0)
        else:
            near, far = grid.offsets(cell)
            self._add(_PLACE + far * (far + 1) // 2 + near, 1.0)
        self._add(_ENERGY, float(energy))
        self._add(_AFTER_ROLL, mean_after_roll(energy, self._table.box.energy_cap))

    def _write_route(self) -> None:
        table, route = self._table, self._route
        self._add(_COST, route.cost / ONE_ENERGY)
        self._add(_ROOT_OF_COST, math.sqrt(route.cost / ONE_ENERGY))
        if not route.cells:
            self._add(_NO_ROUTE, 1.0)
            self._needed = route.cost / ONE_ENERGY
        for place, cell in enumerate(route.cells):
            sides = route.sides[place]
            state = self._state_of(cell, sides)
            self._add(_CARDS + state, 1.0)
            if place < _LAST:
                self._add(_CARD + place * len(_CARD_STATES) + state, 1.0)
            if place == len(route.cells) - 2:
                self._add(_CARD + _LAST * len(_CARD_STATES) + state, 1.0)
            if grid.has(table.occupied, cell) and cell != self._explorer.cell:
                self._add(_PAWNS, 1.0)
            if state == _BLOCKED or state == _KNOWN_BLOCK:
                self._write_block(sides)
            elif state == _RIVALS:
                self._write_secret(table.kind_at(cell), sides)
            self._unknown += state == _UNKNOWN or state == _RIVALS
            self._needed += self._energy_for(cell, sides, state)
        self._add(_NEEDED, self._needed)
        self._add(_TURNS, math.sqrt(max(0.0, self._needed - self._explorer.energy)))

    def _state_of(self, cell: int, sides: int) -> int:
        table = self._table
        if cell == grid.CENTRE:
            return _CENTRE
        if not grid.has(table.known_to(self._player), cell):
            return _UNKNOWN if grid.has(table.dealt, cell) else _RIVALS
        if not grid.has(table.face_up, cell):
            return _KNOWN_BLOCK if blocks(table.kind_at(cell), sides) else _KNOWN
        if blocks(table.kind_at(cell), sides):
            return _BLOCKED
        return _OPEN if table.exits_at(cell) & sides == sides else _TO_BORE

    def _energy_for(self, cell: int, sides: int, state: int) -> float:
        table, box = self._table, self._table.box
        if state == _KNOWN:
            return self._route.cost_map.cost_of(table.cards[cell], False).across(sides) / ONE_ENERGY
        if state == _OPEN or state == _BLOCKED or state == _CENTRE:
            return float(box.advance_cost)
        if state == _TO_BORE:
            return float(box.advance_cost + box.bore_cost)
        repair = 0.0 if state == _KNOWN_BLOCK else box.bore_cost / 2
        return box.advance_cost + box.discover_cost + repair

    def _write_block(self, sides: int) -> None:
        self._blocks += 1
        if self._blocks == 1:
            box = self._table.box
            self._mendable = any(not blocks(box.kinds[kind], sides) for kind in self._explorer.hand)
            self._add(_CAN_MEND, float(self._mendable))
            self._add(_WASTED, max(0.0, mean_after_roll(self._explorer.energy, box.energy_cap) - self._needed))

    def _write_secret(self, kind: Kind, sides: int) -> None:
        """What a rival has really laid on the route, which the player does not know."""
        if blocks(kind, sides):
            self._add(_SECRET_PIT if kind.effect == PIT else _SECRET_BLOCK, 1.0)
        elif kind.effect == DRAIN:
            self._add(_SECRET_DRAIN, float(kind.amount))

    def _write_prospects(self) -> None:
        """What the next cards to be laid can do to the route, and the chances of finishing with and without them."""
        table, route = self._table, self._route
        own = table.cards_in_hand(self._player)
        rivals: list[int] = []
        for player in range(table.players):
            if player != self._player:
                rivals.extend(table.cards_in_hand(player))
        harm = aid = 0
        last = len(route.cells) - 2
        for place in range(last + 1):
            cell = route.cells[place]
            if grid.has(table.occupied, cell):
                continue
            aid = max(aid, -self._changes(place, own)[0])
            if place < _LAST or place == last:
                detour = route.detour(cell, _MAX_DETOUR)
                harm = max(harm, min(detour, self._changes(place, rivals)[1]))
                if place < _LAST:
                    self._add(_DETOUR + place, detour / ONE_ENERGY)
                if place == last:
                    self._add(_DETOUR + _LAST, detour / ONE_ENERGY)
        self._add(_HARM, harm / ONE_ENERGY)
        self._add(_HELP, aid / ONE_ENERGY)
        if self._blocks == 0:
            self._write_finish(0, self._needed, harm)
            self._write_finish(1, self._needed - aid / ONE_ENERGY, harm)
        elif self._blocks == 1 and self._mendable:
            self._write_finish(1, self._needed, harm)

    def _changes(self, place: int, cards: list[int]) -> tuple[int, int]:
        """The least and the most that one of those cards would add to the cost of the route's card at `place`."""
        cell, sides, cost_map = self._route.cells[place], self._route.sides[place], self._route.cost_map
        face_up = grid.has(self._table.face_up, cell)
        now: int = cost_map.card_costs[cell].across(sides)
        least = most = 0
        for card in cards:
            cost: int = cost_map.cost_at(cell, card, face_up).across(sides)
            least, most = min(least, cost - now), max(most, cost - now)
        return least, most

    def _write_finish(self, helped: int, needed: float, harm: int) -> None:
        cap = self._table.box.energy_cap
        one_roll = mean_after_roll(self._explorer.energy, cap)
        for turns in range(2):
            energy = one_roll + turns * mean_after_roll(0, cap)
            for harmed in range(2):
                chance = chance_to_afford(energy - needed - harmed * harm / ONE_ENERGY, self._unknown + turns)
                self._add(_FINISH + 4 * turns + 2 * harmed + helped, chance)


def sort_of(kind: Kind) -> int:
    """Its place among: pit, drain, refresh, other open card, tee, straight and bend."""
    if kind.effect == PIT or kind.effect == DRAIN or kind.effect == REFRESH:
        return 0 if kind.effect == PIT else 1 if kind.effect == DRAIN else 2
    if len(kind.orientations) < grid.SIDES:
        return 3 if kind.exits == grid.ALL_EXITS else 5
    return 4 if kind.exits & grid.half_turn(kind.exits) else 6
