"""Rules text with its dice and symbols drawn instead of named."""

import re

import htpy as h

from startable.games.aristeia.rules import dice
from startable.games.aristeia.scene import art
from startable.games.aristeia.schema import Content

_SYMBOLS = r"(?<![\w!-])(?:CS|CB|S|B|!)+(?![\w-])"


def pictured(content: Content, text: str) -> list[h.Node]:
    colours = "|".join(map(re.escape, content.dice))
    pieces: list[h.Node] = []
    start = 0
    for found in re.finditer(rf"(?:(\d) )?\b({colours})\b|{_SYMBOLS}", text):
        between = text[start : found.start()]
        pieces.append(" " if start and between == ", " else between)
        if found[2]:
            swatches = [art.die(content.dice[found[2]].colour, 0)] * int(found[1] or 1)
            pieces.append(h.span(".pip", role="img", aria_label=found[0])[swatches])
        else:
            pieces.append(h.span(".pip")[art.symbols(dice.read_symbols(found[0]))])
        start = found.end()
    return [*pieces, text[start:]]
