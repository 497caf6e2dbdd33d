"""The drawings that a table's page holds once. Stored moments name them, so their ids never change."""

from startable.games.masseffect.rules import dice, terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import art, cargo_art, enemy_art, floor, hazard_art, portraits
from startable.kit.drawing import hexes
from startable.kit.drawing.pictures import round_picture

_TOKENS = {terrain.TERMINAL: "terminal", terrain.INTEREST: "interest", terrain.REFUGEE: "refugee", terrain.LOOT: "loot"}
TURRET, FIRE, COOLANT, DRONE = "me-turret", "me-fire", "me-coolant", "me-drone"


_HEART = "M-13 26L-21.5 17A5.4 5.4 0 0 1-13 10.5A5.4 5.4 0 0 1-4.5 17Z"
_SHIELD = "M5.5 9H20.5V17Q20.5 22 13 25Q5.5 22 5.5 17Z"
_BOARD = {
    "shadow": '<ellipse cy="14" rx="22" ry="11" fill="#00000066"/>',
    "halo": art.disc(28, "#ffe28a2e") + art.disc(23, "#ffe28a", rim=art.INK),
    "vitals": art.shape(_HEART, "#c9202b") + art.shape(_SHIELD, "#0f4aa8"),
    "hex": f'<path d="{hexes.outline(floor.SIZE - 3.5)}"/>',
}
"""Parts of the map's figures and hexes, at their own size."""
_MARKERS = {
    "danger": art.fill(hexes.outline(floor.SIZE - 1), "#a80f2238") + art.shape("M0 13L6 23H-6Z", "#ff7a7a"),
    "aims": art.shape("M-6-6L6 0L-6 6Z", "#ff6b6b"),
    "nears": art.shape("M-7-6L5 0L-7 6L-4 0Z", "#ffd9a8"),
}


def token_id(mark: str) -> str:
    return f"me-{_TOKENS[mark]}" if mark in _TOKENS else TURRET


def loot_id(box: Box, key: str) -> str:
    """For loot that has been turned up."""
    return f"me-loot-{key}" if box.content.loot[key].image else token_id(terrain.LOOT)


def draw(box: Box) -> str:
    small = {
        **{art.die_id(name): (art.die(name), 21) for name in (*dice.NAMES, "star")},
        **{token_id(mark): (art.token(mark, 1), 18) for mark in _TOKENS},
        TURRET: (art.token(terrain.TURRETS[1], 1), 22),
        FIRE: (art.FLOOR_MARKS[terrain.INFERNO], 27),
        COOLANT: (art.FLOOR_MARKS[terrain.COOLANT], 27),
        DRONE: (art.DRONE, 13),
        **{
            loot_id(box, key): (round_picture(loot.image, 18), 18)
            for key, loot in box.content.loot.items()
            if loot.image
        },
    }
    drawn = "".join(art.symbol(key, drawing, half) for key, (drawing, half) in small.items())
    drawn += "".join(f'<g id="me-{key}">{drawing}</g>' for key, drawing in _BOARD.items())
    for key, drawing in _MARKERS.items():
        turned = ' orient="auto"' * (key != "danger")
        drawn += f'<marker id="me-{key}" markerUnits="userSpaceOnUse" overflow="visible"{turned}>{drawing}</marker>'
    return drawn + portraits.symbols(box) + enemy_art.symbols(box) + hazard_art.symbols(box) + cargo_art.symbols(box)
