"""Our own vector art: shapes, dice and the marks on a map. All is centred on the origin."""

import math
from functools import cache

from markupsafe import Markup

from startable.games.masseffect.rules import terrain
from startable.kit.drawing import tags as h
from startable.kit.drawing.hexes import outline

INK = "#0a0f18"
_DIE_BLUE = "#1463d6"


def stroke(path: str, colour: str, width: float = 2) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def fill(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="{colour}"/>'


def shape(path: str, colour: str) -> str:
    """A filled path with a dark outline."""
    return f'<path d="{path}" fill="{colour}" stroke="{INK}" stroke-width="2" stroke-linejoin="round"/>'


def mirrored(half: str) -> str:
    """The right half of a drawing, and its mirror image."""
    return f'{half}<g transform="scale(-1 1)">{half}</g>'


def disc(radius: float, colour: str, x: float = 0, y: float = 0, rim: str = "none") -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" stroke="{rim}" stroke-width="1.6"/>'


def text(words: object, x: float, y: float, size: float, colour: str, kind: str = "") -> str:
    shown = h.escaped(str(words))
    return f'<text class="me-text {kind}" x="{x}" y="{y}" font-size="{size}" fill="{colour}">{shown}</text>'


def at(x: float, y: float, drawing: str, scale: float = 1) -> str:
    return f'<g transform="translate({x} {y}) scale({scale})">{drawing}</g>'


def icon(drawing: str, half: int = 21) -> Markup:
    return Markup(f'<svg viewBox="-{half} -{half} {2 * half} {2 * half}" aria-hidden="true">{drawing}</svg>')


def symbol(key: str, drawing: str, half: int) -> str:
    return f'<symbol id="{key}" viewBox="-{half} -{half} {2 * half} {2 * half}">{drawing}</symbol>'


def use(key: str, half: float, x: float = 0, y: float = 0) -> str:
    """A symbol, centred on a point. Only a table's page has the symbols: paper and other pages do not."""
    return f'<use href="#{key}" x="{x - half:g}" y="{y - half:g}" width="{2 * half:g}" height="{2 * half:g}"/>'


def symbol_icon(key: str) -> Markup:
    return Markup(f'<svg aria-hidden="true"><use href="#{key}"/></svg>')


def _arrows(count: int, colour: str) -> str:
    return stroke("".join(f"M{n * 9 - count * 4.5} -9l8 9l-8 9" for n in range(count)), colour, 3.6)


def _bang(colour: str) -> str:
    return stroke("M0-8V2", colour, 4) + disc(2.3, colour, 0, 8)


@cache
def die(name: str) -> str:
    """A die with its face, 40 units across."""
    blue, face = name.startswith("blue"), name.removeprefix("blue ")
    body, ink, accent = ("#1b5fd0", "#fff", "#fff") if blue else ("#f2f5fa", INK, _DIE_BLUE)
    standard = disc(14, "none", rim=accent) + _bang(accent)
    faces = {
        "move2": _arrows(2, ink),
        "move3": _arrows(3, ink),
        "standard": standard,
        "enhanced": fill(outline(17), accent) + _bang(body),
        "either": at(-8, -8, _arrows(2, ink), 0.6) + stroke("M-13 13L13-13", ink, 1.4) + at(8, 8, standard, 0.6),
        "star": fill("M0-15L4.5-5L15-4.5L7 3L9.5 14L0 8L-9.5 14L-7 3L-15-4.5L-4.5-5Z", accent),
    }
    return f'<rect x="-20" y="-20" width="40" height="40" rx="8" fill="{body}"/>{faces[face]}'


def die_id(name: str) -> str:
    return f"me-die-{name.replace(' ', '-')}"


def bar(path: str, colour: str, width: float) -> str:
    """A stroke with a dark outline."""
    return stroke(path, INK, width + 3.25) + stroke(path, colour, width)


def shaft(start: tuple[float, float], end: tuple[float, float], after: float, before: float) -> str:
    """The path of a line that starts `after` the first point and ends `before` the second."""
    length = math.dist(start, end) or 1
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    origin = f"M{start[0] + dx * after:.0f} {start[1] + dy * after:.0f}"
    return f"{origin}L{end[0] - dx * before:.0f} {end[1] - dy * before:.0f}"


def need(wanted: bool, work: int) -> str:
    """At a hex's corner: a pin if the objective needs it, and the work that is left there."""
    pin = shape("M0 15L-7.5 5A9 9 0 1 1 7.5 5Z", "#ffe28a")
    inside = text(work, 0, 4.2, 12, INK) if work else disc(3, INK)
    return at(-16, -12, (pin if wanted else disc(7.5, "#c9d2de", rim=INK)) + inside, 1 if work else 0.8)


PADLOCK = (
    disc(8.5, "#ff9a2e", rim=INK) + stroke("M-2.5 0V-2a2.5 2.5 0 0 1 5 0V0", INK, 1.5) + fill("M-4-1H4V5H-4Z", INK)
)


def door(edge: str, x: float, y: float, locked: bool) -> str:
    """A door along the path `edge`, whose middle is at x and y."""
    if not locked:
        return stroke(edge, INK, 12) + stroke(edge, "#4be38f", 8) + stroke(edge, INK, 2.5)
    return stroke(edge, INK, 12) + stroke(edge, "#ff9a2e", 8) + at(x, y, PADLOCK)


DRONE = disc(7, "#f7a8e0", rim=INK) + disc(2.5, INK) + stroke("M-8-7A11 11 0 0 0-8 7M8-7A11 11 0 0 1 8 7", "#fff")
REFUGEE = (
    disc(15, "#123c2b", rim="#7dffb5") + disc(4.2, "#7dffb5", 0, -6) + fill("M-7 10Q-7-1 0-1Q7-1 7 10Z", "#7dffb5")
)
_TERMINAL = fill("M-13-12H13V6H-13Z", "#06242c") + stroke(
    "M-13-12H13V6H-13ZM-7 12H7M0 6V12M-8-7l4 4l-4 4M0 1H7", "#5ff5e0"
)

FLOOR_MARKS = {
    terrain.SPAWN: stroke("M-9-9l4 4M9-9l-4 4M-9 9l4-4M9 9l-4-4", "#d98a7a") + disc(14, "none", rim="#a8665c"),
    terrain.INFERNO: fill(outline(27), "#6b1f0c")
    + fill("M0-17Q3-7 9-3Q14 6 7 13Q0 17-7 13Q-14 5-7-4Q-6 1-3 1Q-5-9 0-17Z", "#ff7a1f")
    + fill("M1 0Q8 8 2 13Q-6 12-3 6Z", "#ffe27a"),
    terrain.COOLANT: fill(outline(27), "#1c5a72")
    + stroke("M0-13V13M-11-6.5L11 6.5M-11 6.5L11-6.5M-3-12L0-9L3-12M-3 12L0 9L3 12", "#c8f4ff"),
    terrain.FAST_TRAVEL: disc(17, "#3b3410", rim="#ffe25f") + stroke("M-9-4H9L4-9M9 4H-9L-4 9", "#ffe25f", 2.4),
    terrain.EXIT: fill(outline(26), "#17573a")
    + stroke(outline(23), "#6ff0a8", 1.5)
    + text("EXIT", 0, 4, 11, "#b8ffd6"),
    terrain.ZONE: fill(outline(26), "#57501a")
    + stroke(outline(23), "#ffe25f", 1.5)
    + text("HOLD", 0, 4, 11, "#fff2ad"),
    terrain.DROP_OFF: fill(outline(26), "#432a73")
    + stroke(outline(23), "#c9a8ff", 1.5)
    + text("DROP", 0, 4, 11, "#f1e6ff"),
    terrain.START: stroke(outline(18), "#ffffff28", 1.5),
}
FLOOR_MARKS[terrain.MINION] = FLOOR_MARKS[terrain.SPAWN]


def token(mark: str, left: int) -> str:
    """A hex's token, or nothing once it is gone. Terminals and turrets stay, dimmed."""
    if mark in terrain.TURRETS:
        colour = "#ff6b6b" if left else "#78808c"
        gun = disc(11, INK, rim=colour) + fill("M-3.5 2V-21H3.5V2Z", colour) + disc(5.5, colour)
        return f'<g transform="rotate({terrain.TURRETS.index(mark) * 60})">{gun}</g>'
    if not left:
        done = f'<g opacity=".35">{_TERMINAL}</g>' + stroke("M-6 0l5 5l9-12", "#7dffb5", 3)
        return done if mark == terrain.TERMINAL else ""
    work = disc(7, "#fff", 14, -13, INK) + text(left, 14, -9, 11, INK) if left > 1 else ""
    return {
        terrain.TERMINAL: _TERMINAL,
        terrain.INTEREST: disc(14, "#ffe25f", rim=INK) + text("?", 0, 7.5, 21, INK),
        terrain.REFUGEE: REFUGEE,
        terrain.LOOT: fill("M-12-8H12V10H-12Z", "#8a7340") + stroke("M-12-8H12V10H-12ZM-12-2H12M0-4V2", "#f0dba0", 1.6),
    }[mark] + work
