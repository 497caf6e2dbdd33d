"""The drawn pieces: figures, dice, counters and the arena's floor. All are SVG centred on the origin."""

from collections.abc import Iterable

from markupsafe import Markup

from startable.games.aristeia.rules import dice, dome
from startable.games.aristeia.rules.scenario import OPEN, Scenario
from startable.kit.drawing import controls, hexes
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.seats import COLOURS, INK

SIZE = 20
VIEW_BOX = hexes.view_box(dome.GRID.places, SIZE, 12)
CENTRES = [hexes.centre(place, SIZE) for place in dome.GRID.places]
POINTS = [f"{x:.0f},{y:.0f}" for x, y in CENTRES]
TILES = [hexes.outline(SIZE - 1.2, x, y) for x, y in CENTRES]
PALE = "#f4f4f0"
GOAL = "#7dffb0"

_LINE = f'fill="none" stroke="{INK}" stroke-linecap="round" stroke-linejoin="round"'
_EMBLEMS = {
    "blade": f'<path d="M-8 8L8-8M8 8L-8-8M-8 3L-3 8M8 3L3 8" {_LINE} stroke-width="2.6"/>',
    "ball": f'<circle r="10"/><circle r="6" fill="{PALE}"/><g {_LINE} stroke-width="1.4"><circle cy="-2.1" r="1.7"/>'
    '<circle cy="1.9" r="2.2"/></g>',
    "cat": '<path fill-rule="evenodd" d="M-9-10L-3-5H3L9-10V2Q9 9 0 10Q-9 9-9 2ZM-6.5-1Q-6 3-1.5 2.5Z'
    'M6.5-1Q6 3 1.5 2.5Z"/>',
    "hat": '<path d="M-6 0L-4.5-8Q-2-9 0-7Q2-9 4.5-8L6 0Z"/><path d="M-12-1Q-8 3 0 2Q8 3 12-1Q11 8 0 7Q-11 8-12-1Z"/>',
    "shield": '<path fill-rule="evenodd" d="M0-11L9-7.5Q10 6 0 11.5Q-10 6-9-7.5ZM0-5L-4 0L0 5.5L4 0Z"/>',
    "sight": f'<g {_LINE} stroke-width="2.2"><circle r="7"/><path d="M0-11V-4M0 11V4M-11 0H-4M11 0H4"/></g>'
    '<circle r="1.6"/>',
    "cross": '<path d="M-3.5-10H3.5V-3.5H10V3.5H3.5V10H-3.5V3.5H-10V-3.5H-3.5Z"/>',
    "spark": '<path d="M4-12L-8 2H-1L-4 12L8-3H1Z"/>',
    "star": '<path d="M0-11L3-4L10.5-3.5L5 1.5L6.5 9L0 5L-6.5 9L-5 1.5L-10.5-3.5L-3-4Z"/>',
}
_BURST = "M0-6L1.7-2.4L5.7-1.9L2.8 1L3.5 4.9L0 3L-3.5 4.9L-2.8 1L-5.7-1.9L-1.7-2.4Z"
_SHIELD = "M0-5.5L4.6-3.8Q5 3 0 5.8Q-5 3-4.6-3.8Z"
_RING = '<circle r="6.2" fill="none" stroke="currentColor" stroke-width="1.2"/>'
SYMBOLS = {
    "S": f'<path d="{_BURST}"/>',
    "B": f'<path d="{_SHIELD}"/>',
    "!": '<path d="M-1.9-5.8H1.9L1 1.8H-1Z"/><circle cy="4.3" r="1.6"/>',
    "CS": f'{_RING}<path transform="scale(.8)" d="{_BURST}"/>',
    "CB": f'{_RING}<path transform="scale(.72)" d="{_SHIELD}"/>',
}
SYMBOL_NAMES = {"S": "success", "B": "block", "!": "special", "CS": "critical success", "CB": "critical block"}
_FACE_LAYOUTS = {1: ([(0, 0)], 1.7), 2: ([(-6, -5), (6, 5)], 1.2), 3: ([(-7, -6), (7, -6), (0, 7)], 1.1)}
_CROWDED = ([(x, y) for y in (-6, 6) for x in (-10, 0, 10)], 0.8)

