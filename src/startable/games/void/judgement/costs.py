"""What one player expects each card to cost a pawn that crosses it."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from startable.games.void.judgement.style import Style
from startable.games.void.rules import grid
from startable.games.void.rules.box import DRAIN, PIT, REFRESH, Box, Kind, card_of
from startable.games.void.rules.knowledge import unseen_counts
from startable.games.void.rules.table import Table

ONE_ENERGY: Final = 10
UNREACHABLE: Final = 100_000
MEAN_ROLL: Final = 7

_PAWN_IN_THE_WAY: Final = 35
_LAID_BY_A_RIVAL: Final = 35
"""A card that a rival laid face down is likely to be a trap or a dead end."""

_NORTH_SOUTH: Final = 0b0101
_EAST_WEST: Final = 0b1010
_NORTH_EAST: Final = 0b0011
_SOUTH_EAST: Final = 0b0110
_SOUTH_WEST: Final = 0b1100
_NORTH_WEST: Final = 0b1001
_OFF_DIAGONAL: Final[int] = sum(
    1 << cell for cell in range(grid.CELLS) if grid.offsets(cell)[1] > grid.offsets(cell)[0] + 1
)
_OFF_DIAGONAL_CELLS: Final[list[int]] = grid.members(_OFF_DIAGONAL)


def can_connect(exits: int, sides: int) -> bool:
    """Whether some way of turning a card gives it an exit on each of `sides`."""
    for turned in grid.ORIENTATIONS[exits]:  # noqa: SIM110 - a loop compiles to faster code
        if turned & sides == sides:
            return True
    return False


def blocks(kind: Kind, sides: int) -> bool:
    """Whether a card must be replaced before a pawn can cross it by those sides."""
    return kind.effect == PIT or not can_connect(kind.exits, sides)


@mypyc_attr(acyclic=True)
class CardCost:
    """The cost of crossing one card: `base` where `exits` or `flipped` opens the way, and more for a repair."""

    def __init__(self, base: i64, straight: i64, turn: i64, exits: i64, flipped: i64) -> None:
        self._base = base
        self._straight = straight
        self._turn = turn
        self._exits = exits
        self._flipped = flipped
        self.north_south = base if _opens(exits, flipped, _NORTH_SOUTH) else base + straight
        self.east_west = base if _opens(exits, flipped, _EAST_WEST) else base + straight
        self.north_east = base if _opens(exits, flipped, _NORTH_EAST) else base + turn
        self.south_east = base if _opens(exits, flipped, _SOUTH_EAST) else base + turn
        self.south_west = base if _opens(exits, flipped, _SOUTH_WEST) else base + turn
        self.north_west = base if _opens(exits, flipped, _NORTH_WEST) else base + turn

    def across(self, sides: i64) -> i64:
        """The cost for a pawn that uses that set of sides."""
        if _opens(self._exits, self._flipped, sides):
            return self._base
        return self._base + (self._straight if sides == _NORTH_SOUTH or sides == _EAST_WEST else self._turn)

    def plus(self, extra: i64) -> "CardCost":
        return CardCost(self._base + extra, self._straight, self._turn, self._exits, self._flipped)


def _opens(exits: i64, flipped: i64, sides: i64) -> bool:
    return exits & sides == sides or flipped & sides == sides


class _CostTable:
    """The cost of every card, given what it costs to replace one in order to go `straight` or to `turn`."""

    def __init__(self, box: Box, straight: int, turn: int, unseen: int) -> None:
        self._box = box
        self._straight = straight
        self._turn = turn
        self._discoveries = [_discovery_cost(box, kind) for kind in box.kinds]
        self._straight_repairs = [
            self._expected_repair(kind, _NORTH_SOUTH, min(straight, unseen)) for kind in box.kinds
        ]
        self._turn_repairs = [self._expected_repair(kind, _NORTH_EAST, min(turn, unseen)) for kind in box.kinds]
        self.face_up = [CardCost(UNREACHABLE, 0, 0, 0, 0)] * card_of(len(box.kinds), 0)
        self.face_down = self.face_up.copy()
        for kind in box.kinds:
            for exits in kind.orientations:
                self.face_up[card_of(kind.index, exits)] = self._known(kind, exits, True)
                self.face_down[card_of(kind.index, exits)] = self._known(kind, exits, False)

    def unknown(self, counts: list[int]) -> CardCost:
        """The mean cost of an unknown card. `counts` has the number of unseen cards of each kind."""
        base = straight = turn = cards = 0
        for kind, count in enumerate(counts):
            base += count * self._discoveries[kind]
            straight += count * self._straight_repairs[kind]
            turn += count * self._turn_repairs[kind]
            cards += count
        return CardCost(self._box.advance_cost * ONE_ENERGY + base // cards, straight // cards, turn // cards, 0, 0)

    def _known(self, kind: Kind, exits: int, face_up: bool) -> CardCost:
        base = self._box.advance_cost * ONE_ENERGY + (0 if face_up else self._discoveries[kind.index])
        if kind.effect == PIT:
            return CardCost(base, self._straight, self._turn, 0, 0)
        bore = self._box.bore_cost * ONE_ENERGY
        straight = bore if can_connect(exits, _NORTH_SOUTH) else self._straight
        turn = bore if can_connect(exits, _NORTH_EAST) else self._turn
        return CardCost(base, straight, turn, exits, exits if face_up else grid.half_turn(exits))

    def _expected_repair(self, kind: Kind, sides: int, replacement: int) -> int:
        fitting = len([exits for exits in kind.orientations if exits & sides == sides])
        if kind.effect == PIT or not fitting:
            return replacement
        return self._box.bore_cost * ONE_ENERGY * (len(kind.orientations) - fitting) // len(kind.orientations)


def _discovery_cost(box: Box, kind: Kind) -> int:
    energy = box.discover_cost
    if kind.effect == DRAIN:
        energy += kind.amount
    elif kind.effect == REFRESH:
        energy = max(0, energy - kind.amount)
    return energy * ONE_ENERGY


class CostModel:
    """The cost tables. One depends on the shapes in a player's hand, and on the energy that waiting would waste."""

    def __init__(self, box: Box, style: Style) -> None:
        self.style = style
        self._box = box
        self._cost_tables: dict[int, _CostTable] = {}
        self._shapes = [
            (kind.effect != PIT) * (can_connect(kind.exits, _NORTH_SOUTH) + 2 * can_connect(kind.exits, _NORTH_EAST))
            for kind in box.kinds
        ]

    def table_for(self, hand: list[int], energy: int) -> _CostTable:
        style, shapes = self.style, 0
        for kind in hand:
            shapes |= self._shapes[kind]
        wait = style.replace_per_surplus * max(0, energy + MEAN_ROLL - self._box.energy_cap)
        straight = wait + (style.replace_from_hand if shapes & 1 else style.replace_without_card)
        turn = wait + (style.replace_from_hand if shapes & 2 else style.replace_without_card)
        key = straight * UNREACHABLE + turn
        if key not in self._cost_tables:
            self._cost_tables[key] = _CostTable(self._box, straight, turn, style.replace_unseen)
        return self._cost_tables[key]


