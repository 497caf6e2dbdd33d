"""How the squad stands: how much of its objective is done, and how much time it has."""

import math

from startable.games.masseffect.rules import enemies, missions, terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission, Task
from startable.games.masseffect.scene.next_goal import NextGoal
from startable.games.masseffect.view import MissionView
from startable.kit.drawing.memo import memoized


@memoized
def _turns_a_circle(box: Box, mission: Mission) -> float:
    """On average. A circle is marked by the third Escalation, or by the deck's last card."""
    deck = mission.faction.deck
    escalations = sum(box.cards[card].escalation for card in deck)
    return min(len(deck), enemies.ESCALATIONS_TO_RESHUFFLE * (len(deck) + 1) / (escalations + 1))


def expected_rounds(box: Box, mission: Mission) -> int:
    return math.ceil(enemies.LAST_CIRCLE * _turns_a_circle(box, mission) / terrain.SQUAD_SIZE)


def round_in_words(box: Box, mission: Mission, page: MissionView, goal: NextGoal | None) -> str:
    """The round, and the last one: a deadline, or else the one in which time is expected to run out."""
    if not page.round:
        return "Setting up"
    if page.circles == enemies.LAST_CIRCLE:
        return f"Round {page.round}, the last"
    if goal and goal.deadline:
        return f"Round {page.round} of {goal.deadline}"
    through = max(page.escalations / enemies.ESCALATIONS_TO_RESHUFFLE, len(page.discards) / len(mission.faction.deck))
    turns = (enemies.LAST_CIRCLE - page.circles - through) * _turns_a_circle(box, mission)
    later = max(0, math.ceil((turns - sum([mate.due for mate in page.squad])) / terrain.SQUAD_SIZE))
    return f"Round {page.round} of about {page.round + later}"


def percent_done(mission: Mission, page: MissionView, goal: NextGoal) -> int:
    """The mean share done of its tasks. Work begun on a token counts, and a thing in hand is half delivered."""
    objective, seen = mission.objectives[goal.place], page.objectives[goal.place]
    shares = [
        min(1, (done + (_begun(mission, page, task, done) if task.step == seen.step else 0)) / task.count)
        for task, done in zip(objective.tasks, seen.progress, strict=True)
    ]
    return int(100 * sum(shares) / len(shares))


def _begun(mission: Mission, page: MissionView, task: Task, done: int) -> float:
    missing = max(0, task.count - done)
    if task.goal in (missions.HACK, missions.SEARCH):
        names, effort = mission.land.names, mission.data.effort
        left = sorted([page.tokens[names[cell]] for cell in task.cells if names[cell] in page.tokens])
        return sum([1 - work / effort for work in left[:missing]])
    if task.goal == missions.ESCORT:
        return min(missing, sum([mate.refugees for mate in page.squad])) / 2
    if task.goal == missions.DELIVER:
        return min(missing, sum([page.cargo[thing.index].status == "carried" for thing in task.things])) / 2
    return 0
