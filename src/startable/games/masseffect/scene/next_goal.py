"""What the squad must do next for the nearest victory: where, and by when."""

from typing import NamedTuple

from startable.games.masseffect.rules import missions, terrain
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.view import MissionView, ObjectiveView
from startable.kit.drawing.memo import memoized

EASIEST_FIRST = (missions.PRELIMINARY, missions.RENEGADE, missions.LOYALTY, missions.PARAGON)


class NextGoal(NamedTuple):
    """Of the open objectives, the one to go for."""

    place: int
    """Its index among the mission's objectives."""
    unfinished: list[int]
    """The indexes of its unfinished tasks that are due."""
    deadline: int
    """Its own or, after a preliminary objective without one, that of the victory. 0 is none."""


@memoized
def of(mission: Mission, objectives: list[ObjectiveView], aim: str | None) -> NextGoal | None:
    """`aim` is the victory that the table has asked for."""
    still_open = {seen.role: place for place, seen in enumerate(objectives) if seen.status == "open"}
    indexes = [still_open[role] for role in (missions.PRELIMINARY, aim or "", *EASIEST_FIRST[1:]) if role in still_open]
    if not indexes:
        return None
    first, seen = mission.objectives[indexes[0]], objectives[indexes[0]]
    unfinished = [n for n, task in enumerate(first.tasks) if task.step == seen.step and seen.progress[n] < task.count]
    then = mission.objectives[indexes[1]].by_round if first.role == missions.PRELIMINARY and indexes[1:] else 0
    return NextGoal(indexes[0], unfinished, first.by_round or then)


def errands(mission: Mission, goal: NextGoal, page: MissionView) -> list[str]:
    """Where its refugees must be led, and its things be fetched or brought."""
    found: list[str] = []
    for task in (mission.objectives[goal.place].tasks[n] for n in goal.unfinished):
        if task.goal == missions.ESCORT and any(mate.refugees for mate in page.squad):
            found += [mission.land.names[cell] for cell in mission.land.marked(terrain.EXIT)]
        elif task.things:
            things = [page.cargo[thing.index] for thing in task.things]
            if sum(thing.status in ("carried", "delivered") for thing in things) < task.count:
                found += [str(thing.cell) for thing in things if thing.status == "lying"]
            if task.goal == missions.DELIVER:
                found += [name for thing in things for name in thing.destinations]
    return found


def places(
    mission: Mission, goal: NextGoal, tokens: dict[str, int], elites: list[str], errands: list[str]
) -> list[str]:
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
    return list(dict.fromkeys(found + errands))
