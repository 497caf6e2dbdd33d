"""The pieces of ETHER3D6 Takedown as JSON. Never compile this module: msgspec validates by its annotations."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from startable.engine.steps import Decision, Step
from startable.games.ether3d6.rules import cards, convert, rounds
from startable.games.ether3d6.rules.box import DICE_EACH, PRODUCTION, REPLICATION, TECHNICIANS, TRANSFER
from startable.games.ether3d6.rules.development import Mark
from startable.games.ether3d6.rules.pool import EMPTY, DicePool
from startable.games.ether3d6.rules.sheet import Sheet
from startable.games.ether3d6.rules.table import AWARD_NAMES, Table
from startable.games.ether3d6.view import HandView, Intention, Owners, RecapView, SheetView

_Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class _Pieces(Struct, forbid_unknown_fields=True):
    stage: Annotated[int, Meta(ge=REPLICATION, le=TRANSFER)]
    rounds: Annotated[list[_Count], Meta(min_length=cards.STAGES, max_length=cards.STAGES)]
    first: _Count
    setback: Annotated[int, Meta(ge=0, le=cards.LAST_SETBACK)]
    cards: Annotated[list[str], Meta(min_length=1)]
    transfer_total: _Count
    awards: dict[str, _Count]
    owners: Owners
    hands: list[HandView]
    intention: Intention
    sheet: SheetView
    last_round: RecapView | None
    production_start: float | None
    checks: _Count


def save(table: Table) -> object:
    return _Pieces(
        stage=table.stage,
        rounds=table.rounds,
        first=table.first,
        setback=table.setback,
        cards=[cards.NAMES[card] for card in table.cards],
        transfer_total=table.transfer_total,
        awards=convert.holders_to_view(AWARD_NAMES, table.awards),
        owners=table.pool.owners,
        hands=[convert.hand_to_view(hand) for hand in table.pool.hands],
        intention=convert.slots_to_view(table.pool.slots),
        sheet=convert.sheet_to_view(table.sheet),
        last_round=convert.recap_to_view(table.recap),
        production_start=None if table.production_start < 0 else table.production_start,
        checks=table.checks,
    )


def restore(table: Table, saved: object) -> None:
    pieces = msgspec.convert(saved, _Pieces)
    table.stage = pieces.stage
    table.rounds = pieces.rounds
    table.first = pieces.first
    table.setback = pieces.setback
    table.cards = [cards.NAMES.index(name) for name in pieces.cards]
    table.transfer_total = pieces.transfer_total
    table.awards = convert.holders_from_view(AWARD_NAMES, pieces.awards)
    hands = [convert.hand_from_view(hand) for hand in pieces.hands]
    table.pool = DicePool(pieces.owners, hands, convert.slots_from_view(pieces.intention))
    table.sheet = convert.sheet_from_view(table.box, pieces.sheet)
    table.recap = convert.recap_from_view(pieces.last_round)
    table.production_start = -1.0 if pieces.production_start is None else pieces.production_start
    table.checks = pieces.checks

    if len(hands) != table.players or max(_seats_named(table)) >= table.players:
        raise ValueError("it names a seat that is not at the table")
    if not all(_has_its_dice(table.pool, seat) for seat in range(table.players)):
        raise ValueError("a player does not have four dice for each technician")
    if not _fits(table.sheet) or (table.stage == PRODUCTION and not table.sheet.ready_for_production()):
        raise ValueError("its marks do not fit this sheet; was it played with another pack?")
    by_setback = table.setback == 0, table.setback == cards.LAST_SETBACK
    if (table.stage == REPLICATION, table.stage == TRANSFER) != by_setback:
        raise ValueError("its stage and its setback do not go together")
    if not all(_is_sound(step, table.players) for stack in (table.stack, *table.lanes) for step in stack):
        raise ValueError("a step names a seat or a technician that is not there")


def _seats_named(table: Table) -> list[int]:
    sheet = table.sheet
    lists = [table.pool.owners, table.awards, sheet.produced, *sheet.replication, *sheet.efficiency]
    lists += [*sheet.researchers, *(box for row in sheet.stability for box in row)]
    return [table.first, *(table.recap.owners if table.recap else ()), *(seat for seats in lists for seat in seats)]


def _has_its_dice(pool: DicePool, seat: int) -> bool:
    columns = [pool.column(technician) for technician in range(TECHNICIANS) if pool.owners[technician] == seat]
    placed = sum(face != EMPTY for column in columns for face in column)
    return bool(columns) and placed + len(pool.hands[seat].dice()) == DICE_EACH * len(columns)


def _fits(sheet: Sheet) -> bool:
    box = sheet.box
    research = zip(sheet.research, sheet.researchers, box.columns, strict=True)
    return (
        all(len(marks) <= box.replication_boxes for marks in sheet.replication)
        and all(len(marks) <= len(box.efficiency) for marks in sheet.efficiency)
        and len(sheet.stability) <= len(box.stability)
        and all(len(values) == len(seats) <= columns for values, seats, columns in research)
    )


def _is_sound(step: Step[Any], players: int) -> bool:
    if isinstance(step, Mark) and not 0 <= step.technician < TECHNICIANS:
        return False
    if isinstance(step, rounds.Resume):
        return 0 <= step.kind < len(rounds.INTERRUPTIBLE) and all(0 <= seat < players for seat in step.seats)
    return step.seat >= 0 or not isinstance(step, Decision)
