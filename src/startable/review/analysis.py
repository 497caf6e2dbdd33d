"""Reviews one game: it shares out the work, and adds up what was found."""

import math
from collections.abc import Callable, Sequence
from itertools import chain

from startable.engine import internal
from startable.engine.errors import BadInput
from startable.engine.hindsight import hindsight_of
from startable.engine.result import RESIGNED
from startable.engine.state import State
from startable.review import alternatives, chart, clicks, history, losses
from startable.review.history import Cause
from startable.review.losses import Loss
from startable.review.measures import Values, measure_for
from startable.review.playouts import Budget, Playouts
from startable.review.report import Mistake, Review, SeatReview, Standing

MAX_STEPS = 10_000
EFFORT = 1.0
"""A factor on all of a review's work."""
_CHART_SHARE = 0.2
_SEARCH_SHARE = 0.3
"""Of a seat's part of the work."""
_MAX_SEARCHES = 320
"""For all seats together. That many use up their share."""
_MARKED_FOR_A_SEAT, _MARKED_IF_ALONE = 3, 5
_MARGIN = 1.96
"""Standard errors in a 95% interval."""
_DECIMALS = 4


def check_length(steps: int) -> None:
    if steps > MAX_STEPS:
        raise BadInput(f"A review takes a game of at most {MAX_STEPS:,} steps; this has {steps:,}.")


def review(
    causes: Sequence[Cause],
    states: Sequence[State],
    names: Sequence[str],
    effort: float = EFFORT,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Review:
    """Reviews a finished game from its steps: what led to each, and the state after it."""
    check_length(len(states))
    end = next((step for step, state in enumerate(states) if state.over), None)
    if end is None:
        raise BadInput("Only a finished game can be reviewed, and this record stops before the end.")
    if end == 0:
        raise BadInput("This record holds only the game's end, so there is nothing to review.")
    causes, states, game = causes[: end + 1], states[: end + 1], states[0].game
    work, done = effort * hindsight_of(game).valuation().work, 0.0

    def count(actions: float) -> None:
        nonlocal done
        done += actions
        on_progress(min(1.0, done / work))

    playouts = Playouts(game, measure_for(game, states), history.seconds_an_action(causes, states))
    # Each seat has a budget of its own, so that not even the care taken over a choice depends on a rival's secret.
    counts, lost = [], []
    for seat in range(game.players):
        budget = Budget((1 - _CHART_SHARE) * work / game.players, count)
        choices, searches = history.choices_of(seat, causes, states), math.ceil(effort * _MAX_SEARCHES / game.players)
        doubted = alternatives.find(choices, searches, _SEARCH_SHARE * budget.left / searches, budget)
        counts.append(len(choices))
        lost.append(losses.find(doubted, playouts, budget))
        budget.close()

    after_moves = {step: states[step] for step in range(end) if step in (0, end - 1) or causes[step].kind == "action"}
    standings, error = chart.standings(after_moves, playouts, Budget(_CHART_SHARE * work, count))
    standings = chart.with_losses(standings, sorted(chain(*lost), key=lambda loss: loss.size, reverse=True))
    last = internal.world(states[end])
    result = playouts.measure.final(last)
    played_out = standings[max(standings)] if last.ending == RESIGNED else result
    standings[end] = result
    measure = playouts.measure
    return Review(
        game=game.id,
        unit=measure.unit,
        method=measure.method,
        title=measure.title,
        cooperative=internal.title(game).cooperative,
        seats=[
            _seat_review(seat, names, counts[seat], lost, standings[0], played_out, result)
            for seat in range(game.players)
        ],
        chart=[Standing(step, [_rounded(value) for value in values]) for step, values in standings.items()],
        margin=_rounded(_MARGIN * error),
    )


def _seat_review(
    seat: int,
    names: Sequence[str],
    choices: int,
    lost: Sequence[list[Loss]],
    start: Values,
    played_out: Values,
    result: Values,
) -> SeatReview:
    """`played_out` is the result, or in a game that was given up, how things stood then."""
    by_choices = [_rounded(sum(loss.played[seat] - loss.better[seat] for loss in of_one)) for of_one in lost]
    began, ended, by_resigning = (
        _rounded(start[seat]),
        _rounded(result[seat]),
        _rounded(result[seat] - played_out[seat]),
    )
    marked = lost[seat][: _MARKED_IF_ALONE if len(names) == 1 else _MARKED_FOR_A_SEAT]
    return SeatReview(
        seat=seat,
        name=names[seat],
        choices=choices,
        mistakes=len(lost[seat]),
        lost=_rounded(-by_choices[seat]),
        start=began,
        by_choices=by_choices,
        luck=_rounded(ended - began - sum(by_choices) - by_resigning),
        by_resigning=by_resigning,
        result=ended,
        costliest=[_mistake(loss, names) for loss in marked],
    )


def _mistake(loss: Loss, names: Sequence[str]) -> Mistake:
    seat, shared = loss.choice.seat, loss.alternative.parts_at
    known = loss.choice.decisions[shared].known
    played, better, why = clicks.compared(
        known, seat, loss.choice.actions[shared:], loss.alternative.actions[shared:], names
    )
    return Mistake(
        step=loss.step,
        turn=hindsight_of(known.game).turn(internal.world(known))._replace(seat=None).label(names),
        loss=_rounded(loss.size),
        margin=_rounded(_MARGIN * loss.error),
        before=_rounded(loss.better[seat]),
        played=played,
        better=better,
        why=why,
    )


def _rounded(value: float) -> float:
    return round(value, _DECIMALS) + 0.0  # which turns -0.0 into 0.0
