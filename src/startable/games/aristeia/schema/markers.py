"""What an expansion adds besides cards: States, tokens that lie on hexes, and counters that characters hold."""

from typing import Annotated, Literal

from msgspec import Meta, field

from startable.engine.content import Image, Name, Piece, Wording
from startable.engine.forms import advanced, label, written_as
from startable.games.aristeia.schema.cast import Effects, Skills
from startable.games.aristeia.schema.vocabulary import Colour, Positive

_Change = Annotated[int, Meta(ge=-9, le=9)]
_Text = Annotated[Wording, label("Own wording"), advanced()]


class State(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    text: _Text = ""
    """Your own words for what it does. They are only shown."""
    lasts: Literal["two-activations", "one-activation", "until-removed"] = "two-activations"
    """How long it stays:

    two-activations   Like the core game's: it flips after its character's activation, and goes after the next.
    one-activation    It is put on blue side up, and goes after its character's activation.
    until-removed     Until its character loses all States, or goes to the Infirmary.
    """
    speed: _Change = 0
    """What it adds to Speed."""
    energy: _Change = 0
    """What it adds to Energy."""
    initiative: _Change = 0
    """What it adds to Initiative."""
    forbids: Annotated[tuple[Literal["attacks", "switches", "healing"], ...], Meta(max_length=3)] = ()
    """What its character cannot do or get meanwhile."""
    skills: Skills = field(default_factory=dict)
    """A skill that its character has meanwhile, such as taking damage as its activation ends."""


class Token(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    text: _Text = ""
    """Your own words for what it does. They are only shown."""
    colour: Annotated[Colour, written_as("colour")] = "#c9ced9"
    """How it is drawn."""
    image: Annotated[Image, label("Picture")] = ""
    """The picture on it. The middle is cut out as a circle."""
    blocks_sight: bool = False
    """No line of sight crosses it, and whoever stands in it sees and is seen only at range 1."""
    blocks_movement: bool = False
    """Nobody can enter its hex. It cannot be put where a character stands, in a zone or on a scoring space."""
    rounds: Positive = 1
    """How many Rounds it lies there, counting the one in which it is placed. 20 is the whole match."""
    most: Annotated[Positive, label("Most for each team"), advanced()] = 7
    """The most that one team can have on the board. A further one takes the place of the oldest."""
    effects: Effects = ()
    """What it does to the character on its hex: damage, healing, States or counters."""
    when: Literal["entered", "activation-end"] = "entered"
    """When its effects happen:

    entered          A character comes onto its hex, in any way. A walk stops there.
    activation-end   A character ends its activation on its hex.
    """
    affects: Literal["everyone", "enemies", "allies"] = "everyone"
    """Who sets off its effects, as seen by the team that placed it."""
    once: Annotated[bool, label("Used up")] = False
    """It is taken away when it has been set off."""


class Counter(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    most: Positive = 5
    """The most that one character can hold."""


USUAL_SMOKE = Token(name="Smoke", blocks_sight=True)
"""What `token = "smoke"` places, unless a pack has a token with that id."""
