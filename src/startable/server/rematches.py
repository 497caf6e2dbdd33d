"""The rate limit on rematches. They need no password, so each table that was set with it has one allowance for all."""

import math
from http import HTTPStatus

from startable.kit.drawing.phrases import counted
from startable.server.ledger import Ledger
from startable.server.refusal import Refusal

MAX_AT_ONCE = 20
SECONDS_FOR_ANOTHER = 3600


def spend(ledger: Ledger, today: float) -> float:
    """The `rematches_paid_until` that this table's rematch inherits. It is stored, so a restart renews nothing."""
    paid_until = max(today, ledger.rematches_paid_until) + SECONDS_FOR_ANOTHER
    if (wait := paid_until - today - MAX_AT_ONCE * SECONDS_FOR_ANOTHER) > 0:
        problem = f"This table has had all its rematches for now. Wait {counted(math.ceil(wait / 60), 'minute')}"
        raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"{problem}, or set a new table with the server's password.")
    return paid_until
