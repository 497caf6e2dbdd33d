"""The fixed pictures: symbols, dice, marks, flags and the cards' emblems. All are centred on the origin."""

from functools import cache, lru_cache

from markupsafe import Markup

from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import Attributes
from startable.kit.drawing.dice import die
from startable.kit.drawing.seats import COLOURS, INK, emblem

SYMBOL_COLOURS = ("#c8f560", "#b9a2ff", "#4fe3d0")
HOUSING_COLOURS = ("#ffd9a8", "#b5e3ff", "#d5f7b0", "#e6ccff")
FLAG = Markup('<path d="M-5 8V-8M-5-7H7L3-3L7 1H-5" stroke="currentColor" stroke-width="2" stroke-linejoin="round"/>')
STAR = Markup('<path class="star" d="M0-8L2.4-2.6L8-2.2L3.7 1.6L5 7.4L0 4.3L-5 7.4L-3.7 1.6L-8-2.2L-2.4-2.6Z"/>')

_SYMBOLS = (
    '<path d="M3-12L-8 2H-1L-3 12L8-3H1Z" fill="{0}" stroke="{0}" stroke-linejoin="round"/>',
    '<path d="M-11-3Q-5.5-11 0-4T11-5M-11 6Q-5.5-2 0 5T11 4" fill="none" stroke="{0}" stroke-width="3" '
    'stroke-linecap="round"/>',
    '<circle r="9.5" fill="none" stroke="{0}" stroke-width="2.4"/><circle r="4.4" fill="{0}"/>',
)

_CRYSTAL = '<path d="M0-24L13-9L9 16L0 24L-9 16L-13-9ZM-13-9L0-3L13-9M0-3V24"/>'
_MISSILE = (
    '<path d="M19-19Q5-19-4-8L-11 3L-3 11L8 4Q19-5 19-19ZM-4-8L-15-6L-19 0L-11 3M8 4L6 15L0 19L-3 11M-11 11L-21 21"/>'
)
_ANTENNA = '<path d="M-9 23L0-5L9 23M-5 12H5M-9-16Q-15-8-9 0M9-16Q15-8 9 0M-16-22Q-27-8-16 6M16-22Q27-8 16 6"/>'
_CRATES = '<path d="M-22 2H-2V22H-22ZM2 2H22V22H2ZM-10-22H10V-2H-10ZM-15 9H-9M9 9H15M-3-15H3"/>'
_EMBLEMS = {
    "stage1": _CRYSTAL,
    "stage2": '<path d="M-8-22H8M-5-22V-7L-19 18Q-20 22-15 22H15Q20 22 19 18L5-7V-22M-13 8H13"/>',
    "stage3": _CRATES,
    "stage4": _ANTENNA,
    "setback1": '<path d="M-21-17H21V11H-3L-13 21V11H-21ZM0-10V-1M0 4V5"/>',
    "setback2": '<path d="M-16-3H16V22H-16ZM-10-3V-12A10 10 0 0 1 10-12V-3M0 6V13"/>',
    "setback3": '<path d="M-24 0Q0-25 24 0Q0 25-24 0Z"/><circle r="7"/>',
    "setback4": '<circle r="17"/><path d="M0-25V-8M0 8V25M-25 0H-8M8 0H25"/>',
    "setback5": _MISSILE,
    "outcome1": _CRATES,
    "outcome2": _ANTENNA,
    "outcome3": '<path d="M-24 21H24M-5 21L-3 1M5 21L3 1M-13 1A8 8 0 0 1-13-14A14 12 0 0 1 13-14A8 8 0 0 1 13 1Z"/>',
}
MEDAL = Markup(
    '<path d="M-5 2L-8 12L0 8L8 12L5 2" fill="#e0736a"/>'
    f'<circle cy="-3" r="8" fill="#ffe28a" stroke="{INK}"/><circle cy="-3" r="4" fill="none" stroke="#9a7410"/>'
)


def at(x: float, y: float, picture: Markup, scale: float = 1) -> Markup:
    return h.trusted(f'<g transform="{_transform(x, y, scale)}">{picture}</g>')


@lru_cache(maxsize=2048)
def _transform(x: float, y: float, scale: float) -> str:
    # Adding 0.0 turns -0.0, which the cache takes for 0, into 0.
    return f"translate({x + 0.0:g} {y + 0.0:g}) scale({scale:g})"


