"""What a replay shows of a finished game of Reynoldsworld."""

from collections.abc import Mapping

from msgspec.structs import replace

from startable.engine.hindsight import Chart, Hindsight, Turn, Valuation
from startable.games.reynoldsworld.rules import knowledge
from startable.games.reynoldsworld.rules.table import Table
from startable.games.reynoldsworld.title import ReynoldsworldRules
from startable.games.reynoldsworld.view import View


class ReynoldsworldHindsight(Hindsight):
    def __init__(self, rules: ReynoldsworldRules) -> None:
        super().__init__(rules)
        self._verdicts = rules.content.solo.verdicts if rules.players == 1 else ()

    def unveiled(self, table: Table) -> View:
        sheets = [knowledge.view(table, seat).sheets[seat] for seat in range(table.players)]
        return replace(knowledge.view(table, None), sheets=sheets)

    def turn(self, table: Table) -> Turn:
        return Turn(f"Round {table.round}", knowledge.PHASE_NAMES[table.phase])

    def chart(self) -> Chart:
        return Chart(marks={verdict.title: verdict.least for verdict in self._verdicts if verdict.least > 0})

    def valuation(self) -> Valuation:
        return Valuation(work=120_000, iterations=16_000)

    def editions(self) -> Mapping[int, str]:
        return {2: "Redrawn maps"}


def hindsight(rules: ReynoldsworldRules) -> Hindsight:
    return ReynoldsworldHindsight(rules)
