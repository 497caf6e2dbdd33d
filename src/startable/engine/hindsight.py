"""A game's hooks for replays: its secrets, its turns, a chart of its progress, its review, and each seat's result.

A game's optional `hindsight` module has a function `hindsight(rules)` that returns a `Hindsight`. Every method has a
default, so a game without one can still be replayed. None of them may change a world.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from startable.engine import internal
from startable.engine.game import Game
from startable.engine.rules import Rules


@dataclass(frozen=True)
class Secret:
    """Hidden things that the game's scene has no place for, such as a rival's hand."""

    title: str
    things: Sequence[tuple[str, str]]
    """Each one's name, and what it does."""
    seat: int | None = None


class Turn(NamedTuple):
    """The label of a turn in a replay. A new turn begins wherever it changes."""

    round: str
    part: str = ""
    seat: int | None = None

    def label(self, names: Sequence[str]) -> str:
        words = ", ".join(filter(None, (self.round, self.part, "" if self.seat is None else names[self.seat])))
        return words[:1].upper() + words[1:]


@dataclass(frozen=True)
class Chart:
    title: str = "Points"
    gauges: Sequence[str] = ()
    """A team's lines, each in per cent. With none, there is a line for each seat."""
    marks: Mapping[str, int] = field(default_factory=dict)
    """Labelled values at which a horizontal line is drawn."""


@dataclass(frozen=True)
class Estimate:
    """A game's own value of a position, in points."""

    title: str
    of: Callable[[Any], list[float]]
    """Each seat's value in a world for which it holds, or in one that has ended."""
    holds_at: Callable[[Any], bool]
    span: float
    """About the difference between a good game and a bad one."""


@dataclass(frozen=True)
class Valuation:
    """How a review values positions. Where a learned value fits, the last three fields do not count."""

    work: int = 45_000
    """The actions that a review's playouts may take: what greedy plays in about 15 seconds of plain Python."""
    iterations: int = 10_000
    """What its searches may take in all: about 6 seconds' worth."""
    horizon: int = 16
    """The actions that greedy plays on after a line, at least. That shows what a value overlooks, such as a reply."""
    chart_horizon: int = 0
    """Likewise for the chart, where greedy fares worse than the value expects, so that it agrees with the marks."""
    wishes: Mapping[str, str] = field(default_factory=dict)
    """The settings with which the search plays for what is measured, and for nothing else."""
    goal: str = "winning"
    """What a chance is the chance of."""
    lesser_wins: Sequence[str] = ()
    """Endings that have winners, but miss that goal."""
    estimate: Estimate | None = None
    """For a game that is too slow to play to its end some thousand times."""


class Feat(NamedTuple):
    """How well a seat did."""

    rank: tuple[float, ...]
    """Greater is better, compared from the left. Browsers and tables store it, so its meaning must not change."""
    words: str


class Hindsight:
    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules

    def unveiled(self, world: Any) -> object | None:
        """A spectator's view with every secret that the scene can draw. With None, each seat's own panels are shown."""
        return None

    def secrets(self, world: Any) -> Sequence[Secret]:
        """The secrets that `unveiled` cannot show."""
        return ()

    def turn(self, world: Any) -> Turn:
        """The current turn. It is called only while the game is not over."""
        return Turn("", seat=None if world.lanes else world.stack[-1].seat)

    def chart(self) -> Chart:
        return Chart()

    def readings(self, world: Any) -> Sequence[int]:
        """The current value of each line of the chart."""
        return self._rules.scores(world)

    def valuation(self) -> Valuation:
        return Valuation()

    def feat(self, world: Any, seat: int) -> Feat:
        won, score = seat in world.winners, self._rules.scores(world)[seat]
        verdict = "" if world.players == 1 else "A win with " if won else "A loss with "
        return Feat((won, score), f"{verdict}{score} point{'s' * (score != 1)}")

    def idle_options(self) -> Sequence[str]:
        """The names of the options that, with the others as they are, do not affect the game's difficulty."""
        return ()

    def editions(self) -> Mapping[int, str]:
        """Each version of the built-in content from which best results begin anew, with a name for players."""
        return {}


def hindsight_of(game: Game) -> Hindsight:
    part = internal.title(game).part("hindsight")
    found: Hindsight = part.hindsight(internal.rules(game)) if part else Hindsight(internal.rules(game))
    return found
