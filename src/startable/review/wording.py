"""A review's figures and sentences, for the terminal and the page alike."""

from typing import NamedTuple

from startable.kit.drawing.phrases import counted
from startable.review.report import Mistake, Review, SeatReview

_SMALL_POINTS = 20
"""Points are given with a decimal in a game that never goes beyond this many."""


class Row(NamedTuple):
    """A row of the sum that leads from the start to the result."""

    label: str
    cells: list[str]


class Wording:
    def __init__(self, review: Review) -> None:
        self._review = review
        self._chances = review.unit == "chances"
        largest = max(abs(value) for standing in review.chart for value in standing.values)
        self._decimals = int(not self._chances and largest <= _SMALL_POINTS)
        self.sides = review.seats[:1] if review.cooperative else review.seats
        """The seats that stand on their own. A team stands as its first seat does."""

    def side_name(self, side: SeatReview) -> str:
        return "The team" if self._review.cooperative else side.name

    def standing(self, value: float, final: bool = False) -> str:
        return self._figure(value if final else self._open(value))

    def change(self, value: float) -> str:
        return "+" * (self._round(value) > 0) + self._figure(value)

    def amount(self, value: float) -> str:
        """As in "12%" and "3.5 points"."""
        figure = self._figure(value)
        return figure if self._chances else f"{figure} point{'s' * (figure != '1')}"

    def fall(self, mistake: Mistake) -> str:
        before = self._round(mistake.before)
        return f"from {self._figure(before)} to {self._figure(before - self._round(mistake.loss))}"

    def repeats(self, mistake: Mistake) -> str:
        misses = 1 + len(mistake.repeats)
        return f"Missed {'twice' if misses == 2 else f'{misses} times'}, and counted as one mistake." * (misses > 1)

    def tally(self, seat: SeatReview) -> str:
        choices = counted(seat.choices, "choice")
        if not seat.mistakes:
            return f"No clear mistake in {choices}."
        regained = ", as the chances rose again between them" * (self._chances and seat.lost > 1)
        return f"{counted(seat.mistakes, 'mistake')} in {choices} gave away {self.amount(seat.lost)}{regained}."

    def headline(self) -> str:
        marked = [(mistake, seat) for seat in self._review.seats for mistake in seat.costliest]
        if not marked:
            return "No choice was clearly a mistake."
        mistake, seat = max(marked, key=lambda each: each[0].loss)
        when = f" ({mistake.turn})" * bool(mistake.turn)
        costliest = f"The costliest choice was {seat.name}'s{when}. It gave away {self.amount(mistake.loss)}."
        by_luck = all(abs(side.luck) > sum(map(abs, side.by_choices)) for side in self.sides)
        return costliest + " Luck and small slips counted for more than all the mistakes." * by_luck

    def rows(self) -> list[Row]:
        """Luck takes up the rounding, so that the figures add up as they are shown."""
        sides = self.sides
        rows = [Row("At the start", [self.standing(side.start) for side in sides])]
        for seat in self._review.seats:
            if seat.mistakes:
                rows.append(Row(f"{seat.name}'s mistakes", [self.change(side.by_choices[seat.seat]) for side in sides]))
        others = [
            sum(map(self._round, (self._open(s.start), *s.by_choices, s.by_new_missions, s.by_resigning)))
            for s in sides
        ]
        luck = [self._round(side.result) - rest for side, rest in zip(sides, others, strict=True)]
        rows.append(Row("Luck and small slips", [self.change(value) for value in luck]))
        if any(side.by_new_missions for side in sides):
            rows.append(Row("Starting new missions", [self.change(side.by_new_missions) for side in sides]))
        if any(side.by_resigning for side in sides):
            rows.append(Row("Giving up", [self.change(side.by_resigning) for side in sides]))
        return [*rows, Row("Result", [self._figure(side.result) for side in sides])]

    def method(self) -> str:
        source = {
            "learned": "The figures are estimates, learned from games between bots.",
            "playouts": "The figures come from games that the normal bot played on to the end.",
            "estimate": "The figures are the bots' own rough estimate in points, and are not chances.",
        }[self._review.method]
        # The margin is that of sampling alone. A value's own error is larger, and is not known here.
        if self._review.method == "playouts" and self._round(self._review.margin):
            source += f" The chart is good to about {self.amount(self._review.margin)} either way."
        return (
            f"{source} A choice is judged by what its player knew, not by how it turned out,"
            " and is a mistake only if another was clearly better."
        )

    def _open(self, value: float) -> float:
        """Before the end, no chance reads as a certainty."""
        return min(0.99, max(0.01, value)) if self._chances else value

    def _round(self, value: float) -> float:
        return round(value, 2 if self._chances else self._decimals)

    def _figure(self, value: float) -> str:
        rounded = self._round(value)
        return (f"{rounded:z.0%}" if self._chances else f"{rounded:z,.{self._decimals}f}").replace("-", "−")
