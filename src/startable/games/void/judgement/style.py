"""The numbers in which the greedy bot differs from the policy of the search's playouts."""

from typing import Final


class Style:
    def __init__(
        self,
        *,
        replace_from_hand: int,
        replace_without_card: int,
        replace_per_surplus: int,
        replace_unseen: int,
        off_diagonal: int,
        distance_discount: float,
    ) -> None:
        self.replace_from_hand = replace_from_hand
        """Replacing a card is free, but it ends the turn and a rival may lay over it."""
        self.replace_without_card = replace_without_card
        self.replace_per_surplus = replace_per_surplus
        """Added to both for each point of energy that a mean roll would push over the cap while the pawn waits."""
        self.replace_unseen = replace_unseen
        """The most that is counted for a card that may turn out to need replacing, as there is often a way round it."""
        self.off_diagonal = off_diagonal
        """Added to each cell that is neither on nor beside a diagonal. From those, one card can block the way."""
        self.distance_discount = distance_discount
        """A change counts for this much less with each card of distance from the pawn."""


GREEDY: Final = Style(
    replace_from_hand=50,
    replace_without_card=85,
    replace_per_surplus=0,
    replace_unseen=85,
    off_diagonal=0,
    distance_discount=0.04,
)

TUNED: Final = Style(
    replace_from_hand=120,
    replace_without_card=120,
    replace_per_surplus=10,
    replace_unseen=25,
    off_diagonal=16,
    distance_discount=-0.025,
)
"""Goes round a block rather than wait to mend it, the sooner the more energy it has, and keeps two ways open."""
