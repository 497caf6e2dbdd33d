"""The levels that people choose between at a table."""

import random
import statistics
from collections.abc import Mapping

from startable.bots import catalog
from startable.bots.guides import GuideFor
from startable.bots.players import Bot, GreedyBot, rate_options
from startable.bots.search import SearchBot
from startable.engine import internal
from startable.engine.state import State

LEVELS = {
    "easy": "often settles for a move that is only nearly the best",
    "normal": "takes what looks best now",
    "hard": "searches ahead",
    "expert": "searches up to ten times as long",
}
EXPERT_EFFORT = 10
"""The expert's iterations, in multiples of the game's usual ones."""

_MISTAKES = ((0.4, 0.6), (0.5, 0.25))
"""For each size of mistake: its loss, as a share of the best rating's lead over the median, and its chance."""
_MAX_CANDIDATES = 8
_MAX_ACTIONS_TO_WIN = 12


def make(name: str, seed: int, wishes: Mapping[str, str], most_seconds: float | None = None) -> Bot:
    """A level, or any bot of the catalog. A search stops after `most_seconds`, whatever its own budget."""
    if name == "easy":
        return EasyBot(seed, wishes)
    effort = EXPERT_EFFORT if name == "expert" else 1
    name = {"normal": "greedy", "hard": "search", "expert": "search"}.get(name, name)
    spec = catalog.read(name)
    if not spec.searches or (most_seconds is None and effort == 1):
        return catalog.make(name, seed, wishes)
    if not spec.iterations and not spec.seconds:
        return _TimedSearch(seed, wishes, effort, most_seconds, spec.guide_for())
    seconds = min(limit for limit in (spec.seconds, most_seconds) if limit)
    return SearchBot(seed, wishes, spec.iterations, seconds, spec.guide_for())


class EasyBot(GreedyBot):
    """Greedy, with small mistakes. It never passes up an action far above the rest, or an immediate win."""

    def choose(self, state: State, seat: int) -> str:
        guess, rated = rate_options(state, seat, self._random.getrandbits(64), self._wishes)
        self._random.shuffle(rated)
        rated.sort(key=lambda pair: -pair[0])
        best, action = rated[0]
        lead = best - statistics.median_high(rating for rating, _ in rated)
        for share, chance in _MISTAKES:
            if mistakes := [other for rating, other in rated if best - share * lead <= rating < best]:
                if self._random.random() < chance and not self._wins(guess, int(seat), action):
                    mistake = self._random.choice(mistakes[:_MAX_CANDIDATES])
                    return action if self._only_delays(guess, int(seat), mistake, action) else mistake
                break
        return action

    def _only_delays(self, guess: State, seat: int, mistake: str, best: str) -> bool:
        """Whether the mistake would only delay the best action, like a pointless move before ending a turn."""
        mistaken, played = _after(guess, seat, mistake), _after(guess, seat, best)
        if mistake in played.legal(seat) or best not in mistaken.legal(seat):
            return False
        return GreedyBot(0, self._wishes).choose(mistaken, seat) == best

    def _wins(self, guess: State, seat: int, action: str) -> bool:
        """Whether greedy play from this action on wins before anyone else has a say."""
        greedy = GreedyBot(0, self._wishes)
        guess = _after(guess, seat, action)
        for _ in range(_MAX_ACTIONS_TO_WIN):
            if guess.to_act != [seat]:
                break
            guess.apply(seat, greedy.choose(guess, seat))
        return guess.over and seat in internal.world(guess).winners


def _after(state: State, seat: int, action: str) -> State:
    state = state.copy()
    state.apply(seat, action)
    return state


class _TimedSearch:
    """`effort` times the game's usual number of iterations, cut short on a slow or busy computer."""

    def __init__(
        self, seed: int, wishes: Mapping[str, str], effort: int, seconds: float | None, guide_for: GuideFor
    ) -> None:
        self._random = random.Random(seed)
        self._wishes = wishes
        self._effort = effort
        self._seconds = seconds
        self._guide_for = guide_for

    def choose(self, state: State, seat: int) -> str:
        iterations = self._effort * self._guide_for(state.game).iterations
        search = SearchBot(self._random.getrandbits(64), self._wishes, iterations, self._seconds, self._guide_for)
        return search.choose(state, seat)
