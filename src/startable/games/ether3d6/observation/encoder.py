"""Writes what a seat knows of ETHER3D6 Takedown into an observation."""

from typing import Final

from startable.engine.hooks.observation.layout import Layout, seat_labels
from startable.engine.hooks.observation.writer import Encoder, Writer
from startable.games.ether3d6.rules import cards, clock, development, knowledge
from startable.games.ether3d6.rules.box import HOUSING_NAMES, HOUSINGS, SIDES, SYMBOL_NAMES, SYMBOLS, TECHNICIANS, Box
from startable.games.ether3d6.rules.pool import Hand
from startable.games.ether3d6.rules.sheet import Sheet, row_of
from startable.games.ether3d6.rules.table import AWARD_NAMES, Table

_FACES: Final[list[int | None]] = [None, *range(1, SIDES + 1)]
"""The label of each face. An empty space, which is 0, has none."""


class TakedownEncoder(Encoder[Table]):
    def __init__(self, box: Box, layout: Layout) -> None:
        super().__init__(layout)
        self.phase: dict[str, int] = layout.by_label("phase")
        self.ending: dict[str | None, int] = layout.by_label("ending")
        self.transfer_card: dict[int | None, int] = layout.by_label("transfer card")
        self.stage: list[int] = layout.places("stage", [None, *range(1, cards.STAGES + 1)])
        self.cards: list[int] = layout.places("cards", cards.NAMES)
        self.marking: list[int] = layout.places("marking", range(TECHNICIANS))
        self.clock = _ClockPlaces(layout)
        labels = seat_labels(box.players)
        seatings = [[labels[other - seat] for other in range(box.players)] for seat in range(box.players)]
        self.teams = [_TeamPlaces(layout, who) for who in seatings]
        """By the observer's seat, as are the sheets."""
        self.sheets = [_SheetPlaces(box, layout, who) for who in seatings]

    def write(self, table: Table, seat: int | None, out: Writer, /) -> None:
        phase = knowledge.phase_of(table)
        out.flag(self.phase[phase])
        out.flag(self.ending[table.ending])
        out.flag(self.transfer_card[table.transfer_total or None])
        out.flag(self.stage[table.stage])
        out.flag_each(self.cards, table.cards)
        if phase == "mark":
            out.flag(self.marking[development.marking_technician(table)])
        self.clock.write(table, out)
        self.teams[seat or 0].write(table, seat, out)
        self.sheets[seat or 0].write(table.sheet, out)


class _ClockPlaces:
    def __init__(self, layout: Layout) -> None:
        self.setback: list[int] = layout.places("setback", range(cards.LAST_SETBACK + 1))
        self.round: int = layout.places("counts", "round")
        self.rounds_left: int = layout.places("counts", "rounds left")
        self.timer: int = layout.places("counts", "timer")
        self.seconds_left: int = layout.places("counts", "seconds left")

    def write(self, table: Table, out: Writer) -> None:
        out.flag(self.setback[table.setback])
        out.put(self.round, table.rounds_in(table.stage))
        out.put_fraction(self.timer, clock.seconds_until(table, clock.timer_ends(table)))
        out.put_fraction(self.seconds_left, clock.seconds_until(table, clock.period(table)))
        if not table.box.real_clock:
            out.put(self.rounds_left, clock.paced_rounds_left(table))


