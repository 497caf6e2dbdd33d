"""The layouts of the workshop's previews. Their styles are in `server/static/painter/preview.css`."""

import re

from markupsafe import Markup

from startable.kit.drawing import tags as h

ERASER = (
    '<g transform="rotate(-40)" stroke="#10131a" stroke-width="1.5"><rect x="-13" y="-7" width="26" height="14" rx="3" '
    'fill="#f4f4f0"/><path d="M-3-7H10Q13-7 13-4V4Q13 7 10 7H-3Z" fill="#ff8fa3"/></g>'
)
"""The picture of a brush that takes something away."""
_SYMBOL = re.compile(r'<symbol id="([^"]+)".*?</symbol>')
_REFERENCE = re.compile(r'href="#([^"]+)"')


def picture(drawing: str, view_box: str) -> Markup:
    return h.svg(".preview-picture", viewBox=view_box, aria_hidden="true")[Markup(drawing)]


def centred(drawing: str, half: float) -> Markup:
    """A picture that reaches `half` from the origin each way."""
    return picture(drawing, f"{-half:g} {-half:g} {2 * half:g} {2 * half:g}")


def row(*children: h.Node) -> Markup:
    return h.div(".preview-row")[children]


def card(pictures: h.Node, heading: str, *lines: h.Node) -> Markup:
    """Pictures in a row, above a heading and some lines of text."""
    return h.div(".preview-card")[
        bool(pictures) and row(pictures), h.h3[heading], [h.p[line] for line in lines if line]
    ]


def entry(drawn: h.Node, heading: str, text: h.Node) -> Markup:
    """One of several, with a small picture beside its words."""
    return h.div(".preview-entry")[drawn, h.div[h.b[heading], h.p[text]]]


def figures(values: dict[str, object]) -> Markup:
    """Large numbers, each above its name."""
    return row(h.div(".preview-figure")[h.b[str(value)], h.small[name]] for name, value in values.items())


def with_symbols(symbols: str, *children: h.Node) -> Markup:
    """Markup that uses the SVG symbols of a table's page. It is sent at each key press, so only with those it uses."""
    markup, kept = h.fragment[children], ""
    while kept != symbols:
        kept, symbols = symbols, _without_unused(symbols, markup)
    return h.svg(".preview-symbols", aria_hidden="true")[Markup(symbols)] + markup


def _without_unused(symbols: str, markup: str) -> str:
    used = {*_REFERENCE.findall(markup), *_REFERENCE.findall(symbols)}
    return _SYMBOL.sub(lambda symbol: symbol[0] * (symbol[1] in used), symbols)
