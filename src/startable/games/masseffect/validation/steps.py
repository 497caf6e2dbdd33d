"""Objectives whose steps cannot follow one another as they are written."""

from collections.abc import Iterator

from startable.engine.errors import Mistake
from startable.games.masseffect.schema import Objective, Task

_COUNTED_FROM_THE_START = ("hack", "search", "free", "disable", "loot", "escort", "hunt", "round", "deliver")


def _steps(objective: Objective) -> list[list[tuple[int, Task]]]:
    steps: list[list[tuple[int, Task]]] = []
    for index, task in enumerate(objective.tasks):
        if task.then or not steps:
            steps.append([])
        steps[-1].append((index, task))
    return steps


def least_rounds(objective: Objective) -> int:
    """The first round in which it could be met. A zone is held anew for each step."""
    held = last = 0
    for step in _steps(objective):
        held += max((task.count for _, task in step if task.goal == "hold"), default=0)
        last = max([last, *(task.count for _, task in step if task.goal == "round")])
    return max(held, last)


def mistakes(key: str, objective: Objective) -> Iterator[Mistake]:
    earlier: dict[tuple[object, ...], int] = {}
    for step in _steps(objective):
        counted = [(index, task) for index, task in step if task.goal in _COUNTED_FROM_THE_START]
        for index, task in counted:
            if task.count <= (before := earlier.get(_subject(task), 0)):
                problem = (
                    f"an earlier step has asked to {task.goal} {before} of the same, and they count here too, so this "
                    f"is done before it begins. For {task.count} more, write {before + task.count}."
                )
                yield Mistake(f"{key}.tasks.{index}.count", problem)
        earlier |= {_subject(task): task.count for _, task in counted}


def _subject(task: Task) -> tuple[object, ...]:
    return task.goal, frozenset(task.areas.upper()), task.cargo
