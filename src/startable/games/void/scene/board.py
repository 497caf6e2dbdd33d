"""The grid, the pawns, and the menu behind each card."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from startable.engine.scene import Scene
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import Box, Kind
from startable.games.void.scene import art, choices, words
from startable.games.void.scene.outlook import MARGIN, PITCH, Outlook, centre_of, place_of
from startable.games.void.view import CellView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import Choice, Menu
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import COLOURS

_HALF = grid.SIZE * PITCH // 2
_REACH = _HALF + MARGIN
VIEW_BOX = f"-{_REACH} -{_REACH} {2 * _REACH} {2 * _REACH}"
_SHARED_MENU = "choose"
_PICTURES = [f"picture-{name}" for name in grid.NAMES]
_PLACES = ["translate({} {})".format(*centre_of(cell)) for cell in range(grid.CELLS)]


class _Card(NamedTuple):
    title: str
    text: str
    picture: str
    spot: str
    """With nothing to click. It lies over the picture as a part of its own, because it changes far more often."""


def draw(look: Outlook, scene: Scene) -> None:
    view = look.view
    scene.board["ground"] = ground(tuple(look.box.corners))
    cards: list[_Card] = []
    for first in range(0, grid.CELLS, grid.SIZE):
        cards += _row(look.box, first, look.cells[first : first + grid.SIZE], look.names)
    for cell, seat in look.pawns.items():
        cards[cell] = _card(look.box, cell, look.cells[cell], seat, look.names)
    for cell, name in enumerate(grid.NAMES):
        card = cards[cell]
        scene.board[_PICTURES[cell]] = card.picture
        scene.board[name] = _cell(look, cell, card, scene) if look.legal or name == view.focus else card.spot
    for seat, explorer in enumerate(view.explorers):
        place = place_of(grid.cell_named(explorer.cell), grid.cell_named(explorer.corner))
        scene.board[f"pawn-{seat}"] = pawn(seat, place, seat == view.turn and view.phase != "over")
    if look.legal and view.phase in ("lay", "place"):
        scene.menus[_SHARED_MENU] = _hand_menu(look.box, view.hand, view.phase == "place")
    elif look.legal and view.phase == "orient" and view.focus:
        scene.menus[_SHARED_MENU] = controls.menu(choices.flip_menu(look, grid.cell_named(view.focus)))


@remembered
def _hand_menu(box: Box, hand: list[str], insistent: bool) -> Markup:
    return controls.menu(choices.hand_menu(box, hand, insistent))


@remembered
def ground(corners: tuple[int, ...]) -> Markup:
    """The rim of the pit, with the names of the rows and columns and each player's way in."""
    rim = _HALF + 5
    drawn = f'<rect x="-{rim}" y="-{rim}" width="{2 * rim}" height="{2 * rim}" rx="12" fill="#09080c"/>'
    for seat, corner in enumerate(corners):
        (x, y), (out_x, out_y) = centre_of(corner), place_of(grid.OUTSIDE, corner)
        ramps = f"M{x} {rim * y // abs(y)}V{out_y}H{out_x}V{y}H{rim * x // abs(x)}"
        drawn += (
            f'<g stroke="{COLOURS[seat]}" stroke-width="4" stroke-linejoin="round"><path d="{ramps}" fill="none"/>'
            f'<circle cx="{out_x}" cy="{out_y}" r="13" fill="#16121a"/></g>'
        )
    drawn += '<g fill="#b3a596" font-size="17" text-anchor="middle">'
    for index in range(grid.SIZE):
        along = (index - grid.SIZE // 2) * PITCH
        drawn += f'<text x="{along}" y="{_HALF + 41}">{grid.NAMES[index][0]}</text>'
        drawn += f'<text x="-{_HALF + 35}" y="{6 - along}">{index + 1}</text>'
    return Markup(f'<g aria-hidden="true">{drawn}</g></g>')


@remembered
def pawn(seat: int, place: tuple[int, int], active: bool) -> Markup:
    state = "pawn active" if active else "pawn"
    return Markup(f'<g class="{state}" aria-hidden="true" data-glide transform="translate{place}">{art.pawn(seat)}</g>')


@remembered
def _row(box: Box, first: int, cells: list[CellView], names: Sequence[str]) -> list[_Card]:
    return [_card(box, cell, seen, None, names) for cell, seen in enumerate(cells, first)]


def _kind(box: Box, seen: CellView) -> Kind | None:
    return None if seen.card is None else next(kind for kind in box.kinds if kind.id == seen.card.kind)


@remembered
def _card(box: Box, cell: int, seen: CellView, pawn: int | None, names: Sequence[str]) -> _Card:
    kind = _kind(box, seen)
    title, facts = "Hidden card", []
    if seen.card is not None and kind is not None:
        title = words.card_name(kind, seen.card.exits) + ("" if seen.face_up else " (face down)")
        facts.append(words.effect(kind))
    if seen.laid_by is not None:
        facts.append(f"Laid by {names[seen.laid_by]}.")
    if seen.surveyed_by:
        facts.append(f"Surveyed by {listed([names[seat] for seat in seen.surveyed_by])}.")
    if seen.remembered:
        facts.append("Buried by boulders, so everyone knows it.")
    if pawn is not None:
        facts.append(f"{names[pawn]} is here.")
    title, text = f"{grid.NAMES[cell]}: {title}", " ".join(filter(None, facts))
    return _Card(title, text, _picture(box, cell, seen), _spot(cell, title, text))


def _cell(look: Outlook, cell: int, card: _Card, scene: Scene) -> str:
    """Draws one card with what a click on it does, and adds its menu to the scene if it has one."""
    name, seen, phase = grid.NAMES[cell], look.cells[cell], look.view.phase
    menu = first = None
    actions: tuple[str, ...] = ()
    accent = "focus" if look.view.focus == name else ""
    prospects: list[str] = []

    if look.legal and phase == "act":
        drawn, offer = _choosable(cell, card.title, card.text, accent, choices.for_cell(look, cell))
        if offer:
            scene.menus[name] = offer
        return drawn
    if lay := look.offered(moves.LAY, cell):
        menu, first, accent = _SHARED_MENU, lay[0], "available"
        prospects = ["Replace it, face up." if seen.face_up else "Replace it, face down."]
    elif hide := look.offered(moves.HIDE, cell):
        actions, accent, prospects = tuple(hide), "inviting", ["Turn it face down."]
    elif look.legal and accent and phase != "hazard":
        menu = _SHARED_MENU
    elif look.legal and phase in ("lay", "hide"):
        prospects = ["You cannot choose this card."]
    elif not accent:
        return card.spot
    return _remembered_spot(cell, card.title, card.text, prospects, accent, menu, first, actions)


@remembered
def _choosable(cell: int, title: str, text: str, accent: str, offered: tuple[Choice, ...]) -> tuple[str, str]:
    """A card while energy is being spent, and its menu if any of its choices can be taken."""
    offer = Menu(title, text, offered, art.CARD_BOX)
    prospects = [f"{c.label}: {c.note}. {c.warning}".strip() for c in offered if c.picture is None]
    prospects += ["You can bore it."] * any(choice.picture for choice in offered)
    if not offer.usable:
        return _spot(cell, title, text, prospects, accent), ""
    near = any(c.actions and moves.MOVES[c.actions[0]].verb not in (moves.SURVEY, moves.LAY) for c in offered)
    accent = "inviting" if near else "available"
    return _spot(cell, title, text, prospects, accent, grid.NAMES[cell]), controls.menu(offer)


@remembered
def _picture(box: Box, cell: int, seen: CellView) -> Markup:
    kind = _kind(box, seen)
    if kind is None or seen.card is None:
        drawing, stamp = art.back(cell), "hidden"
    else:
        drawing = art.face(kind, seen.card.exits) if seen.face_up else art.known_back(cell, kind, seen.card.exits)
        stamp = f"{kind.id} {seen.card.exits} {seen.face_up}"
    marks = art.marks(tuple(seen.surveyed_by), seen.laid_by)
    return h.g(aria_hidden="true", data_flash=f"{seen.surveyed_by} {seen.laid_by}", transform=_PLACES[cell])[
        h.g(data_flip=stamp)[drawing], marks
    ]


def _spot(
    cell: int,
    title: str,
    text: str,
    prospects: Sequence[str] = (),
    accent: str = "",
    menu: str | None = None,
    first: str | None = None,
    actions: tuple[str, ...] = (),
) -> str:
    spot = controls.spot("\n".join(filter(None, [f"{title}.", text, *prospects])), menu, first, actions)
    style, place = f"card {accent}".rstrip(), _PLACES[cell]
    return f'<g{h.written(spot)} class="{style}" data-cell="{grid.NAMES[cell]}" transform="{place}">{art.FRAME}</g>'


_remembered_spot = remembered(_spot)
