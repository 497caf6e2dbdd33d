"""Rate limits, and limits on how much may be under way at once."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from http import HTTPStatus
from typing import NamedTuple

from cachetools import TLRUCache

from startable.server import metrics
from startable.server.errors import Refusal
from startable.server.http.network import is_loopback

MAX_SOCKETS = 5000
MAX_SOCKETS_FROM_ONE = 200
MAX_HINTS_UNDER_WAY = 10


@lru_cache(maxsize=4096)
def address_key(host: str) -> str:
    """What an address is counted by: its /64 for IPv6, as one household has that, and "" for this computer."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    if isinstance(address, ipaddress.IPv6Address) and not address.is_loopback:
        mapped = address.ipv4_mapped
        return address_key(str(mapped)) if mapped else f"{int(address) >> 64:x}/64"
    return "" if is_loopback(host) else host


class Rate(NamedTuple):
    """Allows `burst` of something at once, then `per_second` each second.

    What one client has used is a single number, `paid_until`: when its whole burst is back (the GCRA algorithm).
    """

    burst: int
    per_second: float

    def wait(self, paid_until: float, now: float) -> float:
        """The seconds until one more is allowed. It is allowed now unless they are above 0."""
        return paid_until - now - (self.burst - 1) / self.per_second

    def charge(self, paid_until: float, now: float, amount: int = 1) -> float:
        return max(now, paid_until) + amount / self.per_second


class RateLimit:
    """A `Rate` for each key, such as an address."""

    def __init__(self, what: str, burst: int, per_second: float, advice: str = "Wait a moment.") -> None:
        self._refusal = f"Too many {what} at once. {advice}"
        self._rate = Rate(burst, per_second)
        self._paid_until = TLRUCache[str, float](math.inf, ttu=lambda _key, paid_until, _now: paid_until)

    def check(self, key: str) -> None:
        if self._rate.wait(self._paid_until.get(key, 0.0), time.monotonic()) > 0:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, self._refusal)

    def spend(self, key: str) -> None:
        self.check(key)
        self._paid_until[key] = self._rate.charge(self._paid_until.get(key, 0.0), time.monotonic())


class ConcurrencyLimit:
    """Lets each key have `most` of something under way at once."""

    def __init__(self, most: int, refusal: str) -> None:
        self._most = most
        self._refusal = refusal
        self._under_way: Counter[str] = Counter()

    @contextmanager
    def held(self, key: str = "") -> Iterator[None]:
        if self._under_way[key] >= self._most:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, self._refusal)
        self._under_way[key] += 1
        try:
            yield
        finally:
            self._under_way[key] -= 1
            if not self._under_way[key]:
                del self._under_way[key]


class Limits:
    """The server's limits on requests. Each is by address, but for `seats_hints`."""

    def __init__(self, exempts_loopback: bool = True) -> None:
        self._exempts_loopback = exempts_loopback
        self.requests = RateLimit("requests", 1000, 100)
        self.new_tables = RateLimit("new tables", 500, 5)
        self.guesses = RateLimit("wrong passwords", 10, 0.1)
        self.codes = RateLimit("tries at a code", 40, 0.1)
        self._devices = RateLimit("new players or changes to them", 100, 0.2)
        self.lists = RateLimit("lists of tables", 200, 5)
        self._seat_requests = RateLimit("requests for a seat", 20, 1 / 60, "Wait a minute.")
        self.alert_tests = RateLimit("test alerts", 10, 0.1)
        self.commands = RateLimit("commands", 300, 20)
        self.talk = RateLimit("remarks", 30, 3)
        self.hints = RateLimit("hints", 60, 5)
        self.seats_hints = RateLimit("hints", 10, 1)
        self.uploads = RateLimit("uploads", 20, 0.2)
        self.downloads = RateLimit("downloads", 20, 0.2)
        self.frames = RateLimit("frames of a replay", 300, 30)
        self.records = RateLimit("records", 300, 2)
        self._reviews = RateLimit("reviews", 10, 1 / 120, "The server takes ten in a row, and then one in two minutes.")
        self.edits = RateLimit("edits of a draft", 300, 20)
        self._new_drafts = RateLimit("new drafts", 40, 1 / 1800, "Go on with one that you have, or wait half an hour.")
        advice = "The lab takes ten in a row, and then one every five minutes."
        self._draft_runs = RateLimit("comparisons", 10, 1 / 300, advice)
        self.hints_under_way = ConcurrencyLimit(
            MAX_HINTS_UNDER_WAY, "Too many hints are being worked out. Wait a moment."
        )
        self._sockets = ConcurrencyLimit(
            MAX_SOCKETS_FROM_ONE, f"One address has at most {MAX_SOCKETS_FROM_ONE} sockets."
        )
        self._all_sockets = ConcurrencyLimit(MAX_SOCKETS, f"The server is full: it takes {MAX_SOCKETS:,} players.")

    def is_exempt(self, address: str) -> bool:
        """Whether the limits on one address's requests and sockets do not apply to it."""
        return self._exempts_loopback and not address

    def spend_on_device(self, address: str) -> None:
        """Counts a new player, or a change to a player's codes or devices."""
        if not self.is_exempt(address):
            self._devices.spend(address)

    def spend_on_draft(self, address: str) -> None:
        if not self.is_exempt(address):
            self._new_drafts.spend(address)

    def spend_on_seat_request(self, address: str) -> None:
        if not self.is_exempt(address):
            self._seat_requests.spend(address)

    @contextmanager
    def hint(self, address: str) -> Iterator[None]:
        """Holds a place for one hint. A rate alone would let slow hints queue without end."""
        with self.hints_under_way.held(address):
            self.hints.spend(address)
            yield

    @contextmanager
    def draft_run(self, address: str, player: str) -> Iterator[None]:
        """Counts a run against its address and its player, but only if it starts."""
        for key in (address, player):
            self._draft_runs.check(key)
        yield
        for key in (address, player):
            self._draft_runs.spend(key)

    @contextmanager
    def review(self, address: str) -> Iterator[None]:
        """Counts a review, but only if it starts."""
        self._reviews.check(address)
        yield
        if not self.is_exempt(address):
            self._reviews.spend(address)

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        own = nullcontext() if self.is_exempt(address) else self._sockets.held(address)
        with self._all_sockets.held(), own, metrics.SOCKETS.track_inprogress():
            yield
