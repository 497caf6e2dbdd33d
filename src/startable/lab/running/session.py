"""Plays one command's studies on an executor, and handles progress, forecasts, checkpoints and crashes."""

import math
import shutil
import time
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path

from startable.engine import atomic
from startable.engine.errors import StartableError
from startable.lab.phrases import duration
from startable.lab.report import csv_export
from startable.lab.running.batch import Batch, StudyJob
from startable.lab.running.checkpoints import Checkpoint, Checkpoints
from startable.lab.running.executors import Executor, in_process
from startable.lab.spec import Run, Study
from startable.lab.stats.estimates import MIN_DEALS
from startable.lab.stats.totals import MAX_CRASHES_KEPT, Totals

_SECONDS_BETWEEN_CHECKPOINTS = 5
_SECONDS_BEFORE_FORECAST = 3
_FEWEST_DEALS = 2
_DEALS_BEFORE_FORECAST = 2 * MIN_DEALS

Forecast = Callable[[list[Totals], float], str]
"""Given the totals so far and their fraction of the study, says how small a difference the study can detect."""
IsKnown = Callable[[list[Totals]], bool]
"""Given the totals at a look, says whether the study has its answer."""


class Listener:
    def progress(self, done: int, total: int, seconds_left: float | None) -> None:
        """`done` and `total` count games."""

    def say(self, sentence: str) -> None:
        pass

    def drawing(self) -> None:
        """The games are over, and the report is being drawn."""


class EveryGameCrashed(StartableError):
    def __init__(self, run: Run, totals: Totals) -> None:
        first = totals.crashes[0]
        seed = csv_export.seed_text(run.seed_of(first.index))
        super().__init__(f"Every game crashed, so the run stopped. The first had the seed {seed}. {first.error}")


