"""Plants a blunder in a game between bots.

A blunder is the action that greedy rates worst at a decision drawn by lot, where it costs at least a fifth of a win,
or alone a tenth of the score, against the bot's own action, even with what the bot then does to mend it before the
next roll. Only greedy games to the end decide that, so no learned value picks blunders that it would see.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

import startable
from startable.bots.players import Bot
from startable.engine import internal
from startable.engine.hindsight import hindsight_of
from startable.review import analysis
from startable.review.history import Cause
from startable.review.playouts import best_rated
from startable.review.report import Review

LEAST_CHANCE, LEAST_SHARE_OF_SCORE = 0.2, 0.1
SCREENING_PAIRS, CONFIRMING_PAIRS = 40, 120
"""The pairs of games in each test of a blunder. Each test has new seeds."""
HEAD_START = 20
"""The confirming pairs before a blunder can be given up. Screening gives up at once, since decisions are plenty."""
TRIES_IN_A_GAME = 150


@dataclass
class Course:
    """A game's steps."""

    causes: list[Cause]
    states: list[startable.State]

    def play(self, seat: int, action: str) -> "Course":
        self.states.append(self.states[-1].copy())
        self.states[-1].apply(seat, action)
        self.causes.append(Cause("action", seat, action))
        return self

    def finish(self, bot: str, seed: int) -> "Course":
        player = startable.bot(bot, seed)
        while not (state := self.states[-1]).over:
            self.play(state.to_act[0], player.choose(state, state.to_act[0]))
        return self

    def until(self, step: int) -> "Course":
        return Course(self.causes[: step + 1], self.states[: step + 1])

    def line_after(self, step: int) -> list[str]:
        """The actions that one seat took from that step, until something was rolled or revealed."""
        state, line = self.states[step].copy(), []
        for _, seat, action, _ in self.causes[step + 1 :]:
            if seat is None or seat != self.causes[step + 1].seat:
                break
            line.append(action)
            if internal.play(state, seat, action).final:
                break
        return line

    def review(self, effort: float = analysis.EFFORT) -> Review:
        names = [f"Seat {seat}" for seat in range(self.states[0].game.players)]
        return analysis.review(self.causes, self.states, names, effort)


def dealt(state: startable.State) -> Course:
    return Course([Cause("deal")], [state])


@dataclass(frozen=True)
class Planted:
    course: Course
    step: int
    """The step before the blunder."""
    cost: float

    def is_marked(self, review: Review) -> bool:
        marked = review.seats[self.course.states[self.step].to_act[0]].costliest
        return any(each.step <= self.step < each.step + len(each.played.actions) for each in marked)


def plant(game: startable.Game, bot: str, seed: int) -> Planted | None:
    """None if the tries find no blunder in this seed's game."""
    course, draws = dealt(game.new(seed)).finish(bot, seed), random.Random(seed)
    steps = [step for step, state in enumerate(course.states[:-1]) if len(state.legal(state.to_act[0])) > 1]
    for step in draws.sample(steps, min(len(steps), TRIES_IN_A_GAME)):
        state, good = course.states[step], course.causes[step + 1].text
        seat = state.to_act[0]
        others = [action for action in state.legal(seat) if action != good]
        ratings = internal.judgement(game).rate(internal.world(state.resample(seat, 0)), seat, state.legal(seat), {})
        rated = dict(zip(state.legal(seat), ratings, strict=True))
        bad = min(draws.sample(others, len(others)), key=rated.__getitem__)
        if _cost(state, ([good], [bad]), _HastyGreedy, SCREENING_PAIRS, 0, draws):
            spoiled = course.until(step).play(seat, bad).finish(bot, seed)
            lines = course.line_after(step), spoiled.line_after(step)
            if cost := _cost(state, lines, _greedy, CONFIRMING_PAIRS, HEAD_START, draws):
                return Planted(spoiled, step, cost)
    return None


def _cost(
    state: startable.State,
    lines: tuple[list[str], list[str]],
    bot: Callable[[int], Bot],
    pairs: int,
    head_start: int,
    draws: random.Random,
) -> float | None:
    """What the second line loses on the first, if that is a blunder's worth. It gives up while under half of that."""
    by_score = state.game.players == 1 and not internal.title(state.game).cooperative
    good = bad = 0.0
    for played in range(1, pairs + 1):
        seed = draws.getrandbits(60)
        good += _outcome(state, lines[0], bot(seed), seed)
        bad += _outcome(state, lines[1], bot(seed), seed)
        cost, least = (good - bad) / played, max(1, LEAST_SHARE_OF_SCORE * good / played) if by_score else LEAST_CHANCE
        if played > head_start and cost < least / 2:
            return None
    return cost if cost >= least else None


def _outcome(state: startable.State, line: list[str], bot: Bot, seed: int) -> float:
    """The mover's share of the win, or alone its score, in one game after the line."""
    seat, game = state.to_act[0], state.game
    state = state.resample(seat, seed)
    for action in line:
        if action in state.legal(seat):
            state.apply(seat, action)
    while (result := state.result) is None:
        state.apply(state.to_act[0], bot.choose(state, state.to_act[0]))
    if internal.title(game).cooperative:
        return float(bool(result.winners) and result.ending not in hindsight_of(game).valuation().lesser_wins)
    return result.scores[0] if game.players == 1 else (seat in result.winners) / max(1, len(result.winners))


def _greedy(seed: int) -> Bot:
    return startable.bot("greedy", seed)


class _HastyGreedy:
    """Greedy without a resample for each action, which takes two fifths of its time."""

    def __init__(self, seed: int) -> None:
        self._ties = random.Random(seed)

    def choose(self, state: startable.State, seat: int) -> str:
        legal = internal.offers(state)[seat]
        if len(legal) == 1:
            return legal[0]
        return best_rated(
            legal, internal.judgement(state.game).rate(internal.world(state), seat, legal, {}), self._ties
        )
