"""The grid and the pawns, with nothing to click."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.void.rules import grid
from startable.games.void.rules.box import Box
from startable.games.void.scene import art, cards
from startable.games.void.scene.cards import Card
from startable.games.void.scene.context import PITCH, centre_of, place_of
from startable.games.void.view import View
from startable.kit.drawing import tags as h
from startable.kit.drawing.seats import COLOURS

_HALF = grid.SIZE * PITCH // 2
_MARGIN = 54
_REACH = _HALF + _MARGIN
VIEW_BOX = f"-{_REACH} -{_REACH} {2 * _REACH} {2 * _REACH}"


def draw(box: Box, view: View, names: Sequence[str]) -> tuple[Parts, list[Card]]:
    """Draws the board. A card's clickable spot is a separate part from its picture, because it changes more often."""
    places = [explorer.cell for explorer in view.explorers]
    parts: Parts = {"ground": ground(tuple(box.corners))}
    shown = []
    for cell, (name, seen) in enumerate(view.board.items()):
        card, picture, spot = cards.draw(box, cell, seen, names, places)
        parts[f"picture-{name}"] = picture
        parts[name] = cards.spot(card, accent="focus") if name == view.focus else spot
        shown.append(card)
    for seat, place in enumerate(places):
        active = seat == view.turn and view.phase != "over"
        parts[f"pawn-{seat}"] = pawn(seat, place_of(grid.cell_named(place), box.corners[seat]), active)
    return parts, shown


@lru_cache(maxsize=16)
def ground(corners: tuple[int, ...]) -> Markup:
    """The board's background, with the names of the rows and columns and each player's way in."""
    rim = _HALF + 5
    drawn = f'<rect x="-{rim}" y="-{rim}" width="{2 * rim}" height="{2 * rim}" rx="12" fill="#09080c"/>'
    for seat, corner in enumerate(corners):
        (x, y), (out_x, out_y) = centre_of(corner), place_of(grid.OUTSIDE, corner)
        ramps = f"M{x} {rim * y // abs(y)}V{out_y}H{out_x}V{y}H{rim * x // abs(x)}"
        drawn += (
            f'<g stroke="{COLOURS[seat]}" stroke-width="4" stroke-linejoin="round"><path d="{ramps}" fill="none"/>'
            f'<circle cx="{out_x}" cy="{out_y}" r="13" fill="#16121a"/></g>'
        )
    labels = ""
    for index in range(grid.SIZE):
        along = (index - grid.SIZE // 2) * PITCH
        labels += f'<text x="{along}" y="{_HALF + 41}">{grid.NAMES[index][0]}</text>'
        labels += f'<text x="-{_HALF + 35}" y="{6 - along}">{index + 1}</text>'
    ruler = h.g(".ruler", fill="#b3a596", font_size=17, text_anchor="middle")[Markup(labels)]
    return h.g(aria_hidden="true")[Markup(drawn), ruler]


def pawn(seat: int, place: tuple[int, int], active: bool) -> str:
    state = "pawn active" if active else "pawn"
    return f'<g class="{state}" aria-hidden="true" data-glide transform="translate{place}">{art.pawn(seat)}</g>'
