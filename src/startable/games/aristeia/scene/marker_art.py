"""The pictures of a pack's States, tokens and counters. All are SVG centred on the origin, and fit in one hex."""

from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.token_layout import TokenKind
from startable.games.aristeia.scene import art, tactic_art
from startable.kit.drawing.pictures import round_picture
from startable.kit.drawing.seats import INK

BOX = "-20 -20 40 40"
STATE = f'<path d="M0-13L13 0L0 13L-13 0Z" fill="#ff8fc7" stroke="{INK}"/>'
COUNTER_COLOUR = "#ffd75e"
COUNTER = f'<circle r="13" fill="{COUNTER_COLOUR}" stroke="{INK}"/><circle r="9" fill="none" stroke="{INK}"/>'
_BRICKS = "M-13-9H13V9H-13ZM-13 0H13M0-9V0M-6.5 0V9M6.5 0V9"
_MINE = "M-7 0A7 7 0 0 0 7 0A7 7 0 0 0-7 0M0-7V-13M0 7V13M-7 0H-13M7 0H13M5 5L9 9M-5 5L-9 9M5-5L9-9M-5-5L-9-9"


def token(kind: TokenKind) -> str:
    """A tile in its colour, with its own picture, or else a sign that follows from what it does."""
    colour = kind.written.colour
    tile = f'<path d="M0 0{art.HEX}" fill="{colour}" fill-opacity=".88" stroke="{colour}" stroke-width="1.5"/>'
    if kind.written.image:
        return f"{tile}{round_picture(kind.written.image, 13)}"
    return (
        f'{tile}<path transform="scale(.72)" d="{_sign(kind)}" fill="none" stroke="{art.ink_on(colour)}" '
        'stroke-width="2.6" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _sign(kind: TokenKind) -> str:
    effects = kind.ability.effects
    if kind.blocks_movement:
        return _BRICKS
    if kind.blocks_sight or not effects:
        return tactic_art.PICTURES["smoke" if kind.blocks_sight else "aim"]
    if effects[0].verb == "damage":
        return _MINE if kind.on_entering else tactic_art.PICTURES["flame"]
    return tactic_art.PICTURES[tactic_art.picture_of(kind.ability)]


def of_piece(box: Box, key: str) -> str:
    """`key` is its place in the content, such as "tokens.mine"."""
    table, _, word = key.partition(".")
    if table == "tokens":
        return token(box.token_kinds[box.token_ids.index(word)])
    return STATE if table == "states" else COUNTER
