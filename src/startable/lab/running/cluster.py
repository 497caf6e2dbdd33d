"""Plays the batches on a Dask cluster. Its scheduler gives a lost worker's batches to another."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

from startable.engine import extras
from startable.engine.errors import BadInput, StartableError, quote
from startable.lab.running.checkpoints import code_digest
from startable.lab.running.executors import Executor, Pending, in_order, play_pickled

_SECONDS_TO_CONNECT = 5
_SECONDS_BETWEEN_COUNTS = 5


@contextmanager
def connect(address: str, say: Callable[[str], None]) -> Iterator[Executor]:
    extras.require("cluster", "--scheduler")
    import distributed

    dask: Any = distributed
    if not address.strip():  # Dask would start a cluster of its own
        raise BadInput("--scheduler takes an address, such as tcp://127.0.0.1:8786.")
    try:
        client = dask.Client(address.strip(), timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise BadInput(f"No Dask scheduler answers at {quote(address)}: {error}") from None

    @lru_cache(maxsize=1)
    def threads(period: float) -> int:
        return max(1, sum(client.nthreads().values()))

    def submit(package: str, pickled: bytes, start: int, stop: int) -> Pending:
        code = package, code_digest(package)
        future: Pending = client.submit(_play, code, pickled, start, stop, pure=False, priority=-start)
        return future

    def count() -> int:
        return threads(time.monotonic() // _SECONDS_BETWEEN_COUNTS)

    try:
        if not client.nthreads():
            say("The scheduler has no workers yet. The run starts when one joins.")
        yield lambda job, ranges: in_order(job, ranges, partial(submit, job.game_package), count)
    except ModuleNotFoundError as error:
        raise StartableError(f"A Dask worker lacks {error.name}. Install it on every worker.") from None
    except dask.KilledWorker:
        raise StartableError("One batch of games killed every Dask worker that tried it. See their logs.") from None
    except (CancelledError, dask.comm.CommClosedError, dask.client.ClosedClientError):
        raise StartableError(f"The Dask scheduler at {address} went away.") from None
    finally:
        client.close()


def _play(code: tuple[str, str], pickled: bytes, start: int, stop: int) -> object:
    package, digest = code
    if digest != code_digest(package):
        raise StartableError("A Dask worker has another version of startable or of the game, so results could differ.")
    return play_pickled(pickled, start, stop)
