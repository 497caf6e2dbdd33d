"""What a seat knows. The only secrets are the others' dice and placements during a round of stage 1."""

from typing import Any

from startable.engine.chance import DEAL
from startable.engine.steps import Step
from startable.games.ether3d6.rules import cards, clock, convert, development, generation
from startable.games.ether3d6.rules.box import DICE_EACH, REPLICATION, SYMBOLS, TECHNICIANS
from startable.games.ether3d6.rules.pool import EMPTY, Hand, empty_slots
from startable.games.ether3d6.rules.table import AWARD_NAMES, Table
from startable.games.ether3d6.view import ClockView, Phase, View


def pending(table: Table) -> list[Step[Any]]:
    """The decisions that wait for an answer. All are of one kind."""
    if table.lanes:
        return [lane[-1] for lane in table.lanes if lane]
    return [table.stack[-1]] if table.stack else []


def phase_of(table: Table) -> Phase:
    if table.ending is not None:
        return "over"
    step = pending(table)[0]
    if isinstance(step, generation.Reroll):
        return "roll"
    if isinstance(step, generation.Place):
        return "place"
    if isinstance(step, development.Mark):
        return "mark"
    if isinstance(step, development.ConsentToStability):
        return "stabilise"
    if isinstance(step, development.ConsentToProduction):
        return "review"
    return "read" if isinstance(step, cards.Read) else "produce"


def sees(table: Table, viewer: int | None, seat: int) -> bool:
    return table.stage != REPLICATION or viewer == seat


def view(table: Table, seat: int | None) -> View:
    pool, sheet, phase = table.pool, table.sheet, phase_of(table)
    slots = empty_slots()
    for slot in range(len(slots)):
        if sees(table, seat, pool.owners[slot % TECHNICIANS]):
            slots[slot] = pool.slots[slot]
    return View(
        seat=seat,
        stage=table.stage,
        round=table.rounds_in(table.stage),
        phase=phase,
        waiting=[step.seat for step in pending(table)],
        technician=development.marking_technician(table) if phase == "mark" else None,
        first_player=table.first,
        clock=_clock(table),
        cards=[cards.NAMES[card] for card in table.cards],
        owners=list(pool.owners),
        hands=[convert.hand_to_view(hand) if sees(table, seat, who) else None for who, hand in enumerate(pool.hands)],
        intention=convert.slots_to_view(slots),
        sheet=convert.sheet_to_view(sheet),
        rerolls=sheet.rerolls(),
        stability=sheet.stability_value() or None,
        transfer_total=table.transfer_total or None,
        awards=convert.holders_to_view(AWARD_NAMES, table.awards),
        last_round=convert.recap_to_view(table.recap),
        ending=table.ending,
        winners=list(table.winners),
    )


def _clock(table: Table) -> ClockView:
    return ClockView(
        setback=table.setback,
        timer=clock.seconds_until(table, clock.timer_ends(table)),
        left=clock.seconds_until(table, clock.period(table)),
        rounds_left=None if table.box.real_clock else clock.paced_rounds_left(table),
    )


def redeal(table: Table, viewer: int | None) -> None:
    """Resamples the hidden dice. A rival who is still placing starts again; one who has finished placed the best."""
    pool = table.pool
    for seat in range(table.players):
        if sees(table, viewer, seat) or not table.rounds_in(REPLICATION):
            continue
        spaces = [slot for slot in range(len(pool.slots)) if pool.owners[slot % TECHNICIANS] == seat]
        finished = all(pool.slots[slot] != EMPTY for slot in spaces)
        dice = table.roll(seat, len(spaces) // SYMBOLS * DICE_EACH)
        table.chance.shuffle(DEAL, spaces)
        for slot in spaces:
            pool.slots[slot] = dice.pop() if finished else EMPTY
        pool.hands[seat] = Hand(dice, 0)
