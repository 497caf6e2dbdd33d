"""The game's cover, and the page that shows each piece of content with its source. Neither has the page's symbols."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec.structs import asdict

from startable.games.ether3d6.rules.box import SYMBOL_NAMES, Box
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.scene.art import apparatus, pictures, shapes
from startable.games.ether3d6.scene.art.power_sources import power_source
from startable.games.ether3d6.scene.art.shapes import moved
from startable.games.ether3d6.scene.art.sprite import medal
from startable.games.ether3d6.schema import Content
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import counted, listed
from startable.kit.drawing.seats import COLOURS
from startable.kit.drawing.sources import source_badge


def cover() -> Markup:
    parts = [
        moved(302, -30, pictures.window(5, 116), 2.62),
        '<path d="M0 214H604V340H0Z" fill="#3a2617"/><path d="M0 216H604" stroke="#6b4a2c" stroke-width="6"/>',
        moved(140, 150, apparatus.glow(150)),
        moved(140, 172, apparatus.CRYSTAL, 2.7) + moved(140, 160, apparatus.JAR, 3.1),
        moved(540, 190, apparatus.flask(shapes.SYMBOL_COLOURS[0]), 1.7),
    ]
    for seat, (face, x, y, turn) in enumerate(((6, 300, 250, -14), (3, 378, 236, 9), (5, 452, 256, -6))):
        parts.append(moved(x, y, f'<g transform="rotate({turn})">{shapes.solid_die(face, COLOURS[seat])}</g>', 1.55))
    return h.svg(viewBox="0 0 604 304", aria_hidden="true")[Markup("".join(parts))]


def _item(name: str, text: str, source: h.Node, picture: h.Node, large: bool = False) -> Markup:
    return h.li(class_={"large": large})[picture, h.div[h.b[name], h.p[text], source]]


def _by_symbol(values: Sequence[object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(SYMBOL_NAMES, values, strict=True))


def _ranges(row: Sequence[tuple[int, int]]) -> str:
    return _by_symbol([low if low == high else f"{low}–{high}" for low, high in row])


def _sheet(content: Content) -> list[Markup]:
    clock, boxes, stability = content.clock, content.replication, content.stability
    waits = listed(map(words.minutes, clock.setbacks))
    timers = f"Setbacks after {waits}; then {words.minutes(clock.transfer)} to transfer."
    crystal, jar = shapes.icon(apparatus.CRYSTAL, 70), shapes.icon(apparatus.CRYSTAL + apparatus.JAR, 84)
    return [
        _item("Clock", timers, source_badge(clock.source), shapes.icon(apparatus.MISSILE, 70)),
        _item("Replication", f"{boxes.boxes} boxes for each symbol.", source_badge(boxes.source), crystal),
        *(
            _item(
                f"Efficiency: {counted(section.rerolls, 'reroll')}",
                f"Takes {'; then '.join(map(_ranges, section.rows))}.",
                source_badge(section.source),
                shapes.icon(apparatus.COIL, 80),
            )
            for section in content.efficiency.values()
        ),
        _item("Stability", f"Rows of {listed(stability.rows)}.", source_badge(stability.source), jar),
        *(
            _item(
                f"Housing {name.upper()}",
                f"Boxes to research: {_by_symbol(housing.columns)}.",
                source_badge(housing.source),
                shapes.icon(apparatus.housing(number, True), 80),
            )
            for number, (name, housing) in enumerate(asdict(content.housings).items())
        ),
    ]


def _cards(box: Box, content: Content) -> list[Markup]:
    half = pictures.CARD_HALF
    cards = [
        _item(
            f"{words.card_title(name)}: {piece.name}",
            f"{piece.story} {words.card_rule(box, name, None)}",
            [source_badge("book", "effect:"), source_badge(piece.source, "words:")],
            h.svg(viewBox=pictures.view_box(half), aria_hidden="true")[
                Markup(pictures.of_card(name, piece.image, half))
            ],
            large=True,
        )
        for name, piece in asdict(content.cards).items()
    ]
    return cards + [
        _item(piece.name, piece.story, source_badge(piece.source, "words:"), shapes.icon(medal(name, piece.image), 36))
        for name, piece in asdict(content.awards).items()
    ]


def components(box: Box, content: Content) -> Markup:
    sources = [
        _item(
            piece.name, "Only on the printed sheet.", source_badge(piece.source), shapes.icon(power_source(piece), 72)
        )
        for piece in content.shapes.values()
    ]
    galleries = {"The sheet": _sheet(content), "Power sources": sources, "Cards": _cards(box, content)}
    return h.fragment[([h.h2[title], h.ul(".gallery")[items]] for title, items in galleries.items())]
