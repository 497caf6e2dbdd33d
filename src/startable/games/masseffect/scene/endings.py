"""Why a mission or a campaign ended as it did, and how its War Readiness adds up."""

from startable.engine.hooks.ending import ScoreLine
from startable.games.masseffect.rules import campaign, enemies, missions
from startable.games.masseffect.rules.box import SHEPARD, Box, is_final
from startable.games.masseffect.rules.missions import Mission, Objective
from startable.games.masseffect.scene import next_goal, task_words, words
from startable.games.masseffect.view import MissionView, ObjectiveView, View
from startable.kit.drawing.phrases import listed

_HEADINGS = {
    campaign.COMPLETE: "The campaign is won!",
    campaign.LOST: "The campaign is lost.",
    missions.PARAGON: "A Paragon victory!",
    missions.RENEGADE: "A Renegade victory!",
    missions.LOYALTY: "Loyalty is won!",
}


def heading(box: Box, view: View) -> str:
    if view.ending in _HEADINGS:
        return _HEADINGS[str(view.ending)]
    return f"{box.first_mission.name} has failed." if view.ending in missions.OUTCOMES else "The game is over."


def explanation(box: Box, view: View) -> str:
    """What follows the heading."""
    if view.mission is None or view.ending not in (*missions.OUTCOMES, campaign.COMPLETE, campaign.LOST):
        return "The squad withdrew."
    last, why = box.mission_named[view.mission.id], reason(box, view.mission)
    if view.ending == campaign.COMPLETE:
        return f"The squad won its final mission, {last.name}."
    if view.ending == campaign.LOST:
        which = f"The final mission, {last.name}, failed" if is_final(last) else f"{last.name} was the second to fail"
        return f"{which}. {why}"
    return why


def verdict(box: Box, view: View) -> str:
    return f"{heading(box, view)} {explanation(box, view)} The score is War Readiness: {view.war_readiness}."


def reason(box: Box, page: MissionView) -> str:
    mission = box.mission_named[page.id]
    goals = {goal.role: (goal, seen) for goal, seen in zip(mission.objectives, page.objectives, strict=True)}
    if page.outcome in goals:
        return (
            f"By round {page.round} the squad had won {mission.name}: “{task_words.text(goals[str(page.outcome)][0])}”"
        )
    if page.outcome == missions.SHEPARD_DOWN:
        return f"{box.sheets[SHEPARD].name} was downed in round {page.round}, which ends a mission at once."
    # The one that was nearest: an unmet preliminary, or else the easiest victory that is not done.
    unmet = [goals[role] for role in next_goal.EASIEST_FIRST if role in goals and goals[role][1].status != "achieved"]
    goal, seen = next((pair for pair in unmet if _left_to_do(*pair)), unmet[-1])
    objective, left = f"the {words.role(goal.role)} objective", _left_to_do(goal, seen)
    if page.outcome == missions.TIME:
        cause = f"All {enemies.LAST_CIRCLE} time circles were marked by the end of round {page.round}."
        return cause + (left and f" For {objective}, the squad still had to {left}.")
    if 0 < goal.by_round < page.round:
        cause = f"Round {goal.by_round} was the deadline for {objective}."
    elif lost := _destroyed(mission, page, goal):
        cause = f"With the {lost} destroyed, {objective} went out of reach in round {page.round}."
    else:
        cause = f"In round {page.round}, {objective} went out of reach."
    return cause + (left and f" The squad still had to {left}.")


def _destroyed(mission: Mission, page: MissionView, goal: Objective) -> str:
    needed = [thing for thing in mission.things if any(thing in task.things for task in goal.tasks)]
    return listed(dict.fromkeys(thing.name for thing in needed if page.cargo[thing.index].status == "destroyed"))


def _left_to_do(goal: Objective, seen: ObjectiveView) -> str:
    return task_words.left_to_do(goal, seen.progress)


def is_scored(goal: Objective, seen: ObjectiveView, outcome: str) -> bool:
    """Of the victories, only the one that ended the mission is."""
    return goal.role == outcome if goal.role in missions.VICTORIES else seen.status == "achieved"


def points(goal: Objective, seen: ObjectiveView, outcome: str) -> int:
    return goal.readiness if is_scored(goal, seen, outcome) else 0


def why_unscored(seen: ObjectiveView, outcome: str) -> str:
    if seen.status != "achieved":
        return "not met"
    return "met, but one victory counts" if outcome in missions.VICTORIES else "met, then lost"


def yardstick(box: Box) -> str:
    """What to hold the War Readiness against."""
    if box.is_campaign:
        best = max((each.readiness for each in box.content.epilogues.values() if each.won), default=0)
        return f"{best} earns the best ending" * bool(best)
    mission = box.first_mission
    others = sum(goal.readiness for goal in mission.objectives if goal.role not in missions.VICTORIES)
    return f"the objectives offer up to {others + max(goal.readiness for goal in mission.victories)}"


def mission_score(box: Box, page: MissionView, total: int) -> list[ScoreLine]:
    outcome, lines = str(page.outcome), []
    for goal, seen in zip(box.mission_named[page.id].objectives, page.objectives, strict=True):
        note = "met" if is_scored(goal, seen, outcome) else why_unscored(seen, outcome)
        if goal.readiness:
            lines.append((f"{goal.role.capitalize()} objective", points(goal, seen, outcome), note))
    return _added_up(box, lines, "The story", total)


def campaign_score(box: Box, view: View) -> list[ScoreLine]:
    """A campaign keeps each mission's outcome and no more, so all that was not a victory is one line."""
    lines = []
    for key, outcome in view.history:
        mission = box.mission_named[key]
        won = sum(victory.readiness for victory in mission.victories if victory.role == outcome)
        lines.append((mission.name, won, words.OUTCOMES[outcome]))
    return _added_up(box, lines, "Other objectives and the story", view.war_readiness)


def _added_up(box: Box, lines: list[tuple[str, int, str]], others: str, total: int) -> list[ScoreLine]:
    rest = total - sum(amount for _, amount, _ in lines)
    return [
        *(ScoreLine(label, [amount], note) for label, amount, note in lines),
        *[ScoreLine(others, [rest])] * bool(rest),
        ScoreLine("War Readiness", [total], yardstick(box), total=True),
    ]
