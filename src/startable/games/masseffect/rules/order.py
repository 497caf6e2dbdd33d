"""Objectives in order: which tasks are due, and what stays sealed until its step."""

from startable.games.masseffect.rules import missions
from startable.games.masseffect.rules.missions import UNORDERED, Objective, Task
from startable.games.masseffect.rules.table import Table
from startable.games.masseffect.rules.things import Thing


def step_of(table: Table, objective: Objective) -> int:
    return table.stages[objective.index][0] if objective.in_order else 0


def is_waiting(table: Table, task: Task) -> bool:
    return task.objective != UNORDERED and task.step > table.stages[task.objective][0]


def is_passed(table: Table, task: Task) -> bool:
    return task.objective != UNORDERED and task.step < table.stages[task.objective][0]


def counted_before(table: Table, task: Task) -> int:
    """What does not count for a task: rounds held and minions defeated count from the start of its step."""
    if task.objective == UNORDERED:
        return 0
    _, held, kills = table.stages[task.objective]
    return held if task.goal == missions.HOLD else kills if task.goal == missions.KILL else 0


def begin_next_step(table: Table, objective: Objective) -> None:
    stages = table.stages.copy()
    stages[objective.index] = (step_of(table, objective) + 1, table.held, table.kills)
    table.stages = stages


def _open_tasks(table: Table) -> list[Task]:
    return [task for objective in table.mission.objectives if table.is_open(objective) for task in objective.tasks]


def _all_wait(table: Table, tasks: list[Task]) -> bool:
    return len(tasks) > 0 and all(is_waiting(table, task) for task in tasks)


def token_is_sealed(table: Table, cell: int) -> bool:
    """Whether only later steps ask for a terminal, a point of interest or a refugee."""
    if not table.stages:
        return False
    sealed = False
    for objective in table.mission.objectives:
        for task in objective.tasks:
            worked = task.goal <= missions.FREE or task.goal == missions.ESCORT
            if worked and table.is_open(objective) and cell in task.cells:
                if not is_waiting(table, task):
                    return False
                sealed = True
    return sealed


def thing_is_sealed(table: Table, thing: Thing, cell: int) -> bool:
    """Whether it lies where it began, and only later steps ask for it."""
    return cell == thing.home and _all_wait(table, [task for task in _open_tasks(table) if thing in task.things])


def delivery_waits(table: Table, thing: Thing) -> bool:
    deliveries = [task for task in _open_tasks(table) if task.goal == missions.DELIVER]
    return _all_wait(table, [task for task in deliveries if thing in task.things])


def holding_waits(table: Table) -> bool:
    return _all_wait(table, [task for task in _open_tasks(table) if task.goal == missions.HOLD])
