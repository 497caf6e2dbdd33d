"""ETHER3D6 Takedown's observation, from the view."""

from startable.games.ether3d6.rules.box import SYMBOL_NAMES, faces_in

SETTINGS = [
    {"players": 3, "greedy_share": 1},
    {"players": 2, "tempo": 1.5, "round_seconds": 41},
    {"players": 2, "clock": "real", "tempo": 1.5, "greedy_share": 0.8, "steps": 400},
    {"players": 1, "across": "transfer", "tempo": 2},
    {"players": 1, "pack": "examples/packs/ether3d6-first-shift.toml", "greedy_share": 1},
]


class Reference:
    def __init__(self, rules):
        self.box = rules.box

    def describe(self, view, who, out):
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

    def _sheet(self, sheet, who, out):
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


def _pool(view, who, out):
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