class _TeamPlaces:
    """`who` has each seat's label, as one observer sees it."""

    def __init__(self, layout: Layout, who: list[str]) -> None:
        self.waiting: list[int] = layout.places("seats", who, "waiting")
        self.first: list[int] = layout.places("seats", who, "first")
        self.won: list[int] = layout.places("seats", who, "won")
        self.awards: list[list[int]] = layout.places("awards", AWARD_NAMES, [*who, None])  # NOBODY is -1
        self.owners: list[list[int]] = layout.places("owners", range(TECHNICIANS), who)
        self.intention: list[list[list[int]]] = layout.places("intention", SYMBOL_NAMES, range(TECHNICIANS), _FACES)
        self.hands = [_HandPlaces(layout, label) for label in who]

    def write(self, table: Table, seat: int | None, out: Writer) -> None:
        pool = table.pool
        out.flag(self.first[table.first])
        for step in knowledge.pending(table):
            out.flag(self.waiting[step.seat])
        for winner in table.winners:
            out.flag(self.won[winner])
        for award, holder in enumerate(table.awards):
            out.flag(self.awards[award][holder])
        for technician, owner in enumerate(pool.owners):
            out.flag(self.owners[technician][owner])
            if knowledge.sees(table, seat, owner):
                for symbol in range(SYMBOLS):
                    out.flag(self.intention[symbol][technician][pool.shown(symbol, technician)])
        for other, hand in enumerate(pool.hands):
            if knowledge.sees(table, seat, other):
                self.hands[other].write(hand, out)


class _HandPlaces:
    def __init__(self, layout: Layout, whose: str) -> None:
        self.seen: int = layout.places("seats", whose, "dice seen")
        self.rerolls: int = layout.places("seats", whose, "rerolls")
        self.loose: list[int] = layout.places("dice", whose, "loose", _FACES)
        self.held: list[int] = layout.places("dice", whose, "held", _FACES)
        self.kept: list[int] = layout.places("dice", whose, "kept", _FACES)

    def write(self, hand: Hand, out: Writer) -> None:
        out.flag(self.seen)
        out.put(self.rerolls, hand.rerolls)
        out.put_counts(self.loose, hand.loose)
        out.put_counts(self.held, hand.held)
        out.put_counts(self.kept, hand.kept)


class _SheetPlaces:
    def __init__(self, box: Box, layout: Layout, who: list[str]) -> None:
        self.rerolls: int = layout.places("counts", "rerolls")
        self.replication: list[list[int]] = layout.places("replication", SYMBOL_NAMES, who)
        self.efficiency: list[list[int]] = layout.places("efficiency", SYMBOL_NAMES, who)
        self.next_box: list[list[int]] = layout.places("next efficiency box", SYMBOL_NAMES, _FACES)
        self.stability: list[int] = layout.places("stability", _FACES)
        self.stability_rows: int = layout.places("counts", "stability rows")
        self.stability_marks: list[int] = layout.places("stability marks", who)
        rows = [(housing, symbol) for housing in HOUSING_NAMES for symbol in SYMBOL_NAMES]
        columns = range(1, max(box.columns) + 1)
        self.research: list[list[list[int]]] = [layout.places("research", *row, columns, _FACES) for row in rows]
        self.researchers: list[list[int]] = [layout.places("research marks", *row, who) for row in rows]
        self.produced: list[list[int]] = layout.places("produced", HOUSING_NAMES, [*who, None])  # NOBODY is -1
        self.transferred: list[int] = layout.places("transferred", SYMBOL_NAMES)

    def write(self, sheet: Sheet, out: Writer) -> None:
        out.put(self.rerolls, sheet.rerolls())
        for symbol in range(SYMBOLS):
            out.put_counts(self.replication[symbol], sheet.replication[symbol])
            out.put_counts(self.efficiency[symbol], sheet.efficiency[symbol])
            lowest = len(sheet.efficiency[symbol])
            if lowest < len(sheet.box.efficiency):
                out.flag_bits(self.next_box[symbol], sheet.box.efficiency[lowest][symbol])
            out.flag_if(self.transferred[symbol], sheet.transferred[symbol] != 0)
        out.flag(self.stability[sheet.stability_value()])
        out.put(self.stability_rows, len(sheet.stability))
        out.put_counts(self.stability_marks, [seat for row in sheet.stability for box in row for seat in box])
        for housing in range(HOUSINGS):
            out.flag(self.produced[housing][sheet.produced[housing]])
            for symbol in range(SYMBOLS):
                self._write_research(sheet, row_of(housing, symbol), out)

    def _write_research(self, sheet: Sheet, row: int, out: Writer) -> None:
        for column, face in enumerate(sheet.research[row]):
            out.flag(self.research[row][column][face])
        out.put_counts(self.researchers[row], sheet.researchers[row])
