"""The path cards as vector drawings, each 100 units square and centred on the origin.

They use flat colours only, so that `printing.PAPER` can repaint them.
"""

import random

from markupsafe import Markup

from startable.games.void.rules.box import BOULDERS, DRAIN, PIT, REFRESH, TECHNOLOGY, Kind
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.pictures import round_picture

CARD_BOX = "-50 -50 100 100"
EDGE = 48
OUTLINE = f'x="-{EDGE}" y="-{EDGE}" width="{2 * EDGE}" height="{2 * EDGE}" rx="6"'
_TOWARD = {"n": f"V-{EDGE}", "e": f"H{EDGE}", "s": f"V{EDGE}", "w": f"H-{EDGE}"}
_FROM = {"n": f"M0-{EDGE}V0", "e": f"M{EDGE} 0H0", "s": f"M0 {EDGE}V0", "w": f"M-{EDGE} 0H0"}
_STONES = "M-15-46l4 4-1 5-3 2-7-2 1-7zM-15-30l3 3-1 6-3 2-6-5zM15-40l-4 3 1 7 3 2 7-3-1-7zM15-25l-3 3 2 5 7-2z"
"""They jut from the walls of a tunnel that leads north."""
_HEAVY_DRAIN = 5

_CLOUD = (
    '<path d="M-18 6a10 10 0 0 1-2-19a12 12 0 0 1 20-9a11 11 0 0 1 19 8a10 10 0 0 1-1 20z" fill="#c9a2ff"/>'
    '<path d="M-26 1q9 3 15-2q10 6 20 0q8 5 17 1a10 10 0 0 1-8 6h-36a10 10 0 0 1-8-5" fill="#9668dd"/>'
    '<path d="M-13-14l10 4q-2 6-7 4t-3-8M13-14l-10 4q2 6 7 4t3-8" fill="#3a1d5c"/>'
    '<path d="M-19 6l-5 9h4l-2 8 8-11h-4l2-6zM19 6l5 9h-4l2 8-8-11h4l-2-6z" fill="#ffd84d"/>'
)
_MIST = (
    '<path d="M-26-4q7-8 14-2t13-1t13 1t12-2M-19-16q6-7 12-2t12-2t13 1M-27 6q7-6 13-1t14-1t14 1t13-1" fill="none" '
    'stroke="#5f8a22" stroke-width="9" stroke-linecap="round"/>'
    '<path d="M-24-6q6-6 12-1t13-1t13 1q7 2 8-3t-5-4M-17-18q5-5 10-1t12-2q5-3 2-6M-22 4q5-3 9 0t13-1t14 1" '
    'fill="none" stroke="#c4f06a" stroke-width="3" stroke-linecap="round"/>'
)
_WATER = (
    '<circle r="24" fill="#17689c"/>'
    '<path d="M-23 2q23 14 46 0M-14-1q14 8 28 0" fill="none" stroke="#8fdcff" stroke-width="1.6"/>'
    '<path d="M0-28C5-20 11-15 11-8A11 11 0 0 1-11-8C-11-15-5-20 0-28Z" fill="#8fdcff"/>'
    '<path d="M-6-9a6 6 0 0 0 5 7" fill="none" stroke="#ffffff" stroke-width="2.2" stroke-linecap="round"/>'
)
_PIT = (
    '<path d="M-26-6l7-7 2-8 11-1 7-5 8 6 10 1 2 10 6 8-5 8-1 10-10 3-7 7-9-4-11-1-3-9-6-4z" fill="#3d1414"/>'
    '<circle r="17" fill="#1c0909"/><circle r="10" fill="#000"/>'
    '<path d="M0 0a3 3 0 0 1 5 3a7 7 0 0 1-11 3a11 11 0 0 1 3-16a15 15 0 0 1 19 9a18 18 0 0 1-12 19'
    'M-19-13l-7-6M19-20l4-4M21 16l5 4M-16 21l-4 4" fill="none" stroke="#ff7a66" stroke-width="2.2" '
    'stroke-linecap="round"/>'
)
_BOULDERS = (
    '<g stroke="#23262b" stroke-width="1.6" stroke-linejoin="round">'
    '<path d="M-13-4l3-15 13-6 13 8 1 15-14 8z" fill="#cfd3d8"/>'
    '<path d="M3-25l2 13 12 10-1-15z" fill="#a3aab3"/>'
    '<path d="M-26 10l2-12 12-5 11 7 1 15-14 5z" fill="#b9bfc7"/>'
    '<path d="M-12-7l-2 13 14 9-1-15z" fill="#858d98"/>'
    '<path d="M-2 16l3-13 12-6 12 7-1 13-12 6z" fill="#cfd3d8"/>'
    '<path d="M13-3v12l11 8 1-13z" fill="#a3aab3"/></g>'
)
CUBE = (
    '<path d="M0-17L15-8.5L0 0L-15-8.5Z" fill="#e6fdff"/><path d="M0 0L15-8.5V8.5L0 17Z" fill="#38e8ff"/>'
    '<path d="M0 0L-15-8.5V8.5L0 17Z" fill="#17a8c2"/>'
)
"""The technology itself."""
_TECHNOLOGY = (
    f'<rect {OUTLINE} fill="#06242c" stroke="#38e7ff" stroke-width="1.5"/>'
    f'<path d="M0-{EDGE}V{EDGE}M-{EDGE} 0H{EDGE}" stroke="#12606f" stroke-width="26"/>'
    '<path d="M-6-48V48M6-48V48M-48-6H48M-48 6H48M-20-20l-12-12M20-20l12-12M-20 20l-12 12M20 20l12 12" '
    'stroke="#38e8ff" stroke-width="1.6"/>'
    + "".join(f'<circle cx="{x}" cy="{y}" r="3" fill="#38e8ff"/>' for x in (-34, 34) for y in (-34, 34))
    + '<circle r="36" fill="#38e8ff" fill-opacity=".35"/>'
    f'<path d="M0-28L24-14V14L0 28L-24 14V-14Z" fill="#04161b" stroke="#8ff4ff" stroke-width="2.5"/>{CUBE}'
)

