"""The grid, the pawns, and the menu behind each card."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from startable.engine.scene import Scene
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import Kind
from startable.games.void.scene import art, choices, words
from startable.games.void.scene.outlook import MARGIN, PITCH, Outlook, centre_of, place_of
from startable.kit.drawing import controls
from startable.kit.drawing.controls import Menu
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import COLOURS

_HALF = grid.SIZE * PITCH // 2
_REACH = _HALF + MARGIN
VIEW_BOX = f"-{_REACH} -{_REACH} {2 * _REACH} {2 * _REACH}"
_SHARED_MENU = "choose"


def draw(look: Outlook, scene: Scene) -> None:
    view = look.view
    scene.board["ground"] = ground(tuple(look.box.corners))
    for cell, name in enumerate(grid.NAMES):
        scene.board[name] = _cell(look, cell, scene)
    for seat, explorer in enumerate(view.explorers):
        place = place_of(grid.cell_named(explorer.cell), grid.cell_named(explorer.corner))
        scene.board[f"pawn-{seat}"] = pawn(seat, place, seat == view.turn and view.phase != "over")
    if look.legal and view.phase in ("lay", "place"):
        scene.menus[_SHARED_MENU] = controls.menu(choices.hand_menu(look, insistent=view.phase == "place"))
    elif look.legal and view.phase == "orient" and view.focus:
        scene.menus[_SHARED_MENU] = controls.menu(choices.flip_menu(look, grid.cell_named(view.focus)))


@lru_cache(maxsize=8)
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


def pawn(seat: int, place: tuple[int, int], active: bool) -> Markup:
    state = "pawn active" if active else "pawn"
    return Markup(f'<g class="{state}" aria-hidden="true" data-glide transform="translate{place}">{art.pawn(seat)}</g>')


def _describe(look: Outlook, cell: int) -> tuple[str, str]:
    """A card's title, and what there is to say of it."""
    seen, kind = look.cells[cell], look.kind_at(cell)
    title, facts = "Hidden card", []
    if seen.card is not None and kind is not None:
        title = words.card_name(kind, seen.card.exits) + ("" if seen.face_up else " (face down)")
        facts.append(words.effect(kind))
    if seen.laid_by is not None:
        facts.append(f"Laid by {look.names[seen.laid_by]}.")
    if seen.surveyed_by:
        facts.append(f"Surveyed by {listed([look.names[seat] for seat in seen.surveyed_by])}.")
    if seen.remembered:
        facts.append("Buried by boulders, so everyone knows it.")
    if cell in look.pawns:
        facts.append(f"{look.names[look.pawns[cell]]} is here.")
    return f"{grid.NAMES[cell]}: {title}", " ".join(filter(None, facts))


def _cell(look: Outlook, cell: int, scene: Scene) -> Markup:
    """Draws one card, and adds its menu to the scene if it has one."""
    name, seen, phase = grid.NAMES[cell], look.cells[cell], look.view.phase
    title, text = _describe(look, cell)
    menu = first = None
    actions: tuple[str, ...] = ()
    accent = "focus" if look.view.focus == name else ""
    prospects: list[str] = []

    if look.legal and phase == "act":
        offer = Menu(title, text, choices.for_cell(look, cell), art.CARD_BOX)
        prospects = [f"{c.label}: {c.note}. {c.warning}".strip() for c in offer.choices if c.picture is None]
        prospects += ["You can bore it."] * any(choice.picture for choice in offer.choices)
        if offer.usable:
            menu = name
            scene.menus[name] = controls.menu(offer)
            near = any(
                c.actions and moves.MOVES[c.actions[0]].verb not in (moves.SURVEY, moves.LAY) for c in offer.choices
            )
            accent = "inviting" if near else "available"
    elif lay := look.offered(moves.LAY, cell):
        menu, first, accent = _SHARED_MENU, lay[0], "available"
        prospects = ["Replace it, face up." if seen.face_up else "Replace it, face down."]
    elif hide := look.offered(moves.HIDE, cell):
        actions, accent, prospects = tuple(hide), "inviting", ["Turn it face down."]
    elif look.legal and accent and phase != "hazard":
        menu = _SHARED_MENU
    elif look.legal and phase in ("lay", "hide"):
        prospects = ["You cannot choose this card."]

    label = "\n".join(filter(None, [f"{title}.", text, *prospects]))
    picture = _picture(cell, look.kind_at(cell), seen.card.exits if seen.card else "", seen.face_up)
    return _spot(cell, picture, tuple(seen.surveyed_by), seen.laid_by, accent, label, menu, first, actions)


@lru_cache(maxsize=4096)
def _picture(cell: int, kind: Kind | None, exits: str, face_up: bool) -> Markup:
    if kind is None:
        drawing, stamp = art.back(cell), "hidden"
    else:
        drawing = art.face(kind, exits) if face_up else art.known_back(cell, kind, exits)
        stamp = f"{kind.id} {exits} {face_up}"
    return Markup(h.g(data_flip=stamp)[drawing])


@lru_cache(maxsize=8192)
def _spot(
    cell: int,
    picture: Markup,
    surveyed_by: tuple[int, ...],
    laid_by: int | None,
    accent: str,
    label: str,
    menu: str | None,
    first: str | None,
    actions: tuple[str, ...],
) -> Markup:
    return Markup(
        h.g(
            controls.spot(label, menu, first, actions),
            class_=["card", accent],
            data_cell=grid.NAMES[cell],
            data_flash=f"{surveyed_by} {laid_by}",
            transform="translate({} {})".format(*centre_of(cell)),
        )[picture, art.marks(surveyed_by, laid_by), art.FRAME]
    )
