"""What a mission's map can be painted with. A mark's brush has that mark as its id."""

from collections.abc import Iterator
from string import ascii_uppercase

import msgspec

from startable.engine.hooks.editing import Brush
from startable.games.masseffect.editing.map_text import BARE, Hexes
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import art, cargo_art, cargo_words, enemy_art, floor, rooms, words
from startable.games.masseffect.scene.pages import map_preview
from startable.games.masseffect.schema import Cargo, Consequences, Mission, Task
from startable.kit.drawing.hexes import outline
from startable.kit.drawing.previews import ERASER

AREA, ELITE, PICK = "area ", "elite ", "pick "
"""These ids go on with an area's letter, an elite's id, and the key of a field within the mission."""
HIGH, LOW, NO_HEX, EXTEND = "high", "low", "none", "extend"
COVER = {
    "^": ("above", "M-12-22H12"),
    "_": ("below", "M-12 22H12"),
    "[": ("left", "M-14-21L-26 0L-14 21"),
    "]": ("right", "M14-21L26 0L14 21"),
}

_HEX = outline(floor.SIZE - 3)
_LARGER = 1.5
_EDGE = "M-20 0H20"
_GROUND = (terrain.INFERNO, terrain.COOLANT, terrain.FAST_TRAVEL)
_FORCES = {
    terrain.START: ("Start", "The squad starts on four of these. A fifth takes the place of the farthest."),
    terrain.MINION: ("Minion", "A minion from the bag starts here, and more can arrive here."),
    terrain.SPAWN: ("Spawn", "Minions can arrive here."),
    terrain.TURRETS[0]: ("Turret", "Some hazard cards fire it along its dotted line. Paint it again to turn it."),
}


def brushes(box: Box, key: str, mission: Mission, hexes: Hexes) -> list[Brush]:
    """`key` is the mission's, and `box` has it as its only one."""
    things = [mark for mark in terrain.MARKS if mark in words.TOKENS | words.MARKS and mark not in terrain.TURRETS]
    elites = box.first_mission.faction.elites
    return [
        *_areas(mission, hexes),
        *_doors_and_cover(),
        _eraser("Doors and cover"),
        Brush(HIGH, "High ground", art.fill(_HEX, rooms.DECK.high), "Ground", "The ordinary floor."),
        Brush(
            LOW,
            "Low ground",
            art.fill(_HEX, rooms.DECK.low) + floor.ledge(_HEX),
            "Ground",
            "The squad can drop to it, but not climb back.",
        ),
        *(_mark(mark, "Ground") for mark in _GROUND),
        _eraser("Ground"),
        *(Brush(mark, name, picture(mark), "Squad and enemies", about) for mark, (name, about) in _FORCES.items()),
        *(
            Brush(ELITE + word, kind.name, enemy_art.token(box, kind), "Squad and enemies", f"An {words.enemy(kind)}.")
            for word, kind in elites.items()
        ),
        _eraser("Squad and enemies"),
        *(_mark(mark, "Objectives") for mark in things if mark not in (*_GROUND, *_FORCES)),
        Brush(
            terrain.CARGO,
            name_of(terrain.CARGO),
            art.at(0, 0, cargo_art.PLAIN, _LARGER),
            "Objectives",
            cargo_words.CARRYING,
        ),
        _eraser("Objectives"),
        *(_pick(key, field, letters, hexes) for field, letters in area_fields(mission).items()),
    ]


def picture(mark: str) -> str:
    """A token is drawn larger than on the map, to fill its button."""
    if mark in (terrain.START, terrain.MINION):
        return art.at(0, 0, art.FLOOR_MARKS[mark] + map_preview.picture(mark), _LARGER)
    return art.FLOOR_MARKS.get(mark) or art.at(0, 0, art.token(mark, 1), _LARGER)


def name_of(mark: str) -> str:
    """What a hex with that mark has on it."""
    if mark in _FORCES:
        return _FORCES[mark][0]
    if mark in COVER:
        return f"Cover {COVER[mark][0]}"
    others = {
        BARE: "",
        terrain.ELITE: "Elite",
        terrain.DOOR: "Door",
        terrain.LOCKED_DOOR: "Locked door",
        terrain.LOOT: "Loot",
        terrain.CARGO: "Thing to carry",
    }
    return others[mark] if mark in others else (words.TOKENS | words.MARKS)[mark].partition(":")[0]


def area_name(mission: Mission, letter: str) -> str:
    return mission.areas.get(letter.lower(), f"Area {letter.upper()}")


def area_fields(mission: Mission) -> dict[str, str]:
    """The letters of each field that names areas, by its key within the mission."""
    return dict(_area_fields(mission, ""))


def _area_fields(value: object, prefix: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, Task | Cargo):
        yield f"{prefix}areas", value.areas
    if isinstance(value, Cargo):
        yield f"{prefix}to", value.to
    if isinstance(value, Mission):
        for name, kind in value.cargo.items():
            yield from _area_fields(kind, f"{prefix}cargo.{name}.")
    if isinstance(value, Consequences):
        yield f"{prefix}unlock", value.unlock
    if isinstance(value, msgspec.Struct | tuple):
        inner = enumerate(value) if isinstance(value, tuple) else msgspec.structs.asdict(value).items()
        for word, each in inner:
            yield from _area_fields(each, f"{prefix}{word}.")


def _pick(key: str, field: str, letters: str, hexes: Hexes) -> Brush:
    chosen = [place for place, word in hexes.items() if word[0].upper() in letters.upper()]
    name = "Areas whose doors unlock" if field.endswith("unlock") else "Areas where it counts"
    if field.startswith("cargo."):
        name = "Areas where it is delivered" if field.endswith(".to") else "Areas where it lies"
    return Brush(PICK + field, name, "", "", "Pick an area to add it, or to take it out.", chosen, f"{key}.{field}")


def _areas(mission: Mission, hexes: Hexes) -> Iterator[Brush]:
    used = sorted({word[0].upper() for word in hexes.values()})
    about = "Walls stand wherever two areas meet. Paint beside the map to extend it."
    for letter in [*used, *[letter for letter in ascii_uppercase if letter not in used][:1]]:
        look = rooms.room_for(letter, mission.areas.get(letter.lower(), ""))
        drawn = art.fill(_HEX, look.high) + art.text(letter if letter in used else "+", 0, 9, 26, "#fff")
        yield Brush(AREA + letter, area_name(mission, letter) if letter in used else "New area", drawn, "Areas", about)
    yield Brush(NO_HEX, "No hex", art.at(0, 0, ERASER, _LARGER), "Areas", "Takes hexes off the map.")


def _doors_and_cover() -> Iterator[Brush]:
    for mark in (terrain.DOOR, terrain.LOCKED_DOOR):
        drawn = art.door(_EDGE, 0, 0, mark == terrain.LOCKED_DOOR)
        yield Brush(mark, name_of(mark), drawn, "Doors and cover", "Drag across a wall, or pick a hex beside one.")
    for mark, (_, edge) in COVER.items():
        drawn = art.fill(_HEX, rooms.DECK.high) + floor.obstacle(edge)
        yield Brush(mark, name_of(mark), drawn, "Doors and cover", "An obstacle on that side of a hex, inside an area.")


def _mark(mark: str, layer: str) -> Brush:
    return Brush(mark, name_of(mark), picture(mark), layer, f"{(words.TOKENS | words.MARKS)[mark]}.")


def _eraser(layer: str) -> Brush:
    return Brush(BARE, "Clear", art.at(0, 0, ERASER, _LARGER), layer, "Leaves only the floor.")
