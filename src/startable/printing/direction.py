"""Puts a line's words in the order in which they are seen, for scripts that run from right to left."""

import re

from bidi import get_display

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
"""Unicode's blocks for those scripts. Their digits still run from left to right."""
_LETTERS = re.compile(rf"(?:(?!\d)[{_RIGHT_TO_LEFT}])+")
_WORDS = re.compile(rf" |{_LETTERS.pattern}|(?:\d|[^ {_RIGHT_TO_LEFT}])+")


def is_right_to_left(word: str) -> bool:
    return _LETTERS.match(word) is not None


def left_to_right(line: str) -> list[str]:
    """The words and spaces of a line. A right-to-left word is turned back, because the shaper needs it as typed."""
    words = _WORDS.findall(str(get_display(line)))
    return [str(get_display(word, base_dir="R")) if is_right_to_left(word) else word for word in words]
