"""The home page's picture, and the guide's gallery of cards and artifacts."""

from itertools import product

from markupsafe import Markup

from startable.games.void.rules import grid
from startable.games.void.rules.box import DIE_SIDES, Box
from startable.games.void.scene import art, board, panels, words
from startable.games.void.scene.context import PITCH
from startable.games.void.schema import Content
from startable.kit.drawing import tags as h
from startable.kit.drawing.sources import source_badge

# A made-up corner of a game, row by row: a kind and its exits, or a hidden card. A kind that a pack has
# removed is hidden too.
_COVER = (
    ("", "bend es", "tee esw", "water nesw", "", "cloud nesw"),
    ("straight ew", "tee new", "", "technology nesw", "straight ew", "bend nw"),
    ("", "", "pit nesw", "", "", ""),
)


def cover(box: Box) -> str:
    kinds, drawn = box.kind_named, ""
    for row, cards in enumerate(_COVER):
        for column, card in enumerate(cards):
            kind, _, exits = card.partition(" ")
            picture = art.face(kinds[kind], exits) if kind in kinds else art.back(grid.SIZE * (row + 2) + column)
            drawn += f'<g transform="translate({column * PITCH} {row * PITCH})">{picture}</g>'
    drawn += f"{board.pawn(0, (PITCH, PITCH), False)}{board.pawn(1, (5 * PITCH, PITCH), False)}"
    return h.svg(viewBox="-52 -52 604 304", aria_hidden="true")[Markup(drawn)]


def components(box: Box, content: Content) -> str:
    sources = [content.technology.source, *(card.source for card in content.cards.values())]
    cards = (
        h.li[
            panels.card_picture(kind),
            h.div[h.b[f"{kind.name} × {kind.count or 1}"], h.p[words.effect(kind)], source_badge(source)],
        ]
        for kind, source in zip(box.kinds, sources, strict=True)
    )
    rolls = list(product(range(1, DIE_SIDES + 1), repeat=2))
    artifacts = (
        h.li[
            h.div[
                h.b[artifact.name],
                h.p[
                    f"On {words.trigger(piece)}, which is {sum(artifact.wakes_on(*roll) for roll in rolls)} "
                    f"in {len(rolls)} rolls: {words.power(artifact)}."
                ],
                source_badge(piece.trigger_source, "name and odds:"),
                source_badge(piece.source, "power:"),
            ]
        ]
        for artifact, piece in zip(box.artifacts, content.artifacts.values(), strict=True)
    )
    return h.fragment[h.h2["Path cards"], h.ul(".gallery")[cards], h.h2["Artifacts"], h.ul(".gallery")[artifacts]]
