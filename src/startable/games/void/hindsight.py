"""What a replay of The Void shows: the hidden cards, a chart of progress, and each seat's result."""

from collections.abc import Sequence

from msgspec.structs import replace

from startable.engine.hindsight import Chart, Feat, Hindsight, Secret, Turn, Valuation
from startable.games.void.rules import grid, knowledge, turn
from startable.games.void.rules.table import Table
from startable.games.void.scene import words
from startable.games.void.title import VoidRules
from startable.games.void.view import CardView, View

_NEXT_CARDS = 3


class VoidHindsight(Hindsight):
    def __init__(self, rules: VoidRules) -> None:
        super().__init__(rules)
        self._round_limit = rules.box.round_limit

    def idle_options(self) -> Sequence[str]:
        """Results with no limit, the browser's default, compete with those under the default limit."""
        return () if self._round_limit else ("round_limit",)

    def unveiled(self, table: Table) -> View:
        view = knowledge.view(table, None)
        board = {
            name: replace(seen, card=CardView(table.kind_at(cell).id, grid.EXIT_NAMES[table.exits_at(cell)]))
            for cell, (name, seen) in enumerate(view.board.items())
        }
        return replace(view, board=board)

    def secrets(self, table: Table) -> Sequence[Secret]:
        def cards(kinds: list[int]) -> list[tuple[str, str]]:
            return [(table.box.kinds[kind].name, words.effect(table.box.kinds[kind])) for kind in kinds]

        hands = [Secret("Hand", cards(explorer.hand), seat) for seat, explorer in enumerate(table.explorers)]
        return [
            *hands,
            Secret("Next in the pile", cards(table.pile[::-1][:_NEXT_CARDS])),
            Secret("Last discarded", cards(table.discards[::-1][:_NEXT_CARDS])),
        ]

    def turn(self, table: Table) -> Turn:
        return Turn(f"Round {table.round}", seat=table.turn)

    def chart(self) -> Chart:
        return Chart("Steps toward the centre", marks={"The technology": grid.STEPS_FROM_OUTSIDE})

    def valuation(self) -> Valuation:
        return Valuation(work=32_000, iterations=5_000)

    def feat(self, table: Table, seat: int) -> Feat:
        """Ranks an earlier win higher, because everyone who reaches the technology has the same score."""
        won, steps = seat in table.winners, table.explorers[seat].progress()
        if won and table.ending == turn.TECHNOLOGY:
            return Feat((won, steps, -table.round), f"A win in round {table.round}")
        return Feat((won, steps, 0), f"A {'win' if won else 'loss'} at {steps} of {grid.STEPS_FROM_OUTSIDE} steps")


def hindsight(rules: VoidRules) -> Hindsight:
    return VoidHindsight(rules)
