"""The grid and the pawns, with nothing to click."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import attrgetter, ne
from typing import NamedTuple

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.void.rules import grid
from startable.games.void.rules.box import Box
from startable.games.void.scene import art, cards
from startable.games.void.scene.cards import Card
from startable.games.void.scene.outlook import MARGIN, PITCH, centre_of, place_of
from startable.games.void.view import CellView, View
from startable.kit.drawing import tags as h
from startable.kit.drawing.keeping import kept
from startable.kit.drawing.seats import COLOURS

_HALF = grid.SIZE * PITCH // 2
_REACH = _HALF + MARGIN
VIEW_BOX = f"-{_REACH} -{_REACH} {2 * _REACH} {2 * _REACH}"
_PICTURES = [f"picture-{name}" for name in grid.NAMES]
_PLACE, _ARTIFACT = attrgetter("cell"), attrgetter("artifact")


class Layout(NamedTuple):
    """A drawn board, and all that it was drawn from. Nothing in it is ever changed."""

    cells: list[CellView]
    places: list[str]
    """Of the pawns."""
    active: int | None
    cards: list[Card]
    parts: Parts
    """A spot lies over its picture as a part of its own, because it changes far more often."""

    def watched(self, focus: str | None) -> Parts:
        if focus is None:
            return self.parts
        cell = grid.cell_named(focus)
        return self.parts | {focus: self.cards[cell].spot_in(cards.mould(cell, accent="focus"))}


@kept(1280)  # 320 full tables; each board holds up to about 35 KB
def _latest(box: Box, viewer: int | None, *table: object) -> list[Layout]:
    """Holds the board that was last drawn with these names, and so most likely for the same page."""
    return []


def lay_out(box: Box, view: View, names: Sequence[str]) -> Layout:
    """A move changes a card or two, so this starts from an earlier board and redraws each cell that differs.

    The result is the same from any start, also from another table's.
    """
    latest = _latest(box, view.seat, view.first_player, *names, *map(_ARTIFACT, view.explorers))
    cells, places = list(view.board.values()), list(map(_PLACE, view.explorers))
    active = None if view.phase == "over" else view.turn
    old = latest[0] if latest else _untouched(box, names)
    stale = list(compress(count(), map(ne, cells, old.cells)))
    if not stale and places == old.places and active == old.active:
        return old
    shown, drawn, parts = old.cells.copy(), old.cards.copy(), old.parts.copy()
    for corner, before, now in zip(box.corners, old.places, places, strict=True) if places != old.places else ():
        if before != now:
            stale += [corner if place == "outside" else grid.cell_named(place) for place in (before, now)]
    for cell in stale:
        drawn[cell] = card = cards.draw(box, cell, cells[cell], names, places)
        shown[cell], parts[_PICTURES[cell]], parts[grid.NAMES[cell]] = card.seen, card.picture, card.spot
    if places != old.places or active != old.active:
        parts |= _pawns(box, active, *places)
    latest[:] = [laid := Layout(shown, places, active, drawn, parts)]
    return laid


def _untouched(box: Box, names: Sequence[str]) -> Layout:
    """With every card face down and every pawn outside."""
    seen, places = CellView(False, None, [], None, False), ["outside"] * box.players
    drawn = [cards.draw(box, cell, seen, names, places) for cell in range(grid.CELLS)]
    parts: Parts = {"ground": ground(tuple(box.corners))}
    for cell, card in enumerate(drawn):
        parts[_PICTURES[cell]], parts[grid.NAMES[cell]] = card.picture, card.spot
    return Layout([seen] * grid.CELLS, places, None, drawn, parts | _pawns(box, None, *places))


@kept(1024)
def _pawns(box: Box, active: int | None, *places: str) -> Parts:
    return {
        f"pawn-{seat}": pawn(seat, place_of(grid.cell_named(place), box.corners[seat]), seat == active)
        for seat, place in enumerate(places)
    }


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
    opening = f'<g class="{state}" aria-hidden="true" data-glide transform="translate{place}">'
    return h.spliced(opening, art.pawn(seat), "</g>")
