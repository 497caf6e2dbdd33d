"""The Void's observation, from the view."""

from startable.games.void.rules.box import TECHNOLOGY

SETTINGS = [
    {"players": 2},
    {"players": 3, "round_limit": 6},
    {"players": 4, "pack": "examples/packs/void-head-start.toml"},
]


class Reference:
    def __init__(self, rules):
        self.copies = {kind.id: kind.count for kind in rules.box.kinds if kind.index != TECHNOLOGY}

    def describe(self, view, who, out):
        out["phase", view.phase] = out["ending", view.ending] = 1
        out["counts", "round"] = view.round
        out["counts", "charges"] = view.charges
        out["counts", "pile"] = view.pile_size
        out["counts", "discards"] = view.discard_size
        for die, face in zip(("first", "second"), view.dice, strict=False):
            out["dice", die] = face
        self._explorers(view, who, out)
        self._board(view, who, out)
        self._cards(view, out)

    def _explorers(self, view, who, out):
        for seat, explorer in enumerate(view.explorers):
            whose = who[seat]
            out["explorers", whose, "energy"] = explorer.energy
            out["explorers", whose, "hand"] = explorer.hand_size
            out["explorers", whose, "turn"] = seat == view.turn
            out["explorers", whose, "first"] = seat == view.first_player
            out["explorers", whose, "won"] = seat in view.winners
            out["artifacts", whose, explorer.artifact] = 1
            out["board", f"corner {whose}", explorer.corner] = 1
            if explorer.cell in view.board:
                out["board", f"pawn {whose}", explorer.cell] = 1
            else:
                out["explorers", whose, "outside"] = 1

    def _board(self, view, who, out):
        out["board", "focus", view.focus] = 1
        for name, cell in view.board.items():
            out["board", "face up" if cell.face_up else "face down", name] = 1
            if cell.card:
                out["board", "known", name] = out["board", f"card {cell.card.kind}", name] = 1
                for side in cell.card.exits:
                    out["board", f"exit {side}", name] = 1
            if cell.remembered:
                out["board", "remembered", name] = 1
            for seat in cell.surveyed_by:
                out["board", f"surveyed by {who[seat]}", name] = 1
            if cell.laid_by is not None:
                out["board", f"laid by {who[cell.laid_by]}", name] = 1

    def _cards(self, view, out):
        for kind in view.hand:
            out["hand", kind] += 1
        for kind in view.known_discards:
            out["known discards", kind] += 1
        for kind in view.reshuffled:
            out["reshuffled", kind] += 1
        seen = [*view.hand, *view.known_discards, *(cell.card.kind for cell in view.board.values() if cell.card)]
        for kind, copies in self.copies.items():
            out["unseen cards", kind] = copies - seen.count(kind)
