"""Aristeia! for a newcomer: the match, what has just happened in it, and the decision at hand."""

from collections.abc import Iterator, Sequence

from startable.engine.hooks.teaching import FirstGame, Lesson
from startable.games.aristeia.teaching import decisions, objectives, situations
from startable.games.aristeia.title import AristeiaRules
from startable.games.aristeia.view import View

# The zone that scores never moves, and the learner has the stronger team. The rival has less Initiative, so it is the
# Underdog and makes the choices of the set-up.
FIRST_GAME = FirstGame(
    players=2,
    options={
        "scenario": "king-of-the-hill",
        "teams": "mushashi,eight-ball,wild-bill,hexx3r/gata,maximus,lunah,parvati",
    },
    minutes=25,
)


def lessons(rules: AristeiaRules, view: View, legal: Sequence[str]) -> Iterator[Lesson]:
    box = rules.boxes[view.scenario]
    yield from objectives.lessons(box, view)
    yield from situations.lessons(box, view)
    question = next((question for question in view.questions if question.seat == view.seat), None)
    if question and legal:
        yield from decisions.lessons(box, view, question, legal)
