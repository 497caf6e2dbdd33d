"""Each seat's colour and shape. The shape tells seats apart where the colour cannot."""

from functools import cache

from markupsafe import Markup

from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized

INK = "#10131a"
COLOURS = ("#ffb02e", "#5cc2ff", "#ff8fc7", "#f4f4f0", "#2fbf7f", "#a07cff")
_SHAPES = (
    "M0-10A10 10 0 1 1 0 10A10 10 0 1 1 0-10Z",
    "M-8.5-8.5H8.5V8.5H-8.5Z",
    "M0-12.5L11.5 8.5H-11.5Z",
    "M0-12L12 0L0 12L-12 0Z",
    "M-5.5-9.5H5.5L11 0L5.5 9.5H-5.5L-11 0Z",
    "M-11.5-8.5H11.5L0 12.5Z",
)


@cache
def emblem(seat: int) -> Markup:
    """SVG, about 24 units across, centred on the origin."""
    return Markup(
        f'<path d="{_SHAPES[seat]}" fill="{COLOURS[seat]}" stroke="{INK}" stroke-width="1.6" stroke-linejoin="round"/>'
        f'<text y="4.4" text-anchor="middle" font-size="12" font-weight="800" fill="{INK}">{seat + 1}</text>'
    )


@memoized
def name_tag(seat: int, name: str) -> Markup:
    """HTML: the seat's emblem, then its name."""
    icon = h.svg(".emblem", viewBox="-13 -13 26 26", aria_hidden="true")[emblem(seat)]
    return h.span(f".name.seat-{seat}")[icon, h.bdi[name]]
