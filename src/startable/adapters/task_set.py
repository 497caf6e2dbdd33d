"""What an environment deals at each reset: the next seed, and one of its tasks."""

import os
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from startable.adapters.arrays import Segment
from startable.adapters.shared_spaces import shared_tasks
from startable.adapters.task import Task
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, unknown
from startable.engine.game import SEED_BITS
from startable.engine.registry import assemble, load
from startable.engine.state import whole_number


class Seeds:
    """The seeds of an environment's games. One that is given fixes all that follow."""

    def __init__(self) -> None:
        self._following: int | None = None

    def next(self, given: object) -> int:
        seed = self._following if given is None else whole_number("seed", given)
        if seed is None:  # no series begins, or copies of an unseeded environment would deal alike
            return secrets.randbits(SEED_BITS)
        self._following = derive_seed(seed, "next episode")
        return seed


@dataclass(frozen=True)
class TaskSet:
    """Tasks with the same spaces."""

    drawn: Sequence[Task]
    across: str | None
    by_choice: Mapping[object, Task]
    """The task for each choice of the option `across`, whether it is drawn or not."""

    @property
    def first(self) -> Task:
        return self.drawn[0]

    def draw(self, seed: int, options: Mapping[str, object] | None) -> Task:
        """The task that `options` names, or else one that the seed picks."""
        if self.across is not None and options and self.across in options:
            return _chosen(self.by_choice, self.across, options[self.across])
        return self.drawn[derive_seed(seed, "task") % len(self.drawn)]


class HasTasks:
    """What every environment says of its spaces."""

    _tasks: TaskSet

    @property
    def actions(self) -> tuple[str, ...]:
        return self._tasks.first.actions

    @property
    def segments(self) -> dict[str, Segment]:
        return dict(self._tasks.first.segments)


def load_tasks(
    game_id: str,
    players: int | None,
    pack: str | os.PathLike[str] | None,
    options: Mapping[str, object],
    across: str | None,
    max_steps: int | None,
    seconds_per_action: float,
) -> TaskSet:
    """The option that `across` names may be left out of `options`, or be one choice or a list of them to draw from."""
    if across is None:
        return TaskSet([Task(load(game_id, players, pack, **options), max_steps, seconds_per_action)], None, {})
    given = options.get(str(across))
    wanted = list(given) if isinstance(given, list | tuple) else [given]
    if not wanted:
        raise BadInput(f"The list for {across} is empty. Leave it out to draw from all the choices.")
    others = {name: value for name, value in options.items() if name != across}
    game = load(game_id, players, pack, **others)
    tasks = shared_tasks(game, across, max_steps, seconds_per_action)
    if given is None:
        single = [task for task in tasks.values() if not task.observer.has_several_maps]
        return TaskSet(single or list(tasks.values()), across, tasks)
    # Each is loaded, so that it is read, and refused, as any option is.
    title, content = internal.title(game), internal.content(game)
    choices = [assemble(title, game.players, others | {across: each}, content).options[across] for each in wanted]
    return TaskSet([_chosen(tasks, across, choice) for choice in choices], across, tasks)


def _chosen(tasks: Mapping[object, Task], option: str, choice: object) -> Task:
    if choice not in list(tasks):
        raise unknown(option, choice, map(str, tasks))
    return tasks[choice]
