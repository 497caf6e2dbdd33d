"""What the engine asks of a game's rules."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from startable.engine.chance import Chance
from startable.engine.result import Tally
from startable.engine.steps import Step
from startable.engine.world import World

W = TypeVar("W", bound=World)


class Rules(ABC, Generic[W]):
    """One game for a given player count, options and content. Play itself is in its steps.

    Arguments go by position, so a function of the world can serve as it is: `save = staticmethod(saved.save)`.
    """

    def __init__(self, players: int) -> None:
        self.players = players

    @abstractmethod
    def actions(self) -> list[str]:
        """Every action that a decision can offer, each once."""

    @abstractmethod
    def max_actions(self) -> int:
        """With default options, no game has more actions."""

    @abstractmethod
    def step_types(self) -> list[type[Step[Any]]]:
        """Every kind of step, so that a saved stack can be read."""

    @abstractmethod
    def empty_world(self, chance: Chance, /) -> W:
        """A world for `set_up` or `restore` to fill. It draws no chance."""

    @abstractmethod
    def set_up(self, world: W, /) -> None:
        """Deals a new game into an empty world and pushes its first step."""

    @abstractmethod
    def save(self, world: W, /) -> object:
        """The game's own fields, in a form that msgspec can write as JSON."""

    @abstractmethod
    def restore(self, world: W, saved: object, /) -> None:
        """Reads what `save` gave, after a trip through JSON. Raises ValueError if it is unsound."""

    @abstractmethod
    def view(self, world: W, seat: int | None, /) -> object:
        """A msgspec struct of what `seat` knows, built up field by field so that nothing leaks. None is a spectator."""

    @abstractmethod
    def redeal(self, world: W, seat: int | None, /) -> None:
        """Replaces all that `seat` cannot know with a random deal. It sorts the pool first, so that no order leaks."""

    @abstractmethod
    def scores(self, world: W, /) -> list[int]:
        """One for each seat, at any moment. Higher is better."""

    def census(self, world: W, /) -> dict[str, int]:
        """How many of each component exist, wherever they lie. It never changes during a game."""
        return {}

    def metrics(self) -> list[str]:
        """The name of every metric that a game can report."""
        return []

    def measure(self, world: W, tally: Tally, /) -> None:
        """Reports the metrics of a finished game."""
