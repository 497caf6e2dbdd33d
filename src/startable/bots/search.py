"""The search bot: it plays candidates out in many resampled worlds, and narrows them by sequential halving.

Every candidate is played out in the same worlds, with the same dice to come, so luck cancels between them.
"""

import math
import random
import time
from collections.abc import Mapping

from startable.bots.guides import GuideFor, search_guide
from startable.bots.players import options_of
from startable.engine import internal
from startable.engine.hooks.search import STOP, Broadens, Candidate, Deepens, Lookahead, ModelsRivals, SearchGuide
from startable.engine.state import State

_MAX_PLAYOUT_ACTIONS = 200
"""For each seat, or for two at least. This bounds a playout's time, whatever a pack or a judgement does."""
_MIN_PLAYOUTS = 2
"""The fewest playouts for a candidate, on average. A small budget is spent on fewer candidates."""
_USUAL_SECONDS = 0.02
"""The budget in seconds that counts as the usual one. Usual iterations take less compiled, and mostly more plain."""
_MIN_SAMPLES_TO_DROP = 64
"""The samples before a candidate can be dropped as beaten, so that a rare but large gain has time to show."""
_STANDARD_ERRORS = 2.0
"""A candidate is beaten when it trails the leader by this many standard errors of their difference."""
_SAMPLES_PER_CHECK = 16


class _Budget:
    """Playouts, seconds, or whichever of the two runs out first."""

    def __init__(self, iterations: int | None, seconds: float | None, usual: int) -> None:
        self.iterations = iterations or (None if seconds else usual)
        self._usual = usual
        self._seconds = seconds
        self._began = time.perf_counter()
        self.playouts = 0
        by_count = self.iterations / usual if self.iterations else math.inf
        self.scale = min(by_count, seconds / _USUAL_SECONDS if seconds else math.inf)
        """How many times the usual budget this is."""

    def charge(self, cost: float) -> None:
        """Counts each playout as `cost` iterations."""
        self.scale /= cost
        self.iterations = self.iterations and math.ceil(self.iterations / cost)

    def breadth(self) -> int:
        """The factor by which to add candidates. It is a square root, so that their playouts grow by as much."""
        return math.isqrt(int(self.scale))

    def beyond_usual(self) -> bool:
        return self.playouts > self._usual

    def spent(self) -> float:
        """The share that is used: 1 or more when nothing is left."""
        counted = self.playouts / self.iterations if self.iterations else 0.0
        return max(counted, (time.perf_counter() - self._began) / self._seconds) if self._seconds else counted

    def late(self) -> bool:
        return self._seconds is not None and time.perf_counter() - self._began >= self._seconds


class SearchBot:
    """With neither `iterations` nor `seconds`, it takes the number of iterations that the game suggests."""

    def __init__(
        self,
        seed: int,
        wishes: Mapping[str, str],
        iterations: int | None = None,
        seconds: float | None = None,
        guide_for: GuideFor = search_guide,
    ) -> None:
        self._guide_for = guide_for
        self._random = random.Random(seed)
        self._wishes = wishes
        self._iterations = iterations
        self._seconds = seconds

    def choose(self, state: State, seat: int) -> str:
        # One draw for each decision, so that what follows does not depend on how long this one was searched.
        seed, guide = self._random.getrandbits(64), self._guide_for(state.game)
        return plan(state, seat, seed, guide, self._wishes, self._iterations, self._seconds)[0]


def plan(
    state: State,
    seat: int,
    seed: int,
    guide: SearchGuide,
    wishes: Mapping[str, str],
    iterations: int | None = None,
    seconds: float | None = None,
) -> Candidate:
    """The best action, and any of the seat's next actions that belong with it."""
    actions = options_of(state, seat)
    seat = int(seat)
    budget = _Budget(iterations, seconds, guide.iterations)
    # From here on the true state is out of reach, so even a careless judgement cannot read a secret.
    resampled = internal.resample(state, seat, seed)
    lookahead = guide.lookahead(internal.world(resampled), seat, actions, wishes)
    return _best_candidate(resampled, seat, lookahead, budget, seed)


def _best_candidate(resampled: State, seat: int, lookahead: Lookahead, budget: _Budget, seed: int) -> Candidate:
    """Sequential halving: each round halves the candidates, and gets an equal share of the budget."""
    if isinstance(lookahead, Deepens):
        budget.charge(lookahead.deepen(budget.scale))
    breadth = budget.breadth()
    priors = lookahead.broader(breadth) if breadth > 1 and isinstance(lookahead, Broadens) else lookahead.candidates
    totals = dict(priors)
    results: dict[Candidate, list[float]] = {candidate: [] for candidate in totals}
    remaining = list(totals)
    if budget.iterations:
        remaining = remaining[: max(2, budget.iterations // min(_MIN_PLAYOUTS, lookahead.max_playouts))]
    entrants, halvings = len(remaining), math.ceil(math.log2(len(remaining)))
    rivals = lookahead if isinstance(lookahead, ModelsRivals) else None
    for sample in range(1, lookahead.max_playouts + 1):
        if len({candidate[0] for candidate in remaining}) == 1 or budget.spent() >= 1:
            break
        world = internal.resample(resampled, seat, seed + sample)
        if rivals is not None:
            rivals.adjust_secrets(internal.world(world))
        values = []
        for candidate in remaining:
            if budget.late():
                break
            values.append(play_out(world.copy(), seat, candidate, lookahead))
        budget.playouts += len(values)
        if len(values) < len(remaining) and (sample > 1 or not values):
            break  # a world counts only if every candidate was tried in it, unless it is the only one
        remaining = remaining[: len(values)]
        for candidate, value in zip(remaining, values, strict=True):
            totals[candidate] += value
            results[candidate].append(value)
        remaining.sort(key=totals.__getitem__, reverse=True)
        remaining = remaining[: max(2, math.ceil(entrants / 2 ** int(budget.spent() * halvings)))]
        if budget.beyond_usual() and sample >= _MIN_SAMPLES_TO_DROP and sample % _SAMPLES_PER_CHECK == 0:
            remaining = _drop_beaten(remaining, results, priors, budget.spent())
    return remaining[0]


def _drop_beaten(
    remaining: list[Candidate],
    results: Mapping[Candidate, list[float]],
    priors: Mapping[Candidate, float],
    spent: float,
) -> list[Candidate]:
    """The leader, and the candidates that may yet overtake it. Priors weigh as little as they would at the end."""
    leader, *rivals = remaining
    kept = [leader]
    for candidate in rivals:
        gaps = [ahead - behind for ahead, behind in zip(results[leader], results[candidate], strict=True)]
        mean = sum(gaps) / len(gaps)
        margin = _STANDARD_ERRORS * math.sqrt(sum((gap - mean) ** 2 for gap in gaps))
        if sum(gaps) + spent * (priors[leader] - priors[candidate]) < margin:
            kept.append(candidate)
    return kept


def play_out(state: State, seat: int, candidate: Candidate, lookahead: Lookahead) -> float:
    """Plays the candidate and then the playout policy in `state`, which is resampled. Returns the value reached."""
    world = internal.world(state)
    for action in candidate:
        if action not in internal.offers(state)[seat]:
            break
        state.apply(seat, action)
    for _ in range(_MAX_PLAYOUT_ACTIONS * max(2, world.players)):
        if world.ending is not None:
            break
        offers = internal.offers(state)
        mover = seat if offers[seat] else state.to_act[0]
        action = lookahead.playout_action(world, mover, offers[mover])
        if action == STOP:
            break
        state.apply(mover, action)
    return lookahead.value(world)
