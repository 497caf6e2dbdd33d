"""A position as text: what a seat's observation says, in words and pictures."""

from collections import defaultdict
from collections.abc import Container
from itertools import product
from textwrap import fill

from startable.adapters.hashing import HashingObserver
from startable.adapters.task import Task
from startable.engine import internal
from startable.engine.errors import some_of
from startable.engine.hooks.observation import Board, Layout
from startable.engine.hooks.observation.layout import Key
from startable.engine.state import State

_WIDTH = 100


def render(task: Task, state: State, seat: int) -> str:
    lines = [heading(task, seat), *facts(task, state, seat), *prospects(state, seat)]
    return "\n".join(fill(line, _WIDTH, subsequent_indent="    ") for line in lines)


def heading(task: Task, seat: int) -> str:
    return f"{internal.title(task.game).name}, as seat {seat} sees it"


def facts(task: Task, state: State, seat: int, omitted: Container[str] = ()) -> list[str]:
    if isinstance(task.observer, HashingObserver):
        return [f"{name}: {value}" for name, value in state.view(seat).items()]
    values, layout, lines = task.values(state, seat), task.layout, []
    for name, table in layout.tables.items():
        if name not in omitted:
            lines += (
                _pictures(name, table, layout, values) if isinstance(table, Board) else _words(name, layout, values)
            )
    return lines


def prospects(state: State, seat: int) -> list[str]:
    """The result, or what the seat can do."""
    if result := state.result:
        return [f"The game is over: {result.ending}. Winners: {result.winners}. Scores: {result.scores}."]
    return [f"legal: {some_of(legal)}"] if (legal := state.legal(seat)) else []


def _words(name: str, layout: Layout, values: dict[Key, float]) -> list[str]:
    """A line for each label of the first axis."""
    lines = defaultdict(list)
    for key, value in values.items():
        if key[0] == name:
            labels = [str(label) for label in key[1:]]
            start = f"{name} {labels.pop(0)}" if len(labels) > 1 else name
            is_flag = value == layout.most(key) == 1
            lines[start].append(" ".join(labels) + ("" if is_flag else f"={value:g}"))
    return [f"{start}: {', '.join(words)}" for start, words in lines.items()]


def _pictures(name: str, board: Board, layout: Layout, values: dict[Key, float]) -> list[str]:
    *outer, _, columns, rows = layout.spans[name].labels
    lines = []
    for labels in product(*outer):
        lines += [" ".join([name, *labels]) + ":", "    " + " ".join(map(str, columns))]
        shown = set()
        for row in reversed(rows) if board.rising else rows:
            planes = [
                next((plane for plane in board.glyphs if values.get((name, *labels, plane, f"{column}{row}"))), "")
                for column in columns
            ]
            shown.update(planes)
            lines.append(f"{row:>3} " + " ".join(board.glyphs.get(plane, " ") for plane in planes))
        lines.append("    " + ", ".join(f"{glyph} {plane}" for plane, glyph in board.glyphs.items() if plane in shown))
    return lines
