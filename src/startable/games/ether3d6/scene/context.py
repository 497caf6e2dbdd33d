"""One seat's view, worked into what the drawing asks about: what is legal, and what the team could complete."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from startable.engine.scene import Company
from startable.games.ether3d6.judgement import aims, flags
from startable.games.ether3d6.judgement.reach import Reach, best_total
from startable.games.ether3d6.rules import moves, naming
from startable.games.ether3d6.rules.bench import Bench, Hand
from startable.games.ether3d6.rules.box import DEVELOPMENT, PRODUCTION, SYMBOLS, TRANSFER, Box, faces_of
from startable.games.ether3d6.rules.sheet import Need
from startable.games.ether3d6.scene.progress import MARK_AREAS, packed, progress_of
from startable.games.ether3d6.view import HandView, Intention, View
from startable.kit.bits import has
from startable.kit.drawing.memo import memoized


class Opening(Struct, frozen=True, array_like=True):
    """While marking, what the viewer could put in the next box of one area and symbol."""

    actions: tuple[str, ...] = ()
    face: int = 0
    """The die on that symbol."""


class _Aim(NamedTuple):
    """What the team should go for in stages 3 and 4. It is the same for every seat, and it is what bots go for."""

    in_reach: tuple[int, ...] = ()
    """The housings, or the symbols to transfer, that the dice could complete."""
    housing: int = 0
    plan: Sequence[tuple[int, int, int]] = ()
    """For the transfer: seats, each with a symbol and the face to put on it."""


KEYS = ("123456", "qwerty", "asdfgh")
"""Three rows of a keyboard, as the keypad lies."""
_STAND_IN_KEYS = "jkl"
CLOSED = (Opening(),) * SYMBOLS
NO_DICE = (0,) * SYMBOLS
_ALL_CLOSED = (CLOSED,) * len(MARK_AREAS)
_NO_AIM = _Aim()
_UNSEEN = Hand([], 0)


def _bench(owners: list[int], hands: list[HandView | None], intention: Intention) -> Bench:
    held = [_UNSEEN if hand is None else naming.read_hand(hand) for hand in hands]
    return Bench(owners, held, naming.read_slots(intention))


@memoized
def _production_aim(
    box: Box, seen: bytes, owners: list[int], hands: list[HandView | None], intention: Intention, flag: str
) -> _Aim:
    sheet, bench = progress_of(box, seen).sheet, _bench(owners, hands, intention)
    in_reach = [n for n in sheet.unproduced() if not Reach(bench, sheet.housing_need(n), 0).shortfall()]
    return _Aim(tuple(in_reach), aims.housing_to_try(sheet, bench, flag))


@memoized
def _transfer_aim(
    box: Box,
    seen: bytes,
    owners: list[int],
    hands: list[HandView | None],
    intention: Intention,
    flag: str,
    total: int,
) -> _Aim:
    sheet, bench = progress_of(box, seen).sheet, _bench(owners, hands, intention)
    in_reach = [symbol for symbol in sheet.untransferred() if best_total(bench, symbol) >= total]
    plan = [(step.seat, step.symbol, step.face) for step in aims.transfer_plan(sheet, bench, total, flag)]
    return _Aim(tuple(in_reach), plan=plan)


def _placeable(legal: Sequence[str]) -> tuple[int, ...]:
    return tuple([faces_of([face for face, action in enumerate(row) if action in legal]) for row in moves.PLACE])


def _fillings(dice: tuple[int, ...], room: tuple[int, ...], twins_place_themselves: bool) -> tuple[str, ...]:
    spaces = [symbol for symbol in range(SYMBOLS) for _ in range(room[symbol])]
    left, actions = list(dice), []
    for place, symbol in enumerate(spaces):
        if place and len(set(left)) == len(set(spaces[place:])) == 1 and twins_place_themselves:
            break
        actions.append(moves.PLACE[symbol][left.pop()])
    return tuple(actions)


class SceneContext:
    def __init__(self, box: Box, view: View, legal: Sequence[str], company: Company) -> None:
        self.box = box
        self.view = view
        self.legal = legal
        self.names = company.names
        self.flag = company.wishes.get(flags.SETTING, "")
        self.packed_sheet = packed(view.sheet)
        self.progress = progress_of(box, self.packed_sheet)
        self.sheet = self.progress.sheet
        self.bench = _bench(view.owners, view.hands, view.intention)
        self.stamp = f"{view.stage} {view.round}"
        """Dice tumble when it changes."""
        self.stage_in_play = 0 if view.phase in ("read", "over") else view.stage
        self.placing = view.phase == "place" and bool(legal)
        self.marking = view.phase == "mark" and bool(legal)
        self.placeable = _placeable(legal) if self.placing else NO_DICE
        """For each symbol, the set of faces that the viewer can put on it."""
        self.openings = self._openings() if self.marking else _ALL_CLOSED
        """By area, then by symbol."""
        self.aim = _NO_AIM
        self.stability_in_reach = False
        self.need: Need | None = None
        """What the keypad points out while dice are being rolled and placed."""
        self.shortfall = 0
        """How many fitting dice the team lacks for that."""
        if self.stage_in_play == DEVELOPMENT:
            self._weigh_stability()
        elif self.stage_in_play == PRODUCTION:
            self.aim = _production_aim(box, self.packed_sheet, view.owners, view.hands, view.intention, self.flag)
            if view.phase in ("roll", "place"):
                self.need = self.sheet.housing_need(self.aim.housing)
                self._weigh(self.need)
        elif self.stage_in_play == TRANSFER:
            total = view.transfer_total or 0
            self.aim = _transfer_aim(box, self.packed_sheet, view.owners, view.hands, view.intention, self.flag, total)
        self.stars = self._stars() if self.placing and (self.need or self.aim.plan) else NO_DICE
        """For each symbol, the set of faces that it `helps` to put there."""

    def offer(self, action: str) -> tuple[str, ...]:
        """What a click on that action's spot sends."""
        return (action,) if action in self.legal else ()

    def _openings(self) -> tuple[tuple[Opening, ...], ...]:
        column = self.bench.column(self.view.technician or 0)
        return tuple([tuple(map(Opening, map(self.offer, actions), column)) for actions in moves.MARK])

    def _weigh(self, need: Need) -> None:
        self._reach = Reach(self.bench, need, self.view.seat or 0)
        self.shortfall = self._reach.shortfall()

    def _weigh_stability(self) -> None:
        need, phase = self.progress.stability_need, self.view.phase
        if need and phase in ("roll", "place", "stabilise"):
            self._weigh(need)
            self.stability_in_reach = not self.shortfall
            if phase == "roll" or (phase == "place" and self.stability_in_reach):
                self.need = need

    def helps(self, symbol: int, face: int) -> bool:
        """Whether placing that die is a step toward something that the team can still complete."""
        if need := self.need:
            faces = need.faces[symbol]
            wanted = has(faces, face) and self.bench.hits(symbol, faces) < need.counts[symbol]
            return wanted and not self._reach.shortfall_after(symbol, face)
        return (self.view.seat, symbol, face) in self.aim.plan

    def _stars(self) -> tuple[int, ...]:
        stars = [0] * SYMBOLS
        for action in self.legal:
            move = moves.MOVES[action]
            stars[move.symbol] |= self.helps(move.symbol, move.face) << move.face
        return tuple(stars)

    def spoilers(self) -> tuple[int, ...]:
        """For each symbol, the set of faces that would put every housing out of reach."""
        if not (self.placing and self.stage_in_play == PRODUCTION and self.aim.in_reach):
            return NO_DICE
        reaches = [Reach(self.bench, self.sheet.housing_need(n), self.view.seat or 0) for n in self.aim.in_reach]
        spoilers = [0] * SYMBOLS
        for action in self.legal:
            move = moves.MOVES[action]
            if all(reach.shortfall_after(move.symbol, move.face) for reach in reaches):
                spoilers[move.symbol] |= 1 << move.face
        return tuple(spoilers)

    def the_rest(self) -> tuple[str, ...]:
        """Placements that fill the seat's empty spaces from the top, highest die first, but for one that is forced."""
        seat, bench = self.view.seat or 0, self.bench
        room = tuple([bench.room(seat, symbol) for symbol in range(SYMBOLS)])
        return _fillings(tuple(bench.hands[seat].dice()), room, self._twins_place_themselves)

    @property
    def _twins_place_themselves(self) -> bool:
        return self.view.stage >= DEVELOPMENT and not self.box.real_clock

    def key(self, usual: str) -> str:
        """For the decision after placing. If the last die may have placed itself, the key meant for it does nothing."""
        return self._stand_ins.get(usual, usual)

    @cached_property
    def _stand_ins(self) -> dict[str, str]:
        spare = set(self.bench.hands[self.view.seat or 0].loose)
        if len(spare) != 1 or not self._twins_place_themselves:
            return {}
        (face,) = spare
        mine = [technician for technician, owner in enumerate(self.view.owners) if owner == self.view.seat]
        rows = [symbol for symbol in range(SYMBOLS) if any(self.bench.shown(symbol, who) == face for who in mine)]
        return {KEYS[symbol][face - 1]: _STAND_IN_KEYS[symbol] for symbol in rows}
