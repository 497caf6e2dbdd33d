"""A mission, with its objectives and its story."""

from typing import Annotated, Literal

from msgspec import Meta, field

from startable.engine.content import Id, Image, Name, Piece, Section, Wording
from startable.engine.forms import advanced, choice_labels, label, refers_to, starts_as, written_as
from startable.games.masseffect.schema.values import Ids, MissionId, Positive, Signed, Small, Text
from startable.kit.notation import LETTERS

Level = Literal["low", "medium", "extreme"]
Goal = Literal[
    "hack", "search", "free", "disable", "loot", "escort", "hunt", "kill", "clear", "reach", "enter", "hold", "round",
    "carry", "deliver",
]  # fmt: skip
_GOALS = {
    "hack": "Hack terminals",
    "search": "Search points of interest",
    "free": "Free refugees",
    "disable": "Disable turrets",
    "loot": "Take loot",
    "escort": "Lead refugees to an exit",
    "hunt": "Defeat elites",
    "kill": "Defeat minions",
    "clear": "Clear areas of enemies",
    "reach": "Stand on exits",
    "enter": "Stand in areas",
    "hold": "Hold the zone",
    "round": "Last until a round",
    "carry": "Pick up things",
    "deliver": "Deliver things",
}
Emblem = Literal["case", "core", "charge", "sample"]
Ending = Literal["paragon", "renegade", "loyalty", "failure"]
_Areas = Annotated[str, Meta(pattern=r"\A[A-Za-z]{0,26}\Z", description='letters of areas, such as "ac"'), LETTERS]


class Task(Section, frozen=True, kw_only=True):
    goal: Annotated[Goal, choice_labels(_GOALS)]
    """What is counted:

    hack      terminals that are hacked
    search    points of interest that are dealt with
    free      refugees who are freed
    disable   turrets that are switched off
    loot      loot tokens that are taken
    escort    refugees who are freed and led to an exit
    hunt      elites defeated
    kill      minions defeated
    clear     1 while no enemy is in the areas
    reach     standing squadmates on exits
    enter     standing squadmates in the areas
    hold      rounds that ended with more squadmates than enemies on the zone
    round     the round's number
    carry     things that are in the squad's hands, or delivered
    deliver   things that are delivered
    """
    count: Positive = 1
    """How many of those it takes to finish the task."""
    areas: _Areas = ""
    """The letters of the areas where it counts. Without any, everywhere."""
    cargo: Annotated[Id | None, label("Thing"), refers_to(".cargo")] = None
    """For carry and deliver, the kind of thing that counts. Without it, any."""
    then: Annotated[bool, label("Only after the tasks above")] = False
    """It begins its objective's next step: it and the tasks after it wait until those before it are done."""


class Cargo(Section, frozen=True, kw_only=True):
    name: Name
    """What players see one of them called."""
    emblem: Emblem = "case"
    """The picture on its token:

    case     a briefcase
    core     a power cell
    charge   an explosive
    sample   a flask
    """
    areas: Annotated[_Areas, label("Lies in")] = ""
    """The letters of the areas whose things to carry, marked C, are of this kind. Without any, it has all those that no
    other kind has, unless it is `issued`.
    """
    issued: Annotated[int, Meta(ge=0, le=4), label("In hand at the start"), advanced()] = 0
    """How many squadmates start with one in hand, from the leader on."""
    to: Annotated[_Areas, label("Delivered in")] = ""
    """The letters of the areas where it is delivered: on a drop-off, D, or on an exit, X, if they have no drop-off.
    Without any, everywhere.
    """
    one_each: Annotated[bool, label("One to each drop-off"), advanced()] = False
    """Each of those hexes takes only one, as when charges are planted."""
    pick_up: Annotated[
        Literal["action", "step"],
        label("Picked up by"),
        choice_labels({"action": "Mission action", "step": "Stepping on it"}),
    ] = "action"
    """How it is picked up:

    action   by the Mission action, on its hex or beside it
    step     also by entering its hex
    """
    heavy: bool = False
    """Each move of its carrier is 1 hex shorter."""
    fragile: bool = False
    """It is destroyed if its carrier is downed. Otherwise it is dropped."""
    text: Annotated[Wording, advanced()] = ""
    """Its rules, in your own words. They are shown in place of ours, and change no rule."""
    image: Image = ""
    """Its token's picture, in place of the emblem. The middle is cut out as a circle."""


