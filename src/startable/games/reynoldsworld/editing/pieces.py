"""A map's ship and dice, the round track, the systems' circles and the solo verdicts."""

from markupsafe import Markup
from msgspec.structs import replace

from startable.games.reynoldsworld.editing.maps import FIRST_MAP
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.scene import art, shipyard, track, words, worlds
from startable.games.reynoldsworld.schema import Content, Map, Options, Solo
from startable.games.reynoldsworld.view import SystemView
from startable.kit.drawing import previews
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import counted


def preview(content: Content, key: str) -> str | None:
    latest = max(content.maps.values(), key=lambda sheet: sheet.last_launch)
    match key.split("."):
        case ["maps", word, *_]:
            return _set_up(content, content.maps[word])
        case ["rounds" | "first_colony", *_]:
            builds = f"Up to {counted(content.rounds.systems, 'system')} are built in a round."
            return h.fragment[_track(content, latest), h.p[builds]]
        case ["circles", *_]:
            box = _box(content, latest)
            return h.fragment[(_system(kind, shipyard.circles_of(box, kind)) for kind in ("shield", "reactor"))]
        case ["solo", *_]:
            return _solo(content.solo)
    return None


def _box(content: Content, sheet: Map) -> Box:
    """It has a sound drawing in place of the map's own, which may be half painted."""
    last_launch = min(sheet.last_launch, len(content.rounds.speeds))
    sound = replace(sheet, hexes=FIRST_MAP, last_launch=last_launch)
    return Box(1, Options(map="shown"), replace(content, maps={"shown": sound}))


def _track(content: Content, sheet: Map) -> Markup:
    return h.div(".preview-wide")[track.draw(_box(content, sheet), 1, None, None, False)]


def _set_up(content: Content, sheet: Map) -> Markup:
    ship = previews.picture(shipyard.blank(sheet.ship_rows), shipyard.view_box(sheet.ship_rows, exhaust=2))
    planets = (
        previews.entry(
            previews.picture(worlds.planet(planet), worlds.BOX),
            f"Planet {planet + 1}",
            f"Supplies D{sheet.supply_dice[planet]}, colonists D{sheet.colonist_dice[planet]}",
        )
        for planet in range(PLANETS)
    )
    return h.fragment[previews.card(ship, sheet.name, sheet.blurb), previews.row(planets), _track(content, sheet)]


def _system(kind: str, circles: int) -> Markup:
    picture = previews.picture(art.system(SystemView(kind), circles), art.SQUARE_BOX)
    return previews.card(picture, kind.capitalize(), words.purpose(kind, circles))


def _solo(solo: Solo) -> Markup:
    rival = f"The rival reaches a planet on {PLANETS} of its die's {solo.rival_die} sides."
    verdicts = (previews.entry(None, f"From {each.least}: {each.title}", each.text) for each in solo.verdicts)
    return h.fragment[previews.card(None, "Playing alone", rival), verdicts]
