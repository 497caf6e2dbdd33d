"""Mass Effect's options and content. Never compile this module: msgspec validates by its annotations."""

from itertools import combinations
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from startable.engine.content import Id, Name, Piece, Section
from startable.engine.options import offered

CAMPAIGN = "campaign"
ANY_SQUAD = "auto"
SQUAD_SIZE = 4

MissionId = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9_-]{0,23}\Z")]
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
_Areas = Annotated[str, Meta(pattern=r"\A[A-Za-z]{0,26}\Z")]


def _missions(content: "Content") -> dict[str, str]:
    """A campaign needs a mission to begin with."""
    begins = any(mission.stage == 1 and not mission.loyalty_of for mission in content.missions.values())
    missions = {key: m.name if m.loyalty_of else f"{key.upper()}: {m.name}" for key, m in content.missions.items()}
    return {CAMPAIGN: "The campaign", **missions} if begins else missions


def _squads(content: "Content") -> dict[str, str]:
    squads = combinations(list(content.squadmates)[1:], SQUAD_SIZE - 1)
    named = {",".join(squad): ", ".join(content.squadmates[key].name for key in squad) for squad in squads}
    return {ANY_SQUAD: "Auto", **named}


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
        Difficulty, Meta(title="Difficulty", description="A house rule: it changes the squad's shields and health.")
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
    core: Core
    track: _Positive
    shields: _Small
    health: _Positive


class Ability(Piece, frozen=True, kw_only=True):
    name: Name
    owner: Id
    effect: Effect
    die: Literal["none", "move", "standard", "enhanced"] = "standard"
    boxes: _Positive = 1
    cost: _Small = 0
    amount: _Small = 0
    range: _Small = 1
    line: bool = False
    by: Literal["self", "ally", "drone"] = "self"
    splash: _Small = 0
    stun: bool = False
    biotic: bool = False
    boosted: bool = False
    box: Literal["start", "locked", "loyalty"] = "start"
    requires: tuple[Id, ...] = ()


class Loot(Piece, frozen=True, kw_only=True):
    name: Name
    count: _Small
    effect: Literal["attack", "heal", "intel"]
    amount: _Small = 0
    range: _Small = 0


class Minion(Piece, frozen=True, kw_only=True):
    """Its attack and shield are given for each challenge level."""

    name: Name
    tags: tuple[Tag, ...] = ()
    attack: tuple[_Small, _Small, _Small]
    shield: tuple[_Positive, _Positive, _Positive]


class Elite(Piece, frozen=True, kw_only=True):
    name: Name
    tags: tuple[Tag, ...] = ()
    attack: _Small
    shields: Annotated[tuple[_Positive, ...], Meta(min_length=1, max_length=6)]


class Hazard(Piece, frozen=True, kw_only=True):
    name: Name
    count: _Small = 1
    activate: tuple[Id, ...] = ()
    elites: bool = False
    turrets: _Small = 0
    spawn: _Small = 0
    push: _Signed = 0
    escalation: bool = False


class Faction(Piece, frozen=True, kw_only=True):
    name: Name
    minions: Annotated[dict[Id, Minion], Meta(min_length=1, max_length=8)]
    elites: Annotated[dict[Id, Elite], Meta(max_length=20)]
    hazards: Annotated[dict[Id, Hazard], Meta(max_length=40)]


class Task(Section, frozen=True, kw_only=True):
    goal: Goal
    count: _Positive = 1
    areas: _Areas = ""


class Objective(Section, frozen=True, kw_only=True):
    text: _Text
    tasks: Annotated[tuple[Task, ...], Meta(min_length=1, max_length=6)]
    by_round: _Small = 0
    nobody_down: bool = False
    readiness: _Small = 0


class Consequences(Section, frozen=True, kw_only=True):
    text: _Text
    readiness: _Signed = 0
    intel: _Small = 0
    heal: _Small = 0
    spawn: _Small = 0
    unlock: _Areas = ""
    loot: Id | None = None
    ability: bool = False
    stun: bool = False
    turrets_off: bool = False


class Paragraph(Consequences, frozen=True, kw_only=True):
    """It is read `when` a task is done, or `after` an ending, or with neither as the mission starts."""

    when: Task | None = None
    after: Ending | None = None
    choices: Annotated[tuple[Consequences, ...], Meta(max_length=3)] = ()


class Mission(Piece, frozen=True, kw_only=True):
    name: Name
    summary: _Text
    stage: Annotated[int, Meta(ge=1, le=3)] = 2
    loyalty_of: Id | None = None
    leads_to: tuple[MissionId, ...] = ()
    faction: Id
    bag: dict[Level, _Small]
    elites: tuple[Id, ...] = ()
    map: Annotated[str, Meta(max_length=4000)]
    areas: dict[Id, Name] = field(default_factory=dict)
    effort: Annotated[int, Meta(ge=1, le=9)] = 1
    allows: tuple[Literal["doors", "turrets"], ...] = ()
    preliminary: Objective | None = None
    paragon: Objective | None = None
    renegade: Objective | None = None
    loyalty: Objective | None = None
    secondary: Objective | None = None
    story: Annotated[tuple[Paragraph, ...], Meta(max_length=9)] = ()


class Handicap(Piece, frozen=True, kw_only=True):
    shields: _Signed
    health: _Signed


class Epilogue(Piece, frozen=True, kw_only=True):
    text: _Text
    won: bool
    readiness: Annotated[int, Meta(ge=0)]


class Content(Section, frozen=True, kw_only=True):
    squadmates: Annotated[dict[Id, Squadmate], Meta(min_length=4, max_length=8)]
    abilities: Annotated[dict[Id, Ability], Meta(max_length=150)]
    loot: Annotated[dict[Id, Loot], Meta(max_length=12)]
    factions: Annotated[dict[Id, Faction], Meta(max_length=6)]
    missions: Annotated[dict[MissionId, Mission], Meta(min_length=1, max_length=40)]
    difficulty: dict[Difficulty, Handicap]
    epilogues: Annotated[dict[Id, Epilogue], Meta(max_length=12)]
