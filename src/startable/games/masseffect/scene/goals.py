"""The objectives, the mission's clock, and the table's wishes."""

from markupsafe import Markup

from startable.engine.scene import Company, Parts
from startable.games.masseffect.rules import enemies, missions
from startable.games.masseffect.rules.missions import Mission, Objective, Task
from startable.games.masseffect.scene import standing, task_words, widgets
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.scene.next_goal import NextGoal
from startable.games.masseffect.view import ObjectiveView
from startable.kit.drawing import controls, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import listed

TAB = "Status"
_TIME = "An empty hazard deck marks a circle. The mission fails at the end of the round that marks the last."


def draw(ctx: SceneContext, company: Company, goal: NextGoal | None) -> Parts:
    page = ctx.page
    when = standing.round_in_words(ctx.box, ctx.mission, page, goal)
    done = standing.percent_done(ctx.mission, page, goal) if goal else 100
    pursued = goal and (goal.place, page.objectives[goal.place])
    parts = {
        "clock": _clock(ctx.mission, when, done, page.circles, pursued),
        "tallies": _tallies(page.escalations, ctx.view.war_readiness),
        "goals": _goals(ctx.mission, page.objectives),
    }
    if ctx.view.seat is not None and not page.outcome:
        parts["wishes"] = _wishes(company.settings.get("ties") == "ask", company.wishes.get("aim"), ctx.box.players > 1)
    return parts


@memoized
def _clock(
    mission: Mission, when: str, percent_done: int, circles: int, pursued: tuple[int, ObjectiveView] | None
) -> str:
    """A small screen, which has the objectives in a tab, shows what is left of the `pursued` one here."""
    time = controls.explained(f"Time circles: {circles} of {enemies.LAST_CIRCLE}. {_TIME}")
    return h.section(".mission-clock", placement.pinned(), aria_label="The mission")[
        h.h2[h.span[mission.name], h.small[when], h.i[f"Goal {percent_done}% done"]],
        h.span(time, data_place="time")["Time", widgets.pips(circles, enemies.LAST_CIRCLE, "circles")],
        pursued and _to_do(mission.objectives[pursued[0]], pursued[1]),
    ]


@memoized
def _tallies(escalations: int, readiness: int) -> str:
    most = enemies.ESCALATIONS_TO_RESHUFFLE
    tip = controls.explained(f"Escalation: {escalations} of {most}. The last such card marks a time circle.")
    return h.div(".mission-clock.tallies", placement.tab(TAB, news=str(readiness)))[
        h.span(tip, data_place="escalation")["Escalation", widgets.pips(escalations, most, "charge")],
        h.span(data_place="readiness")["War Readiness", h.b[readiness]],
    ]


@memoized
def _goals(mission: Mission, objectives: list[ObjectiveView]) -> str:
    cards = (_objective(goal, seen) for goal, seen in zip(mission.objectives, objectives, strict=True))
    return h.section(".objectives", placement.tab(TAB), aria_label="Objectives")[cards]


def _to_do(objective: Objective, seen: ObjectiveView) -> Markup:
    heading = f"Step {seen.step + 1} of {len(objective.steps)}:" if objective.in_order else "To do:"
    due = ((task, done) for task, done in zip(objective.tasks, seen.progress, strict=True) if task.step == seen.step)
    left = listed(task_words.deed(objective, task, done) for task, done in due if done < task.count)
    return h.p(class_=["goal", objective.role])[h.b[heading], " ", left or "claim the victory"]


def _count(objective: Objective, task: Task, done: int, step: int) -> Markup:
    """In an objective in order, it has its step's number, and only the step that is due has counts."""
    number = f"{task.step + 1}. " * objective.in_order
    count = f" {min(done, task.count)}/{task.count}" * (task.step == step)
    style = {"done": done >= task.count, "later": task.step > step}
    return h.span(class_=style)[f"{number}{task_words.counter(task)}{count}{' ✓' * (task.step < step)}"]


def _objective(objective: Objective, seen: ObjectiveView) -> Markup:
    tasks = zip(objective.tasks, seen.progress, strict=True)
    counts = (_count(objective, task, done, seen.step) for task, done in tasks)
    heading = "First" if objective.role == missions.PRELIMINARY else objective.role.capitalize()
    reward = {"achieved": " ✓", "forfeited": " ✗"}.get(
        seen.status, f" +{objective.readiness}" * bool(objective.readiness)
    )
    return h.p(class_=["goal", objective.role, seen.status], data_place=f"goal-{objective.role}")[
        h.b[heading, reward], " ", task_words.text(objective), " ", seen.status == "open" and h.span(".counts")[counts]
    ]


@memoized
def _wishes(asks: bool, aim: str | None, bots: bool) -> Markup:
    following = {None: missions.PARAGON, missions.PARAGON: missions.RENEGADE}.get(aim)
    return h.div(".wishes", placement.tab(TAB))[
        h.button(
            controls.setting("ties", None if asks else "ask"),
            type="button",
            data_tip="Who chooses when enemies are equally near, or their targets equally hurt.",
        )[f"Enemy ties: {'I choose' if asks else 'auto'}"],
        bots
        and h.button(controls.setting("aim", following), type="button", data_tip="The victory that bots play for.")[
            f"Bots' aim: {aim or 'either'}"
        ],
    ]
