"""Everything on the table in a game of The Void."""

from typing import Final

from startable.engine.chance import Chance
from startable.engine.steps import Decision
from startable.engine.world import World
from startable.games.void.rules import grid
from startable.games.void.rules.box import Artifact, Box, Kind, card_of, exits_of, kind_of
from startable.games.void.rules.moves import Move

SEEN_BY_ALL: Final = -1
"""The set of all seats and spectators: -1 has every bit set."""


class Explorer:
    def __init__(self, corner: int, artifact: Artifact, hand: list[int]) -> None:
        self.corner = corner
        self.artifact = artifact
        self.hand = hand
        """The cards' indexes in `Box.kinds`, sorted."""
        self.cell = grid.OUTSIDE
        self.energy = 0
        self.surveyed = 0
        """The hidden cells that this player has looked at."""
        self.laid = 0
        """The hidden cells that hold a card from this player's hand."""
        self.rolls = 0
        self.wakings = 0

    def copy(self) -> "Explorer":
        other = Explorer(self.corner, self.artifact, self.hand.copy())
        other.cell = self.cell
        other.energy = self.energy
        other.surveyed = self.surveyed
        other.laid = self.laid
        other.rolls = self.rolls
        other.wakings = self.wakings
        return other

    def neighbours(self) -> list[int]:
        return [self.corner] if self.cell == grid.OUTSIDE else grid.NEIGHBOURS[self.cell]

    def steps_to(self, cell: int) -> int:
        if self.cell == grid.OUTSIDE:
            return 1 + grid.distance(self.corner, cell)
        return grid.distance(self.cell, cell)

    def progress(self) -> int:
        """From 0 outside to 7 on the technology card."""
        return grid.STEPS_FROM_OUTSIDE - grid.steps_to_centre(self.cell)


class Table(World):
    def __init__(self, box: Box, chance: Chance) -> None:
        super().__init__(box.players, chance)
        self.box = box
        self.cards: list[int] = []
        self.face_up = 0
        self.occupied = 0
        self.remembered = 0
        """The cells that boulders hid. Everyone knows these cards."""
        self.dealt = 0
        """The cells whose card has lain hidden since the set-up."""
        self.explorers: list[Explorer] = []
        self.pile: list[int] = []
        self.discards: list[int] = []
        self.discards_seen: list[int] = []
        """For each discard, the set of seats that know it."""
        self.reshuffled: list[list[int]] = []
        """After a reshuffle, what each seat and then a spectator recalls of it. Copies share it, so never edit it."""
        self.first = 0
        self.turn = 0
        self.round = 1
        self.dice = (1, 1)
        self.charges = 0
        """Uses left in the artifact of the player whose turn it is."""
        self.dealt_discoveries: list[int] = []
        """For each kind, how many cards dealt at set-up have been discovered. Only the metrics use it."""
        self.setbacks = 0

    def copy_pieces(self, chance: Chance) -> "Table":
        other = Table(self.box, chance)
        other.cards = self.cards.copy()
        other.face_up = self.face_up
        other.occupied = self.occupied
        other.remembered = self.remembered
        other.dealt = self.dealt
        other.explorers = [explorer.copy() for explorer in self.explorers]
        other.pile = self.pile.copy()
        other.discards = self.discards.copy()
        other.discards_seen = self.discards_seen.copy()
        other.reshuffled = self.reshuffled
        other.first = self.first
        other.turn = self.turn
        other.round = self.round
        other.dice = self.dice
        other.charges = self.charges
        other.dealt_discoveries = self.dealt_discoveries.copy()
        other.setbacks = self.setbacks
        return other

    def kind_at(self, cell: int) -> Kind:
        return self.box.kinds[kind_of(self.cards[cell])]

    def exits_at(self, cell: int) -> int:
        return 0 if cell == grid.OUTSIDE else exits_of(self.cards[cell])

    def turned(self, cell: int, exits: int) -> int:
        """The card in `cell`, as it would be if turned to have those exits."""
        return card_of(kind_of(self.cards[cell]), exits)

    def bored(self, move: Move) -> int:
        """The card that a bore would leave in its cell."""
        exits = grid.rotated(self.exits_at(move.cell), move.quarters) if move.quarters else move.exits
        return self.turned(move.cell, exits)

    def cards_in_hand(self, seat: int) -> list[int]:
        """Each card that the seat could lay, in each way that it can lie."""
        cards: list[int] = []
        previous = -1
        for kind in self.explorers[seat].hand:
            if kind != previous:
                cards.extend(self.box.kinds[kind].cards)
            previous = kind
        return cards

    def hidden(self) -> int:
        return grid.EVERY_CELL & ~self.face_up

    def free_path_cards(self) -> int:
        """The face-up cells with no pawn, apart from the technology card's."""
        return self.face_up & ~self.occupied & ~(1 << grid.CENTRE)

    def known_to(self, seat: int | None) -> int:
        """The cells whose card `seat` knows. None is a spectator."""
        known = self.face_up | self.remembered
        if seat is None:
            return known
        return known | self.explorers[seat].surveyed | self.explorers[seat].laid

    def who_knows(self, cell: int) -> int:
        """The set of seats that know a card."""
        if grid.has(self.known_to(None), cell):
            return SEEN_BY_ALL
        seats = 0
        for seat in range(self.players):
            if grid.has(self.known_to(seat), cell):
                seats |= 1 << seat
        return seats

    def awake(self, power: int) -> bool:
        """Whether the player whose turn it is can use that power now."""
        return self.charges > 0 and self.explorers[self.turn].artifact.power == power

    def move(self, explorer: Explorer, cell: int) -> None:
        if explorer.cell != grid.OUTSIDE:
            self.occupied &= ~(1 << explorer.cell)
        if cell != grid.OUTSIDE:
            self.occupied |= 1 << cell
        explorer.cell = cell

    def send_outside(self, seat: int) -> None:
        explorer = self.explorers[seat]
        if explorer.cell != grid.OUTSIDE:
            self.move(explorer, grid.OUTSIDE)
            self.setbacks += 1

    def gain_energy(self, explorer: Explorer, amount: int) -> int:
        """Adds energy up to the cap, and returns how much was added."""
        gained = min(amount, self.box.energy_cap - explorer.energy)
        explorer.energy += gained
        return gained

    def forget(self, cell: int) -> None:
        """Clears all that was known of a hidden card, once it is discovered or replaced."""
        others = ~(1 << cell)
        self.remembered &= others
        self.dealt &= others
        for explorer in self.explorers:
            explorer.surveyed &= others
            explorer.laid &= others

    def census(self) -> dict[str, int]:
        cards = [kind_of(card) for card in self.cards] + self.pile + self.discards
        for explorer in self.explorers:
            cards.extend(explorer.hand)
        counts = {f"cards.{kind.id}": cards.count(kind.index) for kind in self.box.kinds}
        counts["cards in hands"] = sum(len(explorer.hand) for explorer in self.explorers)
        counts["artifacts"] = len({explorer.artifact.id for explorer in self.explorers})
        return counts


class CellDecision(Decision[Table]):
    """A decision about the card in one cell."""

    def __init__(self, seat: int, cell: int) -> None:
        super().__init__(seat, cell)
        self.cell = cell


def actions_at(cells: int, by_cell: list[str], into: list[str]) -> list[str]:
    """Adds to `into` the action for each cell of a set, and returns it."""
    for cell in range(grid.CELLS):
        if cells & 1:
            into.append(by_cell[cell])
        cells >>= 1
    return into
