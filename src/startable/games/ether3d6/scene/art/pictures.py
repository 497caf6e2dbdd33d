"""The cards' pictures and the view from the window. Each is 100 high, and runs `half` to either side of x = 0.

Its subject lies within 70 of the middle, so one picture serves a card, a window and a banner.
"""

from collections.abc import Callable

from startable.games.ether3d6.scene.art import apparatus
from startable.games.ether3d6.scene.art.apparatus import CRYSTAL, ETHER, MISSILE, glow
from startable.games.ether3d6.scene.art.shapes import SYMBOL_COLOURS, moved
from startable.kit.drawing.pictures import picture

CARD_HALF, BANNER_HALF = 75, 230
_BLACK, _RED, _LAMP = "#0a0b12", "#ff5c47", "#ffe9b0"
_NIGHT, _DUSK, _ALERT = ("#0b1030", "#1f5a6e"), ("#190f30", "#9a4658"), ("#2a0a18", "#e2552f")
_DAWN, _INDOORS, _CELL = ("#2f6fa3", "#ffd98f"), ("#0b222b", "#17525a"), ("#160a10", "#4d1a1c")
_BANDS = 10
_PEAKS = (9, 17, 6, 13, 21, 8, 15, 4, 11)


def _sky(half: int, colours: tuple[str, str]) -> str:
    top, bottom = (bytes.fromhex(colour[1:]) for colour in colours)
    bands = ""
    for band in range(_BANDS):
        mixed = bytes(a + (b - a) * band // (_BANDS - 1) for a, b in zip(top, bottom, strict=True))
        bands += f'<path d="M-{half} {band * 8}H{half}V100H-{half}Z" fill="#{mixed.hex()}"/>'
    return bands


def _land(half: int, colours: tuple[str, str]) -> str:
    stars = "".join(f"M{x} {4 + x * x % 41}h.1" for x in range(7 - half, half, 19))
    ridge = "".join(f"L{x} {82 - _PEAKS[x // 25 % len(_PEAKS)]}" for x in [*range(-half, half, 25), half])
    return (
        f'{_sky(half, colours)}<path d="{stars}" stroke="#fff" stroke-opacity=".7" stroke-linecap="round"/>'
        f'<path d="M-{half} 100{ridge}V100Z" fill="{_BLACK}" fill-opacity=".45"/>{_floor(half, 86)}'
    )


def _floor(half: int, top: int, colour: str = _BLACK) -> str:
    return f'<path d="M-{half} {top}H{half}V100H-{half}Z" fill="{colour}"/>'


def _beam(x: float, y: float, left: float, right: float, end: float, colour: str = _LAMP) -> str:
    return f'<path d="M{x} {y}L{left} {end}H{right}Z" fill="{colour}" fill-opacity=".2"/>'


def _mine(x: float, lights: str = _RED) -> str:
    return moved(
        x,
        87,
        f'<path d="M-28 0V-13L-19-19V-13L-10-19V0ZM11 0L13-38H17L18-16H21L22-30H26L28 0ZM-12-10H12V0H-12Z" '
        f'fill="{_BLACK}"/><g fill="none" stroke="{_BLACK}" stroke-width="2"><circle cy="-43" r="7"/>'
        '<path d="M-9 0L-3-38H3L9 0M-7-12L5-24L-4-34M7-12L-5-24L4-34M-7-43H7M0-50V-36"/></g>'
        f'<path d="M-24-8h3m3 0h3M-6-5h3m3 0h3M14-37h2M23-29h2M16-9h3m3 0h3" stroke="{lights}" stroke-width="2.4"/>',
    )


def _lab(x: float, lights: str = ETHER) -> str:
    return moved(
        x,
        87,
        f'<path d="M-28 0V-11H-17A17 17 0 0 1 17-11H27V0ZM21-11V-30H23V-11Z" fill="{_BLACK}"/>'
        f'<path d="M-10-14A11 11 0 0 1 10-14Z" fill="{lights}"/>'
        f'<path d="M-24-6H24" stroke="{lights}" stroke-width="2.4" stroke-dasharray="4 3"/>',
    )


def _person(x: float, y: float, scale: float = 1, colour: str = _BLACK, helmet: bool = False) -> str:
    body = f'<circle cy="-44" r="6.5" fill="{colour}"/>'
    body += f'<path d="M-12-29Q-12-36-5-36H5Q12-36 12-29L11-12H7V0H-7V-12H-11Z" fill="{colour}"/>'
    return moved(x, y, body + f'<path d="M-5-45H5" stroke="{_RED}" stroke-width="2.4"/>' * helmet, scale)


def _lamp(x: float, spread: float, end: float) -> str:
    shade = (
        f'<path d="M{x - 1} 0h2v5l9 8h-20l9-8Z" fill="{_BLACK}"/><path d="M{x - 5} 13a5 4 0 0 0 10 0Z" fill="{_LAMP}"/>'
    )
    return _beam(x, 6, x - spread, x + spread, end) + shade


def _searchlights(x: float, count: int) -> str:
    return "".join(_beam(x, 78, x + lean, x + lean + 13, 0) for lean in (-42, 12, -78, -16)[:count])


def _satellite(x: float, y: float) -> str:
    wings = '<path d="M-14-3H-5V3H-14ZM5-3H14V3H5Z" fill="#7fa6d9"/><path d="M-3-4H3V4H-3Z" fill="#e8e4da"/>'
    return f'<g transform="translate({x} {y}) rotate(-18)">{wings}<circle cy="6" r="1.6" fill="{_RED}"/></g>'


def _missiles(x: float) -> str:
    flights = ((-22, 30, 158), (-62, 22, 150), (-52, 48, 140))
    return "".join(
        f'<path d="M{x} 72Q{x} {y - 26} {x + by + 18} {y - 9}" fill="none" stroke="#ffd9c2" stroke-opacity=".4" '
        f'stroke-width="2"/><g transform="translate({x + by} {y}) rotate({turn}) scale(.75)">{MISSILE}</g>'
        for by, y, turn in flights
    )


def window(setback: int, half: int) -> str:
    """The mine as the laboratory sees it: each setback wakes it further."""
    sky = (_NIGHT, _NIGHT, _NIGHT, _DUSK, _DUSK, _ALERT)[setback]
    threats = _satellite(-50, 22) + _satellite(75, 16) if setback == 4 else _missiles(24) * (setback == 5)
    moon = moved(-82, 26, glow(20, "#fff", 0.04) + '<circle r="9" fill="#efe8d2"/>') * (setback < 4)
    return _land(half, sky) + moon + _searchlights(24, setback % 5) + threats + _mine(24)


def _replication(half: int) -> str:
    twin = '<path d="M0-30L12-13L8 17L0 25L-8 17L-12-13ZM-12-13L0-7L12-13M0-7V25" fill="none" stroke-dasharray="3 2"/>'
    return (
        _sky(half, _INDOORS)
        + _floor(half, 84, "#3b2a1d")
        + _lamp(-30, 34, 84)
        + moved(-30, 58, glow(36) + CRYSTAL)
        + f'<g stroke="{ETHER}" stroke-width="1.4">{moved(36, 58, twin)}'
        + '<path d="M-2 52H16M11 47L16 52L11 57" fill="none"/></g>'
    )


def _development(half: int) -> str:
    flasks = moved(-50, 64, apparatus.flask(SYMBOL_COLOURS[0]), 0.62) + moved(
        52, 58, apparatus.flask(SYMBOL_COLOURS[1]), 0.8
    )
    coil = moved(0, 40, glow(40)) + moved(0, 48, apparatus.COIL)
    return _sky(half, _INDOORS) + _floor(half, 84, "#3b2a1d") + flasks + coil


def _production(half: int) -> str:
    belt = f'<path d="M{6 - half} 85H{half - 4}" stroke="#8a9aa1" stroke-width="7" '
    belt += 'stroke-linecap="round" stroke-dasharray=".1 12"/>'
    line = "".join(moved(x, 59, apparatus.housing(number, True), 0.52) for number, x in enumerate((-60, -27, 11, 51)))
    return _sky(half, _INDOORS) + _lamp(-36, 34, 78) + _lamp(36, 34, 78) + _floor(half, 78) + belt + line


def _transfer(half: int) -> str:
    return _land(half, _ALERT) + _lab(-40, _RED) + moved(22, 50, apparatus.DISH)


def _boardroom(half: int) -> str:
    screen = f'<path d="M-34 10H34V56H-34Z" fill="#0d3238" stroke="{_RED}"/>'
    twins = moved(-14, 35, CRYSTAL, 0.6) + moved(14, 35, CRYSTAL, 0.6)
    directors = "".join(_person(x, 100, size) for x, size in ((-54, 1), (-20, 0.76), (20, 0.76), (54, 1)))
    return _sky(half, ("#2a0d14", "#a3352b")) + screen + twins + directors + _floor(half, 94)


def _arrest(half: int) -> str:
    guards = _person(-32, 90, 1.35, helmet=True) + _person(32, 90, 1.35, helmet=True)
    arms = f'<path d="M-22 52L-11 62M22 52L11 62" stroke="{_BLACK}" stroke-width="6" stroke-linecap="round"/>'
    room = _sky(half, ("#2a0d14", "#a3352b")) + _floor(half, 88, "#1d0c10") + _lamp(0, 44, 96)
    return room + _person(0, 92, 1.15, "#7fd9cd") + guards + arms


def _questioning(half: int) -> str:
    agent = (
        f'<path d="M-22 50V90M-22 73H-2V90" fill="none" stroke="{_BLACK}" stroke-width="3"/><circle cx="3" cy="48" '
        'r="6.5" fill="#7fd9cd"/><path d="M-19 71Q-21 46-5 46L0 55L-7 63H7V90H0V71Z" fill="#7fd9cd"/>'
    )
    bars = "".join(f"M{x} 0V100" for x in range(4 - half, half, 12) if abs(x) > 54)
    room = _sky(half, _CELL) + _floor(half, 88, "#2d1215") + _lamp(-6, 40, 96)
    return room + agent + _person(34, 94, 1.45, helmet=True) + f'<path d="{bars}" stroke="{_BLACK}" stroke-width="3"/>'


def _hunt(half: int) -> str:
    sights = f'<g fill="none" stroke="{_RED}" stroke-width="1.8"><circle r="21"/>'
    sights += '<path d="M0-27V-14M0 14V27M-27 0H-14M14 0H27"/></g>'
    beams = _beam(-48, 22, -26, 14, 86, _RED) + _beam(46, 16, -14, 30, 86, _RED)
    return _land(half, _DUSK) + beams + _satellite(-48, 18) + _satellite(46, 13) + _lab(0) + moved(0, 69, sights)


def _launch(half: int) -> str:
    return _land(half, _ALERT) + _missiles(42) + _mine(42) + _lab(-44)


def _victory(half: int) -> str:
    lanes = [(x, 18 + x * x % 23) for x in (-52, -8, 36, -150, -104, 96, 160) if abs(x) < half - 15]
    cargo = "".join(
        f'<path d="M-30 66Q{(x - 30) // 2} 60 {x} {y + 9}" fill="none" stroke="#fff" stroke-opacity=".45" '
        f'stroke-dasharray="2 3"/>{moved(x, y, apparatus.housing(number % 4, True), 0.32)}'
        for number, (x, y) in enumerate(lanes)
    )
    sun = moved(10, 62, glow(36, "#fff3c4", 0.14))
    return _land(half, _DAWN) + sun + _floor(half, 86) + cargo + _lab(-30) + _mine(44, "#2b2b33")


def _survival(half: int) -> str:
    fire = '<path d="M-62 87Q-70 66-57 56Q-56 66-50 66Q-52 48-38 40Q-39 56-29 60Q-26 54-21 52Q-8 72-16 87Z" '
    fire += 'fill="#ff8a3a"/>'
    signal = f'<path d="M-16 56L46 24" stroke="{ETHER}" stroke-width="2.4" stroke-dasharray="6 3 2 3"/>'
    return (
        _land(half, _DUSK) + fire + _lab(-38, "#ffd27a") + signal + moved(50, 24, glow(22) + moved(0, 1, CRYSTAL, 0.42))
    )


def _crater(half: int) -> str:
    cloud = (
        '<path d="M-26 87Q-7 80-7 46H7Q7 80 26 87Z" fill="#ff9b4a"/><path d="M-30 48A13 13 0 0 1-29 23A18 15 0 0 1 0 13'
        'A18 15 0 0 1 29 23A13 13 0 0 1 30 48Z" fill="#ffc06a"/><path d="M-19 43A9 9 0 0 1-14 27A15 11 0 0 1 14 27'
        'A9 9 0 0 1 19 43Z" fill="#fff3d0"/>'
        '<ellipse cy="62" rx="22" ry="4" fill="none" stroke="#ffe0b0" stroke-width="2"/>'
    )
    return _land(half, _ALERT) + moved(0, 48, glow(48, "#ffd9a0")) + cloud + _mine(150) * (half > 180)


CARDS: dict[str, Callable[[int], str]] = {
    "stage1": _replication,
    "stage2": _development,
    "stage3": _production,
    "stage4": _transfer,
    "setback1": _boardroom,
    "setback2": _arrest,
    "setback3": _questioning,
    "setback4": _hunt,
    "setback5": _launch,
    "outcome1": _victory,
    "outcome2": _survival,
    "outcome3": _crater,
}


def of_card(name: str, image: str, half: int) -> str:
    """`image` is the card's own picture, if a pack gave it one."""
    return str(picture(image, -half, 0, 2 * half, 100)) if image else CARDS[name](half)


def view_box(half: int) -> str:
    return f"-{half} 0 {2 * half} 100"
