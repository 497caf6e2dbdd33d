"""The home page's picture, and the guide's gallery of systems, hexes and maps."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.engine.content import Source
from startable.engine.idle import without_idle_keys
from startable.games.reynoldsworld import validation
from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT, Box
from startable.games.reynoldsworld.rules.ship import KINDS
from startable.games.reynoldsworld.rules.space import Space
from startable.games.reynoldsworld.scene import art, chart, shipyard, words
from startable.games.reynoldsworld.schema import Content, Map
from startable.games.reynoldsworld.view import SystemView
from startable.kit.drawing import tags as h
from startable.kit.drawing.sources import source_badge

# A made-up ark, row by row from the top.
_COVER = (
    (SystemView("shield", circles=1), SystemView("shield"), SystemView("shield", True, 2)),
    (
        SystemView("hold", cargo="colonists"),
        SystemView("hold", cargo="supplies"),
        SystemView("hold", cargo="colonists"),
    ),
    (SystemView("hold", cargo="supplies"), SystemView("reactor", circles=2), SystemView("hold", cargo="supplies")),
    (SystemView("tank"),) * 3,
    (SystemView("engine"),) * 3,
)


def cover(box: Box, drawn: chart.Chart) -> str:
    ark = "".join(
        f'<g transform="translate({column * art.SQUARE} {row * art.SQUARE})">{_system(box, seen)}</g>'
        for row, systems in enumerate(_COVER)
        for column, seen in enumerate(systems)
    )
    ark += "".join(f'<g transform="translate({column * art.SQUARE} 213)">{art.flame(60)}</g>' for column in range(3))
    x, y = drawn.centres[box.space.home]
    picture = (
        f'<rect width="604" height="304" fill="#0a0f20"/>'
        f'<g transform="translate(400 152) scale(.62) translate({-x} {-y})">{drawn.sky}{drawn.worlds}</g>'
        f'<g transform="translate(104 38) rotate(16) scale(.9)">{ark}</g>'
    )
    return h.svg(viewBox="0 0 604 304", aria_hidden="true")[Markup(picture)]


def _system(box: Box, seen: SystemView) -> Markup:
    return art.system(seen, shipyard.circles_of(box, seen.kind))


def components(box: Box, content: Content) -> str:
    systems = [
        _entry(
            _picture(_system(box, SystemView(kind))),
            kind.capitalize(),
            words.purpose(kind, shipyard.circles_of(box, kind)),
            content.circles.source,
        )
        for kind in KINDS
    ]
    hexes = [
        _entry(_picture(chart.terrain_sample(terrain)), *text.partition("\n")[::2], "book")
        for terrain, text in words.TERRAIN.items()
    ]
    maps = [_map_entry(key, sheet) for key, sheet in content.maps.items()]
    played = without_idle_keys(content, validation.idle_keys(content))
    rounds, bonus = played.rounds, played.first_colony
    speeds = f"{rounds.count} rounds of {rounds.systems} systems. Speed by launch: {_numbers(rounds.speeds)}."
    tracks = [
        _entry(None, "Rounds", speeds, rounds.source),
        _entry(None, "First Colony bonus", f"From round {FIRST_FLIGHT}: {_numbers(bonus.bonus)}.", bonus.source),
    ]
    verdicts = [
        h.li[
            h.div[
                h.b[f"From {verdict.least}: {verdict.title}"],
                h.p[verdict.text],
                source_badge(content.solo.source, "band:"),
                source_badge(content.solo.words_source, "words:"),
            ]
        ]
        for verdict in content.solo.verdicts
    ]
    sections = {"Systems": systems, "Hexes": hexes, "Maps": maps, "Tracks": tracks, "Solo verdicts": verdicts}
    return h.fragment[([h.h2[title], h.ul(".gallery")[entries]] for title, entries in sections.items())]


def _numbers(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


def _picture(drawing: Markup, box: str = art.SQUARE_BOX) -> Markup:
    return h.svg(viewBox=box, aria_hidden="true")[drawing]


def _entry(picture: Markup | None, title: str, text: str, source: Source) -> Markup:
    return h.li[picture, h.div[h.b[title.rstrip(".")], h.p[text], source_badge(source)]]


def _map_entry(key: str, sheet: Map) -> Markup:
    drawn = chart.Chart(Space(sheet.hexes, f"maps.{key}.hexes"), sheet.image)
    return h.li(".large")[
        _picture(drawn.sky + drawn.worlds, drawn.view_box),
        h.div[
            h.b[sheet.name],
            h.p[f"{sheet.blurb} The ship is 6 × {sheet.ship_rows}; the last launch is in round {sheet.last_launch}."],
            source_badge(sheet.source, "map and ship:"),
            source_badge(sheet.launch_source or sheet.source, "last launch:"),
            source_badge(sheet.set_up_source, "dice:"),
        ],
    ]
