"""The grid and the pawns, with nothing to click."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.void.rules import grid
from startable.games.void.rules.box import Box
from startable.games.void.scene import cards, country, hand, symbols, tokens
from startable.games.void.scene.cards import Card
from startable.games.void.scene.context import PITCH, centre_of, place_of
from startable.games.void.view import View
from startable.kit.drawing import tags as h
from startable.kit.drawing.seats import COLOURS

_HALF = country.HALF
_MARGIN = 54
_REACH = _HALF + _MARGIN
VIEW_BOX = f"-{_REACH} -{_REACH} {2 * _REACH} {2 * _REACH}"
_PICTURES = [f"picture-{name}" for name in grid.NAMES]


def draw(box: Box, view: View, names: Sequence[str]) -> tuple[Parts, list[Card]]:
    """Draws the board. A card's clickable spot is a separate part from its picture, because it changes more often."""
    places = [explorer.cell for explorer in view.explorers]
    parts: Parts = {"ground": ground(tuple(box.corners)), "board-round": _round(view.round)}
    shown, over = [], view.phase == "over"
    for cell, (name, seen) in enumerate(view.board.items()):
        plain = seen == cards.UNTOUCHED and cell not in box.corners
        card, picture, spot = cards.PLAIN[cell] if plain else cards.draw(box, cell, seen, names, places, over)
        parts[_PICTURES[cell]] = picture
        parts[name] = cards.spot(card, accent="focus") if name == view.focus else spot
        shown.append(card)
    parts["lifted"] = hand.NOTHING_HELD
    for seat, place in enumerate(places):
        lit = seat in view.winners if over else seat == view.turn
        parts[f"pawn-{seat}"] = pawn(seat, place_of(grid.cell_named(place), box.corners[seat]), lit)
    return parts, shown


@lru_cache(maxsize=256)
def _round(number: int) -> Markup:
    """For a small screen, where the round's panel is in a tab."""
    return Markup(f'<text class="board-round" y="-{_HALF + 20}" aria-hidden="true">Round {number}</text>')


@lru_cache(maxsize=16)
def ground(corners: tuple[int, ...]) -> Markup:
    """The country, with the names of the rows and columns and each player's way in."""
    rim = _HALF + 5
    drawn = f'<rect x="-{rim}" y="-{rim}" width="{2 * rim}" height="{2 * rim}" rx="12" fill="#0b080b"/>'
    for seat, corner in enumerate(corners):
        (x, y), (out_x, out_y) = centre_of(corner), place_of(grid.OUTSIDE, corner)
        east, south = x // abs(x), y // abs(y)
        ramps = f"M{out_x} {out_y}L{x + 18 * east} {rim * south}M{out_x} {out_y}L{rim * east} {y + 18 * south}"
        drawn += (
            f'<path d="{ramps}" fill="none" stroke="{COLOURS[seat]}" stroke-width="5" stroke-linecap="round"/>'
            f'<g transform="translate({out_x} {out_y})">{tokens.camp(seat)}</g>'
        )
    labels = ""
    for index in range(grid.SIZE):
        along = (index - grid.SIZE // 2) * PITCH
        labels += f'<text x="{along}" y="{_HALF + 41}">{grid.NAMES[index][0]}</text>'
        labels += f'<text x="-{_HALF + 35}" y="{6 - along}">{index + 1}</text>'
    ruler = h.g(".ruler", fill="#b3a596", font_size=17, text_anchor="middle")[Markup(labels)]
    return h.g(aria_hidden="true")[Markup(drawn), symbols.LAND, ruler]


@lru_cache(maxsize=1024)
def pawn(seat: int, place: tuple[int, int], lit: bool) -> str:
    """It stands on a dark base, which leaves the card's exits in sight and is `lit` on its turn, or once it has won."""
    fill, rim = ("#fff3c2", "#fff") if lit else ("#17121a", COLOURS[seat])
    base = f'<circle r="29" fill="{fill}" stroke="{rim}" stroke-width="2"/>'
    figure = symbols.use(symbols.pawn_id(seat), 70)
    return f'<g class="pawn" aria-hidden="true" data-glide transform="translate{place}">{base}{figure}</g>'
