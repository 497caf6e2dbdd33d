"""The home page's picture, and the guide's gallery of cards and artifacts."""

from itertools import product

from markupsafe import Markup

from startable.games.void.rules import grid
from startable.games.void.rules.box import DIE_SIDES, Box
from startable.games.void.scene import art, artifacts, country, tokens, words
from startable.games.void.scene.context import centre_of
from startable.games.void.schema import Content
from startable.kit.drawing import tags as h
from startable.kit.drawing.sources import source_badge

_COVER = {
    "a4": "straight ew",
    "b4": "tee new",
    "b5": "bend es",
    "c5": "water nesw",
    "c3": "pit nesw",
    "d4": "technology nesw",
    "e4": "straight ew",
    "f4": "bend nw",
    "f5": "cloud nesw",
}
"""A made-up part of a game: the kind and exits of each face-up card. A kind that a pack has removed stays hidden."""


def _at(place: str, drawing: str) -> str:
    return '<g transform="translate({} {})">{}</g>'.format(*centre_of(grid.cell_named(place)), drawing)


def cover(box: Box) -> str:
    drawn = country.land()
    for place, card in _COVER.items():
        kind, exits = card.split()
        if kind in box.kind_named:
            drawn += _at(place, art.face(box.kind_named[kind], exits))
    drawn += _at("b4", tokens.pawn(0)) + _at("f4", tokens.pawn(1))
    return h.svg(viewBox="-350 -151 600 302", aria_hidden="true")[Markup(drawn)]


def _picture(drawing: Markup) -> Markup:
    return h.svg(viewBox=art.CARD_BOX, aria_hidden="true")[drawing]


def components(box: Box, content: Content) -> str:
    sources = [content.technology.source, *(card.source for card in content.cards.values())]
    cards = (
        h.li[
            _picture(art.face(kind, grid.EXIT_NAMES[kind.exits])),
            h.div[h.b[f"{kind.name} × {kind.count or 1}"], h.p[words.effect(kind)], source_badge(source)],
        ]
        for kind, source in zip(box.kinds, sources, strict=True)
    )
    rolls = list(product(range(1, DIE_SIDES + 1), repeat=2))
    powers = (
        h.li[
            _picture(artifacts.picture(artifact)),
            h.div[
                h.b[artifact.name],
                h.p[
                    f"On {words.trigger(piece)}, which is {sum(artifact.wakes_on(*roll) for roll in rolls)} "
                    f"in {len(rolls)} rolls: {words.card_text(artifact)}."
                ],
                source_badge(piece.trigger_source, "name and odds:"),
                source_badge(piece.source, "power:"),
            ],
        ]
        for artifact, piece in zip(box.artifacts, content.artifacts.values(), strict=True)
    )
    return h.fragment[h.h2["Path cards"], h.ul(".gallery")[cards], h.h2["Artifacts"], h.ul(".gallery")[powers]]
