"""The pieces of ETHER3D6 Takedown in plain lines, for `pack check`."""

from collections.abc import Iterator, Sequence

from startable.games.ether3d6.rules.box import SYMBOL_NAMES, TECHNICIANS, Box, faces_between
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.schema import Content, Options
from startable.kit.drawing.phrases import counted, listed


def lines(content: Content, key: str) -> Iterator[str]:
    match key.split("."):
        case ["clock"]:
            waits = listed(map(words.minutes, content.clock.setbacks))
            yield f"Setbacks after {waits}; then {words.minutes(content.clock.transfer)} to transfer."
        case ["efficiency", word]:
            section = content.efficiency[word]
            yield f"It gives {counted(section.rerolls, 'reroll')}. Its rows, from the bottom:"
            yield from (_by_symbol([words.span_of(faces_between(*box)) for box in row]) for row in section.rows)
        case ["housings", word]:
            yield f"Research boxes: {_by_symbol(getattr(content.housings, word).columns)}."
        case ["shapes", word]:
            yield from (" ".join(row.upper()) for row in content.shapes[word].squares)
        case ["cards", word]:
            yield f"{words.card_title(word)}: {words.card_of(content, word).story}"
            yield words.card_rule(Box(TECHNICIANS, Options(clock="real"), content), word, None)
        case ["awards", word]:
            yield words.award_of(content, word).story


def _by_symbol(values: Sequence[object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(SYMBOL_NAMES, values, strict=True))
