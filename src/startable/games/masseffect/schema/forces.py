"""The squad, its abilities and loot, and the enemies with their hazards."""

from typing import Annotated, Literal

from msgspec import Meta

from startable.engine.content import Id, Image, Name, Piece, Wording
from startable.games.masseffect.schema.values import Ids, Positive, Signed, Small

Tag = Literal["ranged", "rush", "react", "pinned"]
Core = Literal["command", "aim", "analysis", "drone", "rage"]
Effect = Literal[
    "attack", "burst", "heal", "shield", "disable", "door", "dash", "order", "fly", "hack", "avoid", "charge", "armour"
]
_Tags = Annotated[tuple[Tag, ...], Meta(max_length=4)]


class Squadmate(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    core: Core
    """Its portrait, and what its track is called. `analysis` also shows hazard cards, and `drone` brings a drone."""
    track: Positive
    """The most stars that its track holds."""
    shields: Small
    """They take damage first, and come back each round."""
    health: Positive
    """At 0 it is down."""
    text: Wording = ""
    """What its core ability does, in your own words, in place of ours."""
    image: Image = ""
    """Its portrait. The middle is cut out as a circle."""


class Ability(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    owner: Id
    """The squadmate whose sheet it is on."""
    effect: Effect
    """What it does:

    attack, burst   `amount` damage to one enemy in range, or to all of them
    heal, shield    a squadmate in range gets `amount` health or shields back
    disable, door   a turret in range is switched off; a door beside the owner is locked or unlocked
    dash, order     the owner moves `amount` hexes, provoking nobody; an ally moves as far
    fly, hack       the drone moves `amount` hexes; it does the Mission action
    avoid           a hazard card that has been turned over is discarded
    charge          the owner's track gains `amount`
    armour          the owner has `amount` more shields, for good
    """
    die: Literal["none", "move", "standard", "enhanced"] = "standard"
    """The kind of die that it takes. With `none` it needs a cost."""
    boxes: Positive = 1
    """Its uses in a turn."""
    cost: Small = 0
    """What it takes from its owner's track."""
    amount: Small = 0
    """The strength of its effect."""
    range: Small = 1
    """In spaces, for attack, burst, heal, shield and disable."""
    line: bool = False
    """An attack or a burst needs a line of fire."""
    by: Literal["self", "ally", "drone"] = "self"
    """Who makes the attack or the burst."""
    splash: Small = 0
    """An attack's damage to the target's neighbours."""
    stun: bool = False
    """It stuns those that it hits."""
    biotic: bool = False
    """It lays a biotic token on those that it hits."""
    boosted: bool = False
    """It spends the whole track, for one more damage each."""
    box: Literal["start", "locked", "loyalty"] = "start"
    """Whether it is there from the start, unlocked by experience or intel, or won in its owner's loyalty mission."""
    requires: Ids = ()
    """For a locked box, the owner's other abilities that must be unlocked first."""
    text: Wording = ""
    """What it does, in your own words. They are shown in place of ours, and change no rule."""


class Loot(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    count: Small
    """How many tokens there are."""
    effect: Literal["attack", "heal", "intel"]
    """What it does. Intel is counted after the mission."""
    amount: Small = 0
    """The damage or the healing."""
    range: Small = 0
    """In spaces."""
    text: Wording = ""
    """What it does, in your own words. They are shown in place of ours, and change no rule."""
    image: Image = ""
    """The picture on its face."""


class Minion(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    tags: _Tags = ()
    """Its traits. `ranged` attacks along a line of fire, `rush` moves 4 hexes and not 2, `react` steps toward whoever
    hits it, and `pinned` stops whoever leaves its side.
    """
    attack: tuple[Small, Small, Small]
    """Its damage at the low, medium and extreme challenge levels."""
    shield: tuple[Positive, Positive, Positive]
    """The damage that defeats it, at each level."""
    text: Wording = ""
    """A line about it, shown beside its figures."""
    image: Image = ""
    """Its token's picture. The middle is cut out as a circle."""


class Elite(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    tags: _Tags = ()
    """Its traits. `ranged` attacks along a line of fire, `rush` moves 4 hexes and not 2, `react` steps toward whoever
    hits it, and `pinned` stops whoever leaves its side.
    """
    attack: Small
    """Its damage."""
    shields: Annotated[tuple[Positive, ...], Meta(min_length=1, max_length=6)]
    """The damage that breaks each of its shields in turn."""
    text: Wording = ""
    """A line about it, shown beside its figures."""
    image: Image = ""
    """Its token's picture. The middle is cut out as a circle."""


class Hazard(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    count: Small = 1
    """Its copies in the deck."""
    activate: Ids = ()
    """The types of minion that act. For each type that is not in sight, one minion spawns."""
    elites: bool = False
    """Elites act too."""
    turrets: Small = 0
    """Turrets fire, for this much damage."""
    spawn: Small = 0
    """How many minions arrive."""
    push: Signed = 0
    """The hexes that its holder is pushed from the nearest enemy, or pulled if negative."""
    escalation: bool = False
    """The third of these reshuffles the deck, and the third reshuffle ends the mission."""
    text: Wording = ""
    """What it does, in your own words. They are shown in place of ours, and change no rule."""
    image: Image = ""
    """The picture on the card."""


class Faction(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    minions: Annotated[dict[Id, Minion], Meta(min_length=1, max_length=8)]
    """A type of minion."""
    elites: Annotated[dict[Id, Elite], Meta(max_length=20)]
    """An elite."""
    hazards: Annotated[dict[Id, Hazard], Meta(max_length=40)]
    """A hazard card. A deck needs at least 8 copies in all."""