class Objective(Section, frozen=True, kw_only=True):
    text: Text
    """What the players are told. {round} stands for its deadline, which a level of difficulty may move. If it is
    empty, it is worded from the tasks.
    """
    tasks: Annotated[tuple[Task, ...], Meta(min_length=1, max_length=6), starts_as([{"goal": "kill"}])]
    """All of these must be done at once, unless `then` divides them into steps. A finished step stays finished."""
    by_round: Annotated[Small, label("Deadline"), advanced()] = 0
    """The last round in which it can be met. 0 is no deadline."""
    nobody_down: Annotated[bool, label("Nobody may be downed"), advanced()] = False
    """It fails as soon as a squadmate goes down."""
    readiness: Annotated[Small, label("War Readiness")] = 0
    """The War Readiness that it earns."""


class Consequences(Section, frozen=True, kw_only=True):
    text: Text
    """What is read out."""
    readiness: Annotated[Signed, label("War Readiness")] = 0
    """War Readiness gained, or lost if negative."""
    intel: Small = 0
    """Intel Caches gained."""
    heal: Annotated[Small, advanced()] = 0
    """The health that each standing squadmate gets back."""
    spawn: Annotated[Small, label("Minions arrive")] = 0
    """How many minions arrive."""
    unlock: Annotated[_Areas, label("Unlock doors of"), advanced()] = ""
    """The doors of these areas are unlocked."""
    loot: Annotated[Id | None, refers_to("loot"), advanced()] = None
    """A kind of loot that is gained."""
    ability: Annotated[bool, label("Unlock an ability"), advanced()] = False
    """A squadmate unlocks an ability."""
    stun: Annotated[bool, advanced()] = False
    """Every enemy in sight is stunned."""
    turrets_off: Annotated[bool, advanced()] = False
    """Every turret is switched off."""
    charge: Annotated[Small, label("Core tracks gain"), advanced()] = 0
    """What each standing squadmate's core track gains."""
    wound: Annotated[Small, advanced()] = 0
    """The health that each standing squadmate loses, down to 1."""
    remember: Annotated[Ids, refers_to("facts"), advanced()] = ()
    """Facts that the campaign remembers from now on."""


class Passage(Consequences, frozen=True, kw_only=True):
    speaker: Annotated[Id | None, refers_to("squadmates")] = None
    """The squadmate who says it. It is read only if they are in the squad."""
    needs: Annotated[Ids, refers_to("facts", "won", "lost")] = ()
    """It is read only if all these facts are remembered. A campaign that has ended remembers "won" or "lost"."""
    unless: Annotated[Ids, refers_to("facts", "won", "lost")] = ()
    """It is not read if any of these facts is remembered."""
    done: Annotated[Task | None, label("Only if done"), advanced()] = None
    """It is read only if this task is done in the mission."""
    otherwise: Annotated[bool, advanced()] = False
    """It is an alternative to the passage before it. Of a run of alternatives, only the first that fits is read."""


class Paragraph(Consequences, frozen=True, kw_only=True):
    when: Annotated[Task | None, label("Read when")] = None
    """The task that has it read. Without this or `after`, it is read at the start."""
    after: Annotated[Ending | None, label("Read after")] = None
    """The ending after which it is read. Then only War Readiness, intel, facts and an ability can be gained."""
    choices: Annotated[tuple[Annotated[Consequences, label("choice")], ...], Meta(max_length=3)] = ()
    """The squad picks one of these."""
    introduces: Annotated[Ids, refers_to("facts"), advanced()] = ()
    """Facts that it takes as known. The text of each that is not yet remembered is read first, and then it is."""
    passages: Annotated[tuple[Passage, ...], Meta(max_length=30), advanced()] = ()
    """More to read after its text, each only if it fits. At the start, their consequences change the set-up."""


