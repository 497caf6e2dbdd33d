"""Mistakes in Reynoldsworld's content that its types cannot catch, and keys that the rules would ignore."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from startable.engine.content import duplicate_names
from startable.engine.errors import Mistake
from startable.engine.idle import IdleKey, unread
from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT
from startable.games.reynoldsworld.rules.space import EMPTY, HOME, NUMBERS, TERRAIN
from startable.games.reynoldsworld.schema import Content, Map, Rounds

MAX_HEXES = 600
MAX_COLUMNS = 26
MAX_LINES = 80
_AROUND = ((-2, 0), (2, 0), (-1, -2), (-1, 2), (1, -2), (1, 2))
"""The lines and characters from a hex to each neighbour."""
_SYMBOLS = "Use . for clear space, ~ and * for light and dark nebula, # for an empty hex, R, and 1 to 6."


class _Mark(NamedTuple):
    line: int
    column: int
    symbol: str

    @property
    def lattice(self) -> tuple[int, int]:
        """The same for any two marks that both lie on hexes."""
        return self.column % 2, (self.line + self.column // 2) % 2


def mistakes(content: Content) -> Iterator[Mistake]:
    for key, sheet in content.maps.items():
        yield from _launch(f"maps.{key}.last_launch", sheet, content.rounds)
        yield from _drawing(f"maps.{key}.hexes", sheet.hexes)
    yield from duplicate_names("maps", content.maps)
    bands = [verdict.least for verdict in content.solo.verdicts]
    if bands[0] != 0:
        yield Mistake("solo.verdicts.0.least", f"expected 0, so that every score has a verdict, not {bands[0]}.")
    for index, (lower, higher) in enumerate(pairwise(bands), 1):
        if higher <= lower:
            yield Mistake(f"solo.verdicts.{index}.least", f"expected more than the {lower} before it, not {higher}.")


def idle_keys(content: Content) -> Iterator[IdleKey]:
    rounds, last_launch = content.rounds, max(sheet.last_launch for sheet in content.maps.values())
    for index in range(last_launch, len(rounds.speeds)):
        yield unread(f"rounds.speeds.{index}", f"it is for round {index + 1}, after every map's last launch.")
    for index in range(rounds.count - FIRST_FLIGHT + 1, len(content.first_colony.bonus)):
        problem = f"it is for round {index + FIRST_FLIGHT}, but rounds.count is {rounds.count}."
        yield unread(f"first_colony.bonus.{index}", problem)


def _launch(key: str, sheet: Map, rounds: Rounds) -> Iterator[Mistake]:
    if sheet.last_launch >= rounds.count:
        yield Mistake(key, f"it is {sheet.last_launch}, which leaves none of {rounds.count} rounds to fly.")
    if sheet.last_launch > len(rounds.speeds):
        yield Mistake(key, f"it is {sheet.last_launch}, but rounds.speeds has only {len(rounds.speeds)}.")


def _drawing(key: str, text: str) -> Iterator[Mistake]:
    lines = list(enumerate(text.splitlines(), 1))
    marks = [_Mark(n, column, c) for n, line in lines for column, c in enumerate(line, 1) if not c.isspace()]
    tabs = [Mistake(key, "use spaces, not tabs.", map_line=number) for number, line in lines if "\t" in line]
    layout = tabs or list(_layout(key, marks))
    yield from layout
    for mark in marks:
        if mark.symbol not in TERRAIN and mark.symbol not in HOME + HOME.lower() + NUMBERS:
            yield Mistake(key, f"{mark.symbol!r} is no kind of hex. {_SYMBOLS}", map_line=mark.line)
    worlds = {symbol: [mark.line for mark in marks if mark.symbol.upper() == symbol] for symbol in HOME + NUMBERS}
    for symbol, found in worlds.items():
        if marks and len(found) != 1:
            first = f" The first is on line {found[0]} of the map." if found else ""
            world = "Reynoldsworld" if symbol == HOME else f"planet {symbol}"
            problem = f"{world} needs exactly one hex marked {symbol}, but has {len(found)}.{first}"
            yield Mistake(key, problem, map_line=max(found, default=0))
    if not layout and all(len(found) == 1 for found in worlds.values()):
        for mark in _cut_off(marks):
            problem = f"no ship can get from R to planet {mark.symbol}: empty hexes or gaps cut it off."
            yield Mistake(key, problem, map_line=mark.line)


def _cut_off(marks: list[_Mark]) -> list[_Mark]:
    unseen = {(mark.line, mark.column): mark for mark in marks if TERRAIN.get(mark.symbol) != EMPTY}
    queue = [place for place, mark in unseen.items() if mark.symbol.upper() == HOME]
    for line, column in queue:
        around = [(line + down, column + over) for down, over in _AROUND]
        queue += [place for place in around if unseen.pop(place, None)]
    return [mark for mark in unseen.values() if mark.symbol in NUMBERS]


def _layout(key: str, marks: list[_Mark]) -> Iterator[Mistake]:
    if not 0 < len(marks) <= MAX_HEXES:
        yield Mistake(key, f"it has {len(marks)} hexes; a map has 7 to {MAX_HEXES}.")
        return
    columns = [mark.column for mark in marks]
    if max(columns) - min(columns) >= 2 * MAX_COLUMNS - 1 or marks[-1].line - marks[0].line >= MAX_LINES:
        yield Mistake(key, f"it is too large: a map has at most {MAX_COLUMNS} columns and {MAX_LINES} lines.")
    usual = Counter(mark.lattice for mark in marks).most_common(1)[0][0]
    first_misplaced = {mark.line: mark for mark in reversed(marks) if mark.lattice != usual}
    for mark in sorted(first_misplaced.values()):
        problem = (
            f"{mark.symbol!r} at character {mark.column} lies between two hexes. "
            "Hexes in a line are 4 characters apart, and each line is shifted by 2 from the one above."
        )
        yield Mistake(key, problem, map_line=mark.line)
