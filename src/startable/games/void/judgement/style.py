"""The numbers in which the greedy bot differs from the policy of the search's playouts."""

from typing import Final


class Style:
    def __init__(
        self,
        *,
        replace_from_hand: int,
        replace_without_card: int,
        replace_unseen: int,
        off_diagonal: int,
        distance_discount: float,
        keep_pit: float,
        keep_open: float,
        keep_drain: float,
        keep_straight: float,
    ) -> None:
        self.replace_from_hand = replace_from_hand
        """Replacing a card is free, but it ends the turn and a rival may lay over it."""
        self.replace_without_card = replace_without_card
        self.replace_unseen = replace_unseen
        """The most that is counted for a card that may turn out to need replacing, as there is often a way round it."""
        self.off_diagonal = off_diagonal
        """Added to each cell that is neither on nor beside a diagonal. From those, one card can block the way."""
        self.distance_discount = distance_discount
        """A change counts for this much less with each card of distance from the pawn."""
        self.keep_pit = keep_pit
        """This and the next three are the values of keeping a card in hand."""
        self.keep_open = keep_open
        """For a harmless card with four exits."""
        self.keep_drain = keep_drain
        self.keep_straight = keep_straight


GREEDY: Final = Style(
    replace_from_hand=50,
    replace_without_card=85,
    replace_unseen=85,
    off_diagonal=0,
    distance_discount=0.04,
    keep_pit=6.0,
    keep_open=6.0,
    keep_drain=0.0,
    keep_straight=0.0,
)

TUNED: Final = Style(
    replace_from_hand=120,
    replace_without_card=120,
    replace_unseen=35,
    off_diagonal=13,
    distance_discount=-0.025,
    keep_pit=0.0,
    keep_open=-8.0,
    keep_drain=-6.0,
    keep_straight=6.0,
)
"""Goes round a block rather than wait to mend it, keeps two ways open, and lays its cards near the centre."""
