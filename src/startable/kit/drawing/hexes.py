"""Where flat-topped hexes lie on a drawing. `size` is from a hex's centre to a corner."""

import math
from collections.abc import Collection, Iterable

from startable.kit.hexes import Place

_ROOT_3 = math.sqrt(3)


def centre(place: Place, size: float) -> tuple[float, float]:
    q, r = place
    return round(1.5 * size * q, 1), round(_ROOT_3 * size * (r + q / 2), 1)


def _corners(size: float, x: float, y: float) -> list[str]:
    """Clockwise from the right, with the first again at the end."""
    return [f"{x + size * math.cos(n * math.pi / 3):.1f} {y + size * math.sin(n * math.pi / 3):.1f}" for n in range(7)]


def outline(size: float, x: float = 0, y: float = 0) -> str:
    """The path data of one hex."""
    return "M" + "L".join(_corners(size, x, y)[:6]) + "Z"


def lattice(places: Collection[Place], size: float) -> str:
    """The path data of many hexes, with each shared edge only once."""
    path = ""
    for q, r in places:
        corners = _corners(size, *centre((q, r), size))
        path += "M" + "L".join(corners[:4])
        for side, beyond in enumerate(((q - 1, r), (q, r - 1), (q + 1, r - 1)), 3):
            path += f"M{corners[side]}L{corners[side + 1]}" * (beyond not in places)
    return path


def view_box(places: Iterable[Place], size: float, margin: float = 0) -> str:
    xs, ys = zip(*(centre(place, size) for place in places), strict=True)
    side, cap = size + margin, _ROOT_3 * size / 2 + margin
    width, height = max(xs) - min(xs) + 2 * side, max(ys) - min(ys) + 2 * cap
    return f"{min(xs) - side:.0f} {min(ys) - cap:.0f} {width:.0f} {height:.0f}"
