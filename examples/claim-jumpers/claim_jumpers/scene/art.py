"""The drawings, in SVG. Each is kept once it is drawn, since a scene is made for every seat after every move."""

import math
from functools import cache

import htpy as h
from markupsafe import Markup

_RING = 205
_LANE = 142
_INK = "#0c0a08"
_FAINT = "#4a5266"


def place(index: int, count: int, radius: int = _RING) -> str:
    """Moves what is drawn around the origin to its place on the ring."""
    angle = math.tau * index / count
    return f"translate({radius * math.sin(angle):.1f} {-radius * math.cos(angle):.1f})"


@cache
def rock(letter: str, ore: int, flag: Markup | None) -> Markup:
    halo = h.circle(".halo", r="35", fill="transparent")
    if not ore:
        return Markup(h.g[halo, h.circle(r="15", fill="none", stroke=_FAINT), _text(letter, 5, 14, "#9aa3b8")])
    body = h.path(
        d="M-9-23L11-21L24-6L20 14L3 24L-17 18L-25-3Z",
        transform=f"rotate({ord(letter) * 77 % 360}) scale({0.85 + 0.05 * ore:.2f})",
        fill="#a3927f" if ore < 5 else "#e0b45f",
    )
    tag = h.g(transform="translate(-21 -22)")[h.circle(r="11", fill="#272b37"), _text(letter, 5, 14, "#f1eee8")]
    claim = flag and h.g(transform="translate(22 -22) scale(1.25)")[flag]
    return Markup(h.g[halo, body, _text(str(ore), 9, 26, _INK), tag, claim])


@cache
def ship(index: int, count: int) -> Markup:
    hull = h.g(transform=f"rotate({360 * index / count:.1f})")[
        h.path(d="M-8-5l-22 5l22 5Z", fill="#ff9d4d"),
        h.path(d="M20 0l-34-15l8 15l-8 15Z", fill="#5fe0f5", stroke=_INK, stroke_width="2"),
    ]
    return Markup(h.g(data_glide=True, transform=place(index, count, _LANE), aria_hidden="true")[hull])


@cache
def centre(reach: int, caption: str) -> Markup:
    """A planet, with the die on it once that is rolled."""
    die = h.rect(x="-32", y="-48", width="64", height="64", rx="12", fill="#f4efe2")
    return Markup(
        h.g[
            h.circle(r=str(_LANE), fill="none", stroke=_FAINT, stroke_width="2", stroke_dasharray="2 10"),
            h.circle(r="104", fill="#23274f"),
            h.circle(cx="-8", cy="-8", r="92", fill="#353b78"),
            [die, _text(str(reach), -1, 42, _INK)] if reach else None,
            _text(caption, 46 if reach else 7, 20, "#f1eee8"),
        ]
    )


def _text(words: str, y: int, size: int, colour: str) -> h.Element:
    return h.text(y=str(y), font_size=str(size), font_weight="700", text_anchor="middle", fill=colour)[words]
