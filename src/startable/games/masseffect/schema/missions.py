"""A mission, with its objectives and its story."""

from typing import Annotated, Literal

from msgspec import Meta, field

from startable.engine.content import Id, Image, Name, Piece, Section
from startable.games.masseffect.schema.values import Ids, MissionId, Positive, Signed, Small, Text

Level = Literal["low", "medium", "extreme"]
Goal = Literal[
    "hack", "search", "free", "disable", "loot", "escort", "hunt", "kill", "clear", "reach", "enter", "hold", "round"
]
Ending = Literal["paragon", "renegade", "loyalty", "failure"]
_Areas = Annotated[str, Meta(pattern=r"\A[A-Za-z]{0,26}\Z", description='letters of areas, such as "ac"')]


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
    count: Positive = 1
    """How many it takes."""
    areas: _Areas = ""
    """Where it counts. Without any, everywhere. Not for escort, hunt, kill, hold or round."""


class Objective(Section, frozen=True, kw_only=True):
    text: Text
    """What the players are told. {round} stands for its deadline, which a level of difficulty may move."""
    tasks: Annotated[tuple[Task, ...], Meta(min_length=1, max_length=6)]
    """All of these must be done at once."""
    by_round: Small = 0
    """The last round in which it can be met. 0 is no deadline."""
    nobody_down: bool = False
    """It fails as soon as a squadmate goes down."""
    readiness: Small = 0
    """The War Readiness that it earns."""


class Consequences(Section, frozen=True, kw_only=True):
    text: Text
    """What is read out."""
    readiness: Signed = 0
    """War Readiness gained, or lost if negative."""
    intel: Small = 0
    """Intel Caches gained."""
    heal: Small = 0
    """The health that each standing squadmate gets back."""
    spawn: Small = 0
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
    charge: Small = 0
    """What each standing squadmate's core track gains."""
    wound: Small = 0
    """The health that each standing squadmate loses, down to 1."""
    remember: Ids = ()
    """Facts that the campaign remembers from now on."""


class Passage(Consequences, frozen=True, kw_only=True):
    speaker: Id | None = None
    """The squadmate who says it. It is read only if they are in the squad."""
    needs: Ids = ()
    """It is read only if all these facts are remembered. `won` or `lost` is one when a campaign has ended."""
    unless: Ids = ()
    """It is not read if any of these facts is remembered."""
    done: Task | None = None
    """It is read only if this task is done in the mission."""
    otherwise: bool = False
    """It is an alternative to the passage before it. Of a run of alternatives, only the first that fits is read."""


class Paragraph(Consequences, frozen=True, kw_only=True):
    when: Task | None = None
    """The task that has it read. Without this or `after`, it is read at the start."""
    after: Ending | None = None
    """The ending after which it is read. Then only War Readiness, intel, facts and an ability can be gained."""
    choices: Annotated[tuple[Consequences, ...], Meta(max_length=3)] = ()
    """The squad picks one of these."""
    introduces: Ids = ()
    """Facts that it takes as known. The text of each that is not yet remembered is read first, and then it is."""
    passages: Annotated[tuple[Passage, ...], Meta(max_length=30)] = ()
    """More to read after its text, each only if it fits. At the start, their consequences change the set-up."""


class Mission(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    summary: Text
    """A line for the campaign map."""
    stage: Annotated[int, Meta(ge=1, le=3)] = 2
    """Its row of the campaign map. A campaign begins with a mission of stage 1."""
    loyalty_of: Id | None = None
    """Makes it that squadmate's loyalty mission."""
    leads_to: Annotated[tuple[MissionId, ...], Meta(max_length=12)] = ()
    """The missions of the next stage that can follow. Without any, it ends a campaign."""
    faction: Id
    """The enemy."""
    bag: dict[Level, Small]
    """How many minions of each challenge level there are, shared among the faction's types."""
    elites: Ids = ()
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
    image: Image = ""
    """A picture for its briefing."""
