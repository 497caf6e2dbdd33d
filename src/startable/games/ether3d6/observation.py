"""A seat's view of ETHER3D6 Takedown in numbers, and the team's reward, for learning."""

from typing import get_args

from startable.engine.hooks.observation import Observer, Table, Values, Who
from startable.engine.result import Result
from startable.games.ether3d6.metrics import ENDINGS, work_done
from startable.games.ether3d6.rules import cards, clock
from startable.games.ether3d6.rules.box import (
    DICE_EACH,
    HOUSING_NAMES,
    OUTCOME_1,
    OUTCOME_2,
    SIDES,
    SYMBOL_NAMES,
    SYMBOLS,
    TECHNICIANS,
    TRANSFER_CARDS,
    Box,
    faces_in,
)
from startable.games.ether3d6.rules.table import AWARD_NAMES
from startable.games.ether3d6.rules.table import Table as World
from startable.games.ether3d6.title import TakedownRules
from startable.games.ether3d6.view import Phase, SheetView, View

_REWARDS = {OUTCOME_1: 1.0, OUTCOME_2: 0.5}
_FAST_ROUND = 10
"""The seconds of a very fast round. It scales the count of rounds, which the real clock does not bound."""
_FACES = range(1, SIDES + 1)
_TECHNICIANS = range(TECHNICIANS)


def observer(rules: TakedownRules) -> Observer[View]:
    return _TakedownObserver(rules.box)


class _TakedownObserver(Observer[View]):
    pictured = ("dice", "intention", "research marks", "replication", "efficiency", "produced")

    def __init__(self, box: Box) -> None:
        super().__init__(box.players)
        self.box = box

    def team_reward(self, result: Result) -> float:
        """Rewards the outcome, not the winners: the lesser outcome 2 has more winners than outcome 1."""
        return _REWARDS.get(result.ending, 0.0)

    def team_progress(self, world: World) -> float:
        return work_done(world) / 100

    def segments(self) -> dict[str, Table]:
        box, seats = self.box, self.seats
        longest = max(clock.setback_time(box, cards.LAST_SETBACK), clock.TRANSFER_ROUNDS_TO_A_ROUND * box.timers[-1])
        a_round = _FAST_ROUND if box.real_clock else box.round_seconds
        rounds = max(longest // a_round + 1, box.replication_boxes)
        counts = {
            **dict.fromkeys(("round", "rounds left"), rounds),
            **dict.fromkeys(("timer", "seconds left"), longest),
            "rerolls": box.rerolls[-1],
            "stability rows": len(box.stability),
        }
        dice = DICE_EACH * -(-TECHNICIANS // box.players)
        columns = max(box.columns)
        return {
            "phase": Table(get_args(Phase)),
            "stage": Table(range(1, cards.STAGES + 1)),
            "setback": Table(range(cards.LAST_SETBACK + 1)),
            "cards": Table(cards.NAMES),
            "counts": Table(counts),
            "seats": Table(seats, {"waiting": 1, "first": 1, "dice seen": 1, "rerolls": box.rerolls[-1], "won": 1}),
            "owners": Table(_TECHNICIANS, seats),
            "marking": Table(_TECHNICIANS),
            "dice": Table(seats, dict.fromkeys(("loose", "held", "kept"), dice), _FACES),
            "intention": Table(SYMBOL_NAMES, _TECHNICIANS, _FACES),
            "replication": Table(SYMBOL_NAMES, dict.fromkeys(seats, box.replication_boxes)),
            "efficiency": Table(SYMBOL_NAMES, dict.fromkeys(seats, len(box.efficiency))),
            "next efficiency box": Table(SYMBOL_NAMES, _FACES),
            "stability": Table(_FACES),
            "stability marks": Table(dict.fromkeys(seats, len(box.stability) * SYMBOLS * TECHNICIANS)),
            "research": Table(HOUSING_NAMES, SYMBOL_NAMES, range(1, columns + 1), _FACES),
            "research marks": Table(HOUSING_NAMES, SYMBOL_NAMES, dict.fromkeys(seats, columns)),
            "produced": Table(HOUSING_NAMES, seats),
            "transfer card": Table(TRANSFER_CARDS),
            "transferred": Table(SYMBOL_NAMES),
            "awards": Table(AWARD_NAMES, seats),
            "ending": Table(ENDINGS),
        }

    def describe(self, view: View, who: Who, out: Values) -> None:
        out["phase", view.phase] = out["stage", view.stage] = out["setback", view.clock.setback] = 1
        out["marking", view.technician] = out["stability", view.stability] = 1
        out["transfer card", view.transfer_total] = out["ending", view.ending] = 1
        out["counts", "round"] = view.round
        out["counts", "rounds left"] = view.clock.rounds_left or 0
        out["counts", "timer"] = view.clock.timer
        out["counts", "seconds left"] = view.clock.left
        out["counts", "rerolls"] = view.rerolls
        for card in view.cards:
            out["cards", card] = 1
        for award, seat in view.awards.items():
            out["awards", award, who[seat]] = 1
        _pool(view, who, out)
        self._sheet(view.sheet, who, out)

    def _sheet(self, sheet: SheetView, who: Who, out: Values) -> None:
        for symbol, name in enumerate(SYMBOL_NAMES):
            for seat in sheet.replication[name]:
                out["replication", name, who[seat]] += 1
            for seat in sheet.efficiency[name]:
                out["efficiency", name, who[seat]] += 1
            if (row := len(sheet.efficiency[name])) < len(self.box.efficiency):
                for face in faces_in(self.box.efficiency[row][symbol]):
                    out["next efficiency box", name, face] = 1
            for boxes in sheet.stability:
                for seat in boxes[name]:
                    out["stability marks", who[seat]] += 1
            for housing, rows in sheet.research.items():
                for column, face in enumerate(rows[name].values, 1):
                    out["research", housing, name, column, face] = 1
                for seat in rows[name].seats:
                    out["research marks", housing, name, who[seat]] += 1
            out["transferred", name] = name in sheet.transferred
        out["counts", "stability rows"] = len(sheet.stability)
        for housing, seat in sheet.produced.items():
            out["produced", housing, who[seat]] = 1


def _pool(view: View, who: Who, out: Values) -> None:
    for technician, seat in enumerate(view.owners):
        out["owners", technician, who[seat]] = 1
    for symbol, faces in view.intention.items():
        for technician, face in enumerate(faces):
            out["intention", symbol, technician, face or None] = 1
    for seat, hand in enumerate(view.hands):
        whose = who[seat]
        out["seats", whose, "waiting"] = seat in view.waiting
        out["seats", whose, "first"] = seat == view.first_player
        out["seats", whose, "won"] = seat in view.winners
        if hand:
            out["seats", whose, "dice seen"] = 1
            out["seats", whose, "rerolls"] = hand.rerolls
            for where, faces in (("loose", hand.loose), ("held", hand.held), ("kept", hand.kept)):
                for face in faces:
                    out["dice", whose, where, face] += 1
