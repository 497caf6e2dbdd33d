"""The characters' faces, which are our own designs. Each fills a circle of radius 32 around the origin.

No two have the same backdrop or outline, so they differ at the size of a figure, and in grey.
"""

import zlib

from startable.games.aristeia.schema import Character
from startable.kit.drawing.pictures import round_picture
from startable.kit.drawing.seats import INK

RADIUS = 32
_HEAD = "M-16-6Q-16-23 0-23Q16-23 16-6V3Q14 17 0 20Q-14 17-16 3Z"
_CHEEK = "M16-6V3Q14 17 0 20Q11 13 11 2V-6Q11-18 4-22Q16-20 16-6Z"
_SHOULDERS = "M-22 23.2Q-16 17-7 16H7Q16 17 22 23.2A32 32 0 0 1-22 23.2Z"
_WHITE = "#f7f5ee"


def _shape(outline: str, fill: str) -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def _line(path: str, colour: str = INK, width: float = 1.8) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'


def _disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _backdrop(outer: str, inner: str) -> str:
    return _disc(0, 0, RADIUS, outer) + _disc(0, -2, 26, inner)


def _head(skin: str, shade: str) -> str:
    return _shape("M-7 12H7V21L0 27L-7 21Z", shade) + _shape(_HEAD, skin) + _shape(_CHEEK, shade)


def _eyes(y: float, iris: str = INK, white: str = _WHITE) -> str:
    """Narrowed, with the outer corners raised."""
    lids = _shape(f"M-12.5 {y - 2}q6-2.5 9.5 3q-7 3.5-9.5-3ZM12.5 {y - 2}q-6-2.5-9.5 3q7 3.5 9.5-3Z", white)
    return lids + _disc(-7, y - 0.2, 1.9, iris) + _disc(7, y - 0.2, 1.9, iris)


