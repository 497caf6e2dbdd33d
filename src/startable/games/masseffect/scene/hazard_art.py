"""The pictures on hazard cards, 100 units across. Unless a card has its own, what it does decides which."""

from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.pieces import Card
from startable.games.masseffect.scene import art
from startable.games.masseffect.scene.art import INK, at, bar, disc, mirrored, shape, stroke
from startable.kit.drawing.pictures import picture

HALF = 50
_HOT, _FLAME, _STEEL, _RED = "#ffe27a", "#ff8a2b", "#b8c4d6", "#ff4d57"
_BURST = "M0-44L9-20L30-33L23-10L47-4L25 8L36 31L12 23L2 46L-8 23L-33 34L-24 9L-47-2L-23-11L-31-34L-9-21Z"
_SPIRAL = "M0 0a5 5 0 0 1 10 0a12 12 0 0 1-24 0a19 19 0 0 1 38 0a27 27 0 0 1-54 0a36 36 0 0 1 68-14"
_SPIRAL = "M0 0a5 5 0 0 1 10 0a12 12 0 0 1-24 0a19 19 0 0 1 38 0a27 27 0 0 1-54 0a36 36 0 0 1 68-14"
_POD = bar("M0-52V-26M-9-44V-22M9-40V-22", _FLAME, 3) + shape("M-14-20H14L17 8L0 28L-17 8Z", _STEEL)
_POD += disc(6, _RED, 0, -2, INK)
_PICTURES = {
    "alarm": mirrored(bar("M30-6H46M24-25L36-35", _HOT, 4))
    + bar("M0-34V-46", _HOT, 4)
    + shape("M-21 24V-2Q-21-25 0-25Q21-25 21-2V24Z", _RED)
    + disc(8, _HOT)
    + stroke("M-14-4Q-13-15-5-18", "#fff0dc", 3)
    + shape("M-30 24H30V38H-30Z", _STEEL),
    "blast": shape(_BURST, _FLAME) + at(0, 0, shape(_BURST, _HOT), 0.55),
    "lure": bar(_SPIRAL, "#c49bff", 5) + disc(5, "#9dff57", 1, 2, INK),
    "arrival": at(-27, -8, _POD, 0.7) + at(29, -14, _POD, 0.6) + at(0, 12, _POD) + bar("M-44 42H44", _STEEL, 3),
    "gunfire": bar("M-4-2L44-32M2 10L46 0M-12-12L14-44", _HOT, 3.5)
    + at(-10, 2, shape(_BURST, _FLAME), 0.36)
    + shape("M-34 12L-16-1L-9 9L-27 22Z", _STEEL)
    + shape("M-46 42Q-46 12-28 12Q-10 12-10 42Z", _STEEL)
    + disc(5, _RED, -28, 27, INK),
    "assault": "".join(
        shape(f"M{x}-32H{x + 17}L{x + 38} 0L{x + 17} 32H{x}L{x + 21} 0Z", colour)
        for x, colour in ((-46, _RED), (-19, _FLAME), (8, _HOT))
    ),
    "lull": disc(30, "none", rim=_STEEL) + bar("M-44 0H-14L-6-16L6 16L14 0H44", _STEEL, 3),
}


def _picture_of(card: Card) -> str:
    reasons = {
        "alarm": card.escalation,
        "blast": card.push > 0,
        "lure": card.push < 0,
        "arrival": card.spawn,
        "gunfire": card.turrets,
        "assault": card.activate or card.elites,
    }
    return next((name for name, applies in reasons.items() if applies), "lull")


def drawing(card: Card) -> str:
    return str(picture(card.image, -HALF, -HALF, 2 * HALF, 2 * HALF, 8)) if card.image else _PICTURES[_picture_of(card)]


def symbol_id(card: Card) -> str:
    return f"me-hazard-{card.image.partition('.')[0] or _picture_of(card)}"


def symbols(box: Box) -> str:
    drawings = {f"me-hazard-{name}": drawn for name, drawn in _PICTURES.items()}
    drawings |= {symbol_id(card): drawing(card) for card in box.cards}
    return "".join(art.symbol(key, drawn, HALF) for key, drawn in drawings.items())
