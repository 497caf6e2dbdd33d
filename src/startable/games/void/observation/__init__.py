"""What a seat knows of The Void in numbers, for learning."""

from typing import get_args

from startable.engine.hooks.observation import Board, Layout, Observer, Table
from startable.games.void.observation.encoder import EXITS, VoidEncoder
from startable.games.void.rules import grid
from startable.games.void.rules.box import DIE_SIDES, TECHNOLOGY, Box
from startable.games.void.schema import DEFAULT_ROUND_LIMIT
from startable.games.void.title import TheVoid, VoidRules
from startable.games.void.view import Phase, View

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
            *EXITS,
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
            "board": Board(planes, cells=grid.NAMES, glyphs=glyphs, rising=True, paths=EXITS),
            "ending": Table(TheVoid.endings),
            "reshuffled": Table(self.copies),
        }

    def encoder(self, layout: Layout) -> VoidEncoder:
        return VoidEncoder(self.box, layout)
