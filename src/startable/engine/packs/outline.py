"""Finds the line of every key in TOML text, which `tomllib` does not tell.

It also runs before `tomllib` to refuse deep nesting, on which that recurses or takes quadratic time. So it
must get through any text, valid or not.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

MAX_NESTING = 12
_MAX_VALUES = 50_000
_TOO_DEEP = f"values are nested more than {MAX_NESTING} deep."

_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.?|"(?!""))*+"{0,5}'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]|\\[^\n]?)*+"?|'[^'\n]*+'?"""
    r"""|\#[^\n]*+|[\n\[\]{}=,.]|[^\s\[\]{}=,."'\#]++""",
    re.DOTALL,
)

_Path = tuple[str, ...]


class Spot(NamedTuple):
    line: int
    text_line: int = 0
    """Where the first line of its value stands, if that is a text of many lines."""


class LimitExceeded(Exception):
    def __init__(self, problem: str, line: int) -> None:
        self.problem = problem
        self.line = line


@dataclass
class _Bracket:
    path: _Path
    items: int | None
    """How many items of a list have ended. None for an inline table."""


class _Scanner:
    def __init__(self) -> None:
        self.spots: dict[str, Spot] = {}
        self._line = 1
        self._table: _Path = ()
        self._lengths: dict[_Path, int] = {}
        """The length so far of each array of tables."""
        self._open: list[_Bracket] = []
        self._heading = 0
        """How many brackets began the heading that is being read."""
        self._words: list[str] = []
        self._after_dot = False
        self._value: _Path | None = None
        """The key whose value is being read, or None while a key is."""

    def take(self, token: str) -> None:
        if token == "\n" and not self._open:
            self._heading, self._words, self._value = 0, [], None
        elif token in ("\n", ".") or token[0] == "#":
            pass
        elif token in ("]", "}") and self._open:
            self._value = self._open.pop().path
        elif token == "," and self._open:
            self._next_in(self._open[-1])
        elif self._value is None:
            self._take_in_key(token)
        else:
            self._take_in_value(token, self._value)
        self._after_dot = token == "."
        self._line += token.count("\n")

    def _take_in_key(self, token: str) -> None:
        if token == "[":
            self._heading += 1
        elif token == "]" and self._heading:
            self._enter_table()
        elif token == "=":
            self._value = self._note((*(self._open[-1].path if self._open else self._table), *self._words))
            self._words = []
        elif self._after_dot or not self._words:
            self._words.append(token.strip("\"'").lower())
            if len(self._words) > MAX_NESTING:
                raise LimitExceeded(_TOO_DEEP, self._line)

    def _take_in_value(self, token: str, path: _Path) -> None:
        self._note(path)
        if token in ("[", "{"):
            if len(self._open) > MAX_NESTING:
                raise LimitExceeded(_TOO_DEEP, self._line)
            self._open.append(_Bracket(path, -1 if token == "[" else None))
            self._next_in(self._open[-1])
        elif token[:3] in ('"""', "'''"):
            self.spots[".".join(path)] = Spot(self._line, self._line + (token[3:4] == "\n"))

    def _next_in(self, bracket: _Bracket) -> None:
        self._words, self._value = [], None
        if bracket.items is not None:
            bracket.items += 1
            self._value = (*bracket.path, str(bracket.items))

    def _enter_table(self) -> None:
        path: _Path = ()
        for number, word in enumerate(self._words, 1):
            path = (*path, word)
            if number == len(self._words) and self._heading > 1:
                self._lengths[path] = self._lengths.get(path, 0) + 1
            if path in self._lengths:
                path = (*path, str(self._lengths[path] - 1))
        self._table, self._heading, self._words = self._note(path), 0, []

    def _note(self, path: _Path) -> _Path:
        if len(path) > MAX_NESTING:
            raise LimitExceeded(_TOO_DEEP, self._line)
        if len(self.spots) > _MAX_VALUES:
            raise LimitExceeded(f"a file holds at most {_MAX_VALUES:,} keys and items of lists.", self._line)
        for length in range(len(path), 0, -1):
            key = ".".join(path[:length])
            if key in self.spots:
                break
            self.spots[key] = Spot(self._line)
        return path


def outline(text: str) -> dict[str, Spot]:
    """Where each dotted key, in lower case, is first mentioned. A list's items have the keys 0, 1 and so on."""
    scanner = _Scanner()
    for token in _TOKEN.finditer(text):
        scanner.take(token[0])
    return scanner.spots
