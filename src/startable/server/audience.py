"""The connections that follow one table."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from startable.server.position import Position
from startable.server.refusal import Refusal

MOST_WATCHERS = 100
_BACKLOG = 64


class Watcher:
    """One connection's positions still to send.

    A program gets each of them, unless it falls far behind. A page needs only the latest, and also
    redraws when somebody comes or goes.
    """

    def __init__(self, position: Position, token: str | None, is_page: bool) -> None:
        self.token = token
        self.is_page = is_page
        self._positions = deque([position], maxlen=1 if is_page else _BACKLOG)
        self._stirred = asyncio.Event()

    def offer(self, position: Position) -> None:
        self._positions.append(position)
        self._stirred.set()

    async def next(self) -> Position:
        while not self._positions:
            self._stirred.clear()
            await self._stirred.wait()
        return self._positions.popleft()


class Audience:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._watchers: set[Watcher] = set()

    def __bool__(self) -> bool:
        return bool(self._watchers)

    def show(self, position: Position) -> None:
        if position is not self._position:
            self._position = position
            for watcher in self._watchers:
                watcher.offer(position)

    def seats(self) -> list[int | None]:
        """The seat of each connection. None is a spectator."""
        return [self._position.ledger.seat_of(watcher.token) for watcher in self._watchers]

    @contextmanager
    def join(self, token: str | None, is_page: bool) -> Iterator[Watcher]:
        if len(self._watchers) >= MOST_WATCHERS:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"A table takes at most {MOST_WATCHERS} connections.")
        watcher = Watcher(self._position, token, is_page)
        self._watchers.add(watcher)
        self._redraw_pages()
        try:
            yield watcher
        finally:
            self._watchers.remove(watcher)
            self._redraw_pages()

    def _redraw_pages(self) -> None:
        for watcher in self._watchers:
            if watcher.is_page:
                watcher.offer(self._position)
