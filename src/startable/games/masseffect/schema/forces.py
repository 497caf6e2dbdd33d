"""The squad, its abilities and loot, and the enemies with their hazards."""

from typing import Annotated, Literal

from msgspec import Meta

from startable.engine.content import Id, Image, Name, Piece, Wording
from startable.engine.forms import advanced, belongs_to, choice_labels, item_labels, label, refers_to, starts_as
from startable.games.masseffect.schema.values import Ids, Positive, Signed, Small

Tag = Literal["ranged", "rush", "react", "pinned"]
Core = Literal["command", "aim", "analysis", "drone", "rage"]
Effect = Literal[
    "attack", "burst", "heal", "shield", "disable", "door", "dash", "order", "fly", "hack", "avoid", "charge", "armour"
]
_Tags = Annotated[tuple[Tag, ...], Meta(max_length=4)]
_BY_LEVEL = item_labels("Low", "Medium", "Extreme")


class Squadmate(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    core: Annotated[Core, label("Core ability")]
    """Its core ability, which names the track that stars fill, and gives it a portrait:

    command    a Command track
    aim        an Aim track
    analysis   an Analysis track; each star also turns over a hazard card
    drone      a Drone power track, and a drone on the map
    rage       a Rage track
    """
    track: Annotated[Positive, label("Track length"), starts_as(3)]
    """The most stars that its track holds."""
    shields: Annotated[Small, starts_as(3)]
    """They take damage first, and come back each round."""
    health: Annotated[Positive, starts_as(7)]
    """At 0 it is down."""
    text: Wording = ""
    """What its core ability does, in your own words, in place of ours."""
    image: Image = ""
    """Its portrait. The middle is cut out as a circle."""


class Ability(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    owner: Annotated[Id, belongs_to("squadmates")]
    """The squadmate whose sheet it is on."""
    effect: Annotated[
        Effect, choice_labels({"fly": "Move the drone", "hack": "Hack by drone", "avoid": "Avoid a hazard"})
    ]
    """What it does:

    attack          `amount` damage to one enemy in range
    burst           `amount` damage to every enemy in range
    heal            a squadmate in range gets `amount` health back
    shield          a squadmate in range gets `amount` shields back
    disable         a turret in range is switched off
    door            a door beside the owner is locked or unlocked
    dash            the owner moves `amount` hexes, provoking nobody
    order           an ally moves `amount` hexes
    fly             the drone moves `amount` hexes
    hack            the drone does the Mission action
    avoid           a hazard card that has been turned over is discarded
    charge          the owner's track gains `amount`
    armour          the owner has `amount` more shields, for good
    """
    die: Literal["none", "move", "standard", "enhanced"] = "standard"
    """The kind of die that it takes:

    none       no die, so it needs a `cost`
    move       any face with arrows
    standard   any face with a !
    enhanced   only the enhanced !
    """
    boxes: Annotated[Positive, label("Uses in a turn")] = 1
    """Its uses in a turn."""
    cost: Annotated[Small, label("Cost in stars")] = 0
    """What it takes from its owner's track."""
    amount: Annotated[Small, starts_as(2)] = 0
    """The damage, health, shields, hexes or stars of its effect."""
    range: Small = 1
    """How many spaces it reaches. 1 is adjacent."""
    line: Annotated[bool, label("Needs a line of fire")] = False
    """An attack or a burst needs a line of fire."""
    by: Annotated[Literal["self", "ally", "drone"], label("Made by"), advanced()] = "self"
    """Who makes the attack or the burst:

    self    its owner
    ally    another squadmate, who has the target in range
    drone   its owner's drone
    """
    splash: Annotated[Small, advanced()] = 0
    """An attack's damage to the target's neighbours."""
    stun: Annotated[bool, advanced()] = False
    """It stuns those that it hits."""
    biotic: Annotated[bool, advanced()] = False
    """It lays a biotic token on those that it hits."""
    boosted: Annotated[bool, advanced()] = False
    """It spends the whole track, for one more damage each."""
    box: Annotated[Literal["start", "locked", "loyalty"], label("Available")] = "start"
    """When its owner has it:

    start     from the start
    locked    once it is unlocked, by experience or intel
    loyalty   once its owner's loyalty mission is won
    """
    requires: Annotated[Ids, refers_to("abilities")] = ()
    """For a locked box, the owner's other abilities that must be unlocked first."""
    text: Wording = ""
    """What it does, in your own words. They are shown in place of ours, and change no rule."""


class Loot(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    count: Annotated[Small, label("Tokens"), starts_as(2)]
    """How many tokens there are."""
    effect: Literal["attack", "heal", "intel"]
    """What it does:

    attack   `amount` damage to one enemy in range
    heal     a squadmate in range gets `amount` health back
    intel    it is counted after the mission, and every third unlocks an ability
    """
    amount: Annotated[Small, starts_as(2)] = 0
    """The damage or the healing."""
    range: Annotated[Small, starts_as(2)] = 0
    """How many spaces it reaches. 1 is adjacent."""
    text: Wording = ""
    """What it does, in your own words. They are shown in place of ours, and change no rule."""
    image: Image = ""
    """The picture on its face."""


class Minion(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    tags: _Tags = ()
    """Its traits:

    ranged   it attacks along a line of fire
    rush     it moves 4 hexes, and not 2
    react    it steps toward whoever hits it
    pinned   it stops whoever leaves its side
    """
    attack: Annotated[tuple[Small, Small, Small], _BY_LEVEL, starts_as([2, 3, 4])]
    """Its damage at the low, medium and extreme challenge levels."""
    shield: Annotated[tuple[Positive, Positive, Positive], _BY_LEVEL, starts_as([2, 3, 4])]
    """The damage that defeats it, at each level."""
    text: Wording = ""
    """A line about it, shown beside its figures."""
    image: Image = ""
    """Its token's picture. The middle is cut out as a circle."""


class Elite(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    tags: _Tags = ()
    """Its traits:

    ranged   it attacks along a line of fire
    rush     it moves 4 hexes, and not 2
    react    it steps toward whoever hits it
    pinned   it stops whoever leaves its side
    """
    attack: Annotated[Small, starts_as(3)]
    """Its damage."""
    shields: Annotated[
        tuple[Positive, ...], Meta(min_length=1, max_length=6), item_labels("Shield {}"), starts_as([3, 4])
    ]
    """The damage that breaks each of its shields in turn."""
    text: Wording = ""
    """A line about it, shown beside its figures."""
    image: Image = ""
    """Its token's picture. The middle is cut out as a circle."""


class Hazard(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    count: Annotated[Small, label("Copies")] = 1
    """Its copies in the deck."""
    activate: Annotated[Ids, refers_to(".minions")] = ()
    """The types of minion that act. For each type that is not in sight, one minion spawns."""
    elites: Annotated[bool, label("Elites act")] = False
    """Elites act too."""
    turrets: Annotated[Small, label("Turret damage")] = 0
    """Turrets fire, for this much damage."""
    spawn: Annotated[Small, label("Minions arrive")] = 0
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
    minions: Annotated[
        dict[Id, Minion],
        Meta(min_length=1, max_length=8),
        starts_as({"trooper": {"name": "Trooper", "attack": [2, 3, 4], "shield": [2, 3, 4]}}),
    ]
    """A type of minion."""
    elites: Annotated[dict[Id, Elite], Meta(max_length=20)]
    """An elite."""
    hazards: Annotated[
        dict[Id, Annotated[Hazard, label("hazard card")]],
        Meta(max_length=40),
        label("Hazard cards"),
        starts_as({"advance": {"name": "Advance", "count": 12, "activate": ["trooper"]}}),
    ]
    """A hazard card. A deck needs at least 8 copies in all."""
