"""Which dice to hold for an aim, and the actions that hold them."""

from typing import Final

from startable.games.ether3d6.judgement import aims
from startable.games.ether3d6.judgement.mark_value import Mark
from startable.games.ether3d6.judgement.reach import Reach
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import SIDES, TECHNICIANS
from startable.games.ether3d6.rules.pool import DicePool, Hand
from startable.games.ether3d6.rules.sheet import Need
from startable.games.ether3d6.rules.table import Table

_GOOD_MARK: Final = 1.0


def for_need(pool: DicePool, seat: int, need: Need) -> list[int]:
    reach = Reach(pool, need, seat)
    return reach.needed_dice() if reach.shortfall() else pool.hands[seat].dice()


def good_marks(pool: DicePool, seat: int, marks: list[Mark | None]) -> list[int]:
    """The dice with which the seat's technicians would make a mark that is worth keeping."""
    mine = [marks[technician] for technician in range(TECHNICIANS) if pool.owners[technician] == seat]
    return [mark.face for mark in mine if mark is not None and mark.worth >= _GOOD_MARK]


def for_marks(pool: DicePool, seat: int, marks: list[Mark | None]) -> list[int]:
    good = good_marks(pool, seat, marks)
    return pool.hands[seat].dice() if len(good) == pool.owners.count(seat) else good


def for_transfer(table: Table, seat: int, flag: str) -> list[int]:
    """The dice that finish a symbol already, and any that is at least a third of the total."""
    total, dice = table.transfer_total, table.pool.hands[seat].dice()
    placements = aims.transfer_plan(table.sheet, table.pool, total, flag)
    if len(placements) == TECHNICIANS * len(table.sheet.untransferred()):
        return dice
    held = [placement.face for placement in placements if placement.seat == seat]
    for face in held:
        dice.remove(face)
    return held + [face for face in dice if face * TECHNICIANS >= min(total, SIDES * TECHNICIANS)]


def steps(hand: Hand, wanted: list[int]) -> list[str]:
    """The actions that reroll all but the `wanted` dice. One that was held since the last roll has to stay."""
    if len(wanted) == len(hand.loose) + len(hand.held) + len(hand.kept):
        return [moves.KEEP]
    actions: list[str] = []
    loose = len(hand.loose)
    for face in range(1, SIDES + 1):
        kept = hand.kept.count(face)
        surplus = hand.held.count(face) + kept - wanted.count(face)
        for _ in range(-surplus):
            actions.append(moves.HOLD[face])
            loose -= 1
        for _ in range(min(surplus, kept)):
            actions.append(moves.RELEASE[face])
            loose += 1
    actions.append(moves.REROLL if loose else moves.KEEP)
    return actions
