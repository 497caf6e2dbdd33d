"""Phases 1 and 2 of every round: all roll and reroll at once, then all fill the intention table at once."""

from typing import Final

from startable.engine.steps import Decision, Step
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DICE_EACH, REPLICATION, SIDES, SYMBOLS, faces_in, faces_of
from startable.games.ether3d6.rules.pool import DicePool, Hand, empty_slots
from startable.games.ether3d6.rules.table import Table


def _by_faces(by_face: list[str]) -> list[list[str]]:
    """For each set of faces, the action for each face in it."""
    return [[by_face[face] for face in faces_in(faces)] for faces in range(2 << SIDES)]


_HOLDS: Final[list[list[str]]] = _by_faces(moves.HOLD)
_RELEASES: Final[list[list[str]]] = _by_faces(moves.RELEASE)
_PLACEMENTS: Final[list[list[list[str]]]] = [_by_faces(by_face) for by_face in moves.PLACE]


def roll_all(table: Table) -> None:
    owners = table.pool.owners
    if table.players == 2:
        owners = [0, 1, 1 - owners[2]]
    rerolls = table.sheet.rerolls()
    hands = [Hand(table.roll(seat, DICE_EACH * owners.count(seat)), rerolls) for seat in range(table.players)]
    table.pool = DicePool(owners, hands, empty_slots())
    if rerolls:
        for seat in range(table.players):
            table.fork(Reroll(seat))


class Reroll(Decision[Table]):
    """Phase 1: set dice aside and roll the rest again, or keep them all as they lie."""

    def options(self, table: Table) -> list[str]:
        hand = table.pool.hands[self.seat]
        options = _HOLDS[faces_of(hand.loose)] + _RELEASES[faces_of(hand.kept)]
        if hand.loose:
            options.append(moves.REROLL)
        options.append(moves.KEEP)
        return options

    def choose(self, table: Table, action: str) -> None:
        hand = table.pool.hands[self.seat]
        face = moves.MOVES[action].face
        if action == moves.KEEP:
            hand.rerolls = 0
        elif action == moves.REROLL:
            hand.rerolls -= 1
            hand.loose = table.roll(self.seat, len(hand.loose))
            hand.kept = sorted(hand.kept + hand.held)
            hand.held = []
        elif action == moves.HOLD[face]:
            hand.loose.remove(face)
            hand.held.append(face)
        else:
            hand.kept.remove(face)
            hand.loose = sorted([*hand.loose, face])

        if hand.rerolls:
            table.push(self)
        else:
            table.pool.hands[self.seat] = Hand(hand.dice(), 0)


class Intention(Step[Table]):
    """Phase 2 opens when everyone's dice are final."""

    def run(self, table: Table) -> None:
        for seat in range(table.players):
            if table.stage == REPLICATION:
                table.fork(PlaceInSecret(seat))
            else:
                table.fork(PlaceInHaste(seat) if table.box.real_clock else Place(seat))


class Place(Decision[Table]):
    """Put a die on a symbol, until each technician has one on all three."""

    def options(self, table: Table) -> list[str]:
        pool = table.pool
        faces = faces_of(pool.hands[self.seat].loose)
        options: list[str] = []
        for symbol in range(SYMBOLS):
            if pool.room(self.seat, symbol):
                options.extend(_PLACEMENTS[symbol][faces])
        return options

    def choose(self, table: Table, action: str) -> None:
        move = moves.MOVES[action]
        table.pool.place(self.seat, move.symbol, move.face)
        table.push(self)


class PlaceInSecret(Place):
    """Placing in stage 1. It always asks: an automatic last die would show the others that the spare equals it."""

    def always_asks(self) -> bool:
        return True


class PlaceInHaste(Place):
    """Placing on the real clock. It always asks, or the key meant for an automatic die would hit the next decision."""

    def always_asks(self) -> bool:
        return True
