"""The rate limit on rematches. They need no password, so each table that was set with it has one allowance for all."""

import math
from http import HTTPStatus

from startable.kit.drawing.phrases import counted
from startable.server.errors import Refusal
from startable.server.limits import Rate
from startable.server.tables.meta import TableMeta

RATE = Rate(burst=20, per_second=1 / 3600)


def spend(meta: TableMeta, wall_time: float) -> float:
    """Charges one rematch, and returns the `rematches_paid_until` that the new table inherits and stores."""
    if (wait := RATE.wait(meta.rematches_paid_until, wall_time)) > 0:
        problem = f"This table has had all its rematches for now. Wait {counted(math.ceil(wait / 60), 'minute')}"
        raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"{problem}, or set a new table with the server's password.")
    return RATE.charge(meta.rematches_paid_until, wall_time)
