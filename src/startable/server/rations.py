"""How much one visitor may ask for."""

import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from http import HTTPStatus

from startable.server import metrics
from startable.server.network import is_loopback
from startable.server.refusal import Refusal

MOST_SOCKETS = 5000
MOST_SOCKETS_FROM_ONE = 200
MOST_HINTS_UNDER_WAY = 10


@lru_cache(maxsize=4096)
def visitor(host: str) -> str:
    """One household has a whole /64 of IPv6 addresses. This computer itself is the empty string."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    if isinstance(address, ipaddress.IPv6Address) and not address.is_loopback:
        mapped = address.ipv4_mapped
        return visitor(str(mapped)) if mapped else f"{int(address) >> 64:x}/64"
    return "" if is_loopback(host) else host


class Allowance:
    """Lets each spender do something `burst` times at once, then `per_second` times a second."""

    def __init__(self, what: str, burst: int, per_second: float) -> None:
        self._what = what
        self._interval = 1 / per_second
        self._credit = (burst - 1) / per_second
        self._paid_until: dict[str, float] = {}
        self._tidy_at = 0

    def check(self, spender: str) -> None:
        if self._paid_until.get(spender, 0.0) - time.monotonic() > self._credit:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"Too many {self._what} at once. Wait a moment.")

    def spend(self, spender: str) -> None:
        self.check(spender)
        now = time.monotonic()
        if len(self._paid_until) >= self._tidy_at:
            self._paid_until = {other: until for other, until in self._paid_until.items() if until > now}
            self._tidy_at = 2 * len(self._paid_until) + 100
        self._paid_until[spender] = max(now, self._paid_until.get(spender, now)) + self._interval


class Quota:
    """Lets each spender have `most` of something under way at once."""

    def __init__(self, most: int, refusal: str) -> None:
        self._most = most
        self._refusal = refusal
        self._under_way: Counter[str] = Counter()

    @contextmanager
    def held(self, spender: str) -> Iterator[None]:
        if self._under_way[spender] >= self._most:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, self._refusal)
        self._under_way[spender] += 1
        try:
            yield
        finally:
            self._under_way[spender] -= 1
            if not self._under_way[spender]:
                del self._under_way[spender]


class Rations:
    """By visitor, but for `seats_hints`."""

    def __init__(self, exempts_loopback: bool = True) -> None:
        self._exempts_loopback = exempts_loopback
        self.requests = Allowance("requests", 1000, 100)
        self.new_tables = Allowance("new tables", 500, 5)
        self.guesses = Allowance("wrong passwords", 10, 0.1)
        self.commands = Allowance("commands", 300, 20)
        self.talk = Allowance("remarks", 30, 3)
        self.hints = Allowance("hints", 60, 5)
        self.seats_hints = Allowance("hints", 10, 1)
        self.uploads = Allowance("uploads", 20, 0.2)
        self.downloads = Allowance("downloads", 20, 0.2)
        self.frames = Allowance("frames of a replay", 300, 30)
        self.records = Allowance("records", 300, 2)
        self._sockets = Quota(MOST_SOCKETS_FROM_ONE, f"One address has at most {MOST_SOCKETS_FROM_ONE} sockets.")
        self._all_sockets = Quota(MOST_SOCKETS, f"The server is full: it takes {MOST_SOCKETS:,} players.")
        self._hinting = Quota(MOST_HINTS_UNDER_WAY, "Too many hints are being worked out. Wait a moment.")

    def is_exempt(self, spender: str) -> bool:
        """From the limits on one address's requests and sockets."""
        return self._exempts_loopback and not spender

    @contextmanager
    def hint(self, spender: str) -> Iterator[None]:
        """A rate alone would let hints queue without end wherever they take longer than it allows for."""
        with self._hinting.held(spender):
            self.hints.spend(spender)
            yield

    @contextmanager
    def socket(self, spender: str) -> Iterator[None]:
        own = nullcontext() if self.is_exempt(spender) else self._sockets.held(spender)
        with self._all_sockets.held(""), own, metrics.SOCKETS.track_inprogress():
            yield
