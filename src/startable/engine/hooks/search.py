"""How a game's judgement guides the search bot: which moves to try, how to play on, and what a position is worth."""

from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

Candidate = tuple[str, ...]
"""One choice as a player thinks of it: an action, and any of the seat's next actions that belong with it."""

STOP = ""
"""What `Lookahead.follow` answers when a playout has gone far enough."""


class Lookahead(Protocol):
    """The look-ahead for one decision of one seat. Every world that it is given has been resampled for that seat."""

    @property
    def lines(self) -> dict[Candidate, float]:
        """The choices worth a playout, the likeliest first. With only one, the bot plays it at once.

        Each has a head start, which is added once to the sum of its playouts' values. So the judgement
        decides while there are few playouts, and gives way as evidence grows.
        """

    @property
    def most_playouts(self) -> int:
        """For one line, beyond which more would teach nothing: 1 where chance and secrets play no part."""

    def follow(self, world: Any, seat: int, actions: list[str]) -> str:
        """What any seat does next in a playout, or STOP."""

    def value(self, world: Any) -> float:
        """What a world where a playout stopped, or the game ended, is worth to the seat that is deciding."""


@runtime_checkable
class ModelsRivals(Protocol):
    """A `Lookahead` may be this too. Resampling deals the unknowns evenly, but what a rival chose is seldom even."""

    def suspect(self, world: Any) -> None:
        """Rearranges the secrets of a resampled world into likelier ones. What is legal must stay the same."""


@runtime_checkable
class Broadens(Protocol):
    """A `Lookahead` may be this too. If it is not, a larger budget only plays the same lines out more often."""

    def broader(self, breadth: int) -> dict[Candidate, float]:
        """What to try instead of `lines`, with a budget for up to `breadth` times as many of them."""


@runtime_checkable
class SearchGuide(Protocol):
    """A `Judgement` may be this too. If it is not, the search plays its ratings out to the end of the game."""

    @property
    def iterations(self) -> int:
        """The playouts that take about 20 ms a decision on average, compiled."""

    def study(self, world: Any, seat: int, actions: list[str], wishes: Mapping[str, str]) -> Lookahead: ...
