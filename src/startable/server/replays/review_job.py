"""A review as a worker runs it."""

import zlib
from collections.abc import Sequence
from contextlib import nullcontext

from startable.review import analysis
from startable.review.history import Cause
from startable.review.report import Review
from startable.server.replays import uploaded
from startable.server.workers import child
from startable.server.workers.setups import Setup, game_of


def review(
    setup: Setup, steps: Sequence[tuple[Cause, bytes]], names: Sequence[str], effort: float, trusted: bool
) -> Review:
    """Each step's state is compressed. An error in an untrusted record is taken for damage."""
    uploaded.limit_memory()
    told = 0

    def report(share: float) -> None:
        nonlocal told
        if (percent := int(100 * share)) > told:
            told = percent
            child.report_progress(share)

    with nullcontext() if trusted else uploaded.refusing_damage():
        game = game_of(setup)
        states = [game.from_json(zlib.decompress(packed)) for _, packed in steps]
        return analysis.review([cause for cause, _ in steps], states, names, effort, report)
