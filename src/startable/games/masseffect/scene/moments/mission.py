"""The moments of the mission as a whole: its rounds, its clock, its objectives and its story."""

import textwrap
from collections.abc import Sequence

from startable.engine.journal import Event
from startable.engine.moments import Block, Moment
from startable.games.masseffect import events
from startable.games.masseffect.rules import enemies, missions, story_views
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import log, task_words, words
from startable.games.masseffect.scene.moments import pieces as p
from startable.kit.drawing import moments as m
from startable.kit.drawing.phrases import capital

_MOST_LETTERS = 170
"""Of a long text on a card. The story's page, or the briefing, has all of it."""


def moment(box: Box, step: Sequence[Event], at: int) -> Moment | None:
    match step[at].details:
        case events.MissionBegan(mission=mission):
            page = box.missions[mission]
            return Moment((m.result(page.name), _excerpt(page.data.summary)), weight="normal", heading="board")
        case events.RoundBegan(round=number, on_point=sheet):
            first = m.note(f"{box.sheets[sheet].name} is On Point, and goes first with the whole pool of dice")
            return Moment(p.beside(p.mate(box, sheet), m.result(f"Round {number}"), first), heading="round")
        case events.RoundEnded(round=number):
            refills = m.following(step, at, events.VitalsChanged)
            card = (
                m.title(f"Round {number} ends"),
                m.note("Shields refill. Wounded enemies heal, and the stunned wake."),
            )
            marks = tuple(mark for refill in refills for mark in p.vitals_marks(box, refill))
            return Moment(card, marks, "normal" if refills else "brief", gathers=1 + len(refills))
        case events.VitalsChanged():
            changes = m.following(step, at - 1, events.VitalsChanged)
            marks = tuple(mark for change in changes for mark in p.vitals_marks(box, change))
            return Moment(marks=marks, gathers=len(changes))
        case events.Escalated():
            return Moment(marks=(m.ring("escalation", tone="harm"),))
        case events.CircleMarked(circles=circles):
            return _circle(circles)
        case events.StepFinished():
            return _steps(box, m.following(step, at - 1, events.StepFinished))
        case events.ObjectiveMet(mission=mission, role=role):
            return _met(box, mission, role, m.following(step, at, events.ReadinessChanged))
        case events.ObjectiveLost(mission=mission, role=role):
            lost = (m.result("Objective lost", tone="harm"), _excerpt(log.objective_text(box, mission, role)))
            return Moment(lost, (m.ring(f"goal-{role}", tone="harm"),), "normal", "hit")
        case events.ReadinessChanged(gained=gained):
            return Moment(marks=(m.rise("readiness", p.signed(gained), "score"),), sound="score")
        case events.ParagraphRead(mission=mission, paragraph=index, passages=places):
            told = story_views.paragraph_of(box, box.missions[mission].story[index], places)
            return Moment((m.title("The story"), _excerpt(told.text)), weight="quiet")  # it has a page
        case events.AbilityUnlocked(ability=index):
            ability = box.abilities[index]
            owner = next(sheet.index for sheet in box.sheets if ability in sheet.abilities)
            text = (
                m.title("A new ability"),
                m.result(ability.name, tone="gain"),
                m.note(capital(words.ability(ability))),
            )
            return Moment(p.beside(p.mate(box, owner), text), weight="normal", sound="score")
        case events.MissionEnded(mission=mission, outcome=outcome):
            won = outcome in missions.VICTORIES
            result = m.result(words.OUTCOMES[outcome], tone="score" if won else "harm")
            return Moment(
                (m.title(box.missions[mission].name), result), weight="major", sound="score" if won else "hit"
            )
    return None


def _excerpt(text: str) -> Block:
    return m.block("me-told", textwrap.shorten(text, _MOST_LETTERS, placeholder=" …"))


def _circle(circles: int) -> Moment:
    drawn = m.row([m.block("me-circle" + " marked" * (n < circles)) for n in range(enemies.LAST_CIRCLE)])
    last = circles == enemies.LAST_CIRCLE
    result = m.result("The last round!" if last else f"Time circle {circles} of {enemies.LAST_CIRCLE}", tone="harm")
    note = m.note("The hazard deck is shuffled. Time runs out with the round that marks the last circle.")
    return Moment((drawn, result, note), (m.ring("time", tone="harm"),), "major", "card")


def _steps(box: Box, finished: list[events.StepFinished]) -> Moment:
    """One deed often finishes a step of both victories. The card is the last one's, which is the easier."""
    last, objectives = finished[-1], box.missions[finished[0].mission].objectives
    goal = objectives[last.objective]
    card = (
        m.title(f"{capital(words.role(goal.role))} objective"),
        m.result(f"Step {last.step + 1} of {len(goal.steps)} done", tone="gain"),
        _excerpt(f"Next: {task_words.step(goal, last.step + 1)}."),
    )
    rings = m.ring(*dict.fromkeys(f"goal-{objectives[each.objective].role}" for each in finished), tone="gain")
    return Moment(card, (rings, m.reveal("goals", "needs", "cargo")), "major", "score", len(finished))


def _met(box: Box, mission: int, role: str, gains: list[events.ReadinessChanged]) -> Moment:
    card = [m.title(f"{capital(words.role(role))} objective met"), _excerpt(log.objective_text(box, mission, role))]
    card += [m.result(f"+{gain.gained} War Readiness", tone="score") for gain in gains]
    marks = [m.ring(f"goal-{role}", tone="score"), *(m.rise("readiness", f"+{gain.gained}", "score") for gain in gains)]
    return Moment(tuple(card), tuple(marks), "major", "score", 1 + len(gains))
