"""What the squad must do next for the nearest victory: where, and by when."""

from startable.games.masseffect.rules import enemies, missions, terrain
from startable.games.masseffect.rules.missions import Mission, Objective
from startable.games.masseffect.scene.outlook import Outlook, kind_named
from startable.games.masseffect.view import MissionView

_EASIEST_FIRST = (missions.PRELIMINARY, missions.RENEGADE, missions.LOYALTY, missions.PARAGON)


def nearest(mission: Mission, page: MissionView, aim: str | None) -> tuple[Objective, list[int]] | None:
    """The open objective to go for, with its progress. `aim` is the victory that the table has asked for."""
    pairs = zip(mission.objectives, page.objectives, strict=True)
    still_open = {objective.role: (objective, seen.progress) for objective, seen in pairs if seen.status == "open"}
    return next((still_open[role] for role in (missions.PRELIMINARY, aim, *_EASIEST_FIRST) if role in still_open), None)


def places(look: Outlook, objective: Objective, progress: list[int]) -> list[str]:
    """The hexes on which its unfinished tasks can be advanced."""
    page, names = look.page, look.land.names
    found: list[str] = []
    for task, done in zip(objective.tasks, progress, strict=True):
        if done >= task.count:
            continue
        if task.goal <= missions.ESCORT:
            found += [names[cell] for cell in task.cells if names[cell] in page.tokens]
        elif task.goal == missions.HUNT:
            found += [enemy.cell for enemy in page.enemies if kind_named(look.box, enemy.kind).elite]
        elif task.goal in (missions.REACH, missions.HOLD):
            found += [names[cell] for cell in task.cells]
        if task.goal == missions.ESCORT and any(mate.refugees for mate in page.squad):
            found += [names[cell] for cell in look.land.marked(terrain.EXIT)]
    return list(dict.fromkeys(found))


def round_in_words(page: MissionView, objective: Objective | None) -> str:
    if not page.round:
        return ""
    if page.circles == enemies.LAST_CIRCLE:
        return f"Round {page.round}, the last"
    return f"Round {page.round}" + (f" of {objective.by_round}" if objective and objective.by_round else "")
