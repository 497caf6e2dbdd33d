"""Mass Effect's options and content. Never compile this module: msgspec validates by its annotations."""

from itertools import combinations
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from startable.engine.content import Id, Name, Piece, Section
from startable.engine.options import offered

CAMPAIGN = "campaign"
ANY_SQUAD = "auto"
SQUAD_SIZE = 4

MissionId = Annotated[
    str, Meta(pattern=r"\A[a-z0-9][a-z0-9_-]{0,23}\Z", description="an id (up to 24 letters, digits, - or _)")
]
Difficulty = Literal["easy", "normal", "hard"]
Portrait = Literal["female", "male"]
Tag = Literal["ranged", "rush", "react", "pinned"]
Level = Literal["low", "medium", "extreme"]
Core = Literal["command", "aim", "analysis", "drone", "rage"]
Effect = Literal[
    "attack", "burst", "heal", "shield", "disable", "door", "dash", "order", "fly", "hack", "avoid", "charge", "armour"
]
Goal = Literal[
    "hack", "search", "free", "disable", "loot", "escort", "hunt", "kill", "clear", "reach", "enter", "hold", "round"
]
Ending = Literal["paragon", "renegade", "loyalty", "failure"]

_Small = Annotated[int, Meta(ge=0, le=20)]
_Positive = Annotated[int, Meta(ge=1, le=30)]
_Signed = Annotated[int, Meta(ge=-20, le=20)]
_Text = Annotated[str, Meta(max_length=700)]
_Ids = Annotated[tuple[Id, ...], Meta(max_length=40)]
_Tags = Annotated[tuple[Tag, ...], Meta(max_length=4)]
_Areas = Annotated[str, Meta(pattern=r"\A[A-Za-z]{0,26}\Z", description='letters of areas, such as "ac"')]


def _missions(content: "Content") -> dict[str, str]:
    """A campaign needs a mission to begin with."""
    begins = any(mission.stage == 1 and not mission.loyalty_of for mission in content.missions.values())
    missions = {key: m.name if m.loyalty_of else f"{key.upper()}: {m.name}" for key, m in content.missions.items()}
    return {CAMPAIGN: "The campaign", **missions} if begins else missions


def _squads(content: "Content") -> dict[str, str]:
    squads = combinations(list(content.squadmates)[1:], SQUAD_SIZE - 1)
    named = {",".join(squad): ", ".join(content.squadmates[key].name for key in squad) for squad in squads}
    return {ANY_SQUAD: "Auto", **named}


def _difficulties(content: "Content") -> dict[str, str]:
    return {key: key.capitalize() for key in content.difficulty}


class Options(Struct, frozen=True):
    mission: Annotated[
        str,
        offered(_missions),
        Meta(title="Mission", description="The whole campaign, or one mission on its own."),
    ] = "1a"
    squad: Annotated[
        str,
        offered(_squads),
        Meta(
            title="Squad",
            description="Shepard's three squadmates. With auto, a campaign asks and a single mission picks.",
        ),
    ] = ANY_SQUAD
    difficulty: Annotated[
        Difficulty,
        offered(_difficulties),
        Meta(
            title="Difficulty",
            description="A house rule: it changes the squad's shields and health. Easy also gives more time.",
        ),
    ] = "normal"
    shepard: Annotated[Portrait, Meta(title="Shepard", description="The portrait. Both play alike.")] = "female"
    code: Annotated[
        str,
        Meta(
            title="Saved campaign",
            description="Go on with an exported campaign, at this new table. It brings its own difficulty and squad.",
            extra_json_schema={"format": "code"},
        ),
    ] = ""