_MUSHASHI = (
    _backdrop("#e9dcc0", "#fbf3df")
    + _shape(_SHOULDERS, "#7d1420")
    + _shape("M-17-8L-28 13Q-21 18-13 17H13Q21 18 28 13L17-8Z", "#9c1a26")
    + _line("M-21 1L-15 3M-24 8L-14 10M21 1L15 3M24 8L14 10", "#f2b93b", 1.4)
    + _head("#e9b98e", "#c8916a")
    + _eyes(-1)
    + _line("M-13-6L-3-3M13-6L3-3", width=2.4)
    + _shape("M-16 3L-5 5L0 2L5 5L16 3Q15 18 0 22Q-15 18-16 3Z", "#1c1a24")
    + _line("M-6 12H6M-4 16H4", "#8a8498", 1.5)
    + _shape("M-19-6Q-19-25 0-25Q19-25 19-6L23-3L12-8H-12L-23-3Z", "#d22c34")
    + _shape("M0-10Q-17-12-15-28Q-10-17 0-17Q10-17 15-28Q17-12 0-10Z", "#ffd34e")
    + _disc(0, -13, 3.6, "#7d1420")
)
_EIGHT_BALL = (
    _backdrop("#0f7a46", "#1fa862")
    + _shape(_SHOULDERS, _WHITE)
    + _disc(-19, 3, 4, "#7a4a2e")
    + _disc(19, 3, 4, "#7a4a2e")
    + _shape("M-19-6H19V6Q18 23 0 24Q-18 23-19 6Z", "#9a6240")
    + _shape("M19-6V6Q18 23 0 24Q14 19 14 5V-6Z", "#7a4a2e")
    + _shape("M-21-3Q-22-29 0-29Q22-29 21-3Q0-8-21-3Z", "#14141b")
    + _line("M-16-14Q-14-22-9-24", "#6f7288", 2)
    + _disc(0, -17, 8.6, _WHITE)
    + f'<g fill="none" stroke="{INK}" stroke-width="1.9"><circle cy="-20" r="2.4"/><circle cy="-14.4" r="3.1"/></g>'
    + _line("M-12 2Q-8-2-4 2M12 2Q8-2 4 2", width=2.2)
    + _line("M-3 7Q0 9 3 7", "#5a331d")
    + _shape("M-11 11Q0 14 11 11Q9 20 0 20Q-9 20-11 11Z", _WHITE)
    + _shape("M3 12.4L7 12V16.5H3Z", "#ffc93c")
)
_GATA = (
    _backdrop("#d6337f", "#ff66ab")
    + _shape(_SHOULDERS, "#221a33")
    + _shape("M-20 8L-21-10L-19-25.5L-6-20H6L19-25.5L21-10L20 8Q16 20 0 22Q-16 20-20 8Z", "#221a33")
    + _shape("M-17-21L-10-18L-17-12ZM17-21L10-18L17-12Z", "#ff9fcb")
    + _shape("M-15 2L-5 4L0 7L5 4L15 2Q13 16 0 20Q-13 16-15 2Z", "#d9a071")
    + _shape("M-15-7Q-5-8-3 1Q-14 3-15-7ZM15-7Q5-8 3 1Q14 3 15-7Z", "#d5ff4f")
    + _line("M-8.5-5V0M8.5-5V0", width=2.2)
    + _shape("M-2.5 6H2.5L0 9.5Z", "#221a33")
    + _line("M-5 13Q1 16 7 11.5", "#8c1e45", 2)
    + _line("M-13 8L-26 6M-12 11L-25 13M13 8L26 6M12 11L25 13", _WHITE, 1.1)
)
_WILD_BILL = (
    _backdrop("#8a3a1c", "#cf6a2c")
    + _shape(_SHOULDERS, "#3d2a22")
    + _shape("M-19-8H19L20 12L12 8H-12L-20 12Z", "#d8d2c8")
    + _head("#e3a982", "#bd8260")
    + _line("M-11 0H-4", width=2.6)
    + _disc(7.5, 0, 4.6, "#3a3d4d")
    + _disc(7.5, 0, 2.6, "#66f0ff")
    + _shape("M-12 20L0 22L12 20L0 31Z", "#1fa9a0")
    + _shape("M0 6Q-7 4-11 10Q-14 12-17 9Q-16 18-8 15Q-2 13 0 10Q2 13 8 15Q16 18 17 9Q14 12 11 10Q7 4 0 6Z", _WHITE)
    + _shape("M-14-11L-12-27Q-7-30 0-26Q7-30 12-27L14-11Z", "#f3e6c8")
    + _shape("M-13.5-16H13.5L14-11H-14Z", "#3d2a22")
    + _shape("M-28-15Q-20-10 0-12Q20-10 28-15Q28-4 14-5Q0-7-14-5Q-28-4-28-15Z", "#fff6df")
    + _line("M-14-4.5Q0-6.5 14-4.5", "#7a4f38", 1.6)
)
_MAXIMUS = (
    _backdrop("#3c2a86", "#5a43bd")
    + _shape("M-27 17Q-20 10-8 15H8Q20 10 27 17A32 32 0 0 1-27 17Z", "#7c879c")
    + _shape("M-17-20Q-13-31 0-31.5Q13-31 17-20L0-14Z", "#e5342b")
    + _line("M-10-27L-6-21M0-30V-22M10-27L6-21", "#8f1714", 1.4)
    + _shape("M-19-6Q-19-23 0-23Q19-23 19-6V14L7 24H-7L-19 14Z", "#dbe2ee")
    + _shape("M0-23Q19-23 19-6V14L7 24H0Z", "#a6b1c6")
    + _shape("M-15-5L0-2L15-5V2L4 5V24H-4V5L-15 2Z", "#161a2a")
    + _line("M-12-1L-5 1M12-1L5 1", "#ffd34e", 2.4)
    + _shape("M-19-11L0-8L19-11V-7L0-4L-19-7ZM-2.5-23H2.5V-7H-2.5Z", "#e8a92e")
    + _line("M-13 9V13M-9 10V16M13 9V13M9 10V16", "#58627a", 1.6)
)
_LUNAH = (
    _backdrop("#0d1736", "#1b2c5e")
    + _shape("M0-30Q21-24 24 2Q24 14 22 23.2A32 32 0 0 1-22 23.2Q-24 14-24 2Q-21-24 0-30Z", "#66803a")
    + _shape("M0-30Q21-24 24 2Q24 14 22 23.2A32 32 0 0 1 0 32Z", "#4d632b")
    + _shape("M0-22Q18-16 18 4Q15 20 0 26Q-15 20-18 4Q-18-16 0-22Z", "#151d12")
    + _shape("M-14-8Q0-22 14-8V3Q12 16 0 20Q-12 16-14 3Z", "#f4d3b8")
    + _shape("M0-21Q15-16 15-3Q6-7 3-13Q-3-4-12-3L-13 16Q-20 2-15-9Q-10-18 0-21Z", "#eef1ff")
    + _line("M-11 1Q-7 3.5-3.5 1.5")
    + _disc(7.5, 1, 7, "#23252e")
    + _disc(7.5, 1, 4.8, "#ff3b3b")
    + _line("M7.5-4V6M2.5 1H12.5", "#ffe3dc", 0.9)
    + _line("M-3.5 13H3.5", "#a34a55", 2)
)
_PARVATI = (
    _backdrop("#6fd6c8", "#b6f5e9")
    + _disc(0, -23, 8.5, "#1d1524")
    + _shape("M-19 10Q-24-24 0-24Q24-24 19 10Z", "#1d1524")
    + _shape(_SHOULDERS, _WHITE)
    + _head("#bd7f52", "#9c6239")
    + _shape("M-17-3Q-19-24 0-24Q19-24 17-3Q13-11 0-13Q-13-11-17-3Z", "#1d1524")
    + _shape("M-18-15Q0-23 18-15V-8Q0-15-18-8Z", _WHITE)
    + _disc(0, -15, 7, _WHITE)
    + _shape("M-1.8-20H1.8V-16.8H5V-13.2H1.8V-10H-1.8V-13.2H-5V-16.8H-1.8Z", "#0c9a62")
    + _eyes(1)
    + _line("M-12-4Q-8-6-4-4M12-4Q8-6 4-4", width=1.4)
    + _shape("M-5.5 11Q0 12 5.5 11Q0 18-5.5 11Z", "#8c1e35")
    + _disc(-17, 9, 2.8, "#ffc93c")
    + _disc(17, 9, 2.8, "#ffc93c")
)
_HEXXER = (
    _backdrop("#15101f", "#35194f")
    + _shape(_SHOULDERS, "#8b3df0")
    + _shape("M-17 8L-27 2L-20-4L-28-13L-17-15L-18-26L-7-22L0-31L6-22L17-27L17-16L28-13L20-4L27 2L17 8Z", "#9dff2e")
    + _head("#f1dfe6", "#cfb2c4")
    + _shape("M-17-6Q-18-25 0-25Q18-25 17-6L11-13L6-7L1-14L-5-7L-10-13Z", "#7fe01a")
    + _shape("M-18-5H18V4L4 6L0 3L-4 6L-18 4Z", "#1a1226")
    + _line("M-12-2L-7 0.5L-12 3M12-2L7 0.5L12 3", "#ff5df0", 2)
    + _line("M-5 13Q2 15 6 11", "#5b1f8f", 2.2)
    + _line("M-12 8V11H-9", "#2bb8c9", 1.1)
)
_FACES = {
    ("mushashi", "blade"): _MUSHASHI,
    ("eight-ball", "ball"): _EIGHT_BALL,
    ("gata", "cat"): _GATA,
    ("wild-bill", "hat"): _WILD_BILL,
    ("maximus", "shield"): _MAXIMUS,
    ("lunah", "sight"): _LUNAH,
    ("parvati", "cross"): _PARVATI,
    ("hexx3r", "spark"): _HEXXER,
}

