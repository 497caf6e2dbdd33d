"""Which devices are signed in, as a table's requests and sockets need to know it: with no query for a move."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

from cachetools import LRUCache

from startable.server.errors import Refusal
from startable.store import players
from startable.store.rows import StoreError
from startable.store.store import Store

MAX_CACHED = 20_000
_RETRY_SECONDS = 1.0

DeviceOf = Callable[[], str | None]
"""Gives the id of the device that a socket depends on now."""
Dismiss = Callable[[Refusal], None]


def signed_out() -> Refusal:
    return Refusal(HTTPStatus.UNAUTHORIZED, "This device has been signed out, or its key is wrong.")


class Sessions:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cached = LRUCache[str, str](MAX_CACHED)
        """The player of each device."""
        self._sign_outs = 0
        self._sockets: dict[Dismiss, DeviceOf] = {}
        self._checks: set[asyncio.Task[None]] = set()
        store.listen(players.SIGN_OUTS, self._doubt)

    async def player_of(self, device_id: str, sign_outs: int) -> str | None:
        """None unless the device is signed in. `sign_outs` is the count that came with the request's read of a table.

        So a sign-out at another server counts at once, even before its notice arrives.
        """
        if sign_outs > self._sign_outs:
            self._sign_outs = sign_outs
            self._doubt()
        cached = self._cached  # if a sign-out replaces it during the read, the answer is not remembered
        if (player := cached.get(device_id)) is None and (found := await self._store.read(players.device, device_id)):
            player = cached[device_id] = found.player
        return player

    @contextmanager
    def watching(self, device_of: DeviceOf, dismiss: Dismiss) -> Iterator[None]:
        """Calls `dismiss` if the device is signed out."""
        self._sockets[dismiss] = device_of
        try:
            yield
        finally:
            del self._sockets[dismiss]

    async def settle(self) -> None:
        """Waits until the sockets of every device that is known to be signed out have been dismissed."""
        if self._checks:
            await asyncio.wait(self._checks)

    def close(self) -> None:
        for check in self._checks:
            check.cancel()

    def _doubt(self) -> None:
        self._cached = LRUCache(MAX_CACHED)
        if self._sockets:
            check = asyncio.create_task(self._check_sockets())
            self._checks.add(check)
            check.add_done_callback(self._checks.discard)

    async def _check_sockets(self) -> None:
        while watched := {dismiss: device for dismiss, device_of in self._sockets.items() if (device := device_of())}:
            try:
                signed_in = await self._store.read(players.signed_in, set(watched.values()))
            except StoreError:
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            for dismiss, device in watched.items():
                if device not in signed_in:
                    dismiss(signed_out())
            return
