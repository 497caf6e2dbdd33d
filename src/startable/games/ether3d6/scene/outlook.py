"""One seat's view, worked into what the drawing asks about: what is legal, and what the team could complete."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from startable.engine.scene import Company
from startable.games.ether3d6.judgement import aims, flags
from startable.games.ether3d6.judgement.reach import Placement, Reach, best_total
from startable.games.ether3d6.rules import moves, naming
from startable.games.ether3d6.rules.bench import Bench, Hand
from startable.games.ether3d6.rules.box import DEVELOPMENT, HOUSINGS, PRODUCTION, SYMBOLS, TRANSFER, Box
from startable.games.ether3d6.rules.sheet import Need
from startable.games.ether3d6.view import HandView, Intention, SheetView, View
from startable.kit.bits import has
from startable.kit.drawing.memo import remembered


class Opening(Struct, frozen=True, array_like=True):
    """What the viewer could put in the next box of one area and symbol."""

    actions: tuple[str, ...] = ()
    face: int = 0
    """While marking, the die on that symbol."""
    fitting: tuple[int, ...] = ()
    """While placing, the dice in hand that could later go there."""


KEYS = ("123456", "qwerty", "asdfgh")
"""Three rows of a keyboard, as the keypad lies."""
_STAND_IN_KEYS = "jkl"
CLOSED = (Opening(),) * SYMBOLS
MARK_AREAS = (moves.EFFICIENCY, *range(HOUSINGS))


def _bench(owners: list[int], hands: list[HandView | None], intention: Intention) -> Bench:
    held = [Hand([], 0) if hand is None else naming.read_hand(hand) for hand in hands]
    return Bench(owners, held, naming.read_slots(intention))


@remembered
def _shortfall(
    owners: list[int], hands: list[HandView | None], intention: Intention, counts: list[int], faces: list[int]
) -> int:
    return Reach(_bench(owners, hands, intention), Need(counts, faces), 0).shortfall()


@remembered
def _housing_to_try(
    box: Box, sheet: SheetView, owners: list[int], hands: list[HandView | None], intention: Intention, flag: str
) -> int:
    return aims.housing_to_try(naming.read_sheet(box, sheet), _bench(owners, hands, intention), flag)


class Outlook:
    def __init__(self, box: Box, view: View, legal: Sequence[str], company: Company) -> None:
        self.box = box
        self.view = view
        self.legal = set(legal)
        self.names = company.names
        self.flag = company.wishes.get(flags.SETTING, "")
        self.sheet = naming.read_sheet(box, view.sheet)
        self.bench = _bench(view.owners, view.hands, view.intention)
        self.in_play = view.phase not in ("read", "over")
        self.placing = view.phase == "place" and bool(legal)
        self.marking = view.phase == "mark" and bool(legal)
        self.placeable = [
            [face for face, action in enumerate(actions) if action in self.legal] if self.placing else []
            for actions in moves.PLACE
        ]
        """For each symbol, the dice that the viewer can put on it."""
        self.openings = {area: self._openings(area) for area in MARK_AREAS}
        """By area, then by symbol."""

    def offer(self, action: str) -> tuple[str, ...]:
        """What a click on that action's spot sends."""
        return (action,) if action in self.legal else ()

    def during(self, stage: int) -> bool:
        return self.in_play and self.view.stage == stage

    def _openings(self, area: int) -> Sequence[Opening]:
        if self.marking:
            column = self.bench.column(self.view.technician or 0)
            return [Opening(self.offer(action), face) for action, face in zip(moves.MARK[area], column, strict=True)]
        if self.placing and self.view.stage == DEVELOPMENT:
            return [
                Opening(fitting=tuple([face for face in faces if self.sheet.can_mark(area, symbol, face)]))
                for symbol, faces in enumerate(self.placeable)
            ]
        return CLOSED

    def shortfall(self, need: Need) -> int:
        """How many fitting dice the team lacks. It is worked out once for all the seats that see the same dice."""
        return _shortfall(self.view.owners, self.view.hands, self.view.intention, need.counts, need.faces)

    @cached_property
    def stability_in_reach(self) -> bool:
        possible = self.during(DEVELOPMENT) and self.view.phase in ("roll", "place", "stabilise")
        return possible and self.sheet.next_stability() > 0 and not self.shortfall(self.sheet.stability_need())

    @cached_property
    def housings_in_reach(self) -> list[int]:
        housings = self.sheet.unproduced() if self.during(PRODUCTION) else []
        return [housing for housing in housings if not self.shortfall(self.sheet.housing_need(housing))]

    @cached_property
    def symbols_in_reach(self) -> list[int]:
        symbols = self.sheet.untransferred() if self.during(TRANSFER) else []
        return [symbol for symbol in symbols if best_total(self.bench, symbol) >= (self.view.transfer_total or 0)]

    @cached_property
    def housing(self) -> int:
        """In stage 3, the one to go for. It is also the one that bots go for."""
        view = self.view
        return _housing_to_try(self.box, view.sheet, view.owners, view.hands, view.intention, self.flag)

    @cached_property
    def need(self) -> Need | None:
        """What the keypad points out while dice are being rolled and placed."""
        if self.view.phase not in ("roll", "place"):
            return None
        if self.view.stage == PRODUCTION:
            return self.sheet.housing_need(self.housing)
        hopeful = self.stability_in_reach or self.view.phase == "roll"
        if self.view.stage == DEVELOPMENT and self.sheet.next_stability() and hopeful:
            return self.sheet.stability_need()
        return None

    @cached_property
    def reach(self) -> Reach | None:
        return Reach(self.bench, self.need, self.view.seat or 0) if self.need else None

    @cached_property
    def transfer_plan(self) -> list[Placement]:
        if not self.during(TRANSFER):
            return []
        return aims.transfer_plan(self.sheet, self.bench, self.view.transfer_total or 0, self.flag)

    def helps(self, symbol: int, face: int) -> bool:
        """Whether placing that die is a step toward something that the team can still complete."""
        if need := self.need:
            faces = need.faces[symbol]
            wanted = has(faces, face) and self.bench.hits(symbol, faces) < need.counts[symbol]
            return wanted and self.reach is not None and not self.reach.shortfall_after(symbol, face)
        return any((step.seat, step.symbol, step.face) == (self.view.seat, symbol, face) for step in self.transfer_plan)

    @cached_property
    def _housing_reaches(self) -> list[Reach]:
        needs = map(self.sheet.housing_need, self.housings_in_reach)
        return [Reach(self.bench, need, self.view.seat or 0) for need in needs]

    def spoils_production(self, symbol: int, face: int) -> bool:
        """Whether placing that die would put every housing out of reach."""
        reaches = self._housing_reaches
        return bool(reaches) and all(reach.shortfall_after(symbol, face) for reach in reaches)

    @cached_property
    def has_star(self) -> bool:
        return any(self.helps(symbol, face) for symbol, faces in enumerate(self.placeable) for face in faces)

    def the_rest(self) -> tuple[str, ...]:
        """Placements that fill the seat's empty spaces from the top, highest die first, but for one that is forced."""
        seat = self.view.seat or 0
        dice = self.bench.hands[seat].dice()
        spaces = [symbol for symbol in range(SYMBOLS) for _ in range(self.bench.room(seat, symbol))]
        actions = []
        for place, symbol in enumerate(spaces):
            if place and len(set(dice)) == len(set(spaces[place:])) == 1 and self._twins_place_themselves:
                break
            actions.append(moves.PLACE[symbol][dice.pop()])
        return tuple(actions)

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