_EMBLEMS = {
    "blade": _line("M-8 8L8-8M8 8L-8-8M-8 3L-3 8M8 3L3 8", width=2.6),
    "ball": f'<circle r="10"/><circle r="5" fill="{_WHITE}"/>',
    "cat": '<path fill-rule="evenodd" d="M-9-10L-3-5H3L9-10V2Q9 9 0 10Q-9 9-9 2ZM-6.5-1Q-6 3-1.5 2.5Z'
    'M6.5-1Q6 3 1.5 2.5Z"/>',
    "hat": '<path d="M-6 0L-4.5-8Q-2-9 0-7Q2-9 4.5-8L6 0Z"/><path d="M-12-1Q-8 3 0 2Q8 3 12-1Q11 8 0 7Q-11 8-12-1Z"/>',
    "shield": '<path fill-rule="evenodd" d="M0-11L9-7.5Q10 6 0 11.5Q-10 6-9-7.5ZM0-5L-4 0L0 5.5L4 0Z"/>',
    "sight": _line("M-7 0A7 7 0 0 0 7 0A7 7 0 0 0-7 0M0-11V-4M0 11V4M-11 0H-4M11 0H4", width=2.2),
    "cross": '<path d="M-3.5-10H3.5V-3.5H10V3.5H3.5V10H-3.5V3.5H-10V-3.5H-3.5Z"/>',
    "spark": '<path d="M4-12L-8 2H-1L-4 12L8-3H1Z"/>',
    "star": '<path d="M0-11L3-4L10.5-3.5L5 1.5L6.5 9L0 5L-6.5 9L-5 1.5L-10.5-3.5L-3-4Z"/>',
}
_HELMETS = ("#ff8a6b", "#ffe066", "#8ce99a", "#74dfe8", "#b9a2ff", "#ffa8d8", "#e9ecf2")
_BACKDROPS = (("#5c1a2e", "#86294a"), ("#123f4d", "#1c6478"), ("#3d3d16", "#636326"), ("#2b2f3d", "#4a5068"))


def face(key: str, character: Character) -> str:
    """Without a picture, a pack's own character, or one that it gave another emblem, wears a helmet with the emblem."""
    if character.image:
        return _disc(0, 0, RADIUS, _WHITE) + str(round_picture(character.image, RADIUS))
    return _FACES.get((key, character.emblem)) or _helmeted(key, character.emblem)


def _helmeted(key: str, emblem: str) -> str:
    backdrop, helmet = divmod(zlib.crc32(key.encode()) % (len(_BACKDROPS) * len(_HELMETS)), len(_HELMETS))
    return (
        _backdrop(*_BACKDROPS[backdrop])
        + _shape(_SHOULDERS, "#aab1c4")
        + _shape("M-20-6Q-20-29 0-29Q20-29 20-6V10Q16 23 0 25Q-16 23-20 10Z", _HELMETS[helmet])
        + _shape("M-17 1Q0 4 17 1V9Q10 16 0 16Q-10 16-17 9Z", "#161a2a")
        + _line("M-12 6L-5 7.5M12 6L5 7.5", _WHITE, 2)
        + f'<g transform="translate(0 -12) scale(1.1)" fill="{INK}">{_EMBLEMS[emblem]}</g>'
    )
