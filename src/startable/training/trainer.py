"""Runs a training: each generation plays with the value that was fitted to all of the games before it."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from startable.bots import values
from startable.bots.weights import HiddenUnit, Weights
from startable.engine.chance import derive_seed
from startable.engine.errors import StartableError
from startable.engine.hooks.value import CHANCE
from startable.lab.running.executors import Executor, Job
from startable.lab.stats.estimates import Contrast
from startable.training import fitting, match
from startable.training.dataset import Dataset
from startable.training.kept import KeptGames
from startable.training.model import Array, Model
from startable.training.plan import MIN_GAMES, Plan
from startable.training.selfplay import PlayedGame, SelfPlay

T = TypeVar("T")

_PLAYING_SHARE = 0.7
_MATCH_SHARE = 0.2
"""Of a budget in minutes. The rest is left for fitting."""
_SECONDS_A_BATCH = 0.3
_MAX_BATCH = 200
_SECONDS_BETWEEN_CHECKPOINTS = 15
_MAX_UNSAVED_GAMES = 1000
_MIN_MATCH_DEALS = 2
_CRASHES_TO_STOP = 10
_DIGITS = 5


class Listener:
    def begin(self, stage: str) -> None:
        pass

    def progress(self, games: int, share: float) -> None:
        """The games of this stage so far, and how much of the stage they are."""

    def say(self, sentence: str) -> None:
        pass

    def fitted(self, games: int, result: fitting.FitResult) -> None:
        pass


@dataclass(frozen=True)
class Trained:
    weights: Weights
    fit: fitting.FitResult


class Trainer:
    def __init__(self, plan: Plan, kept: KeptGames, executor: Executor, listener: Listener) -> None:
        self._plan, self._kept, self._executor, self._listener = plan, kept, executor, listener
        self._seconds = 60 * (plan.minutes or math.inf)

    def train(self, command: Callable[[Sequence[int]], str]) -> Trained:
        """`command` words the command that trains with those games in each generation."""
        plan, kept = self._plan, self._kept
        self._refresh_kept_games()
        played: list[int] = []
        repeatable = True
        for generation, most in enumerate(plan.schedule):
            played_by = plan.player_digest(played)
            if not self._is_played(generation):
                weights = self._fit(played, "").weights if played else plan.start
                self._play(generation, weights, played_by)
            repeatable &= all(part.played_by == played_by for part in kept.parts(generation) if part.first < most)
            played.append(min(most, kept.count(generation)))
        if repeatable:
            return self._fit(played, command(played))
        self._listener.say("Some kept games were played with other settings, so a new run would give other weights.")
        return self._fit(played, f"{command(played)}  # on kept games that were played with other settings")

    def final_match(self, weights: Weights, games: int) -> tuple[int, Contrast]:
        """Returns the games played, and the old bot's outcomes beside the new one's."""
        job = match.Match(self._plan.games, self._plan.start, weights, self._plan.seed)
        deals = planned = 0
        while planned < games or deals < _MIN_MATCH_DEALS:
            deals, planned = deals + 1, planned + match.games_a_deal(job.game_of(deals))
        self._listener.begin("Final match")
        contrast, played = Contrast.empty(weights.predicts == CHANCE), 0
        began, seconds = time.monotonic(), self._seconds * _MATCH_SHARE
        for batch in self._batches(job, range(deals), _MIN_MATCH_DEALS, began + seconds):
            for deal in batch:
                contrast.add(deal.old, 1, deal.new, 1)
                played += deal.games
            self._listener.progress(played, max(played / planned, (time.monotonic() - began) / seconds))
        return played, contrast

    def _refresh_kept_games(self) -> None:
        kept = self._kept
        if total := sum(kept.count(generation) for generation in range(len(self._plan.schedule))):
            self._listener.say(f"Going on with {total:,} games that were played before.")
        if kept.is_stale(self._plan.games):
            self._listener.begin("Describing them with the new features")
            done = 0
            for games in kept.describe_again(self._plan.games):
                done += games
                self._listener.progress(done, done / total)

    def _seconds_left(self, generation: int) -> float:
        spent = sum(part.seconds for part in self._kept.parts(generation))
        return self._seconds * _PLAYING_SHARE / len(self._plan.schedule) - spent

    def _is_played(self, generation: int) -> bool:
        count = self._kept.count(generation)
        out_of_time = self._seconds_left(generation) <= 0 or (self._plan.minutes and self._kept.count(generation + 1))
        return count >= self._plan.schedule[generation] or bool(out_of_time and count >= _fewest_games(generation))

    def _play(self, generation: int, weights: Weights | None, played_by: str) -> None:
        plan, kept = self._plan, self._kept
        self._listener.begin(f"Generation {generation + 1} of {len(plan.schedule)}")
        job = SelfPlay(plan.games, weights, plan.iterations, derive_seed(plan.seed, f"generation/{generation}"))
        first, most = kept.count(generation), plan.schedule[generation]
        seconds = self._seconds * _PLAYING_SHARE / len(plan.schedule)
        saved_at = time.monotonic()
        deadline = saved_at + self._seconds_left(generation)
        unsaved: list[PlayedGame] = []
        done, crashes, first_error = first, 0, ""

        def save() -> None:
            nonlocal saved_at, unsaved
            games, unsaved, began, saved_at = unsaved, [], saved_at, time.monotonic()
            if games:
                kept.add(generation, games, saved_at - began, played_by)

        try:
            for batch in self._batches(job, range(first, most), _fewest_games(generation), deadline):
                unsaved += batch
                done += len(batch)
                errors = [played.error for played in batch if played.error]
                crashes, first_error = crashes + len(errors), first_error or next(iter(errors), "")
                if crashes == done - first >= min(_CRASHES_TO_STOP, most):
                    unsaved.clear()
                    raise StartableError(f"Every game crashed, so the training stopped. {first_error}")
                by_time = 1 - (deadline - time.monotonic()) / seconds if plan.minutes else 0.0
                self._listener.progress(done, max(done / most, by_time))
                if len(unsaved) >= _MAX_UNSAVED_GAMES or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
                    save()
        finally:
            save()
        if crashes:
            self._listener.say(f"{crashes:,} of these games crashed, and are left out. The first: {first_error}")

    def _batches(self, job: Job[list[T]], deals: range, fewest: int, deadline: float) -> Iterator[list[T]]:
        """Sizes each batch by the pace so far. No result depends on where a batch ends."""
        began, done = time.monotonic(), 0

        def ranges() -> Iterator[range]:
            start = deals.start
            while start < deals.stop and (start < fewest or time.monotonic() < deadline):
                pace = done / max(time.monotonic() - began, _SECONDS_A_BATCH)
                stop = min(deals.stop, start + max(1, min(_MAX_BATCH, int(pace * _SECONDS_A_BATCH))))
                yield range(start, stop)
                start = stop

        for batch in self._executor(job, ranges()):
            done += len(batch)
            yield batch

    def _fit(self, played: Sequence[int], command: str) -> Trained:
        plan = self._plan
        self._listener.begin("Fitting")
        result = fitting.fit(Dataset(plan, self._kept, played), plan.predicts, plan.fit, derive_seed(plan.seed, "fit"))
        self._listener.fitted(sum(played), result)
        return Trained(_weights_of(result.best.model, plan, command), result)


def _fewest_games(generation: int) -> int:
    return 1 if generation else MIN_GAMES


def _weights_of(model: Model, plan: Plan, command: str) -> Weights:
    hidden = list(map(HiddenUnit, _rounded(model.outputs), _rounded(model.biases), map(_rounded, model.inputs.T)))
    bias, sharpness = round(model.bias, _DIGITS), round(model.sharpness, _DIGITS)
    return values.weights_for(plan.games, plan.names, bias, _rounded(model.linear), hidden, sharpness, command)


def _rounded(numbers: Array) -> list[float]:
    """To a few significant digits, and to 0 where the penalty has left next to nothing, for a short file."""
    return [float(f"{number:.{_DIGITS}g}") if abs(number) > 1e-9 else 0.0 for number in numbers.tolist()]
