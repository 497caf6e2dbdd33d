"""The grid, the pawns, and the menu behind each card."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from startable.engine.scene import Parts, Scene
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
_FOCUS_MENU = "choose"
_HAND_MENUS = {(False, False): "down", (False, True): "down-ahead", (True, False): "up", (True, True): "up-ahead"}
"""By whether the place is face up, and whether it is ahead of the player's pawn."""
_PICTURES = [f"picture-{name}" for name in grid.NAMES]
_PLACES = ["translate({} {})".format(*centre_of(cell)) for cell in range(grid.CELLS)]


_Label = tuple[str, str]
"""A card's title and text."""


def draw(look: Outlook, scene: Scene) -> None:
    view = look.view
    scene.board["ground"] = ground(tuple(look.box.corners))
    labels: list[_Label] = []
    for first in range(0, grid.CELLS, grid.SIZE):
        row, parts = _row(look.box, first, look.cells[first : first + grid.SIZE], look.names)
        labels += row
        scene.board |= parts
    for cell, seat in look.pawns.items():
        labels[cell], scene.board[grid.NAMES[cell]] = _occupied(cell, *labels[cell], look.names[seat], "is here")
    for seat, corner in enumerate(look.box.corners):
        if view.explorers[seat].cell == "outside":
            waiting = _occupied(corner, *labels[corner], look.names[seat], "waits outside it")
            labels[corner], scene.board[grid.NAMES[corner]] = waiting
    if look.legal and view.phase == "act":
        _spending(look, labels, scene)
    elif look.legal and view.phase in ("lay", "hide"):
        _picking(look, labels, scene)
    elif view.focus:
        cell = grid.cell_named(view.focus)
        menu = _FOCUS_MENU if look.legal and view.phase != "hazard" else None
        scene.board[view.focus] = _spot(cell, *labels[cell], (), "focus", menu)
    for seat, explorer in enumerate(view.explorers):
        place = place_of(grid.cell_named(explorer.cell), grid.cell_named(explorer.corner))
        scene.board[f"pawn-{seat}"] = pawn(seat, place, seat == view.turn and view.phase != "over")
    if look.legal and view.phase == "place" and view.focus:
        face_up, ahead = view.board[view.focus].face_up, grid.cell_named(view.focus) in look.ahead()
        scene.menus[_FOCUS_MENU] = _hand_menu(look.box, view.hand, face_up, ahead, True)
    elif look.legal and view.phase == "orient" and view.focus:
        scene.menus[_FOCUS_MENU] = controls.menu(choices.flip_menu(look, grid.cell_named(view.focus)))


@remembered
def _hand_menu(box: Box, hand: list[str], face_up: bool, ahead: bool, insistent: bool) -> str:
    return controls.menu(choices.hand_menu(box, hand, face_up, ahead, insistent))


