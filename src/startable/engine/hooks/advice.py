"""How a game explains a hint. An artist may have the method of `Adviser`."""

from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class Adviser(Protocol):
    def hint_reason(self, view: Any, legal: Sequence[str], actions: Sequence[str], names: Sequence[str]) -> str:
        """One sentence that says what `actions` do and why that is good, or "" to leave it to the default.

        Where a colon or a full stop parts the two, a review names any move, good or bad, by what stands before it.
        """