FLAG = '<path d="M-5 9V-10L9-5L-5 1" stroke="#10131a" stroke-width="2" stroke-linejoin="round" fill="{}"/>'
COUNTER = f'<circle r="8" fill="#3d6bff" stroke="{PALE}" stroke-width="2"/><circle r="2.8" fill="{PALE}"/>'
OBSTACLE = (
    f'<g stroke="#e070c8" stroke-width="2"><path d="{hexes.outline(SIZE - 5)}" fill="#2a1c33"/>'
    '<path d="M-9 3L-2-9M-5 9L5-9M2 9L9-3"/></g>'
)
SCORCHED = (
    '<circle r="9" fill="#e5342b" stroke="#10131a"/><path d="M-4-4L4 4M4-4L-4 4" stroke="#fff" stroke-width="2.4"/>'
)


def at(cell: int) -> str:
    return f"translate{CENTRES[cell]}"


def arrow(origin: int, goal: int) -> str:
    """A path from the edge of one figure to the edge of another."""
    start, end = complex(*CENTRES[origin]), complex(*CENTRES[goal])
    onward = (end - start) / abs(end - start)
    tail, tip = start + 10 * onward, end - 11 * onward
    points = (tail, tip, tip - (8 + 6j) * onward, tip, tip - (8 - 6j) * onward)
    return "M" + "L".join(f"{point.real:.0f} {point.imag:.0f}" for point in points)


def area(cells: Iterable[int]) -> str:
    return "".join([TILES[cell] for cell in cells])


def middle(site: int) -> tuple[float, float]:
    xs, ys = zip(*(CENTRES[cell] for cell in dome.SITE_CELLS[site]), strict=True)
    return round(sum(xs) / len(xs), 1), round(sum(ys) / len(ys), 1)


def figure(emblem: str, seat: int) -> Markup:
    """A character's figure. The base's shape shows its team, as its colour does. A seat of -1 is no team."""
    paint = f'fill="{COLOURS[seat] if seat >= 0 else PALE}" stroke="{INK}" stroke-width="2"'
    square = f'<rect x="-14" y="-14" width="28" height="28" rx="5" {paint}/>'
    base = square if seat == 1 else f'<circle r="15.5" {paint}/>'
    return Markup(f'{base}<g fill="{INK}">{_EMBLEMS[emblem]}</g>')


def portrait(emblem: str, seat: int) -> Markup:
    return h.svg(".portrait", viewBox="-17 -17 34 34", aria_hidden="true")[figure(emblem, seat)]


def die_marks(face: int) -> str:
    """The symbols on a face that is 34 units across."""
    names = dice.symbol_names(face)
    places, scale = _FACE_LAYOUTS.get(len(names), _CROWDED)
    return "".join(
        f'<g transform="translate{place} scale({scale})">{SYMBOLS[name]}</g>'
        for name, place in zip(names, places, strict=False)
    )


def _cube(colour: str, marks: str) -> Markup:
    light = sum(weight * int(colour[i : i + 2], 16) for i, weight in ((1, 0.3), (3, 0.6), (5, 0.1))) > 110
    return Markup(
        f'<svg viewBox="-18 -18 36 36" aria-hidden="true" color="{INK if light else PALE}" fill="currentColor">'
        f'<rect x="-17" y="-17" width="34" height="34" rx="7" fill="{colour}" stroke="#fff8"/>{marks}</svg>'
    )


def die(colour: str, face: int) -> Markup:
    """A thrown die as HTML. With no symbols it is a blank face."""
    return _cube(colour, die_marks(face))


def unthrown(colour: str, initial: str) -> Markup:
    return _cube(colour, f'<text y="9" font-size="25" font-weight="800" text-anchor="middle">{initial}</text>')


