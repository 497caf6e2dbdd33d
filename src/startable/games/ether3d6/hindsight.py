"""What replays of ETHER3D6 Takedown show: the hidden dice, the chart of progress, and best results."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from startable.engine.hindsight import Chart, Feat, Hindsight, Turn, Valuation
from startable.games.ether3d6 import metrics
from startable.games.ether3d6.rules import clock, knowledge
from startable.games.ether3d6.rules.box import OUTCOME_1, OUTCOME_2, TRANSFER
from startable.games.ether3d6.rules.table import Table
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.title import TakedownRules
from startable.games.ether3d6.view import View
from startable.kit.drawing.phrases import counted


class TakedownHindsight(Hindsight):
    def __init__(self, rules: TakedownRules) -> None:
        super().__init__(rules)
        self._box = rules.box

    def unveiled(self, table: Table) -> View:
        views = [knowledge.view(table, seat) for seat in range(table.players)]
        intention = {
            symbol: [views[owner].intention[symbol][place] for place, owner in enumerate(table.pool.owners)]
            for symbol in views[0].intention
        }
        hands = [view.hands[seat] for seat, view in enumerate(views)]
        return replace(knowledge.view(table, None), hands=hands, intention=intention)

    def turn(self, table: Table) -> Turn:
        return Turn(f"Stage {table.stage}", f"round {max(1, table.rounds_in(table.stage))}")

    def chart(self) -> Chart:
        return Chart("The race against the clock", ("Work done", "Time used"))

    def readings(self, table: Table) -> Sequence[int]:
        time = 1.0 if table.stage == TRANSFER else min(1.0, clock.elapsed(table) / clock.period(table))
        return round(metrics.work_done(table)), round(100 * time)

    def valuation(self) -> Valuation:
        return Valuation(work=150_000, iterations=20_000, goal="a full win", lesser_wins=[OUTCOME_2])

    def feat(self, table: Table, seat: int) -> Feat:
        """Among equal scores, the time to spare decides a full win, and the work done any other."""
        score = metrics.scores(table)[seat]
        if table.ending == OUTCOME_1:
            spare = knowledge.view(table, None).clock.left
            return Feat((score, spare), f"A full win, {counted(score, 'point')}, {words.minutes(spare)} to spare")
        work = self.readings(table)[0]
        outcome = "A lesser win" if table.ending == OUTCOME_2 else "A loss"
        return Feat((score, work), f"{outcome} with {work}% of the work done")

    def editions(self) -> Mapping[int, str]:
        return {2: "Shorter sheet"}

    def idle_options(self) -> Sequence[str]:
        return ("round_seconds",) if self._box.real_clock else ()


def hindsight(rules: TakedownRules) -> Hindsight:
    return TakedownHindsight(rules)
