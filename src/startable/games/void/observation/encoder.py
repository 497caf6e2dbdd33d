"""Writes what a seat knows of The Void into an observation."""

from typing import Final

from startable.engine.hooks.observation.layout import Layout, seat_labels
from startable.engine.hooks.observation.writer import Encoder, Writer
from startable.games.void.rules import grid, knowledge, reshuffling
from startable.games.void.rules.box import TECHNOLOGY, Box, exits_of, kind_of
from startable.games.void.rules.table import Explorer, Table

EXITS: Final = [f"exit {side}" for side in grid.EXIT_NAMES[grid.ALL_EXITS]]


class VoidEncoder(Encoder[Table]):
    def __init__(self, box: Box, layout: Layout) -> None:
        super().__init__(layout)
        self.phase: dict[str, int] = layout.by_label("phase")
        self.ending: dict[str | None, int] = layout.by_label("ending")
        self.round: int = layout.places("counts", "round")
        self.charges: int = layout.places("counts", "charges")
        self.pile: int = layout.places("counts", "pile")
        self.discards: int = layout.places("counts", "discards")
        self.dice: list[int] = layout.places("dice", ["first", "second"])
        self.explorers = [_ExplorerPlaces(layout, label) for label in seat_labels(box.players)]
        self.board = _BoardPlaces(box, layout)
        self.cards = _CardPlaces(box, layout)

    def write(self, table: Table, seat: int | None, out: Writer, /) -> None:
        out.flag(self.phase[knowledge.phase_of(table)])
        out.flag(self.ending[table.ending])
        out.put(self.round, table.round)
        out.put(self.charges, table.charges)
        out.put(self.pile, len(table.pile))
        out.put(self.discards, len(table.discards))
        out.put(self.dice[0], table.dice[0])
        out.put(self.dice[1], table.dice[1])
        for other, explorer in enumerate(table.explorers):
            self.explorers[other - (seat or 0)].write(table, other, explorer, out)
        self.board.write(table, seat, out)
        self.cards.write(table, seat, out)


class _ExplorerPlaces:
    def __init__(self, layout: Layout, who: str) -> None:
        self.energy: int = layout.places("explorers", who, "energy")
        self.hand: int = layout.places("explorers", who, "hand")
        self.turn: int = layout.places("explorers", who, "turn")
        self.first: int = layout.places("explorers", who, "first")
        self.won: int = layout.places("explorers", who, "won")
        self.outside: int = layout.places("explorers", who, "outside")
        self.artifact: dict[str, int] = layout.by_label("artifacts", who)
        self.corner: list[int] = layout.places("board", f"corner {who}", grid.NAMES)
        self.pawn: list[int] = layout.places("board", f"pawn {who}", grid.NAMES)
        self.surveyed: list[int] = layout.places("board", f"surveyed by {who}", grid.NAMES)
        self.laid: list[int] = layout.places("board", f"laid by {who}", grid.NAMES)

    def write(self, table: Table, seat: int, explorer: Explorer, out: Writer) -> None:
        out.put(self.energy, explorer.energy)
        out.put(self.hand, len(explorer.hand))
        out.flag_if(self.turn, seat == table.turn)
        out.flag_if(self.first, seat == table.first)
        out.flag_if(self.won, seat in table.winners)
        out.flag(self.artifact[explorer.artifact.id])
        out.flag(self.corner[explorer.corner])
        out.flag(self.outside if explorer.cell == grid.OUTSIDE else self.pawn[explorer.cell])
        out.flag_bits(self.surveyed, explorer.surveyed)
        out.flag_bits(self.laid, explorer.laid)


class _BoardPlaces:
    def __init__(self, box: Box, layout: Layout) -> None:
        self.face_up: list[int] = layout.places("board", "face up", grid.NAMES)
        self.face_down: list[int] = layout.places("board", "face down", grid.NAMES)
        self.known: list[int] = layout.places("board", "known", grid.NAMES)
        self.remembered: list[int] = layout.places("board", "remembered", grid.NAMES)
        self.focus: list[int] = layout.places("board", "focus", [*grid.NAMES, None])  # OUTSIDE is -1
        self.kind: list[list[int]] = layout.places("board", [f"card {kind.id}" for kind in box.kinds], grid.NAMES)
        self.exits: list[list[int]] = [layout.places("board", EXITS, name) for name in grid.NAMES]

    def write(self, table: Table, seat: int | None, out: Writer) -> None:
        out.flag(self.focus[knowledge.focus_of(table)])
        out.flag_bits(self.face_up, table.face_up)
        out.flag_bits(self.face_down, table.hidden())
        out.flag_bits(self.remembered, table.remembered)
        for cell in grid.members(table.known_to(seat)):
            card = table.cards[cell]
            out.flag(self.known[cell])
            out.flag(self.kind[kind_of(card)][cell])
            out.flag_bits(self.exits[cell], exits_of(card))


class _CardPlaces:
    def __init__(self, box: Box, layout: Layout) -> None:
        kinds = [None if kind.index == TECHNOLOGY else kind.id for kind in box.kinds]
        self.hand: list[int] = layout.places("hand", kinds)
        self.discards: list[int] = layout.places("known discards", kinds)
        self.reshuffled: list[int] = layout.places("reshuffled", kinds)
        self.unseen: list[int] = layout.places("unseen cards", kinds)

    def write(self, table: Table, seat: int | None, out: Writer) -> None:
        viewer = table.players if seat is None else seat
        discards = [kind for place, kind in enumerate(table.discards) if grid.has(table.discards_seen[place], viewer)]
        if seat is not None:
            out.put_counts(self.hand, table.explorers[seat].hand)
        out.put_counts(self.discards, discards)
        out.put_counts(self.reshuffled, reshuffling.recalled(table, seat))
        for kind, count in enumerate(knowledge.unseen_counts(table, seat)):
            out.put(self.unseen[kind], count)
