"""The debriefing, over a mission's final board: how it ended, what it earned, and then the story's closing words."""

from markupsafe import Markup

from startable.games.masseffect.rules import missions, unlocks
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Objective
from startable.games.masseffect.scene import endings, portraits, task_words, words
from startable.games.masseffect.scene.pages import frame, route, story
from startable.games.masseffect.view import MateView, MissionView, ObjectiveView, View
from startable.kit.drawing import placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import capital

_RESULT = "result"
_ONWARD = {
    "unlock": ("A new ability", frame.UNLOCK),
    "mission": ("The next mission", frame.MISSIONS),
    "squad": ("The next squad", frame.SQUAD),
}


def draw(box: Box, view: View, page: MissionView) -> str:
    last = ("The epilogue", frame.EPILOGUE) if view.epilogue_pages else ("The result", placement.RESULT)
    onward = frame.to_page(*_ONWARD.get(view.phase, last), primary=True)
    return _debrief(box, page, view.war_readiness, onward, view.phase == "over")


@memoized
def _debrief(box: Box, page: MissionView, readiness: int, onward: Markup, game_over: bool) -> str:
    mission, outcome = box.mission_named[page.id], str(page.outcome)
    won, closing = outcome in missions.VICTORIES, story.closing(box, page)
    reward = route.lasting_reward(box, mission, outcome)
    body = (
        frame.heading(f"Debriefing · {mission.name} · Round {page.round}", words.OUTCOMES[outcome] + "!" * won),
        not won and h.p[endings.reason(box, page)],
        (_objective(goal, seen, outcome) for goal, seen in zip(mission.objectives, page.objectives, strict=True)),
        h.p(".me-total")[h.span["War Readiness now ", h.small[endings.yardstick(box)]], h.strong[readiness]],
        bool(reward) and h.p(".me-reward")[h.b["Reward: "], f"{reward}."],
        h.ul(".me-survivors")[(_mate(box, mate) for mate in page.squad)],
    )
    foot = (
        frame.to_page("See the board", placement.BOARD),
        frame.note(None),
        frame.to_slide("What happened next", "0", True) if closing else onward,
    )
    slides = (
        frame.slide(_RESULT, "me-debrief" + " me-won" * won, body, foot),
        story.slides(closing, "dawn" if won else "fire", onward, _RESULT),
    )
    return frame.page(frame.DEBRIEF, slides, _RESULT, "never" if game_over else "always")


def _objective(objective: Objective, seen: ObjectiveView, outcome: str) -> Markup:
    scored, points = endings.is_scored(objective, seen, outcome), endings.points(objective, seen, outcome)
    mark = "✓ Met" + f", +{points}" * bool(points) if scored else capital(endings.why_unscored(seen, outcome))
    return h.div(class_=["me-goal", objective.role, {"me-missed": not scored}])[
        h.b[route.title(objective)], h.strong[mark], h.p[task_words.text(objective)]
    ]


def _mate(box: Box, mate: MateView) -> Markup:
    own = box.sheet_named[mate.id]
    return h.li(class_={"me-downed": not mate.health})[
        portraits.icon(own),
        h.b[own.name],
        h.small[f"{mate.health}/{own.health} health" if mate.health else "Downed"],
        h.small[f"{mate.xp}/{unlocks.XP_TO_UNLOCK} XP"],
    ]
