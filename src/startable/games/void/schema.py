"""The Void's options and content. Never compile this module: msgspec validates by its annotations."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from startable.engine.content import Id, Image, Name, Piece, Section, Source, Wording, covers
from startable.engine.forms import choice_labels, item_labels, label, starts_as
from startable.kit.notation import NUMBERS

DEFAULT_ROUND_LIMIT = 50

Shape = Literal["cross", "tee", "straight", "bend"]
Effect = Literal["none", "drain", "refresh", "pit", "boulders"]
Power = Literal["advance", "survey", "bore", "discover", "energy", "lay", "jump", "filter"]

_Amount = Annotated[int, Meta(ge=0, le=99)]
_Cost = Annotated[int, Meta(ge=1, le=99)]


class Options(Struct, frozen=True):
    round_limit: Annotated[
        int,
        Meta(
            ge=0,
            le=1000,
            title="Round limit",
            description="A house rule: after this round the pawn nearest the centre wins. 0 is no limit.",
        ),
    ] = DEFAULT_ROUND_LIMIT


class Technology(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    text: Wording = ""
    """What it does, in your own words. They are shown in place of ours, and change no rule."""
    image: Image = ""
    """The picture where its tunnels meet. The middle is cut out as a circle."""


class CardKind(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    count: Annotated[_Amount, label("Copies"), starts_as(4)]
    """How many are in the deck."""
    shape: Shape = "cross"
    """Its exits:

    cross     four exits
    tee       three exits
    straight  two exits, opposite each other
    bend      two exits, side by side
    """
    effect: Annotated[Effect, choice_labels({"none": "Nothing"})] = "none"
    """What happens to whoever discovers it:

    drain     whoever discovers it loses `amount` energy
    refresh   whoever discovers it gains `amount` energy
    pit       whoever discovers it goes outside, as does anyone who enters the card later
    boulders  whoever discovers it turns one face-up card face down
    """
    amount: Annotated[_Amount, starts_as(2)] = 0
    """The energy that it drains or refreshes."""
    text: Wording = ""
    """What it does, in your own words. They are shown in place of ours, and change no rule."""
    image: Image = ""
    """The picture where its tunnels meet. The middle is cut out as a circle."""


class Artifact(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    sums: Annotated[
        tuple[Annotated[int, Meta(ge=2, le=12)], ...], Meta(max_length=11), NUMBERS, label("Wakes on"), starts_as([7])
    ] = ()
    """The sums of two dice that wake it, such as 6 or 8."""
    doubles: Annotated[bool, label("Wakes on doubles")] = False
    """Whether doubles wake it too."""
    power: Power
    """What it gives for that turn:

    advance, survey, bore, discover  that action is free `amount` times in the turn when it wakes
    energy                           gives `amount` energy when it wakes
    lay                              `amount` extra cards are laid in the turn when it wakes
    jump                             one jump of up to `amount` cards in the turn when it wakes
    filter                           `amount` hazards are ignored in the turn when it wakes
    """
    amount: Annotated[int, Meta(ge=1, le=99)] = 1
    """The strength of its power."""
    text: Wording = ""
    """What it gives, in your own words. They are shown in place of ours, and change no rule."""
    image: Image = ""
    """The picture on the card."""
    trigger_source: Annotated[Source, covers("name", "sums", "doubles")] = "stand-in"
    """Where its name and its odds come from."""


class Costs(Piece, frozen=True, kw_only=True):
    advance: _Cost
    """To step to a connected card."""
    survey: _Cost
    """To look at a hidden card."""
    bore: _Cost
    """To turn a neighbouring card."""
    discover: _Cost
    """To turn up a neighbouring card."""


class Energy(Piece, frozen=True, kw_only=True):
    start: Annotated[_Amount, label("At the start")]
    """What each player has before the first roll."""
    cap: Annotated[_Cost, label("Limit")]
    """The most that a player can hold."""
    head_start: Annotated[tuple[_Amount, ...], Meta(max_length=4), item_labels("Player {}")] = ()
    """Extra energy at the start, in the order of play: 0 and 2 give the second player 2 more."""


class Hand(Piece, frozen=True, kw_only=True):
    size: Annotated[int, Meta(ge=1, le=6), label("Hand size")]
    """How many cards each player holds."""


class Content(Section, frozen=True, kw_only=True):
    technology: Technology
    """The card in the centre."""
    cards: Annotated[dict[Id, Annotated[CardKind, label("path card")]], Meta(max_length=40), label("Path cards")]
    """A kind of path card. The grid takes 48 cards, the hands some more, and the pile at least one."""
    artifacts: Annotated[dict[Id, Artifact], Meta(min_length=2, max_length=40)]
    """An artifact. Each player is dealt one, which wakes on that player's energy roll."""
    costs: Annotated[Costs, label("Costs of actions")]
    """What each action costs in energy."""
    energy: Energy
    """The energy that a player keeps."""
    hand: Hand
    """The cards that a player can lay."""