@lru_cache(maxsize=16)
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
    drawn += '<g class="ruler" fill="#b3a596" font-size="17" text-anchor="middle">'
    for index in range(grid.SIZE):
        along = (index - grid.SIZE // 2) * PITCH
        drawn += f'<text x="{along}" y="{_HALF + 41}">{grid.NAMES[index][0]}</text>'
        drawn += f'<text x="-{_HALF + 35}" y="{6 - along}">{index + 1}</text>'
    return Markup(f'<g aria-hidden="true">{drawn}</g></g>')


@lru_cache(maxsize=1024)
def pawn(seat: int, place: tuple[int, int], active: bool) -> str:
    state = "pawn active" if active else "pawn"
    return f'<g class="{state}" aria-hidden="true" data-glide transform="translate{place}">{art.pawn(seat)}</g>'


@remembered
def _row(box: Box, first: int, cells: list[CellView], names: Sequence[str]) -> tuple[list[_Label], Parts]:
    """With nothing to click. A spot lies over its picture as a part of its own, because it changes far more often."""
    labels, parts = [], {}
    for cell, seen in enumerate(cells, first):
        parts[_PICTURES[cell]], label, parts[grid.NAMES[cell]] = _cell(
            box, cell, seen, names if seen.surveyed_by or seen.laid_by is not None else ()
        )
        labels.append(label)
    return labels, parts


@remembered
def _cell(box: Box, cell: int, seen: CellView, names: Sequence[str]) -> tuple[str, _Label, str]:
    label = _label(box, cell, seen, names)
    return _picture(box, cell, seen), label, _spot(cell, *label)


def _kind(box: Box, seen: CellView) -> Kind | None:
    return None if seen.card is None else next(kind for kind in box.kinds if kind.id == seen.card.kind)


def _label(box: Box, cell: int, seen: CellView, names: Sequence[str]) -> _Label:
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
    return f"{grid.NAMES[cell]}: {title}", " ".join(filter(None, facts))


@remembered
def _occupied(cell: int, title: str, text: str, name: str, doing: str) -> tuple[_Label, str]:
    text = " ".join(filter(None, [text, f"{name} {doing}."]))
    return (title, text), _spot(cell, title, text)


def _spending(look: Outlook, labels: list[_Label], scene: Scene) -> None:
    for cell, offered in choices.by_cell(look).items():
        name = grid.NAMES[cell]
        scene.board[name], menu = _choosable(look.box, cell, *labels[cell], look.cells[cell].card is None, offered)
        if menu:
            scene.menus[name] = menu


def _picking(look: Outlook, labels: list[_Label], scene: Scene) -> None:
    ahead, places = look.ahead(), set()
    for cell, seen in enumerate(look.cells):
        actions = look.offered(moves.LAY, cell) or look.offered(moves.HIDE, cell)
        place = seen.face_up, cell in ahead
        scene.board[grid.NAMES[cell]] = _pickable(cell, *labels[cell], place, actions)
        if actions:
            places.add(place)
    for place in sorted(places) if look.view.phase == "lay" else ():
        scene.menus[_HAND_MENUS[place]] = _hand_menu(look.box, look.view.hand, *place, False)


@remembered
def _pickable(cell: int, title: str, text: str, place: tuple[bool, bool], actions: list[str]) -> str:
    """A card while one is being chosen to replace or to bury."""
    face_up, _ = place
    if not actions:
        why = "Nothing can change it." if cell == grid.CENTRE else "A card under a pawn cannot be changed."
        return _spot(cell, title, text, [why if face_up else "It is face down already."])
    if moves.MOVES[actions[0]].verb == moves.HIDE:
        return _spot(cell, title, text, ["Turn it face down."], "inviting", actions=tuple(actions))
    prospect = "Replace it, face up." if face_up else "Replace it, face down."
    return _spot(cell, title, text, [prospect], "replaceable", _HAND_MENUS[place], actions[0])


@remembered
def _choosable(box: Box, cell: int, title: str, text: str, blank: bool, offered: list[Choice]) -> tuple[str, str]:
    """A card while energy is being spent, and its menu if any of its choices can be taken."""
    offer = Menu(title, text, tuple(offered), art.CARD_BOX)
    prospects = [f"{c.label}: {c.note}. {c.warning}".strip() for c in offered if c.picture is None]
    prospects += ["You can bore it."] * any(choice.picture for choice in offered)
    if not offer.usable:
        return _spot(cell, title, text, prospects), ""
    accent, price = "available", ""
    for choice in offered:
        steps = [moves.MOVES[action] for action in choice.actions]
        if steps and steps[0].verb not in (moves.SURVEY, moves.LAY):
            cost = sum([box.costs[step.verb] for step in steps if not step.free])
            accent = "doubtful" if choice.warning else "inviting"
            price = art.price(steps[0].verb, cost, bool(choice.warning), blank)
            break
    return _spot(cell, title, text, prospects, accent, grid.NAMES[cell], price=price), controls.menu(offer)


def _picture(box: Box, cell: int, seen: CellView) -> str:
    kind = _kind(box, seen)
    if kind is None or seen.card is None:
        drawing, stamp = art.back(cell), "hidden"
    else:
        drawing = art.face(kind, seen.card.exits) if seen.face_up else art.known_back(cell, kind, seen.card.exits)
        stamp = f"{kind.id} {seen.card.exits} {seen.face_up}"
    marks = art.marks(tuple(seen.surveyed_by), seen.laid_by)
    return h.narrowed(
        f'<g aria-hidden="true" data-flash="{seen.surveyed_by} {seen.laid_by}" transform="{_PLACES[cell]}">'
        f'<g data-flip="{h.escaped(stamp)}">{drawing}</g>{marks}</g>'
    )


def _spot(
    cell: int,
    title: str,
    text: str,
    prospects: Sequence[str] = (),
    accent: str = "",
    menu: str | None = None,
    first: str | None = None,
    actions: tuple[str, ...] = (),
    price: str = "",
) -> str:
    spot = controls.spot("\n".join(filter(None, [f"{title}.", text, *prospects])), menu, first, actions)
    style, place = f"card {accent}".rstrip(), _PLACES[cell]
    drawn = f"{art.FRAME}{price}"
    return f'<g{h.written(spot)} class="{style}" data-cell="{grid.NAMES[cell]}" transform="{place}">{drawn}</g>'
