"""Mass Effect's options and content. Never compile this package: msgspec validates by its annotations."""

from itertools import combinations
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from startable.engine.content import Id, Name, Piece, Section
from startable.engine.forms import label, starts_as
from startable.engine.options import asked_first, described, offered
from startable.games.masseffect.schema import descriptions
from startable.games.masseffect.schema.forces import Ability, Faction, Hazard, Loot, Squadmate, Tag
from startable.games.masseffect.schema.missions import Cargo, Consequences, Mission, Objective, Paragraph, Passage, Task
from startable.games.masseffect.schema.values import MissionId, Signed, Small, Text

__all__ = [
    "ANY_SQUAD",
    "CAMPAIGN",
    "SQUAD_SIZE",
    "Ability",
    "Cargo",
    "Consequences",
    "Content",
    "Difficulty",
    "Faction",
    "Handicap",
    "Hazard",
    "Mission",
    "Objective",
    "Options",
    "Paragraph",
    "Passage",
    "Portrait",
    "Squadmate",
    "Tag",
    "Task",
]


CAMPAIGN = "campaign"
ANY_SQUAD = "auto"
SQUAD_SIZE = 4
Difficulty = Literal["easy", "normal", "hard"]
Portrait = Literal["female", "male"]


def _missions(content: "Content") -> dict[str, str]:
    """A campaign needs a mission to begin with."""
    begins = any(mission.stage == 1 and not mission.loyalty_of for mission in content.missions.values())
    missions = {key: m.name if m.loyalty_of else descriptions.title(key, m.name) for key, m in content.missions.items()}
    return {CAMPAIGN: "The campaign", **missions} if begins else missions


def _squads(content: "Content") -> dict[str, str]:
    squads = combinations(list(content.squadmates)[1:], SQUAD_SIZE - 1)
    named = {",".join(squad): ", ".join(content.squadmates[key].name for key in squad) for squad in squads}
    return {ANY_SQUAD: "Auto", **named}


def _about_missions(content: "Content") -> dict[str, str]:
    missions = {
        key: descriptions.mission(m, content.factions, content.squadmates) for key, m in content.missions.items()
    }
    return {CAMPAIGN: descriptions.CAMPAIGN, **missions}


def _about_squads(content: "Content") -> dict[str, str]:
    squads = (squad for squad in _squads(content) if squad != ANY_SQUAD)
    return {squad: descriptions.squad([content.squadmates[key] for key in squad.split(",")]) for squad in squads}


def _about_difficulties(content: "Content") -> dict[str, str]:
    return {key: descriptions.difficulty(key, h.shields, h.health, h.rounds) for key, h in content.difficulty.items()}


def _difficulties(content: "Content") -> dict[str, str]:
    return {key: key.capitalize() for key in content.difficulty}


class Options(Struct, frozen=True):
    mission: Annotated[
        str,
        offered(_missions),
        described(_about_missions),
        Meta(title="Mission", description="The whole campaign, or one mission on its own."),
    ] = "1a"
    squad: Annotated[
        str,
        offered(_squads),
        described(_about_squads),
        Meta(
            title="Squad",
            description="Shepard's three squadmates. With auto, a campaign asks and a single mission picks.",
        ),
    ] = ANY_SQUAD
    difficulty: Annotated[
        Difficulty,
        offered(_difficulties),
        described(_about_difficulties),
        asked_first(),
        Meta(title="Difficulty", description="A house rule. It holds for the whole campaign."),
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


class Handicap(Piece, frozen=True, kw_only=True):
    shields: Annotated[Signed, starts_as(0)]
    """Added to every squadmate's shields."""
    health: Annotated[Signed, starts_as(0)]
    """Added to every squadmate's health."""
    rounds: Small = 0
    """Added to every objective's deadline."""


class Epilogue(Piece, frozen=True, kw_only=True):
    text: Text
    """What is read out."""
    won: bool
    """Whether it is for a campaign that was won."""
    readiness: Annotated[int, Meta(ge=0, le=999), label("Least War Readiness")]
    """The least War Readiness for it. The highest one that the squad has reached is read."""


class Fact(Piece, frozen=True, kw_only=True):
    text: Text
    """What is shown of it between missions, and read when a paragraph introduces it."""


class Afterword(Piece, frozen=True, kw_only=True):
    name: Name
    """Its heading."""
    passages: Annotated[
        tuple[Passage, ...], Meta(min_length=1, max_length=30), starts_as([{"text": "And so it ended."}])
    ]
    """Those that fit are read. If none does, the afterword is left out."""


class Content(Section, frozen=True, kw_only=True):
    squadmates: Annotated[dict[Id, Squadmate], Meta(min_length=4, max_length=8)]
    """A squadmate. The first leads every squad."""
    abilities: Annotated[dict[Id, Ability], Meta(max_length=150)]
    """A box on a squadmate's sheet."""
    loot: Annotated[dict[Id, Annotated[Loot, label("loot token")]], Meta(max_length=12)]
    """A kind of loot token."""
    factions: Annotated[dict[Id, Faction], Meta(max_length=6)]
    """An enemy, with its hazard deck."""
    missions: Annotated[dict[MissionId, Mission], Meta(min_length=1, max_length=40)]
    """A mission. It can be played alone, or in the campaign."""
    difficulty: Annotated[dict[Difficulty, Annotated[Handicap, label("level")]], Meta(min_length=1)]
    """A level of difficulty."""
    epilogues: Annotated[dict[Id, Epilogue], Meta(max_length=12)]
    """An end for the campaign."""
    facts: Annotated[dict[Id, Fact], Meta(max_length=200)] = field(default_factory=dict)
    """Something that a campaign can remember from one mission to the next."""
    afterwords: Annotated[dict[Id, Afterword], Meta(max_length=30)] = field(default_factory=dict)
    """A page that follows the epilogue, and tells what came of the facts."""
