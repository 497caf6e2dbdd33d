"""The tokens of things to carry, and the badges that go on them."""

from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import art
from startable.games.masseffect.schema import Cargo
from startable.kit.drawing.pictures import round_picture

HALF = 18
_SCALE = 0.85
_PLATE = art.shape("M0-17Q11-11 17 0Q11 11 0 17Q-11 11-17 0Q-11-11 0-17Z", "#e9d8ff")
_EMBLEMS = {
    "case": art.stroke("M-3.5-5V-8H3.5V-5", art.INK)
    + art.shape("M-9-5H9V7H-9Z", "#8f6bd6")
    + art.disc(1.8, "#fff", 0, 1),
    "core": art.shape("M-6-8H6V8H-6Z", "#2fd0e8")
    + art.stroke("M-7-9H7M-7 9H7", art.INK, 3.5)
    + art.fill("M1.5-6L-3.5 1H-0.5L-1.5 6L3.5-1H0.5Z", art.INK),
    "charge": art.shape("M-8-4H8V7H-8Z", "#e8493a") + art.stroke("M-3-4V7M3-4V7M0-4Q0-10 5-9", art.INK, 1.6),
    "sample": art.shape("M-3-10H3V-3L8 8H-8L-3-3Z", "#5be39a") + art.stroke("M-4.5-10H4.5M-5 2H5", art.INK),
}
DELIVERED = art.bar("M-5 0l4 5l8-11", "#7dffb5", 3)
PLAIN = _PLATE + art.at(0, 0, _EMBLEMS["case"], _SCALE)


def drawing(kind: Cargo) -> str:
    return _PLATE + (round_picture(kind.image, 11) if kind.image else art.at(0, 0, _EMBLEMS[kind.emblem], _SCALE))


def symbol_id(kind: Cargo) -> str:
    return f"me-cargo-{kind.image.partition('.')[0] or kind.emblem}"


def symbols(box: Box) -> str:
    kinds = {symbol_id(thing.data): thing.data for mission in box.missions for thing in mission.things}
    return "".join(art.symbol(key, drawing(kind), HALF) for key, kind in kinds.items())
