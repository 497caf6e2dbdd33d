"""One card of the grid: its picture, its words, and the spot that lies over it.

What a card is and what can be done with it change at different times, so each is written by itself.
A spot is a card's label in a `Mould`, and a menu is its heading and some `entries`.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from startable.games.void.rules import grid
from startable.games.void.rules.box import Box, Kind
from startable.games.void.scene import art, choices, words
from startable.games.void.scene.outlook import centre_of
from startable.games.void.view import CellView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import Choice, Menu
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import listed

MENU_END = "</div></div>"
_PLACES = ["translate({} {})".format(*centre_of(cell)) for cell in range(grid.CELLS)]
_GAP = "\0"

Mould = tuple[str, str]
"""A spot's markup before its card's label, and after."""


class Card(NamedTuple):
    seen: CellView
    standing: int
    """As `choices` tells them apart."""
    picture: str
    label: str
    """Escaped."""
    heading: str
    """Its menu, up to the first choice."""
    spot: str
    """With nothing to click."""

    def spot_in(self, mould: Mould) -> str:
        return self.label.join(mould)


def draw(box: Box, cell: int, seen: CellView, names: Sequence[str], places: list[str]) -> Card:
    """`places` are those of the pawns."""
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


@remembered
def _card(box: Box, cell: int, seen: CellView, taken: bool, facts: list[str]) -> Card:
    title, kind = f"{grid.NAMES[cell]}: Hidden card", None
    standing = choices.UNKNOWN
    if seen.card is not None:
        kind = box.kind_named[seen.card.kind]
        title = f"{grid.NAMES[cell]}: {words.card_name(kind, seen.card.exits)}{'' if seen.face_up else ' (face down)'}"
        facts = [words.effect(kind), *facts]
        standing = choices.TAKEN if taken else choices.OPEN if seen.face_up else choices.KNOWN
    text = " ".join(filter(None, facts))
    label = h.escaped(f"{title}.\n{text}" if text else f"{title}.")
    picture = _picture(cell, kind, seen)
    return Card(seen, standing, picture, label, heading(Menu(title, text, ())), label.join(mould(cell)))


def _picture(cell: int, kind: Kind | None, seen: CellView) -> str:
    if kind is None or seen.card is None:
        drawing, stamp = art.back(cell), "hidden"
    else:
        exits = seen.card.exits
        drawing = art.face(kind, exits) if seen.face_up else art.known_back(cell, kind, exits)
        stamp = f"{kind.id} {exits} {seen.face_up}"
    return h.g(aria_hidden="true", data_flash=f"{seen.surveyed_by} {seen.laid_by}", transform=_PLACES[cell])[
        h.g(data_flip=stamp)[drawing], art.marks(tuple(seen.surveyed_by), seen.laid_by)
    ]


@lru_cache(maxsize=2048)
def mould(
    cell: int,
    prospects: tuple[str, ...] = (),
    accent: str = "",
    menu: str | None = None,
    first: str | None = None,
    actions: tuple[str, ...] = (),
    price: str = "",
) -> Mould:
    """The `prospects` are lines that follow the card's label."""
    spot = h.written(controls.spot("\n".join([_GAP, *prospects]), menu, first, actions))
    style, drawn = f"card {accent}".rstrip(), f"{art.FRAME}{price}"
    whole = f'<g{spot} class="{style}" data-cell="{grid.NAMES[cell]}" transform="{_PLACES[cell]}">{drawn}</g>'
    before, _, after = whole.partition(_GAP)
    return before, after


def heading(menu: Menu) -> str:
    """Of a menu that has no choices yet."""
    return str(controls.menu(menu)).removesuffix(MENU_END)


def entries(offered: Iterable[Choice]) -> str:
    """What goes between a menu's heading and `MENU_END`."""
    return heading(Menu("", "", tuple(offered), art.CARD_BOX)).removeprefix(heading(Menu("", "", ())))
