"""The pictures: systems as drawn in ink on paper, and the worlds of the map. Each is centred on the origin."""

from markupsafe import Markup

from startable.games.reynoldsworld.view import SystemView
from startable.kit.drawing import tags as h

SQUARE = 48
SQUARE_BOX = "-24 -24 48 48"
INK = "#1d2b4a"
RED = "#b3261e"
PAPER = "#f4eedd"
TINTS = {"engine": "#f2b48b", "tank": "#c9cf9a", "reactor": "#f5d76e", "hold": "#fffdf6", "shield": "#aedcf0"}
CARGO_TINTS = {"colonists": "#1f7a55", "supplies": "#9a5414"}
WORLD_COLOURS = ("#ff9e7a", "#f2d472", "#8fe0a1", "#86c9ff", "#d3b4ff", "#ffb0d4")

_PEN = f'fill="none" stroke="{INK}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
_GLYPHS = {
    "engine": '<path d="M-7-16H7V-9Q14-3 15 8H-15Q-14-3-7-9ZM-7-9H7M-8 12L-6 17M0 12V19M8 12L6 17"/>',
    "tank": '<rect x="-11" y="-17" width="22" height="34" rx="10"/><path d="M0-8Q7 1 5 4A5 5 0 0 1-5 4Q-7 1 0-8Z"/>',
    "reactor": (
        '<g transform="translate(0 -6)" stroke-width="1.6"><ellipse rx="13" ry="5"/>'
        '<ellipse rx="13" ry="5" transform="rotate(60)"/><ellipse rx="13" ry="5" transform="rotate(120)"/></g>'
    ),
    "hold": '<path d="M-17-10V-17H-10M10-17H17V-10M17 10V17H10M-10 17H-17V10"/>',
    "shield": '<path d="M-17 5Q-15-15 0-18Q15-15 17 5Q0-3-17 5ZM0-13V-4M-4-11L4-6M4-11L-4-6"/>',
}
_CARGO = {
    "colonists": '<circle cy="-7" r="5.5"/><path d="M-10 13V8A8 8 0 0 1-2 0H2A8 8 0 0 1 10 8V13Z"/>',
    "supplies": '<path d="M0-12L11-7L0-2L-11-7ZM-12-5L-1 0V13L-12 8ZM12-5L1 0V13L12 8Z"/>',
}
_CROSS = (
    f'<path d="M-19-18Q0-2 19 19M19-19Q-2 1-18 18" fill="none" stroke="{RED}" stroke-width="4" stroke-linecap="round"/>'
)


def cargo(kind: str, colour: str = "") -> Markup:
    return Markup(f'<g fill="{colour or CARGO_TINTS[kind]}">{_CARGO[kind]}</g>')


def icon(picture: Markup, box: str = "-14 -14 28 28") -> Markup:
    """A picture at the size of a line of text."""
    return h.svg(".icon", viewBox=box, aria_hidden="true")[picture]


def placeholder(kind: str) -> Markup:
    """The faint print of the one system that a square can take."""
    return Markup(f'<g {_PEN} opacity=".3">{_GLYPHS[kind]}</g>')


def system(seen: SystemView, circles: int) -> Markup:
    """`circles` is how many the system has to fill."""
    drawn = f'<rect x="-22" y="-22" width="44" height="44" rx="5" fill="{TINTS[seen.kind]}" stroke="{INK}"/>'
    drawn += f"<g {_PEN}>{_GLYPHS[seen.kind]}</g>"
    pitch = min(13, 41 / max(circles, 1))
    for number in range(circles):
        drawn += (
            f'<circle cx="{(number - (circles - 1) / 2) * pitch:.1f}" cy="14" r="{pitch * 0.38:.1f}" '
            f'fill="{RED if number < seen.circles else "#fff"}" stroke="{INK}" stroke-width="1.1"/>'
        )
    if seen.cargo:
        drawn += str(cargo(seen.cargo))
    return Markup(f'<g opacity=".4">{drawn}</g>{_CROSS}' if seen.lost else drawn)


def flame(length: int) -> Markup:
    return Markup(
        f'<path d="M-12 0Q-9 {length * 0.7:.0f} 0 {length}Q9 {length * 0.7:.0f} 12 0Z" fill="#f08a3c"/>'
        f'<path d="M-6 0Q0 {length * 1.2:.0f} 6 0Z" fill="#ffe28a"/>'
    )


def _globe(colour: str, radius: int, surface: str, mark: str) -> Markup:
    return Markup(
        f'<circle r="{radius + 5}" fill="{colour}" opacity=".22"/><circle r="{radius}" fill="{colour}"/>{surface}'
        f'<path d="M0-{radius}A{radius} {radius} 0 0 1 0 {radius}A{radius * 0.6} {radius} 0 0 0 0-{radius}Z" '
        'transform="rotate(35)" fill="#000" opacity=".25"/>'
        f'<text y="6.5" text-anchor="middle" font-size="18" font-weight="800" fill="#10131a">{mark}</text>'
    )


def planet(index: int) -> Markup:
    colour = WORLD_COLOURS[index]
    ring = f'<ellipse rx="22" ry="6" transform="rotate(-20)" fill="none" stroke="{colour}" stroke-width="2"/>'
    return Markup(ring * (index % 2)) + _globe(colour, 15, "", str(index + 1))


HOME = _globe("#7cc4f2", 16, '<path d="M-14-6Q-8-15 1-13Q-3-6-9-1ZM5 6Q12 0 15 4Q11 13 3 14Z" fill="#8fe0a1"/>', "R")
