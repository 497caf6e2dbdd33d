"""What the lab watches in ETHER3D6 Takedown.

It has no roles. The transfer card looks like one, but only a team that has already failed turns it over.
"""

from collections.abc import Iterable, Mapping, Sequence

from startable.engine.hooks.analysis import Analysis, Board, Notes, Spot, Subject, Usable
from startable.engine.journal import Event
from startable.games.ether3d6 import events
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import (
    HOUSING_NAMES,
    OUTCOME_1,
    SIDES,
    SYMBOL_NAMES,
    TECHNICIANS,
    TRANSFER_CARDS,
)
from startable.games.ether3d6.rules.sheet import row_of
from startable.games.ether3d6.rules.table import Recap, Table
from startable.games.ether3d6.schema import Content
from startable.games.ether3d6.title import TakedownRules

_STAGES = ("Replication", "Development", "Production", "Transfer")
_OUTCOMES = {"outcome1": "Full wins", "outcome2": "Lesser wins", "outcome3": "Losses"}
_AREAS = {"replication": "Replication", "efficiency": "Efficiency", "stability": "Stability", "housings": "Research"}
"""The sheet's areas, by their keys in the content."""


def _by_face(id: str, title: str, rows: list[str]) -> Board:
    spots = [Spot(face, y, f"{row} {face + 1}") for y, row in enumerate(rows) for face in range(SIDES)]
    return Board(id, title, spots, "123456", rows, "Columns are the faces of the dice.")


class TakedownAnalysis(Analysis):
    def __init__(self, players: int, content: Content) -> None:
        self._content = content
        self._solo = players == 1
        self._counted_round: Recap | None = None

    def yardstick(self) -> tuple[str, str]:
        return OUTCOME_1, "The lesser win has more winners than the full one, so full wins count, not the win rate."

    def headlines(self) -> Sequence[str]:
        return (OUTCOME_1, "score")

    def labels(self) -> Mapping[str, str]:
        return {
            **_OUTCOMES,
            **{f"ending.{ending}": f"{name} ({ending})" for ending, name in _OUTCOMES.items()},
            **{f"rounds.stage{n}": f"Rounds of {stage.lower()}" for n, stage in enumerate(_STAGES, 1)},
            **{f"transfer_rate.{total}": f"Transfers of {total} that succeed" for total in TRANSFER_CARDS},
            "rounds": "Rounds after replication",
            "stage3_start": "Seconds until production",
            "rerolls": "Rerolls unlocked",
            "stability": "Stability value",
            "housings": "Housings shipped",
            "match_rate": "Production rounds that match",
            "check_rate": "Stability checks passed",
        }

    def breakdowns(self) -> Mapping[str, Mapping[str, str]]:
        return {
            "Rounds in each stage, if it was played": {f"rounds.stage{n}": name for n, name in enumerate(_STAGES, 1)},
            "Transfers that succeed, by card": {f"transfer_rate.{total}": f"Total {total}" for total in TRANSFER_CARDS},
        }

    def usables(self) -> Sequence[Usable]:
        played = {key: name for key, name in _AREAS.items() if not (self._solo and key == "replication")}
        return [
            *(Usable(key, name, "Marks on the sheet") for key, name in played.items()),
            *(Usable(f"housings.{name}", f"Housing {name.upper()}", "Attempts to produce") for name in HOUSING_NAMES),
        ]

    def subjects(self) -> Sequence[Subject]:
        skipped = "A lone player skips stage 1." if self._solo else ""
        return [
            Subject("clock", "The clock", "clock", measures=("rounds",)),
            Subject(
                "replication", "The replication area", "part of the sheet", measures=("rounds.stage1",), absent=skipped
            ),
            Subject("efficiency", "The efficiency area", "part of the sheet", measures=("rerolls",)),
            Subject("stability", "The stability area", "part of the sheet", measures=("stability",)),
            *(Subject(f"housings.{name}", f"Housing {name.upper()}", "housing") for name in HOUSING_NAMES),
            *(
                Subject(
                    f"shapes.{key}", shape.name, "power source", absent="No rule depends on a power source's shape."
                )
                for key, shape in self._content.shapes.items()
            ),
        ]

    def present(self, table: Table) -> Iterable[str]:
        return ("clock",)

    def boards(self) -> Sequence[Board]:
        research = [f"{housing.upper()} {symbol}" for housing in HOUSING_NAMES for symbol in SYMBOL_NAMES]
        return (
            _by_face("placed", "Dice put on the intention table", SYMBOL_NAMES),
            _by_face("research", "Values written in research", research),
        )

    def kind_of(self, action: str) -> str:
        return action if action in (moves.START_PRODUCTION, moves.KEEP_IMPROVING) else super().kind_of(action)

    def after(self, table: Table, event: Event, notes: Notes) -> None:
        """Counts what an event used. A stability box counts once, however many players share it."""
        self._count_dice(table.recap, notes)
        match event.details:
            case events.Replicated(seats=seats):
                for _ in seats:
                    notes.use("replication")
            case events.EfficiencyMarked():
                notes.use("efficiency")
            case events.Stabilised():
                for _ in SYMBOL_NAMES:
                    notes.use("stability")
            case events.Researched(symbol=symbol, values=values, housing=housing):
                notes.use("housings")
                notes.visit("research", row_of(housing, symbol) * SIDES + values[-1] - 1)
            case events.StabilityChecked(housing=housing):
                notes.use(f"housings.{HOUSING_NAMES[housing]}")

    def _count_dice(self, finished: Recap | None, notes: Notes) -> None:
        """Counts placed dice from each finished round, because a forced die is placed without an action."""
        if finished is not None and finished is not self._counted_round:
            self._counted_round = finished
            for slot, face in enumerate(finished.slots):
                notes.visit("placed", slot // TECHNICIANS * SIDES + face - 1)


def analysis(rules: TakedownRules) -> Analysis:
    return TakedownAnalysis(rules.players, rules.content)
