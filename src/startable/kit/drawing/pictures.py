"""Draws a pack's own pictures. A drawing holds only their address, and the same markup serves on paper."""

import re

from markupsafe import Markup

from startable.kit.drawing.tags import escaped, trusted

FOLDER = "pictures"
"""Where the server has them, relative to a page's base."""
MARKUP = re.compile(
    rf'<image href="{FOLDER}/(?P<id>[^"]+)" x="(?P<x>[^"]+)" y="(?P<y>[^"]+)" width="(?P<width>[^"]+)" '
    r'height="(?P<height>[^"]+)" [^>]*?(?:round (?P<corner>[^"]+)px\)")?/>'
)
"""Reads back what `picture` wrote, for printing."""


def picture(picture_id: str, x: float, y: float, width: float, height: float, corner: float = 0) -> Markup:
    """Fills a box, and loses the edges that do not fit. `corner` is the radius of the box's corners."""
    rounding = f' clip-path="inset(0 round {corner:g}px)"' if corner else ""
    return trusted(
        f'<image href="{FOLDER}/{escaped(picture_id)}" x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" '
        f'preserveAspectRatio="xMidYMid slice"{rounding}/>'
    )


def round_picture(picture_id: str, radius: float) -> Markup:
    """Fills a circle around the origin."""
    return picture(picture_id, -radius, -radius, 2 * radius, 2 * radius, radius)
