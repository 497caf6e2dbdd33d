"""A seat's view of The Void in numbers, for learning."""

from typing import get_args

from startable.engine.hooks.observation import Board, Observer, Table, Values, Who
from startable.games.void.rules import grid
from startable.games.void.rules.box import DIE_SIDES, TECHNOLOGY, Box
from startable.games.void.schema import DEFAULT_ROUND_LIMIT
from startable.games.void.title import TheVoid, VoidRules
from startable.games.void.view import Phase, View

_SIDES = grid.EXIT_NAMES[grid.ALL_EXITS]
_EXITS = [f"exit {side}" for side in _SIDES]
_BY_SEAT = ("pawn", "corner", "surveyed by", "laid by")


def observer(rules: VoidRules) -> Observer[View]:
    return _VoidObserver(rules.box)


class _VoidObserver(Observer[View]):
    points_a_reward = grid.STEPS_FROM_OUTSIDE

    def __init__(self, box: Box) -> None:
        super().__init__(box.players)
        self.box = box
        self.copies = {kind.id: kind.count for kind in box.kinds if kind.index != TECHNOLOGY}

    def segments(self) -> dict[str, Table]:
        box, cards = self.box, len(self.box.deck)
        planes = [
            *("face up", "face down", "known", "remembered", "focus"),
            *_EXITS,
            *(f"card {kind.id}" for kind in box.kinds),
            *(f"{what} {seat}" for what in _BY_SEAT for seat in self.seats),
        ]
        glyphs = {f"pawn {seat}": "@" if ahead == 0 else str(ahead) for ahead, seat in enumerate(self.seats)}
        glyphs |= {f"card {box.kinds[TECHNOLOGY].id}": "*", "face up": ".", "known": "?", "face down": "#"}
        counts = {
            "round": box.round_limit or DEFAULT_ROUND_LIMIT,
            "charges": max(artifact.uses for artifact in box.artifacts),
            "pile": cards,
            "discards": cards,
        }
        explorer = {"energy": box.energy_cap, "hand": box.hand_size, "outside": 1, "turn": 1, "first": 1, "won": 1}
        return {
            "phase": Table(get_args(Phase)),
            "counts": Table(counts),
            "dice": Table({"first": DIE_SIDES, "second": DIE_SIDES}),
            "explorers": Table(self.seats, explorer),
            "artifacts": Table(self.seats, [artifact.id for artifact in box.artifacts]),
            "hand": Table(dict.fromkeys(self.copies, box.hand_size)),
            "known discards": Table(self.copies),
            "unseen cards": Table(self.copies),
            "board": Board(planes, cells=grid.NAMES, glyphs=glyphs, rising=True, paths=_EXITS),
            "ending": Table(TheVoid.endings),
            "reshuffled": Table(self.copies),
        }

    def describe(self, view: View, who: Who, out: Values) -> None:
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

    def _explorers(self, view: View, who: Who, out: Values) -> None:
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

    def _board(self, view: View, who: Who, out: Values) -> None:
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

    def _cards(self, view: View, out: Values) -> None:
        for kind in view.hand:
            out["hand", kind] += 1
        for kind in view.known_discards:
            out["known discards", kind] += 1
        for kind in view.reshuffled:
            out["reshuffled", kind] += 1
        seen = [*view.hand, *view.known_discards, *(cell.card.kind for cell in view.board.values() if cell.card)]
        for kind, copies in self.copies.items():
            out["unseen cards", kind] = copies - seen.count(kind)
