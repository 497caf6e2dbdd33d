"""Spreads a run over local processes and sums it up."""

import multiprocessing
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass

from startable.engine.errors import StartableError
from startable.lab.batch import Key, Run, Totals, play_batch
from startable.lab.estimates import Estimate

_BATCHES = 200
_LARGEST_BATCH = 100


@dataclass(frozen=True)
class Standing:
    win_rate: Estimate | None
    score: Estimate | None


@dataclass(frozen=True)
class Summary:
    """This is the object that `simulate --json` prints."""

    games: int
    actions: int
    seconds: float
    endings: dict[str, int]
    seats: list[Standing]
    bots: dict[str, Standing]
    metrics: dict[str, Estimate | None]


def simulate(run: Run, workers: int, progress: Callable[[int], None] = lambda games: None) -> Summary:
    began = time.perf_counter()
    totals = Totals()
    for batch in _play_all(run, workers):
        totals.merge(batch)
        progress(totals.games)

    def estimate(key: Key) -> Estimate | None:
        return totals.sums[key].estimate() if key in totals.sums else None

    def standing(group: str, member: str) -> Standing:
        return Standing(estimate((group, member, "win_rate")), estimate((group, member, "score")))

    return Summary(
        games=totals.games,
        actions=totals.actions,
        seconds=round(time.perf_counter() - began, 3),
        endings={ending: totals.endings[ending] for ending in run.game._title.endings},
        seats=[standing("seat", str(seat)) for seat in range(run.game.players)],
        bots={name: standing("bot", name) for name in run.bots},
        metrics={name: estimate(("metric", name, "")) for name in run.game._rules.metrics()},
    )


def _play_all(run: Run, workers: int) -> Iterator[Totals]:
    """The batches and their order do not depend on `workers`, so not even the rounding of sums does."""
    size = max(1, min(_LARGEST_BATCH, run.games // _BATCHES))
    batches = (range(start, min(start + size, run.games)) for start in range(0, run.games, size))
    workers = min(workers, run.games)
    if workers == 1:
        yield from (play_batch(run, batch) for batch in batches)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _join_run, (run,))
    try:
        pending: deque[Future[Totals]] = deque()
        for batch in batches:
            pending.append(pool.submit(_play_in_worker, batch))
            if len(pending) > 4 * workers:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    except BrokenProcessPool:
        raise StartableError("A worker process died, perhaps for lack of memory. Try fewer --workers.") from None
    finally:
        pool.shutdown(cancel_futures=True)


_worker_run: Run


def _join_run(run: Run) -> None:
    global _worker_run
    _worker_run = run
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the main process stops the run


def _play_in_worker(batch: range) -> Totals:
    return play_batch(_worker_run, batch)