def text(x: float, y: float, words: str | int, kind: str = "") -> Markup:
    return h.trusted(f'<text x="{x:g}" y="{y:g}" class="{kind}">{h.escaped(str(words))}</text>')


@lru_cache(maxsize=1024)
def plate(width: float, height: float, kind: str = "box", radius: float = 6) -> Markup:
    return Markup(
        f'<rect class="{kind}" x="{-width / 2:g}" y="{-height / 2:g}" width="{width:g}" height="{height:g}" '
        f'rx="{radius:g}"/>'
    )


def group(attributes: Attributes, *parts: Markup | None, kind: str = "") -> Markup:
    opening = h.attributes_text({**attributes, "class": kind} if kind else attributes)
    return h.trusted(f"<g{opening}>{''.join(filter(None, parts))}</g>")


@cache
def key_cap(key: str) -> Markup:
    """Draws a hotkey's label. It is hidden where there is no keyboard."""
    cap = plate(13, 13, "cap", 3) + text(0, 3.5, key.upper(), "tiny mid bold")
    return group({}, cap if key else None, kind="key")


def symbol(index: int) -> Markup:
    """Draws spark, wave or core, 24 units across."""
    return Markup(_SYMBOLS[index].format(SYMBOL_COLOURS[index]))


@cache
def seat_die(face: int, seat: int) -> Markup:
    """Draws a die in a seat's colour, 40 units across. Face 0 is a hidden die."""
    if face:
        return die(face, COLOURS[seat])
    back = Markup(f'<g fill="#16252d" stroke="{COLOURS[seat]}" stroke-width="2">{plate(38, 38, "", 8)}</g>')
    return back + text(0, 8, "?", "huge mid")


def plain_emblem(seat: int) -> Markup:
    """The seat's emblem without its number, which on the sheet would be taken for a die's."""
    return group({}, emblem(seat), kind="signature")


def mark(seats: tuple[int, ...], width: float, height: float) -> Markup:
    """A box shaded in the colours of those who share it, each with their emblem."""
    share = width / len(seats)
    stripes = (
        at(
            (place + 0.5) * share - width / 2,
            0,
            Markup(f'<g fill="{COLOURS[seat]}" fill-opacity="0.3">{plate(share, height, "", 4)}</g>')
            + at(0, 0, plain_emblem(seat), min(0.8, share / 26, height / 26)),
        )
        for place, seat in enumerate(seats)
    )
    return Markup("").join(stripes)


def card_emblem(card: str) -> Markup:
    """Draws a card's emblem, 52 units across, in the text's colour."""
    style = 'fill="none" stroke="currentColor" stroke-width="2.6" stroke-linecap="round" stroke-linejoin="round"'
    return Markup(f"<g {style}>{_EMBLEMS[card]}</g>")


def icon(picture: Markup, size: int = 26) -> Markup:
    """Wraps a picture in an `svg` element, for use in HTML."""
    return h.svg(".icon", viewBox=f"{-size / 2:g} {-size / 2:g} {size} {size}", aria_hidden="true")[picture]


def cover() -> Markup:
    rings = "".join(
        f'<circle r="{radius}" fill="#4fe3d0" fill-opacity="0.06" stroke="#4fe3d0" stroke-opacity="0.25"/>'
        for radius in (135, 105, 75)
    )
    crystal = f'<g fill="#1d8f86" stroke="#c5fff6" stroke-width="1.1" stroke-linejoin="round">{_CRYSTAL}</g>'
    parts = [Markup('<rect y="-30" width="604" height="364" fill="#08161c"/>'), at(150, 152, Markup(rings))]
    parts.append(at(150, 152, Markup(crystal), 3.8))
    for row, faces in enumerate(((6, 2, 5), (3, 6, 4), (1, 5, 6))):
        parts.append(at(335, 128 + 60 * row, symbol(row), 1.5))
        parts += [at(400 + 62 * seat, 128 + 60 * row, seat_die(face, seat), 1.25) for seat, face in enumerate(faces)]
    parts.append(Markup('<g color="#ff8f7d">{}</g>').format(at(338, 52, card_emblem("setback5"))))
    parts.append(
        Markup('<text x="550" y="74" text-anchor="end" font-size="62" font-weight="800" fill="#ff8f7d">0:42</text>')
    )
    return Markup("").join(parts)
