"""Tasks and objectives in words, made from what they count."""

from startable.games.masseffect.rules import missions
from startable.games.masseffect.rules.missions import Objective, Task
from startable.kit.drawing.phrases import capital, counted, listed, plural

_DEEDS = {
    missions.HACK: ("hack {}", "terminal"),
    missions.SEARCH: ("work on {} of interest", "point"),
    missions.FREE: ("free {}", "refugee"),
    missions.DISABLE: ("disable {}", "turret"),
    missions.LOOT: ("pick up {}", "crate"),
    missions.ESCORT: ("lead {} to an exit", "refugee"),
    missions.HUNT: ("defeat {}", "elite"),
    missions.KILL: ("defeat {}", "minion"),
    missions.CLEAR: ("clear {place} of enemies", ""),
    missions.REACH: ("bring {} to an exit", "squadmate"),
    missions.ENTER: ("bring {} into {place}", "squadmate"),
    missions.HOLD: ("hold the zone for {}", "round"),
    missions.ROUND: ("last for {}", "round"),
    missions.CARRY: ("pick up {}", ""),
    missions.DELIVER: ("deliver {}", ""),
}
_COUNTERS = [
    *("Terminals", "Points of interest", "Freed", "Turrets", "Loot", "Led to the exit", "Elites", "Minions"),
    *("Area cleared", "On the exit", "In the area", "Rounds held", "Round", "Pick up", "Deliver"),
]
"""By goal."""


def _thing(task: Task) -> str:
    names = {thing.name for thing in task.things}
    return names.pop() if len(names) == 1 else "item"


def counter(task: Task) -> str:
    """What stands before its count."""
    if not task.things:
        return _COUNTERS[task.goal]
    return f"{_COUNTERS[task.goal]} {plural(_thing(task)) if task.count > 1 else _thing(task)}"


def deed(objective: Objective, task: Task, done: int = 0) -> str:
    """What is left of a task, as in "hack 1 more terminal in Control"."""
    phrase, noun = _DEEDS[task.goal]
    noun = noun or _thing(task)
    amount = f"the {noun}" if len(task.things) == 1 else counted(task.count - done, f"more {noun}" if done else noun)
    place = listed(objective.area_names.get(letter, f"area {letter}") for letter in task.data.areas.upper())
    is_limited = bool(place) and (task.goal <= missions.LOOT or task.goal == missions.REACH)
    return phrase.format(amount, place=place or "the map") + f" in {place}" * is_limited


def step(objective: Objective, number: int) -> str:
    return listed(deed(objective, task) for task in objective.steps[number])


def steps(objective: Objective) -> list[str]:
    return [step(objective, number) for number in range(len(objective.steps))]


def left_to_do(objective: Objective, progress: list[int]) -> str:
    done = dict(zip(objective.tasks, progress, strict=True))
    left = (listed(deed(objective, t, done[t]) for t in tasks if done[t] < t.count) for tasks in objective.steps)
    return ", then ".join(filter(None, left))


def text(objective: Objective) -> str:
    """Its own text, or else one made from its tasks."""
    if objective.text.strip():
        return objective.text
    limits = [f"by the end of round {objective.by_round}"] * bool(objective.by_round)
    limits += ["with nobody downed"] * objective.nobody_down
    return capital(", ".join([", then ".join(steps(objective)), *limits])) + "."
