"""One list of actions and one layout for every choice of an option, such as all of a game's maps."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from typing import Any

from startable.adapters.task import Task
from startable.engine import internal
from startable.engine.errors import BadInput, unknown
from startable.engine.game import Game
from startable.engine.hooks.observation import Board, Layout, Table
from startable.engine.hooks.observation.layout import MISSING
from startable.engine.hooks.observation.writer import Encoder, FlaggedEncoder
from startable.engine.options import describe_options
from startable.engine.registry import assemble

_CHOICE = "choice"


class SharedTask(Task):
    """The task of one choice, in the spaces of all. `flag` is the key in an observation that names the choice."""

    def __init__(self, own: Task, actions: tuple[str, ...], layout: Layout, flag: tuple[str, object]) -> None:
        super().__init__(own.game, own.max_steps, own.seconds_per_action)
        self.observer = own.observer
        self.actions = actions
        self.layout = layout
        self._flag = flag

    def __reduce__(self) -> tuple[Any, ...]:
        own = Task(self.game, self.max_steps, self.seconds_per_action)
        return SharedTask, (own, self.actions, self.layout, self._flag)

    @cached_property
    def encoder(self) -> Encoder[Any]:
        encoder, place = self.observer.encoder(self.layout), self.layout.places(*self._flag)
        return encoder if place == MISSING else FlaggedEncoder(self.layout, encoder, place)


def shared_tasks(game: Game, option: str, max_steps: int | None, seconds_per_action: float) -> dict[object, Task]:
    """A task for each choice of `option`, with the other options as in `game`."""
    tasks = {choice: Task(each, max_steps, seconds_per_action) for choice, each in _games(game, option).items()}
    actions = tuple(dict.fromkeys(action for task in tasks.values() for action in task.actions))
    tables = _merged(task.observer.segments() for task in tasks.values())
    # A game that can change its mission or scenario by itself already has a segment that says which it is.
    segment = option if option in tables and not isinstance(tables[option], Board) else _CHOICE
    layout = Layout(tables | {_CHOICE: Table(list(tasks))} if segment == _CHOICE else tables)
    return {choice: SharedTask(task, actions, layout, (segment, choice)) for choice, task in tasks.items()}


def _games(game: Game, option: str) -> dict[object, Game]:
    """Leaves out the choices that the other options rule out, such as a mission that needs another squad."""
    title, content = internal.title(game), internal.content(game)
    choices = {each.name: each.choices for each in describe_options(title, content) if each.choices}
    if not isinstance(option, str) or option not in choices:
        raise unknown("option to learn across", option, choices)
    if game.options[option] not in choices[option]:
        raise unknown(option, game.options[option], map(str, choices[option]))
    games = {}
    for choice in choices[option]:
        with suppress(BadInput):
            games[choice] = assemble(title, game.players, game.options | {option: choice}, content)
    return games | {game.options[option]: game}


def _merged(all_tables: Iterable[dict[str, Table]]) -> dict[str, Table]:
    by_name: dict[str, list[Table]] = {}
    for tables in all_tables:
        for name, table in tables.items():
            by_name.setdefault(name, []).append(table)
    return {name: _union(tables) for name, tables in by_name.items()}


def _union(tables: Sequence[Table]) -> Table:
    """Has every label of any of them, each with its largest scale."""
    union = copy(tables[0])
    union.axes = [
        {label: max(axis.get(label, 0) for axis in axes) for each in axes for label in each}
        for axes in zip(*(table.axes for table in tables), strict=True)
    ]
    if isinstance(union, Board):
        boards = [table for table in tables if isinstance(table, Board)]
        union.cells = list(dict.fromkeys(cell for board in boards for cell in board.cells))
        union.glyphs = max((board.glyphs for board in boards), key=len)
    return union
