"""Reviews one game: it shares out the work, and adds up what was found."""

from collections.abc import Callable, Sequence
from itertools import chain

from startable.engine import internal
from startable.engine.errors import BadInput
from startable.engine.hindsight import hindsight_of
from startable.engine.result import RESIGNED
from startable.engine.state import State
from startable.review import alternatives, chart, clicks, history, losses, repeats
from startable.review.history import Cause
from startable.review.measures import Values, measure_for
from startable.review.playouts import Budget, Playouts
from startable.review.repeats import MissedChance
from startable.review.report import Mistake, Review, SeatReview, Standing

MAX_STEPS = 10_000
EFFORT = 1.0
"""A factor on all of a review's work."""
_EFFORT_TO_THE_END = 3.5
"""A further one on games played to their end, which are longer and noisier. With less, few losses would be clear."""
_CHART_SHARE = 0.2
"""Of the playouts."""
_SEARCH_SHARE = 0.3
"""Of the time, about. It only paces the progress that is shown."""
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
    end = _end_of(states)
    causes, states, game = causes[: end + 1], states[: end + 1], states[0].game
    valuation = hindsight_of(game).valuation()
    measure = measure_for(game, valuation)
    playouts = Playouts(game, measure, valuation, history.seconds_an_action(causes, states))
    work = effort * valuation.work * (_EFFORT_TO_THE_END if measure.method == "playouts" else 1)
    settled = [measure.is_settled(internal.world(state)) for state in states]
    progress = _Progress(on_progress)

    # Each seat has budgets of its own, so that not even the care taken over a choice depends on a rival's secret.
    counts, missed, share = [], [], (1 - _CHART_SHARE) / game.players
    for seat in range(game.players):
        choices = [choice for choice in history.choices_of(seat, causes, states) if not settled[choice.step]]
        with progress.budget(effort * valuation.iterations / game.players, _SEARCH_SHARE / game.players) as budget:
            doubted = alternatives.find(choices, valuation.wishes, budget)
        with progress.budget(share * work, share * (1 - _SEARCH_SHARE)) as budget:
            missed.append(repeats.joined(losses.find(doubted, playouts, budget), choices))
        counts.append(len(choices))

    new_missions = [step for step in range(1, end) if settled[step - 1] and not settled[step]]
    resigned = internal.world(states[end]).ending == RESIGNED
    needed = {0, *(step for step in range(1, end) if settled[step] != settled[step - 1])}
    needed |= {step - 1 for step in new_missions} | ({end - 1} if resigned else set())
    after_moves = {step: states[step] for step in range(end) if step in needed or causes[step].kind == "action"}
    with progress.budget(_CHART_SHARE * work, _CHART_SHARE * (1 - _SEARCH_SHARE)) as budget:
        standings, error = chart.standings(after_moves, needed, playouts, budget)
    seats = range(game.players)
    anew = [sum(standings[step][seat] - standings[step - 1][seat] for step in new_missions) for seat in seats]
    all_losses = [loss for each in chain(*missed) for loss in each.losses]
    standings = chart.with_losses(standings, all_losses, valuation.horizon - valuation.chart_horizon)
    result = measure.of(internal.world(states[end]))
    played_out = standings[max(standings)] if resigned else result
    standings[end] = result
    return Review(
        game=game.id,
        unit=measure.unit,
        method=measure.method,
        title=measure.title,
        cooperative=internal.title(game).cooperative,
        seats=[
            _seat_review(seat, names, counts[seat], missed, standings[0], anew, played_out, result) for seat in seats
        ],
        chart=[Standing(step, [_rounded(value) for value in values]) for step, values in standings.items()],
        margin=_rounded(_MARGIN * error),
    )


def _end_of(states: Sequence[State]) -> int:
    check_length(len(states))
    end = next((step for step, state in enumerate(states) if state.over), None)
    if end is None:
        raise BadInput("Only a finished game can be reviewed, and this record stops before the end.")
    if end == 0:
        raise BadInput("This record holds only the game's end, so there is nothing to review.")
    return end


class _Progress:
    """Tells how much of a review is done, as its budgets are spent."""

    def __init__(self, tell: Callable[[float], None]) -> None:
        self._tell, self._done = tell, 0.0

    def budget(self, amount: float, share: float) -> Budget:
        """One that stands for that share of the review."""

        def count(spent: float) -> None:
            self._done += share * spent / amount
            self._tell(min(1.0, self._done))

        return Budget(amount, count)


def _seat_review(
    seat: int,
    names: Sequence[str],
    choices: int,
    missed: Sequence[list[MissedChance]],
    start: Values,
    by_new_missions: Values,
    played_out: Values,
    result: Values,
) -> SeatReview:
    """`played_out` is the result, or in a game that was given up, how things stood then."""
    by_choices = [_rounded(sum(each.changes()[seat] for each in of_one)) for of_one in missed]
    began, anew, ended = _rounded(start[seat]), _rounded(by_new_missions[seat]), _rounded(result[seat])
    by_resigning = _rounded(result[seat] - played_out[seat])
    marked = missed[seat][: _MARKED_IF_ALONE if len(names) == 1 else _MARKED_FOR_A_SEAT]
    return SeatReview(
        seat=seat,
        name=names[seat],
        choices=choices,
        mistakes=len(missed[seat]),
        lost=_rounded(-by_choices[seat]),
        start=began,
        by_choices=by_choices,
        luck=_rounded(ended - began - sum(by_choices) - anew - by_resigning),
        by_new_missions=anew,
        by_resigning=by_resigning,
        result=ended,
        costliest=[_mistake(each, names) for each in marked],
    )


def _mistake(missed: MissedChance, names: Sequence[str]) -> Mistake:
    loss = missed.shown
    seat, shared = loss.choice.seat, loss.alternative.parts_at
    known = loss.choice.decisions[shared].known
    played, better, why = clicks.compared(
        known, seat, loss.choice.actions[shared:], loss.alternative.actions[shared:], names
    )
    return Mistake(
        step=loss.step,
        turn=hindsight_of(known.game).turn(internal.world(known))._replace(seat=None).label(names),
        loss=_rounded(missed.size),
        margin=_rounded(_MARGIN * missed.error),
        before=_rounded(loss.before),
        played=played,
        better=better,
        why=why,
        repeats=[each.step for each in missed.losses if each is not loss],
    )


def _rounded(value: float) -> float:
    return round(value, _DECIMALS) + 0.0  # which turns -0.0 into 0.0
