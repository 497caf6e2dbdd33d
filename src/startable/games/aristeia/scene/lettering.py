"""Rules text with its dice and symbols drawn instead of named."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from startable.games.aristeia.rules import dice
from startable.games.aristeia.scene import art
from startable.games.aristeia.schema import Content
from startable.kit.drawing import tags as h

_SYMBOLS = r"(?<![\w!-])(?:CS|CB|S|B|!)+(?![\w-])"


@dataclass(frozen=True)
class Pictured:
    """Some dice of one kind or, without a `die`, some symbols."""

    text: str
    die: str
    count: int


def split(content: Content, text: str) -> Iterator[str | Pictured]:
    colours = "|".join(map(re.escape, content.dice))
    start = 0
    for found in re.finditer(rf"(?:(\d) )?\b({colours})\b|{_SYMBOLS}", text):
        between = text[start : found.start()]
        yield " " if start and between == ", " else between
        yield Pictured(found[0], found[2] or "", int(found[1] or 1))
        start = found.end()
    yield text[start:]


def pictured(content: Content, text: str) -> list[h.Node]:
    pieces: list[h.Node] = []
    for piece in split(content, text):
        if isinstance(piece, str):
            pieces.append(piece)
        elif piece.die:
            swatches = [art.die(content.dice[piece.die].colour, 0)] * piece.count
            pieces.append(h.span(".pip", role="img", aria_label=piece.text)[swatches])
        else:
            pieces.append(h.span(".pip")[art.symbols(dice.read_symbols(piece.text))])
    return pieces
