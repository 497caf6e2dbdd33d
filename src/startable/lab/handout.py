"""Sees to it that a piece comes into play, by choosing the deal and answering some decisions for the bots.

Every answer is a legal action, so these games can be recorded and replayed like any others.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from startable.engine.chance import derive_seed


@dataclass(frozen=True)
class Handout:
    held: bool = False
    """One seat, the holder, gets the piece. Otherwise every seat counts as a holder."""
    role: str = ""
    """Only deals that give the holder this role are played."""
    choices: tuple[str, ...] = ()
    """The holder takes the first of these actions that is legal, and the other seats leave them."""
    forgone: str = ""
    """The holder leaves this action, and another seat takes it if it can."""
    by_lot: tuple[str, ...] = ()
    """The verbs of decisions that are otherwise answered by lot."""

    def answer(self, legal: Sequence[str], seat: int, holder: int, seed: int) -> str | None:
        """The seat's action, or None to leave it to the bot.

        Lots are drawn for each action by name, so that those of one deal fall alike with and without a piece.
        """
        wanted, left = self.choices, (self.forgone,)
        own, others = (left, wanted) if self.held and seat != holder else (wanted, left)
        for action in own:
            if action in legal:
                return action
        if legal[0].partition(" ")[0] not in self.by_lot:
            return None
        return min(legal, key=lambda action: (action in others, derive_seed(seed, f"lot/{seat}/{action}")))
