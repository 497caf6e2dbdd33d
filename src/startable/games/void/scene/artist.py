"""Puts The Void's scene together."""

from collections.abc import Sequence
from itertools import product

from markupsafe import Markup

from startable.engine.journal import Event
from startable.engine.scene import Company, Scene, Words
from startable.games.void.rules import grid, turn
from startable.games.void.rules.box import DIE_SIDES, Box
from startable.games.void.scene import art, board, choices, panels, words
from startable.games.void.scene.outlook import PITCH, Outlook
from startable.games.void.schema import Content
from startable.games.void.view import View
from startable.kit.drawing import controls, memo
from startable.kit.drawing import tags as h
from startable.kit.drawing.sources import source_badge

_DOING = {
    "act": "is exploring",
    "orient": "is flipping a card",
    "hazard": "has met a hazard",
    "hide": "is burying a card",
    "lay": "is laying a card",
    "place": "is laying a card",
}

# A made-up corner of a game, row by row: a kind and its exits, or a hidden card. A kind that a pack has
# removed is hidden too.
_COVER = (
    ("", "bend es", "tee esw", "water nesw", "", "cloud nesw"),
    ("straight ew", "tee new", "", "technology nesw", "straight ew", "bend nw"),
    ("", "", "pit nesw", "", "", ""),
)


class VoidArtist:
    def __init__(self, content: Content, box: Box) -> None:
        self._content = content
        self._box = box
        memo.fix(self, box, *box.kinds, *box.artifacts)

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        look = Outlook(self._box, view, legal, company.names)
        scene = Scene(_headline(look), board.VIEW_BOX, panels=panels.draw(look, self._content))
        board.draw(look, scene)
        for choice, likely in choices.buttons(look):
            scene.buttons[choice.actions[0]] = controls.button(choice, likely)
        return scene

    def narrate(self, event: Event) -> Words:
        return words.narrate(self._box, event)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        if view.ending == turn.TECHNOLOGY:
            return f"{names[view.winners[0]]} reached the technology in round {view.round}."
        return (
            f"Nobody reached the technology in {view.round} rounds, so the nearest pawn wins, then the "
            "one with more energy. A score is the steps made toward the centre."
        )

    def cover(self) -> str:
        kinds = {kind.id: kind for kind in self._box.kinds}
        drawn = ""
        for row, cards in enumerate(_COVER):
            for column, card in enumerate(cards):
                kind, _, exits = card.partition(" ")
                picture = art.face(kinds[kind], exits) if kind in kinds else art.back(grid.SIZE * (row + 2) + column)
                drawn += f'<g transform="translate({column * PITCH} {row * PITCH})">{picture}</g>'
        drawn += f"{board.pawn(0, (PITCH, PITCH), False)}{board.pawn(1, (5 * PITCH, PITCH), False)}"
        return h.svg(viewBox="-52 -52 604 304", aria_hidden="true")[Markup(drawn)]

    def components(self) -> str:
        content = self._content
        sources = [content.technology.source, *(card.source for card in content.cards.values())]
        cards = (
            h.li[
                panels.card_picture(kind),
                h.div[h.b[f"{kind.name} × {kind.count or 1}"], h.p[words.effect(kind)], source_badge(source)],
            ]
            for kind, source in zip(self._box.kinds, sources, strict=True)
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
            for artifact, piece in zip(self._box.artifacts, content.artifacts.values(), strict=True)
        )
        return h.fragment[h.h2["Path cards"], h.ul(".gallery")[cards], h.h2["Artifacts"], h.ul(".gallery")[artifacts]]


def _headline(look: Outlook) -> str:
    view = look.view
    if view.phase == "over":
        return "The game is over."
    if not look.legal:
        return f"{look.names[view.turn]} {_DOING[view.phase]}."
    if view.phase == "act":
        return f"Your turn, with {look.energy} energy. {_nudge(look)}"
    if view.phase == "hazard":
        kind = look.kind_at(grid.cell_named(str(view.focus)))
        return f"{kind.name if kind else 'A hazard'}! {look.artifact.name} lets you ignore it."
    return {
        "orient": f"Choose which way {view.focus} lies.",
        "hide": "Boulders! Click a face-up card to bury it again.",
        "lay": "Finish your turn: click a card on the board to replace it with one of yours.",
        "place": f"Choose the card to lay at {view.focus}.",
    }[view.phase]


def _nudge(look: Outlook) -> str:
    if look.view.charges:
        return f"{look.artifact.name} is awake: {words.power(look.artifact)}."
    if look.here == grid.OUTSIDE and not look.cells[look.corner].face_up and look.energy >= look.box.discover_cost:
        return f"Discover your corner card, {grid.NAMES[look.corner]}, to get in."
    return "Click a card to act on it, or end your actions."
