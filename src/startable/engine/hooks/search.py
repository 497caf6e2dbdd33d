"""How a game's judgement guides the search bot: which moves to try, how to play on, and what a position is worth."""

from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

Candidate = tuple[str, ...]
"""One choice as a player thinks of it: an action, and any of the seat's next actions that belong with it."""

STOP = ""
"""What `Lookahead.playout_action` answers when a playout has gone far enough."""


class Lookahead(Protocol):
    """The look-ahead for one decision of one seat. Every world that it is given has been resampled for that seat."""

    @property
    def candidates(self) -> dict[Candidate, float]:
        """The candidates to search, the most promising first. With only one, the bot plays it at once.

        Each has a prior, which is added once to the sum of its playouts' values. So the judgement
        decides while there are few playouts, and gives way as evidence grows.
        """

    @property
    def max_playouts(self) -> int:
        """The most playouts that are useful for one candidate: 1 where chance and secrets play no part."""

    def playout_action(self, world: Any, seat: int, actions: list[str]) -> str:
        """The playout policy: the action that `seat`, which may be any seat, takes next, or STOP."""

    def value(self, world: Any) -> float:
        """What a world where a playout stopped, or the game ended, is worth to the seat that is deciding."""


@runtime_checkable
class ModelsRivals(Protocol):
    """Optional for a `Lookahead`. Resampling deals unknowns uniformly, but a rival's secret choices are not uniform."""

    def adjust_secrets(self, world: Any) -> None:
        """Rearranges the secrets of a resampled world into likelier ones. What is legal must stay the same."""


@runtime_checkable
class Broadens(Protocol):
    """Optional for a `Lookahead`. Without it, a larger budget adds candidates only if `deepen` does."""

    def broader(self, breadth: int) -> dict[Candidate, float]:
        """The candidates to search instead of `candidates`, when the budget allows `breadth` times as many."""


@runtime_checkable
class Deepens(Protocol):
    """Optional for a `Lookahead`. Without it, a larger budget looks no further ahead."""

    def deepen(self, scale: float) -> float:
        """Sets the horizon for a budget of `scale` times the usual one, before any candidate is asked for.

        Returns how many iterations one playout then counts as: 1 for a playout of the usual length.
        """


@runtime_checkable
class SearchGuide(Protocol):
    """Optional for a `Judgement`. Without it, the search plays greedily to the end of the game."""

    @property
    def iterations(self) -> int:
        """The default number of playouts: as many as take a few milliseconds a decision on average, compiled."""

    def lookahead(self, world: Any, seat: int, actions: list[str], wishes: Mapping[str, str]) -> Lookahead: ...
