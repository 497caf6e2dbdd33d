"""What the bots would have done in place of a choice."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from startable.bots import guides, search
from startable.engine import internal
from startable.engine.hooks.search import SearchGuide
from startable.engine.state import State
from startable.kit.ratings import shortlist
from startable.review.history import MAX_ACTIONS_IN_A_CHOICE, Choice, Decision
from startable.review.playouts import Budget, best_rated

_MAX_ALTERNATIVES = 3
_LEAST_SHARE_OF_A_SEARCH = 0.25
"""Of its usual iterations. A budget that gives each decision less is spent on the most doubtful ones."""


@dataclass(frozen=True)
class Alternative:
    parts_at: int
    """The number of the choice's actions that it shares."""
    actions: tuple[str, ...]
    """From the choice's start."""
    doubt: float
    """How low greedy rates the action that was played there: 0 for its best, and 1 for its worst."""


def find(
    choices: Sequence[Choice], wishes: Mapping[str, str], budget: Budget
) -> list[tuple[Choice, list[Alternative]]]:
    """The choices that have alternatives, each with a few. The budget is in the search's iterations."""
    rated = {
        (number, place): _ratings(decision.known, choice.seat)
        for number, choice in enumerate(choices)
        for place, decision in enumerate(choice.decisions)
        if decision.free
    }
    doubts = {key: _doubt(ratings, choices[key[0]].decisions[key[1]].action) for key, ratings in rated.items()}
    found: list[dict[tuple[str, ...], Alternative]] = [{} for _ in choices]
    for rank, (number, place) in enumerate(shortlist(doubts, len(doubts))):
        choice, doubt = choices[number], doubts[number, place]
        decision, ratings = choice.decisions[place], rated[number, place]
        if len(found[number]) >= _MAX_ALTERNATIVES:
            continue
        if not isinstance(internal.judgement(decision.known.game), SearchGuide):
            starts = _best_others(ratings, decision.action, _MAX_ALTERNATIVES)
        elif budget.left > 0:
            plan = _plan(decision, choice.seat, wishes, budget.left / (len(doubts) - rank), budget)
            starts = _with_greedy(plan, ratings, decision.action)
        else:
            starts = _best_others(ratings, decision.action, int(doubt > 0))
        for line in _differing(decision, choice.seat, starts, choice.actions[place:]):
            actions = choice.actions[:place] + line
            found[number].setdefault(actions, Alternative(place, actions, doubt))
    return [
        (choice, list(others.values())[:_MAX_ALTERNATIVES])
        for choice, others in zip(choices, found, strict=True)
        if others
    ]


def _ratings(state: State, seat: int) -> dict[str, float]:
    legal = state.legal(seat)
    return dict(zip(legal, internal.judgement(state.game).rate(internal.world(state), seat, legal, {}), strict=True))


def _doubt(ratings: dict[str, float], action: str) -> float:
    """By rank, since ratings have no common unit."""
    above = sum(rating > ratings[action] for rating in ratings.values())
    below = sum(rating < ratings[action] for rating in ratings.values())
    return above and above / (above + below)


def _best_others(ratings: dict[str, float], played: str, most: int) -> list[tuple[str, ...]]:
    others = [action for action in shortlist(ratings, most + 1) if action != played]
    return [(action,) for action in others[:most]]


def _plan(decision: Decision, seat: int, wishes: Mapping[str, str], share: float, budget: Budget) -> tuple[str, ...]:
    """The search's line. `share` is the iterations that the budget has for each decision that is left."""
    guide = guides.search_guide(decision.known.game)
    iterations = math.ceil(min(guide.iterations, max(_LEAST_SHARE_OF_A_SEARCH * guide.iterations, share)))
    budget.spend(iterations)
    return search.plan(decision.known, seat, decision.step, guide, wishes, iterations)


def _with_greedy(plan: tuple[str, ...], ratings: dict[str, float], played: str) -> list[tuple[str, ...]]:
    """The search's line and greedy's action, or none if the search would have played the same."""
    if plan[0] == played:
        return []
    greedy = max(ratings, key=ratings.__getitem__)
    return [plan, (greedy,)] if ratings[greedy] > ratings[played] and greedy != plan[0] else [plan]


def _differing(
    decision: Decision, seat: int, starts: list[tuple[str, ...]], played: tuple[str, ...]
) -> list[tuple[str, ...]]:
    """Completes each start, and leaves out those that only come to the same position by another way."""
    if not starts:
        return []
    lines, reached = [], [_completed(decision, seat, played)[1]]
    for start in starts:
        line, saved = _completed(decision, seat, start)
        if saved not in reached:
            lines.append(line)
            reached.append(saved)
    return lines


def _completed(decision: Decision, seat: int, start: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    """`start` and then greedy's actions, until the seat learns something or must wait. Also the state then, saved."""
    state, ties = decision.known.copy(), Random(decision.step)
    line: list[str] = []
    while len(line) < MAX_ACTIONS_IN_A_CHOICE and (legal := state.legal(seat)):
        if len(line) < len(start) and start[len(line)] in legal:
            line.append(start[len(line)])
        else:
            start = ()
            line.append(best_rated(legal, list(_ratings(state, seat).values()), ties))
        if internal.play(state, seat, line[-1]).final:
            break
    return tuple(line), state.to_json()