class Squadmate(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    core: Core
    """Its portrait, and what its track is called. `analysis` also shows hazard cards, and `drone` brings a drone."""
    track: _Positive
    """The most stars that its track holds."""
    shields: _Small
    """They take damage first, and come back each round."""
    health: _Positive
    """At 0 it is down."""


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
    boxes: _Positive = 1
    """Its uses in a turn."""
    cost: _Small = 0
    """What it takes from its owner's track."""
    amount: _Small = 0
    """The strength of its effect."""
    range: _Small = 1
    """In spaces."""
    line: bool = False
    """It needs a line of fire."""
    by: Literal["self", "ally", "drone"] = "self"
    """Who makes the attack."""
    splash: _Small = 0
    """The damage to the target's neighbours."""
    stun: bool = False
    """It stuns those that it hits."""
    biotic: bool = False
    """It lays a biotic token on those that it hits."""
    boosted: bool = False
    """It spends the whole track, for one more damage each."""
    box: Literal["start", "locked", "loyalty"] = "start"
    """Whether it is there from the start, unlocked by experience or intel, or won in its owner's loyalty mission."""
    requires: _Ids = ()
    """The owner's other abilities that must be unlocked first."""


class Loot(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    count: _Small
    """How many tokens there are."""
    effect: Literal["attack", "heal", "intel"]
    """What it does. Intel is counted after the mission."""
    amount: _Small = 0
    """The damage or the healing."""
    range: _Small = 0
    """In spaces."""


class Minion(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    tags: _Tags = ()
    """Its traits. `ranged` attacks along a line of fire, `rush` moves 4 hexes and not 2, `react` steps toward whoever
    hits it, and `pinned` stops whoever leaves its side.
    """
    attack: tuple[_Small, _Small, _Small]
    """Its damage at the low, medium and extreme challenge levels."""
    shield: tuple[_Positive, _Positive, _Positive]
    """The damage that defeats it, at each level."""


class Elite(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    tags: _Tags = ()
    """Its traits. `ranged` attacks along a line of fire, `rush` moves 4 hexes and not 2, `react` steps toward whoever
    hits it, and `pinned` stops whoever leaves its side.
    """
    attack: _Small
    """Its damage."""
    shields: Annotated[tuple[_Positive, ...], Meta(min_length=1, max_length=6)]
    """The damage that breaks each of its shields in turn."""


class Hazard(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    count: _Small = 1
    """Its copies in the deck."""
    activate: _Ids = ()
    """The types of minion that act. For each type that is not in sight, one minion spawns."""
    elites: bool = False
    """Elites act too."""
    turrets: _Small = 0
    """Turrets fire, for this much damage."""
    spawn: _Small = 0
    """How many minions arrive."""
    push: _Signed = 0
    """The hexes that its holder is pushed from the nearest enemy, or pulled if negative."""
    escalation: bool = False
    """The third of these reshuffles the deck, and the third reshuffle ends the mission."""


class Faction(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    minions: Annotated[dict[Id, Minion], Meta(min_length=1, max_length=8)]
    """A type of minion."""
    elites: Annotated[dict[Id, Elite], Meta(max_length=20)]
    """An elite."""
    hazards: Annotated[dict[Id, Hazard], Meta(max_length=40)]
    """A hazard card. A deck needs at least 8 copies in all."""


class Task(Section, frozen=True, kw_only=True):
    goal: Goal
    """What is counted:

    hack, search, free, disable, loot   terminals, points of interest, refugees, turrets or loot dealt with
    escort         refugees led to an exit
    hunt, kill     elites or minions defeated, anywhere
    clear          1 while no enemy is in the areas
    reach, enter   standing squadmates on exits; in the areas
    hold, round    rounds for which the zone was held; the round's number
    """
    count: _Positive = 1
    """How many it takes."""
    areas: _Areas = ""
    """Where it counts. Without any, everywhere."""


class Objective(Section, frozen=True, kw_only=True):
    text: _Text
    """What the players are told. {round} stands for its deadline, which a level of difficulty may move."""
    tasks: Annotated[tuple[Task, ...], Meta(min_length=1, max_length=6)]
    """All of these must be done at once."""
    by_round: _Small = 0
    """The last round in which it can be met. 0 is no deadline."""
    nobody_down: bool = False
    """It fails as soon as a squadmate goes down."""
    readiness: _Small = 0
    """The War Readiness that it earns."""


class Consequences(Section, frozen=True, kw_only=True):
    text: _Text
    """What is read out."""
    readiness: _Signed = 0
    """War Readiness gained, or lost if negative."""
    intel: _Small = 0
    """Intel Caches gained."""
    heal: _Small = 0
    """The health that each standing squadmate gets back."""
    spawn: _Small = 0
    """How many minions arrive."""
    unlock: _Areas = ""
    """The doors of these areas are unlocked."""
    loot: Id | None = None
    """A kind of loot that is gained."""
    ability: bool = False
    """A squadmate unlocks an ability."""
    stun: bool = False
    """Every enemy in sight is stunned."""
    turrets_off: bool = False
    """Every turret is switched off."""


class Paragraph(Consequences, frozen=True, kw_only=True):
    when: Task | None = None
    """The task that has it read. Without this or `after`, it is read at the start."""
    after: Ending | None = None
    """The ending after which it is read."""
    choices: Annotated[tuple[Consequences, ...], Meta(max_length=3)] = ()
    """The squad picks one of these."""


class Mission(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    summary: _Text
    """A line for the campaign map."""
    stage: Annotated[int, Meta(ge=1, le=3)] = 2
    """Its row of the campaign map. A campaign begins with a mission of stage 1."""
    loyalty_of: Id | None = None
    """Makes it that squadmate's loyalty mission."""
    leads_to: Annotated[tuple[MissionId, ...], Meta(max_length=12)] = ()
    """The missions of the next stage that can follow. Without any, it ends a campaign."""
    faction: Id
    """The enemy."""
    bag: dict[Level, _Small]
    """How many minions of each challenge level there are, shared among the faction's types."""
    elites: _Ids = ()
    """One for each hex marked E, column by column from the top left."""
    map: Annotated[str, Meta(max_length=4000)]
    """The drawing, between lines of three quotes. A hex is its area's letter, small for low ground, then a mark; -- is
    no hex. Every second column lies half a hex lower. Walls stand wherever two areas meet. At most 26 columns, 300
    hexes and 24 doors.

    .  nothing     S  a start (four of them)     s  a spawning hex     m  one with a minion     E  an elite
    + =  an unlocked or locked door, toward each neighbour in another area with the same mark
    ^ _ [ ]  obstacles on the top, bottom, left or right edges
    T  a terminal     ?  a point of interest     R  a refugee     L  loot     X  an exit     Z  a zone to hold
    1 to 6  a turret: 1 faces up, and the rest go clockwise     F  fast travel (two or none)
    *  an inferno     ~  a coolant leak
    """
    areas: Annotated[dict[Id, Name], Meta(max_length=26)] = field(default_factory=dict)
    """The name for each area's letter."""
    effort: Annotated[int, Meta(ge=1, le=9)] = 1
    """The Mission actions that each terminal or point of interest takes."""
    allows: Annotated[tuple[Literal["doors", "turrets"], ...], Meta(max_length=2)] = ()
    """What else the Mission action works on."""
    preliminary: Objective | None = None
    """An objective that must be met before any victory."""
    paragon: Objective | None = None
    """The harder victory. A mission has this and `renegade`, or else `loyalty`."""
    renegade: Objective | None = None
    """The easier victory."""
    loyalty: Objective | None = None
    """A loyalty mission's victory."""
    secondary: Objective | None = None
    """An objective that only earns War Readiness."""
    story: Annotated[tuple[Paragraph, ...], Meta(max_length=9)] = ()
    """Its paragraphs."""


class Handicap(Piece, frozen=True, kw_only=True):
    shields: _Signed
    """Added to every squadmate's shields."""
    health: _Signed
    """Added to every squadmate's health."""
    rounds: _Small = 0
    """Added to every objective's deadline."""


class Epilogue(Piece, frozen=True, kw_only=True):
    text: _Text
    """What is read out."""
    won: bool
    """Whether it is for a campaign that was won."""
    readiness: Annotated[int, Meta(ge=0, le=999)]
    """The least War Readiness for it. The highest one that the squad has reached is read."""


class Content(Section, frozen=True, kw_only=True):
    squadmates: Annotated[dict[Id, Squadmate], Meta(min_length=4, max_length=8)]
    """A squadmate. The first leads every squad."""
    abilities: Annotated[dict[Id, Ability], Meta(max_length=150)]
    """A box on a squadmate's sheet."""
    loot: Annotated[dict[Id, Loot], Meta(max_length=12)]
    """A kind of loot token."""
    factions: Annotated[dict[Id, Faction], Meta(max_length=6)]
    """An enemy, with its hazard deck."""
    missions: Annotated[dict[MissionId, Mission], Meta(min_length=1, max_length=40)]
    """A mission. The option `mission` picks one, or the campaign."""
    difficulty: Annotated[dict[Difficulty, Handicap], Meta(min_length=1)]
    """A level of difficulty."""
    epilogues: Annotated[dict[Id, Epilogue], Meta(max_length=12)]
    """An end for the campaign."""