class CostMap:
    """The cost of each cell to the pawn of `player`, as far as `seat` knows the grid."""

    def __init__(self, model: CostModel, table: Table, seat: int, player: int) -> None:
        self.box: Box = table.box
        hand = table.explorers[seat].hand if player == seat else []
        self._cost_table = model.table_for(hand, table.explorers[player].energy)
        unknown = self._cost_table.unknown(unseen_counts(table, seat))
        known = table.known_to(seat)
        suspect = 0
        for other, explorer in enumerate(table.explorers):
            if other != player:
                suspect |= explorer.laid
        self._off_diagonal = model.style.off_diagonal
        self.card_costs = [unknown] * grid.CELLS
        if self._off_diagonal:
            exposed = unknown.plus(self._off_diagonal)
            for cell in _OFF_DIAGONAL_CELLS:
                self.card_costs[cell] = exposed
        for cell in grid.members(suspect & ~known):
            self.card_costs[cell] = self.card_costs[cell].plus(_LAID_BY_A_RIVAL)
        for cell in grid.members(known):
            card_cost = self.cost_at(cell, table.cards[cell], grid.has(table.face_up, cell))
            in_the_way = grid.has(table.occupied, cell) and cell != table.explorers[player].cell
            self.card_costs[cell] = card_cost.plus(_PAWN_IN_THE_WAY) if in_the_way else card_cost

    def cost_of(self, card: int, face_up: bool) -> CardCost:
        return self._cost_table.face_up[card] if face_up else self._cost_table.face_down[card]

    def cost_at(self, cell: int, card: int, face_up: bool) -> CardCost:
        """The card's cost, with any that the cell adds."""
        cost = self.cost_of(card, face_up)
        return cost.plus(self._off_diagonal) if self._off_diagonal and grid.has(_OFF_DIAGONAL, cell) else cost
