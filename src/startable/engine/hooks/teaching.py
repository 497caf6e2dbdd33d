"""What a game tells a newcomer. Its `teaching` module holds `FIRST_GAME` and `lessons`, as `Teaching` describes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol


@dataclass(frozen=True)
class Lesson:
    """A page shows each lesson once, when it first applies, and again on request."""

    key: str
    title: str
    text: str
    """Two or three short sentences of plain text: the rule, what to click, and what is usually wise."""
    teaches: tuple[str, ...] = ()
    """The first words of the actions that it explains. Each action on offer needs a lesson that teaches it."""
    look_at: str | None = None
    """The key of a part of the scene, which the page highlights while the lesson shows."""


@dataclass(frozen=True)
class FirstGame:
    """The easiest real game, for a newcomer. The learner has seat 0, and `bot` plays the others."""

    players: int
    options: Mapping[str, object] = field(default_factory=dict)
    bot: str = "easy"
    minutes: int = 15
    """About how long it takes."""


class Teaching(Protocol):
    FIRST_GAME: FirstGame

    def lessons(self, rules: Any, view: Any, legal: Sequence[str]) -> Iterable[Lesson]:
        """The lessons that apply to a seat's view, in reading order: the goal first, the current decision last."""
