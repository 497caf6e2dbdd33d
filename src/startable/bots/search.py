"""The search bot: it tries its best choices in many resampled worlds, and keeps halving the field.

Every choice is played out in the same worlds, with the same dice to come, so luck cancels between them.
"""

import math
import random
import time
from collections.abc import Mapping

from startable.bots.players import options_of
from startable.bots.to_the_end import ToTheEnd
from startable.engine import internal
from startable.engine.game import Game
from startable.engine.hooks.search import STOP, Broadens, Candidate, Lookahead, ModelsRivals, SearchGuide
from startable.engine.state import State

_LONGEST_PLAYOUT = 400
"""In actions. It bounds the time for one, whatever a pack or a judgement does."""
_PLAYOUTS_A_LINE = 2
"""On average, at the least. A small budget is spent on fewer lines."""
_USUAL_SECONDS = 0.02
"""About what a game's usual iterations take."""
_FAIR_TRIAL = 64
"""The worlds before a line can be dropped as beaten, so that a rare but large gain has time to show."""
_BEATEN = 2.0
"""In standard errors of its difference from the leader."""
_WORLDS_BETWEEN_LOOKS = 16


class _Budget:
    """Playouts, seconds, or whichever of the two runs out first."""

    def __init__(self, iterations: int | None, seconds: float | None, usual: int) -> None:
        self.iterations = iterations or (None if seconds else usual)
        self._usual = usual
        self._seconds = seconds
        self._began = time.perf_counter()
        self.playouts = 0

    def breadth(self) -> int:
        """How many times the usual lines it can afford. More lines and more playouts for each share it evenly."""
        by_count = self.iterations / self._usual if self.iterations else math.inf
        by_time = self._seconds / _USUAL_SECONDS if self._seconds else math.inf
        return math.isqrt(int(min(by_count, by_time)))

    def beyond_usual(self) -> bool:
        return self.playouts > self._usual

    def spent(self) -> float:
        """From 0, and 1 or more when it is used up."""
        counted = self.playouts / self.iterations if self.iterations else 0.0
        return max(counted, (time.perf_counter() - self._began) / self._seconds) if self._seconds else counted

    def late(self) -> bool:
        return self._seconds is not None and time.perf_counter() - self._began >= self._seconds


def search_guide(game: Game) -> SearchGuide:
    judgement = internal.judgement(game)
    return judgement if isinstance(judgement, SearchGuide) else ToTheEnd(game)


class SearchBot:
    """With neither `iterations` nor `seconds`, it takes the number of iterations that the game suggests."""

    def __init__(
        self, seed: int, wishes: Mapping[str, str], iterations: int | None = None, seconds: float | None = None
    ) -> None:
        self._random = random.Random(seed)
        self._wishes = wishes
        self._iterations = iterations
        self._seconds = seconds

    def choose(self, state: State, seat: int) -> str:
        actions = options_of(state, seat)
        seat = int(seat)
        foresight = search_guide(state.game)
        budget = _Budget(self._iterations, self._seconds, foresight.iterations)
        # One draw for each decision, so that what follows does not depend on how long this one was searched.
        seed = self._random.getrandbits(64)
        # From here on the true state is out of reach, so even a careless judgement cannot read a secret.
        guess = state.resample(seat, seed)
        study = foresight.study(internal.world(guess), seat, actions, self._wishes)
        return _best_line(guess, seat, study, budget, seed)[0]


def _best_line(guess: State, seat: int, study: Lookahead, budget: _Budget, seed: int) -> Candidate:
    """Sequential halving: each halving of the field gets an equal share of the budget."""
    breadth = budget.breadth()
    head_starts = study.broader(breadth) if breadth > 1 and isinstance(study, Broadens) else study.lines
    totals = dict(head_starts)
    results: dict[Candidate, list[float]] = {line: [] for line in totals}
    field = list(totals)
    if budget.iterations:
        field = field[: max(2, budget.iterations // min(_PLAYOUTS_A_LINE, study.most_playouts))]
    entrants, halvings = len(field), math.ceil(math.log2(len(field)))
    wary = study if isinstance(study, ModelsRivals) else None
    for sample in range(1, study.most_playouts + 1):
        if len({line[0] for line in field}) == 1 or budget.spent() >= 1:
            break
        world = guess.resample(seat, seed + sample)
        if wary is not None:
            wary.suspect(internal.world(world))
        values = []
        for line in field:
            if budget.late():
                break
            values.append(play_out(world.copy(), seat, line, study))
        budget.playouts += len(values)
        if len(values) < len(field) and (sample > 1 or not values):
            break  # a world counts only if every line was tried in it, unless it is all that there is
        field = field[: len(values)]
        for line, value in zip(field, values, strict=True):
            totals[line] += value
            results[line].append(value)
        field.sort(key=totals.__getitem__, reverse=True)
        field = field[: max(2, math.ceil(entrants / 2 ** int(budget.spent() * halvings)))]
        if budget.beyond_usual() and sample >= _FAIR_TRIAL and sample % _WORLDS_BETWEEN_LOOKS == 0:
            field = _in_doubt(field, results, head_starts, budget.spent())
    return field[0]


def _in_doubt(
    field: list[Candidate],
    results: Mapping[Candidate, list[float]],
    head_starts: Mapping[Candidate, float],
    spent: float,
) -> list[Candidate]:
    """The leader, and the lines that may yet overtake it. Head starts count as little as they would in the end."""
    leader, *rivals = field
    kept = [leader]
    for line in rivals:
        gaps = [ahead - behind for ahead, behind in zip(results[leader], results[line], strict=True)]
        mean = sum(gaps) / len(gaps)
        luck = _BEATEN * math.sqrt(sum((gap - mean) ** 2 for gap in gaps))
        if sum(gaps) + spent * (head_starts[leader] - head_starts[line]) < luck:
            kept.append(line)
    return kept


def play_out(state: State, seat: int, line: Candidate, study: Lookahead) -> float:
    """Plays on in `state`, which has been resampled, and says what that came to."""
    world = internal.world(state)
    for action in line:
        if action not in internal.offers(state)[seat]:
            break
        state.apply(seat, action)
    for _ in range(_LONGEST_PLAYOUT):
        if world.ending is not None:
            break
        offers = internal.offers(state)
        mover = seat if offers[seat] else state.to_act[0]
        action = study.follow(world, mover, offers[mover])
        if action == STOP:
            break
        state.apply(mover, action)
    return study.value(world)