class Session:
    def __init__(
        self,
        executor: Executor = in_process,
        listener: Listener | None = None,
        checkpoints: Checkpoints | None = None,
        most_seconds: float = math.inf,
    ) -> None:
        """The studies share `most_seconds` by their sizes, and each ends early once it has had its part."""
        self._deadline = time.monotonic() + most_seconds
        self.ran_out_of_time = False
        self._executor = executor
        self.listener = listener or Listener()
        self.checkpoints = checkpoints or Checkpoints()
        self.expected = 0
        """How many games the whole command will play. Set it before playing."""
        self.seconds = 0.0
        """How long the last study took, including the time before any interruption."""
        self.crashes: list[tuple[Run, Totals]] = []
        self.played_before = 0
        self._done = 0
        self._pace_from: tuple[float, int] | None = None
        self._told_time = False
        self._told_plain: set[str] = set()
        self._last_saved = time.monotonic()

    def play(
        self, study: Study, forecast: Forecast | None = None, csv: Path | None = None, is_known: IsKnown | None = None
    ) -> list[Totals]:
        """Plays a study, or the rest of it, and returns the totals of each run. `is_known` can end it at a look."""
        for name in sorted(study.plain_bots - self._told_plain):
            self._told_plain.add(name)
            self.listener.say(f"The weights of {name} do not fit every variant, so it plays all without them.")
        told = self.checkpoints.ignored_earlier
        so_far = self.checkpoints.open(study)
        if self.checkpoints.ignored_earlier and not told:
            self.listener.say("Starting anew. To go on with the interrupted run instead, stop this and add --resume.")
        if resumed := _games_in(so_far.totals):
            if not self.played_before:
                self.listener.say("Going on from where this run stopped.")
            self.played_before += resumed
            self._done += resumed
        self.expected = max(self.expected, self._done - resumed + study.games)
        began = time.perf_counter() - so_far.seconds
        forecast_at = max(_DEALS_BEFORE_FORECAST, min(study.deals / 10, 500))
        whole = True
        share = (study.games - resumed) / max(1, self.expected - self._done)
        now = time.monotonic()
        deadline = now + (self._deadline - now) * share if share else math.inf
        try:
            self._stop_if_all_crashed(study, so_far)
            for batch in self._batches(study, so_far, is_known, deadline):
                whole = False  # an interruption now leaves half a batch counted, which must not be saved
                _merge_batch(so_far, batch)
                so_far.seconds = time.perf_counter() - began
                whole = True
                self._stop_if_all_crashed(study, so_far)
                self._advance(_games_in(batch.totals))
                if forecast and forecast_at <= so_far.deals < study.deals and so_far.totals[0].games > MIN_DEALS:
                    self.listener.say(forecast(so_far.totals, so_far.deals / study.deals))
                    forecast = None
        except BaseException:
            if whole:
                self.checkpoints.save()
            raise
        if so_far.seconds > _SECONDS_BETWEEN_CHECKPOINTS:  # the command may yet be stopped while it writes
            self.checkpoints.save()
        if so_far.deals < study.deals:
            self.expected -= study.games - _games_in(so_far.totals)
        self.listener.progress(self._done, self.expected, self._seconds_left())
        self.seconds = so_far.seconds
        self.crashes += [(run, totals) for run, totals in zip(study.runs, so_far.totals, strict=True) if totals.crashed]
        if csv is not None:
            with atomic.replacing(csv) as target, Path(so_far.rows).open("rb") as source:
                target.write(csv_export.CsvRows(study).heading().encode())
                shutil.copyfileobj(source, target)
        return so_far.totals

    def _batches(self, study: Study, so_far: Checkpoint, is_known: IsKnown | None, deadline: float) -> Iterator[Batch]:
        """The caller merges each batch into `so_far`. None is begun beyond a look until that look is over."""
        size = study.batch_size
        for look in [look for look in study.looks if look >= so_far.deals]:
            ranges = (range(start, min(start + size, look)) for start in range(so_far.deals, look, size))
            in_time = takewhile(lambda deals: deals.start < _FEWEST_DEALS or time.monotonic() < deadline, ranges)
            yield from self._executor(StudyJob(study), in_time)
            if so_far.deals < look:  # it is then judged at this look's risk, which it has not yet spent
                self.ran_out_of_time = True
                return
            if look < study.deals and is_known is not None and is_known(so_far.totals):
                self.listener.say(f"The answer is known after {so_far.deals:,} of {study.deals:,} deals.")
                return

    def _stop_if_all_crashed(self, study: Study, so_far: Checkpoint) -> None:
        """Stops a run whose first games all crashed. Runs for the skill curve are exempt: the report can omit them."""
        for run, totals in zip(study.runs, so_far.totals, strict=True):
            if not totals.games and not run.noise and totals.crashed >= min(run.games, MAX_CRASHES_KEPT):
                self.crashes.append((run, totals))
                raise EveryGameCrashed(run, totals)

    def _advance(self, games: int) -> None:
        self._done += games
        now = time.monotonic()
        if self._pace_from is None:  # the first batch includes the workers' start
            self._pace_from = now, self._done - self.played_before
        left = self._seconds_left()
        self.listener.progress(self._done, self.expected, left)
        if left is not None and not self._told_time and now - self._pace_from[0] > _SECONDS_BEFORE_FORECAST:
            self._told_time = True
            self.listener.say(f"At this pace, the rest of the {self.expected:,} games will take {duration(left)}.")
        if now - self._last_saved > _SECONDS_BETWEEN_CHECKPOINTS:
            self.checkpoints.save()
            self._last_saved = now

    def _seconds_left(self) -> float | None:
        if self._pace_from is None:
            return None
        seconds, games = time.monotonic() - self._pace_from[0], self._done - self.played_before - self._pace_from[1]
        if games < 4 or seconds <= 0.5:
            return None
        return min((self.expected - self._done) * seconds / games, max(0, self._deadline - time.monotonic()))


def _games_in(all_totals: list[Totals]) -> int:
    return sum(totals.dealt for totals in all_totals)


def _merge_batch(so_far: Checkpoint, batch: Batch) -> None:
    for totals, more in zip(so_far.totals, batch.totals, strict=True):
        totals.merge(more)
    so_far.deals += batch.deals
    if batch.rows:
        with Path(so_far.rows).open("ab") as file:
            so_far.row_bytes += file.write(batch.rows.encode(errors="replace"))
