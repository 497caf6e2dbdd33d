"""Dice with pips."""

from markupsafe import Markup

from startable.kit.drawing.seats import INK

_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}
DIE_BOX = "-21 -21 42 42"


def die(face: int, colour: str = "#f4efe2") -> Markup:
    """SVG, 40 units across, centred on the origin."""
    pips = "".join(f'<circle cx="{x * 10}" cy="{y * 10}" r="3.8" fill="{INK}"/>' for x, y in _PIPS[face])
    return Markup(f'<rect x="-20" y="-20" width="40" height="40" rx="8" fill="{colour}"/>{pips}')
