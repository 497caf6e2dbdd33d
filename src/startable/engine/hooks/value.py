"""What a game gives so that a value can be learned for it, and how its search is handed that value.

A game's optional `value` module has a function `features(rules)` that returns its `Features`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, Final, Literal, NamedTuple, Protocol, runtime_checkable

from startable.engine.features import Names, Row
from startable.engine.hooks.search import SearchGuide
from startable.engine.rules import Rules

Unit = Literal["chance", "points"]
CHANCE: Final = "chance"
POINTS: Final = "points"


class SetUp(NamedTuple):
    players: int
    options: Mapping[str, object]
    """Those that differ from their defaults."""
    overrides: bool = False
    """Its options override all others, as a saved campaign does. So it is left out if training is given any."""


class Features(ABC):
    """Describes positions in numbers, for one player count, options and content."""

    predicts: Unit = CHANCE
    goal = "winning"
    """What a chance is the chance of."""
    version = 1
    """Raise it when a feature's meaning changes. Weights of another version do not fit."""
    any_options: Sequence[str] = ()
    """The options whose every value the weights fit. The others must be as in a set-up that was trained on."""
    search_only: Sequence[str] = ()
    """Features that are left out of greedy's games, so that their weights tell how much better the search fares."""
    careless_start = 0
    """The most actions that are played carelessly at the start of half of the search's training games.

    Their leaves are not learned from. So a search that seldom loses meets bad positions, and its own chances in them.
    """
    mirrored = False
    """Two rivals' rows say the same, each from its side. Training then describes only one of them in each game."""

    def __init__(self, rules: Rules[Any], names: Names) -> None:
        self._rules = rules
        self.names = list(names.indices)

    @abstractmethod
    def describe(self, world: Any, seat: int, row: Row) -> None:
        """Fills `row` from the seat's side. It must not change the world, nor draw chance.

        It may read secrets: a bot gives it only resampled worlds, and averages over them.
        """

    def is_leaf(self, world: Any) -> bool:
        """Whether the pending decision is of the kind at which playouts stop. The value is trained on those alone."""
        return True

    def outcome(self, world: Any, seat: int) -> float | None:
        """What is predicted, or None until it is decided. A chance is from 0 to 1. Rivals share theirs."""
        if world.ending is None:
            return None
        return float(seat in world.winners if self.predicts == CHANCE else self._rules.scores(world)[seat])

    def explore(self, world: Any, seat: int, actions: list[str], random: Random) -> str | None:
        """In training, an action to take in place of the bot's, so that choices which it avoids get a value too."""
        return None

    def quick_action(self, world: Any, seat: int, actions: list[str]) -> str | None:
        """In the first generation, the action of a quick policy that is better than greedy. It may read no secret."""
        return None

    def delays(self, world: Any, random: Random) -> Iterator[float]:
        """In training, the seconds that each action of a game takes while a real clock runs. With none, it takes 1."""
        return iter(())

    def set_ups(self) -> list[SetUp]:
        """The set-ups that training takes in turn. With none, it takes every player count."""
        return []


class Value(Protocol):
    """Weights that fit a game, ready to value its leaves."""

    @property
    def features(self) -> Features: ...

    @property
    def linear(self) -> list[float]:
        """The linear weight of each of the game's features."""

    @property
    def is_linear(self) -> bool:
        """Whether there is no hidden layer, so that `of_row` is a constant and the row's product with `linear`."""

    def of(self, world: Any, seat: int) -> float:
        """The seat's chance or final score, or its outcome once that is decided. Rivals' chances add up to 1."""

    def of_seats(self, world: Any) -> list[float]:
        """`of` for every seat."""

    def raw(self, world: Any, seat: int) -> float:
        """Log-odds or points from the seat's own features alone. It ignores any outcome."""

    def of_row(self, row: Row) -> float:
        """`raw`, for features that the caller has filled in."""


@runtime_checkable
class UsesValue(Protocol):
    """Optional for a `Judgement`. Without it, weights guide the search through short greedy playouts."""

    def guided_by(self, value: Value) -> SearchGuide:
        """The guide that plays with this value. It is asked for once for each game and weights."""
