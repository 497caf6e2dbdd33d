"""The squadmates and the enemies as they stand on the map, each with the words for its hex."""

from msgspec import Struct

from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.rules.table import BIOTIC_PENALTY
from startable.games.masseffect.scene import art, cargo_art, enemy_art, portraits, symbols, words
from startable.games.masseffect.view import EnemyView, MateView
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized

_Point = tuple[float, float]
Load = tuple[str, str]
"""The name and the symbol of what a squadmate carries."""


class Figure(Struct, frozen=True, array_like=True):
    """What the map shows of a squadmate."""

    id: str
    cell: str | None
    drone: str | None
    shields: int
    health: int
    refugees: int
    load: Load | None


def of(mission: Mission, mate: MateView) -> Figure:
    thing = None if mate.carrying is None else mission.things[mate.carrying]
    load = (thing.name, cargo_art.symbol_id(thing.data)) if thing else None
    return Figure(mate.id, mate.cell, mate.drone, mate.shields, mate.health, mate.refugees, load)


def _placed(centre: _Point, drawn: str) -> str:
    place = f"translate({centre[0]:g} {centre[1]:g})"
    return f'<g class="piece" data-glide transform="{place}" aria-hidden="true">{drawn}</g>'


def _name(name: str) -> str:
    return f'<text class="called" y="-16">{h.escaped(name)}</text>'


def _number(value: int, x: int, place: str = "") -> str:
    """On one of a figure's two badges. A moment can change one that has a `place`."""
    named = place and f' data-place="{place}"'
    return f'<text x="{x}" y="20"{named}>{value}</text>'


@memoized
def enemy(box: Box, seen: EnemyView, centre: _Point) -> tuple[str, str]:
    kind = box.kind_named[seen.kind]
    needed, shields = kind.shields[seen.shields_broken] - seen.damage, len(kind.shields) - seen.shields_broken
    drawn = f'<use href="#me-{"crest" if kind.elite else "shadow"}"/>'
    drawn += art.disc(23, "#38d9ff55", rim="#7ff0ff") * seen.biotic
    drawn += art.use(enemy_art.symbol_id(box, kind, seen.stunned or seen.shrouded), 21, 0, 0)
    drawn += '<use href="#me-badges"/>' + _number(seen.attack, -12) + _number(needed, 12)
    if kind.elite:
        drawn += "".join(art.disc(3, "#8fd0ff", 23, 12 - 6 * n, art.INK) for n in range(shields))
    drawn += _name("Stunned" if seen.stunned else kind.name.split()[-1])
    states = [f"{seen.damage} damage."] * bool(seen.damage) + ["Stunned."] * seen.stunned
    states += [f"Biotic: attack −{BIOTIC_PENALTY}."] * seen.biotic
    states += [f"{seen.shields_broken} broken."] * bool(seen.shields_broken)
    return _placed(centre, drawn), " ".join([f"{kind.name}: {words.enemy(kind)}.", *states])


@memoized
def mate(box: Box, seen: Figure, centre: _Point, current: bool) -> tuple[str, str]:
    sheet = box.sheet_named[seen.id]
    drawn = f'<use href="#me-{"halo" if current else "shadow"}"/>'
    face = art.use(portraits.symbol_id(sheet), 20)
    if seen.health:
        drawn += face + '<use href="#me-vitals"/>'
        drawn += _number(seen.health, -13, f"health-{seen.id}") + _number(seen.shields, 13, f"shields-{seen.id}")
    else:
        drawn += f'<g opacity=".45">{face}</g>' + art.bar("M-11-11L11 11M11-11L-11 11", "#ff4d57", 4)
    if seen.refugees:
        drawn += art.use(symbols.token_id(terrain.REFUGEE), 11, 21, -4)
        drawn += f'<text x="30" y="-6">{seen.refugees}</text>' * (seen.refugees > 1)
    state = words.vitals(seen.shields, seen.health) if seen.health else "downed"
    if seen.load:
        drawn += art.use(seen.load[1], 13, -20, -2)
        state += f", carrying the {seen.load[0]}"
    return _placed(centre, drawn + _name(sheet.name)), f"{sheet.name}: {state}."


def drone(centre: _Point, crowded: bool) -> str:
    """In a `crowded` hex it keeps to one side."""
    return _placed(
        centre, art.use(symbols.DRONE, 10, 19, -7) if crowded else art.use(symbols.DRONE, 14) + _name("Drone")
    )


def focus(centre: _Point) -> str:
    """Unseen. A small screen opens zoomed in on it, and follows it."""
    return f'<circle data-follow="closely" r="20" fill="none" transform="translate({centre[0]:g} {centre[1]:g})"/>'
