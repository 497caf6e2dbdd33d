"""The hexes' places, and the small pieces: figures, dice and counters. All are SVG centred on the origin."""

from collections.abc import Iterable

from markupsafe import Markup

from startable.games.aristeia.rules import dice, dome
from startable.games.aristeia.scene import portraits
from startable.kit.drawing import hexes
from startable.kit.drawing.seats import COLOURS, INK

SIZE = 20
VIEW_BOX = hexes.view_box(dome.GRID.places, SIZE, 12)
CENTRES = [hexes.centre(place, SIZE) for place in dome.GRID.places]
POINTS = [f"{x:.0f},{y:.0f}" for x, y in CENTRES]
HEX = "m18.8 0-9.4 16.3h-18.8l-9.4-16.3 9.4-16.3h18.8z"
"""A tile's outline, from its centre."""
TILES = [f"M{x:g} {y:g}{HEX}" for x, y in CENTRES]
_DOTS = [f"M{point.replace(',-', '-')}z" for point in POINTS]
PALE = "#f4f4f0"
GOAL = "#7dffb0"
FIGURE_BOX = "-17 -17 34 34"

BURST = "M0-6L1.7-2.4L5.7-1.9L2.8 1L3.5 4.9L0 3L-3.5 4.9L-2.8 1L-5.7-1.9L-1.7-2.4Z"
_SHIELD = "M0-5.5L4.6-3.8Q5 3 0 5.8Q-5 3-4.6-3.8Z"
_RING = '<circle r="6.2" fill="none" stroke="currentColor" stroke-width="1.2"/>'
SYMBOLS = {
    "S": f'<path d="{BURST}"/>',
    "B": f'<path d="{_SHIELD}"/>',
    "!": '<path d="M-1.9-5.8H1.9L1 1.8H-1Z"/><circle cy="4.3" r="1.6"/>',
    "CS": f'{_RING}<path transform="scale(.8)" d="{BURST}"/>',
    "CB": f'{_RING}<path transform="scale(.72)" d="{_SHIELD}"/>',
}
SYMBOL_NAMES = {"S": "success", "B": "block", "!": "special", "CS": "critical success", "CB": "critical block"}
_FACE_LAYOUTS: dict[int, tuple[list[tuple[float, float]], float]] = {
    1: ([(0, 0)], 1.9),
    2: ([(-6.5, -5.5), (6.5, 5.5)], 1.4),
    3: ([(-7.5, -6.5), (7.5, -6.5), (0, 7.5)], 1.25),
}
_CROWDED: tuple[list[tuple[float, float]], float] = ([(x, y) for y in (-6, 6) for x in (-10, 0, 10)], 0.8)
_BLANK = '<rect x="-5" y="-1.2" width="10" height="2.4" rx="1.2" fill-opacity=".6"/>'

FLAG = '<path d="M-5 9V-10L9-5L-5 1" stroke="#10131a" stroke-width="2" stroke-linejoin="round" fill="{}"/>'
COUNTER = f'<circle r="8" fill="#3d6bff" stroke="{PALE}" stroke-width="2"/><circle r="2.8" fill="{PALE}"/>'
SCORCHED = (
    '<circle r="9" fill="#e5342b" stroke="#10131a"/><path d="M-4-4L4 4M4-4L-4 4" stroke="#fff" stroke-width="2.4"/>'
)


def at(cell: int) -> str:
    return f"translate{CENTRES[cell]}"


def off_board(place: int, seat: int, rank: int) -> tuple[float, float]:
    """Where a team's member waits: the Infirmary is in the left corner, and the Bench in the right."""
    return (280 - 35 * rank) * (-1 if place == dome.INFIRMARY else 1), 266 + 35 * seat


def arrow(origin: int, goal: int) -> str:
    """A path from the edge of one figure to the edge of another."""
    start, end = complex(*CENTRES[origin]), complex(*CENTRES[goal])
    onward = (end - start) / abs(end - start)
    tail, tip = start + 10 * onward, end - 11 * onward
    points = (tail, tip, tip - (8 + 6j) * onward, tip, tip - (8 - 6j) * onward)
    return "M" + "L".join(f"{point.real:.0f} {point.imag:.0f}" for point in points)


def area(cells: Iterable[int]) -> str:
    return "".join([TILES[cell] for cell in cells])


def dots(cells: Iterable[int]) -> str:
    """A path that a round-capped stroke turns into a dot on each hex."""
    return "".join([_DOTS[cell] for cell in cells])


def middle(site: int) -> tuple[float, float]:
    xs, ys = zip(*(CENTRES[cell] for cell in dome.SITE_CELLS[site]), strict=True)
    return round(sum(xs) / len(xs), 1), round(sum(ys) / len(ys), 1)


def figure(face: str, seat: int) -> Markup:
    """A face on a base, whose shape shows the team as its colour does. A seat of -1 is no team."""
    paint = f'fill="{COLOURS[seat] if seat >= 0 else PALE}" stroke="{INK}" stroke-width="1"'
    square = f'<rect x="-15.3" y="-15.3" width="30.6" height="30.6" rx="4.5" {paint}/>'
    base = square if seat == 1 else f'<circle r="16.4" {paint}/>'
    inner = 13.4
    return Markup(
        f'{base}<circle r="{inner + 0.6:g}" fill="{INK}"/><g transform="scale({inner / portraits.RADIUS:g})">{face}</g>'
    )


def die_marks(face: int) -> str:
    """The symbols on a face that is 34 units across."""
    if not face:
        return _BLANK
    names = dice.symbol_names(face)
    places, scale = _FACE_LAYOUTS.get(len(names), _CROWDED)
    return "".join(
        f'<g transform="translate{place} scale({scale})">{SYMBOLS[name]}</g>'
        for name, place in zip(names, places, strict=False)
    )


def ink_on(colour: str) -> str:
    """A colour that shows on it."""
    light = sum(weight * int(colour[i : i + 2], 16) for i, weight in ((1, 0.3), (3, 0.6), (5, 0.1))) > 110
    return INK if light else PALE


def cube(colour: str, marks: str) -> str:
    """A die that is 34 units across."""
    return (
        f'<g color="{ink_on(colour)}" fill="currentColor">'
        f'<rect x="-17" y="-17" width="34" height="34" rx="7" fill="{colour}" stroke="#fff8"/>'
        f'<path d="M17-9V10Q17 17 10 17H-9Q14 14 17-9Z" fill="#0003"/>{marks}</g>'
    )


def scoring_stars(site: int) -> str:
    """A star on each of a site's hexes, so that it is not only colour that says where points are scored."""
    stars = (
        f'<path transform="{at(cell)}" d="{BURST}"/>'
        for cell in dome.SITE_CELLS[site]
        if CENTRES[cell] != middle(site) or site == dome.CENTRE
    )
    return f'<g fill="#e9fff1">{"".join(stars)}</g>'
