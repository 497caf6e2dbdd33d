"""The rate limit on rematches. They need no password, so each table that was set with it has one allowance for all."""

import math
from http import HTTPStatus

from startable.kit.drawing.phrases import counted
from startable.server.errors import Refusal
from startable.server.limits import Rate
from startable.server.tables.meta import Ledger

RATE = Rate(burst=20, per_second=1 / 3600)


def spend(ledger: Ledger, today: float) -> float:
    """The `rematches_paid_until` that this table's rematch inherits. It is stored, so a restart renews nothing."""
    if (wait := RATE.wait(ledger.rematches_paid_until, today)) > 0:
        problem = f"This table has had all its rematches for now. Wait {counted(math.ceil(wait / 60), 'minute')}"
        raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"{problem}, or set a new table with the server's password.")
    return RATE.charge(ledger.rematches_paid_until, today)