class Mission(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    summary: Text
    """A line for the campaign map."""
    stage: Annotated[int, Meta(ge=1, le=3)] = 2
    """Its row of the campaign map. A campaign begins with a mission of stage 1."""
    loyalty_of: Annotated[Id | None, label("Loyalty mission of"), refers_to("squadmates"), advanced()] = None
    """Makes it that squadmate's loyalty mission."""
    leads_to: Annotated[tuple[MissionId, ...], Meta(max_length=12), refers_to("missions")] = ()
    """The missions of the next stage that can follow. Without any, it ends a campaign."""
    faction: Annotated[Id, refers_to("factions")]
    """The faction whose minions, elites and hazard deck it uses."""
    bag: Annotated[dict[Level, Annotated[Small, label("level")]], label("Minions in the bag")]
    """How many minions of each challenge level there are, shared among the faction's types."""
    elites: Annotated[Ids, refers_to("factions.{faction}.elites")] = ()
    """The faction's elites on the map: one for each elite's hex (E), column by column from the top left."""
    map: Annotated[str, Meta(max_length=4000), written_as("lines")]
    """Its hexes, a line for each row. A hex is its area's letter, small for low ground, then a mark; -- is
    no hex. Every second column lies half a hex lower. Walls stand wherever two areas meet. At most 26 columns, 300
    hexes and 24 doors.

    .  nothing     S  a start (four of them)     s  a spawning hex     m  one with a minion     E  an elite
    + =  an unlocked or locked door, toward each neighbour in another area with the same mark
    ^ _ [ ]  obstacles on the top, bottom, left or right edges
    T  a terminal     ?  a point of interest     R  a refugee     L  loot     X  an exit     Z  a zone to hold
    1 to 6  a turret: 1 faces up, and the rest go clockwise     F  fast travel (two or none)
    *  an inferno     ~  a coolant leak     C  a thing to carry     D  a drop-off for such things
    """
    areas: Annotated[dict[Id, Annotated[Name, label("area")]], Meta(max_length=26), label("Names of areas")] = field(
        default_factory=dict
    )
    """The name for each area's letter."""
    effort: Annotated[int, Meta(ge=1, le=9), label("Actions for each terminal")] = 1
    """The Mission actions that each terminal or point of interest takes."""
    allows: Annotated[
        tuple[Literal["doors", "turrets"], ...], Meta(max_length=2), label("Mission action also works on"), advanced()
    ] = ()
    """What else the Mission action works on:

    doors     it locks or unlocks a door on the squadmate's hex
    turrets   it switches off a turret on or beside that hex
    """
    preliminary: Annotated[Objective | None, label("Preliminary objective")] = None
    """An objective that must be met before any victory."""
    paragon: Annotated[Objective | None, label("Paragon victory")] = None
    """The harder victory. A mission has this and `renegade`, or else `loyalty`."""
    renegade: Annotated[Objective | None, label("Renegade victory")] = None
    """The easier victory."""
    loyalty: Annotated[Objective | None, label("Loyalty victory")] = None
    """A loyalty mission's victory."""
    secondary: Annotated[Objective | None, label("Secondary objective")] = None
    """An objective that only earns War Readiness."""
    story: Annotated[tuple[Paragraph, ...], Meta(max_length=9)] = ()
    """A paragraph of its story, read at the start, when a task is done, or after an ending."""
    image: Image = ""
    """A picture for its briefing and its story."""
    cargo: Annotated[
        dict[Id, Annotated[Cargo, label("thing to carry")]], Meta(max_length=6), label("Things to carry")
    ] = field(default_factory=dict)
    """A kind of thing to carry. One on the map that is of no kind is a plain case."""
