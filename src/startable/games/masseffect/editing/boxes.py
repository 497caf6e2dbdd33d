"""A box for drawing one piece, without the other pieces whose mistakes could keep it from being made."""

from msgspec.structs import replace

from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.schema import Content, Mission, Options

SHOWN = "shown"
_SMALLEST_MAP = "AS AS AS AS"


def box_of(content: Content, mission: Mission | None = None, difficulty: str = "") -> Box:
    """Its only mission is that one, whose map must be readable. What the pieces name wrongly is left out."""
    mission = mission or replace(next(iter(content.missions.values())), map=_SMALLEST_MAP)
    faction = faction_of(content, mission)
    marked = len(terrain.terrain_of(mission.map).marked(terrain.ELITE))
    elites = tuple(word for word in mission.elites if word in content.factions[faction].elites)[:marked]
    loyalty_of = mission.loyalty_of if mission.loyalty_of in content.squadmates else None
    leader = next(iter(content.squadmates))
    abilities = {
        key: replace(
            ability,
            owner=ability.owner if ability.owner in content.squadmates else leader,
            requires=tuple(word for word in ability.requires if word in content.abilities),
        )
        for key, ability in content.abilities.items()
    }
    shown = replace(mission, faction=faction, elites=elites, loyalty_of=loyalty_of, leads_to=())
    level = next(
        level for level in (difficulty, Options().difficulty, *content.difficulty) if level in content.difficulty
    )
    options = replace(Options(mission=SHOWN), difficulty=level)
    return Box(1, options, replace(content, missions={SHOWN: shown}, abilities=abilities))


def faction_of(content: Content, mission: Mission) -> str:
    return mission.faction if mission.faction in content.factions else next(iter(content.factions))