def symbols(held: int) -> Markup:
    """HTML: a row of symbols in the colour of the text."""
    names = dice.symbol_names(held)
    icons = (h.svg(viewBox="-7 -7 14 14", fill="currentColor")[Markup(SYMBOLS[name])] for name in names)
    label = ", ".join(SYMBOL_NAMES[name] for name in names) or "no symbols"
    return h.span(".symbols", role="img", aria_label=label)[icons]


def scoring_stars(site: int) -> str:
    """A star on each of a site's hexes, so that it is not only colour that says where points are scored."""
    stars = (
        f'<path transform="{at(cell)}" d="{_BURST}"/>'
        for cell in dome.SITE_CELLS[site]
        if CENTRES[cell] != middle(site) or site == dome.CENTRE
    )
    return f'<g fill="{GOAL}" fill-opacity=".7">{"".join(stars)}</g>'


def _wall(cell: int) -> str:
    spot = h.attributes_text(controls.spot(f"{dome.NAMES[cell]}: blocked. It stops movement and sight."))
    return (
        f'<g{spot} transform="{at(cell)}"><path d="{hexes.outline(SIZE - 0.5)}" fill="#3a3f63"/>'
        f'<path d="{hexes.outline(SIZE - 4, 0, -2.5)}" fill="#6a71a3" stroke="#9aa2d8"/></g>'
    )


def _obstacle(cell: int) -> str:
    label = f"{dome.NAMES[cell]}: obstacle. It stops movement but not sight, and gives cover."
    return f'<g{h.attributes_text(controls.spot(label))} transform="{at(cell)}">{OBSTACLE}</g>'


def _label(site: int, colour: str) -> str:
    x, y = middle(site)
    text = "C" if site == dome.CENTRE else dome.SITE_NAMES[site].upper()
    return f'<text x="{x}" y="{y + 7}" fill="{colour}">{text}</text>'


@memoized
def ground(scenario: Scenario, obstacles: bool = True) -> Markup:
    """The parts of the board that never change in a scenario."""
    rim = " ".join(
        f"{1.085 * x:.0f},{1.085 * y:.0f}"
        for x, y in (hexes.centre(place, SIZE) for place in ((0, -9), (9, -9), (9, 0), (0, 9), (-9, 9), (-9, 0)))
    )
    floor = area(cell for cell in range(dome.CELLS) if scenario.floor[cell] == OPEN or cell in scenario.obstacles)
    drawn = (
        f'<polygon points="{rim}" fill="#0a0b16" stroke="#7b4fd6" stroke-width="3" stroke-linejoin="round"/>'
        f'<path d="{floor}" fill="#1b1f38"/>'
        f'<path d="{area(c for zone in dome.ZONES for c in dome.SITE_CELLS[zone])}" fill="#2c3560" stroke="#56639f"/>'
    )
    labels = "".join(_label(zone, "#a9b4ea") for zone in dome.ZONES if zone != dome.CENTRE)
    for site, body in zip(dome.ZIGGURATS, dome.ZIGGURAT_BODIES, strict=True) if scenario.has_ziggurats else ():
        x, y = middle(site)
        corners = " ".join(f"{CENTRES[cell][0]},{CENTRES[cell][1]}" for cell in body)
        drawn += (
            f'<path d="{area(dome.SITE_CELLS[site])}" fill="#1c3a48" stroke="#3f8fa3"/>'
            f'<polygon points="{corners}" fill="#27596b" stroke="#27596b" stroke-width="16" stroke-linejoin="round"/>'
        )
        labels += f'<text x="{x}" y="{y + 6}" font-size="17" fill="#b5f0ff">{dome.SITE_NAMES[site].upper()}</text>'
    solid = "".join(map(_wall, scenario.walls.blocked)) + "".join(map(_obstacle, scenario.obstacles)) * obstacles
    return Markup(
        f'<g><g aria-hidden="true">{drawn}<g font-size="20" font-weight="800" text-anchor="middle">{labels}</g></g>'
        f"{solid}</g>"
    )
