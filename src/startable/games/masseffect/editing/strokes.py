"""What a stroke does to a mission's map, and to the keys that must agree with it: its elites, bag and areas' names."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from startable.engine.errors import BadInput
from startable.engine.hooks.editing import Painted, Place
from startable.games.masseffect.editing import brushes, map_text
from startable.games.masseffect.editing.boxes import faction_of
from startable.games.masseffect.editing.map_text import BARE, Hexes
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.schema import Content, Mission
from startable.kit.hexes import DIRECTIONS, distance

_FIRST_MAP = """\
AS A. A. A. B. B. Bm B.
AS A. A] A. B. B. B. B.
AS A. A. A+ B+ B. B[ BT
AS A. A. A. B. Bm B. B.
A. A. A. A. B. B. B. Bs
"""
_DOORS = (terrain.DOOR, terrain.LOCKED_DOOR)
_MOST = {terrain.START: terrain.SQUAD_SIZE, terrain.FAST_TRAVEL: 2}
_FULLEST_BAG = 20


def starter(content: Content, table: str) -> dict[str, Any] | None:
    if table != "missions" or not content.factions:
        return None
    return {
        "name": "New mission",
        "summary": "Reach the terminal in the control room.",
        "faction": next(iter(content.factions)),
        "bag": {"low": 5},
        "map": _FIRST_MAP,
        "areas": {"a": "Airlock", "b": "Control room"},
        "renegade": {"text": "", "tasks": [{"goal": "hack"}], "readiness": 3},
        "paragon": {
            "text": "",
            "tasks": [{"goal": "hack"}, {"goal": "kill", "count": 3}],
            "readiness": 5,
        },
    }


def paint(content: Content, key: str, brush: str, places: Sequence[Place]) -> Painted:
    word = key.split(".")[1]
    mission = content.missions[word]
    before = map_text.read(mission.map)
    if brush.startswith(brushes.PICK):
        field = brush.removeprefix(brushes.PICK)
        return Painted({f"missions.{word}.{field}": _picked(mission, field, before, places)})
    hexes = _painted(before, brush, places)
    if not hexes:
        raise BadInput("A map needs at least one hex.")
    map_text.check_size(hexes)
    changes = _elites(content, mission, before, hexes, brush, places)
    shift = (0, 0)
    if hexes != before:
        shift = map_text.to_corner(hexes)
        changes |= (
            {"map": map_text.write(map_text.moved(hexes, shift))}
            | _names(mission, before, hexes)
            | _bag(mission, hexes)
        )
    return Painted({f"missions.{word}.{field}": value for field, value in changes.items()}, shift)


def _picked(mission: Mission, field: str, hexes: Hexes, places: Sequence[Place]) -> str | None:
    touched = {hexes[place][0].lower() for place in places if place in hexes}
    if not touched:
        raise BadInput("Pick an area of the map.")
    return "".join(sorted(touched.symmetric_difference(brushes.area_fields(mission)[field].lower()))) or None


def _painted(before: Hexes, brush: str, places: Sequence[Place]) -> Hexes:
    hexes = dict(before)
    if brush == brushes.NO_HEX:
        hexes = {place: word for place, word in hexes.items() if place not in places}
    elif brush in _DOORS:
        hexes |= {place: hexes[place][0] + brush for place in _doorway(hexes, places)}
    else:
        for place in places:
            if place in before or brush != BARE:
                old = map_text.readable(hexes.get(place) or _floor_beside(before or hexes, place))
                hexes[place] = _repainted(old, brush)
    if brush in _MOST:
        _keep_nearest(hexes, brush, places)
    broken = _lone_doors(hexes) - _lone_doors(before)
    return hexes | {place: hexes[place][0] + BARE for place in broken}


def _repainted(word: str, brush: str) -> str:
    letter, mark = word[0], word[1]
    if brush.startswith(brushes.AREA):
        area = brush.removeprefix(brushes.AREA)
        return (area.lower() if letter.islower() else area) + mark
    if brush in (brushes.HIGH, brushes.LOW):
        return (letter.upper() if brush == brushes.HIGH else letter.lower()) + mark
    if brush == terrain.TURRETS[0]:
        return letter + terrain.TURRETS[(terrain.TURRETS.find(mark) + 1) % len(terrain.TURRETS)]
    if brush.startswith(brushes.ELITE):
        return letter + terrain.ELITE
    return word if brush == brushes.EXTEND else letter + brush


def _floor_beside(hexes: Hexes, place: Place) -> str:
    """A new hex is of the nearest one's area and height, and of one straight above or below it if that is as near."""
    nearest = min(hexes, key=lambda other: (distance(place, other), abs(other[0] - place[0]), other), default=None)
    return ("A" if nearest is None else hexes[nearest][0]) + BARE


def _across_walls(hexes: Hexes, place: Place) -> list[Place]:
    around = ((place[0] + dq, place[1] + dr) for dq, dr in DIRECTIONS)
    return [other for other in around if other in hexes and hexes[other][0].upper() != hexes[place][0].upper()]


def _doorway(hexes: Hexes, places: Sequence[Place]) -> Sequence[Place]:
    """The two hexes at the first wall that the stroke crosses, or else at a wall of the first hex that has one."""
    on_map = [place for place in places if place in hexes]
    for one, other in pairwise(on_map):
        if other in _across_walls(hexes, one):
            return one, other
    for one in on_map:
        if beyond := _across_walls(hexes, one):
            doors = [other for other in beyond if hexes[one][1:] in _DOORS and hexes[other][1:] == hexes[one][1:]]
            return [one, *(doors or [min(beyond, key=lambda other: hexes[other][1:] != BARE)])]
    raise BadInput("A door goes in a wall, between two areas. Pick a hex beside one.")


def _lone_doors(hexes: Hexes) -> set[Place]:
    return {
        place
        for place, word in hexes.items()
        if word[1:] in _DOORS and all(hexes[other][1:] != word[1:] for other in _across_walls(hexes, place))
    }


def _keep_nearest(hexes: Hexes, mark: str, places: Sequence[Place]) -> None:
    """A map has only so many of that mark, so those farthest from the stroke's end make way."""
    marked = [place for place, word in hexes.items() if word[1:] == mark]
    for place in sorted(marked, key=lambda place: (place not in places, distance(place, places[-1])))[_MOST[mark] :]:
        hexes[place] = hexes[place][0] + BARE


def _marked(hexes: Hexes, mark: str) -> list[Place]:
    """In the order in which the rules count them."""
    return sorted(place for place, word in hexes.items() if word[1:] == mark)


def _elites(
    content: Content, mission: Mission, before: Hexes, hexes: Hexes, brush: str, places: Sequence[Place]
) -> dict[str, Any]:
    old, new = _marked(before, terrain.ELITE), _marked(hexes, terrain.ELITE)
    if old == new and not brush.startswith(brushes.ELITE):
        return {}
    standing = dict(zip(old, mission.elites, strict=False))
    if brush.startswith(brushes.ELITE):
        standing |= dict.fromkeys(places, brush.removeprefix(brushes.ELITE))
    usual = next(iter(content.factions[faction_of(content, mission)].elites), None)
    elites = [word for place in new if (word := standing.get(place, usual))]
    return {} if elites == list(mission.elites) else {"elites": elites}


def _names(mission: Mission, before: Hexes, hexes: Hexes) -> dict[str, Any]:
    """A new area gets a name to change, and one that is gone loses its own."""
    old, new = ({map_text.readable(word)[0].lower() for word in each.values()} for each in (before, hexes))
    names = {letter: name for letter, name in mission.areas.items() if letter not in old - new}
    names |= {letter: brushes.area_name(mission, letter) for letter in sorted(new - old)}
    return {} if names == mission.areas else {"areas": names}


def _bag(mission: Mission, hexes: Hexes) -> dict[str, Any]:
    """The bag holds at least the minions that start on the map."""
    lacking = len(_marked(hexes, terrain.MINION)) - sum(mission.bag.values())
    return (
        {"bag": {**mission.bag, "low": min(_FULLEST_BAG, mission.bag.get("low", 0) + lacking)}} if lacking > 0 else {}
    )
