"""One card of the grid: its picture, its words, and the spot that lies over it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from startable.games.void.rules import grid
from startable.games.void.rules.box import Box, Kind
from startable.games.void.scene import art, choices, words
from startable.games.void.scene.context import centre_of
from startable.games.void.view import CellView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import listed

_PLACES = ["translate({} {})".format(*centre_of(cell)) for cell in range(grid.CELLS)]


class Card(Struct, frozen=True, array_like=True):
    """What the viewer is told of a card."""

    cell: int
    title: str
    text: str
    face_up: bool
    status: int
    """`choices.UNKNOWN`, `KNOWN`, `OPEN` or `TAKEN`."""


class Drawn(NamedTuple):
    card: Card
    picture: str
    spot: str
    """The spot when the card offers no action."""


def draw(box: Box, cell: int, seen: CellView, names: Sequence[str], places: list[str]) -> Drawn:
    """Draws one card. `places` has the name of each pawn's cell."""
    facts = []
    if seen.laid_by is not None:
        facts.append(f"Laid by {names[seen.laid_by]}.")
    if seen.surveyed_by:
        facts.append(f"Surveyed by {listed([names[seat] for seat in seen.surveyed_by])}.")
    if seen.remembered:
        facts.append("Buried by boulders, so everyone knows it.")
    if taken := grid.NAMES[cell] in places:
        facts.append(f"{names[places.index(grid.NAMES[cell])]} is here.")
    if cell in box.corners and places[seat := box.corners.index(cell)] == "outside":
        facts.append(f"{names[seat]} waits outside it.")
    return _card(box, cell, seen, taken, facts)


@memoized
def _card(box: Box, cell: int, seen: CellView, taken: bool, facts: list[str]) -> Drawn:
    title, kind = f"{grid.NAMES[cell]}: Hidden card", None
    status = choices.UNKNOWN
    if seen.card is not None:
        kind = box.kind_named[seen.card.kind]
        title = f"{grid.NAMES[cell]}: {words.card_name(kind, seen.card.exits)}{'' if seen.face_up else ' (face down)'}"
        facts = [words.effect(kind), *facts]
        status = choices.TAKEN if taken else choices.OPEN if seen.face_up else choices.KNOWN
    card = Card(cell, title, " ".join(filter(None, facts)), seen.face_up, status)
    return Drawn(card, _picture(cell, kind, seen), spot(card))


def _picture(cell: int, kind: Kind | None, seen: CellView) -> str:
    if kind is None or seen.card is None:
        drawing, stamp = art.back(cell), "hidden"
    else:
        exits = seen.card.exits
        drawing = art.face(kind, exits) if seen.face_up else art.known_back(cell, kind, exits)
        stamp = f"{kind.id} {exits} {seen.face_up}"
    return h.g(aria_hidden="true", data_flash=f"{seen.surveyed_by} {seen.laid_by}", transform=_PLACES[cell])[
        h.g(data_flip=stamp)[drawing], art.marks(seen.surveyed_by, seen.laid_by)
    ]


def spot(
    card: Card,
    hints: Sequence[str] = (),
    accent: str = "",
    menu: str | None = None,
    first: str | None = None,
    actions: tuple[str, ...] = (),
    tag: str = "",
) -> str:
    """The focusable area over a card. `hints` are lines that follow the card's own text in its label."""
    label = "\n".join(filter(None, [f"{card.title}.", card.text, *hints]))
    attributes = h.attributes_text(controls.spot(label, menu, first, actions))
    style, name = f"card {accent}".rstrip(), grid.NAMES[card.cell]
    return f'<g{attributes} class="{style}" data-cell="{name}" transform="{_PLACES[card.cell]}">{art.FRAME}{tag}</g>'
