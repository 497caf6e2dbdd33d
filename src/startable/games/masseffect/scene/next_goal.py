"""What the squad must do next for the nearest victory: where, and by when."""

from typing import NamedTuple

from startable.games.masseffect.rules import enemies, missions, terrain
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.view import MissionView, ObjectiveView
from startable.kit.drawing.memo import memoized

EASIEST_FIRST = (missions.PRELIMINARY, missions.RENEGADE, missions.LOYALTY, missions.PARAGON)


class NextGoal(NamedTuple):
    """Of the open objectives, the one to go for."""

    place: int
    """Its index among the mission's objectives."""
    unfinished: list[int]
    """The indexes of its unfinished tasks."""
    deadline: int
    """Its own or, after a preliminary objective without one, that of the victory. 0 is none."""


@memoized
def of(mission: Mission, objectives: list[ObjectiveView], aim: str | None) -> NextGoal | None:
    """`aim` is the victory that the table has asked for."""
    still_open = {seen.role: place for place, seen in enumerate(objectives) if seen.status == "open"}
    indexes = [still_open[role] for role in (missions.PRELIMINARY, aim or "", *EASIEST_FIRST[1:]) if role in still_open]
    if not indexes:
        return None
    first, progress = mission.objectives[indexes[0]], objectives[indexes[0]].progress
    unfinished = [n for n, task in enumerate(first.tasks) if progress[n] < task.count]
    then = mission.objectives[indexes[1]].by_round if first.role == missions.PRELIMINARY and indexes[1:] else 0
    return NextGoal(indexes[0], unfinished, first.by_round or then)


def places(mission: Mission, goal: NextGoal, tokens: dict[str, int], elites: list[str], escorting: bool) -> list[str]:
    """The hexes on which its unfinished tasks can be advanced."""
    names = mission.land.names
    found: list[str] = []
    for task in (mission.objectives[goal.place].tasks[n] for n in goal.unfinished):
        if task.goal <= missions.ESCORT:
            found += [names[cell] for cell in task.cells if names[cell] in tokens]
        elif task.goal == missions.HUNT:
            found += elites
        elif task.goal in (missions.REACH, missions.HOLD):
            found += [names[cell] for cell in task.cells]
        if task.goal == missions.ESCORT and escorting:
            found += [names[cell] for cell in mission.land.marked(terrain.EXIT)]
    return list(dict.fromkeys(found))


def round_in_words(page: MissionView, goal: NextGoal | None) -> str:
    if not page.round:
        return ""
    if page.circles == enemies.LAST_CIRCLE:
        return f"Round {page.round}, the last"
    return f"Round {page.round}" + (f" of {goal.deadline}" if goal and goal.deadline else "")