BACK = (
    f'<rect {OUTLINE} fill="#5a4540" stroke="#a58a74" stroke-width="2"/>'
    '<path d="M-47-22q24-14 47-2t47-6M-47 4q24-14 47-2t47-6M-47 30q24-14 47-2t47-6" fill="none" stroke="#6f574e" '
    'stroke-width="7"/><path d="M-11-10a11 11 0 1 1 17 9q-6 3-6 10M0 20v.1" fill="none" stroke="#d9bf9f" '
    'stroke-width="6" stroke-linecap="round"/>'
)
"""A card that lies face down, on fresh earth."""


def _rock() -> str:
    """Slabs of bedrock, each with a lit top. The tunnel is drawn over them."""
    scatter, slabs, tops = random.Random(4), "", ""
    for row in range(-36, 37, 18):
        for column in (-35, -12, 12, 35):
            x, y, width = column + scatter.randint(-3, 3), row + scatter.randint(-2, 2), scatter.randint(6, 9)
            slabs += f"M{x - width} {y}l3-6h{2 * width - 7}l4 5-2 7h-{2 * width - 4}z"
            tops += f"M{x - width} {y}l3-6h{2 * width - 7}l-4 4z"
    return (
        f'<rect {OUTLINE} fill="#1f1512" stroke="#0c0807" stroke-width="2"/>'
        f'<path d="{slabs}" fill="#33231c"/><path d="{tops}" fill="#46312a"/>'
    )


ROCK = _rock()


def strata(colour: str) -> str:
    bends = random.Random(0)
    path = "".join(f"M-{EDGE} {y}q24 {bends.randint(-9, 9)} {EDGE} 0t{EDGE} 0" for y in (-29, -10, 10, 29))
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'


def tunnel(exits: str) -> str:
    """A lamplit gallery between rough walls, with rails along its floor."""
    # Each stroke runs from one exit to another, so that corners are joined and never left notched.
    through = "".join(_FROM[exits[0]] + _TOWARD[side] for side in exits[1:])
    inward = "".join(_FROM[side] for side in exits)
    stones = "".join(f'<path d="{_STONES}" transform="rotate({90 * "nesw".index(side)})"/>' for side in exits)
    return (
        f'<g fill="none" stroke-linejoin="round"><path d="{through}" stroke="#ff9d3c" stroke-width="54" '
        f'stroke-opacity=".12"/><path d="{through}" stroke="#7d5232" stroke-width="37"/>'
        f'<path d="{through}" stroke="#ecc583" stroke-width="29"/><path d="{through}" stroke="#9a6c3c" '
        f'stroke-width="12"/><path d="{through}" stroke="#ecc583" stroke-width="8.5"/>'
        f'<path d="{inward}" stroke="#b98a50" stroke-width="17" stroke-dasharray="0 3 2 7 2 7 2 7 2 7 2 99"/></g>'
        f'<g fill="#7d5232">{stones}</g>'
    )


def _chamber(fill: str, rim: str, icon: str, amount: str = "") -> str:
    figure = f'<text y="26" text-anchor="middle" font-size="18" font-weight="800" fill="#fff">{amount}</text>'
    return f'<circle r="33" fill="{fill}" stroke="{rim}" stroke-width="2.5"/>{icon}{figure if amount else ""}'


def _pictured(image: str, caption: str) -> str:
    """A pack's own picture. It leaves the exits in sight."""
    plate = '<rect x="-19" y="10" width="38" height="20" rx="7" fill="#3a3f47"/>' * bool(caption)
    return _chamber("#3a3f47", "#cfd3d8", f"{round_picture(image, 32)}{plate}", caption)


def feature(kind: Kind, numbered: bool = True) -> str:
    """What a special card has where its tunnels meet."""
    amount = f"{'−' if kind.effect == DRAIN else '+'}{kind.amount}" * numbered
    if kind.image:
        caption = amount if kind.effect in (DRAIN, REFRESH) else "Pit" * (kind.effect == PIT)
        return _TECHNOLOGY * (kind.index == TECHNOLOGY) + _pictured(kind.image, caption)
    if kind.index == TECHNOLOGY:
        return _TECHNOLOGY
    if kind.effect == DRAIN and kind.amount >= _HEAVY_DRAIN:
        return _chamber("#3a1d5c", "#c9a2ff", _CLOUD, amount)
    if kind.effect == DRAIN:
        return _chamber("#263b10", "#c4f06a", _MIST, amount)
    if kind.effect == REFRESH:
        return _chamber("#0d3f66", "#8fdcff", _WATER, amount)
    if kind.effect == PIT:
        return _chamber("#5c2018", "#ff7a66", f'<g transform="translate(0 -9) scale(.78)">{_PIT}</g>', "Pit")
    return _chamber("#3a3f47", "#cfd3d8", _BOULDERS) if kind.effect == BOULDERS else ""


def spent(kind: Kind) -> str:
    """What is left of a special card's feature once it lies face up, and does nothing more."""
    return f'<g transform="scale(.55)" opacity=".6">{feature(kind, numbered=False)}</g>'


@memoized
def face(kind: Kind, exits: str) -> Markup:
    """A whole card, for paper and for pages that lack the table's symbols."""
    return Markup(feature(kind) if kind.index == TECHNOLOGY else ROCK + tunnel(exits) + feature(kind))
