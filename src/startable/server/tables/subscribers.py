"""The connections that follow one table."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from startable.server.errors import Refusal
from startable.server.tables.credentials import Credential
from startable.server.tables.position import Position

MAX_SPECTATORS = 100
MAX_FOR_A_SEAT = 10
"""Counted apart, so that spectators cannot shut a player out."""
BACKLOG = 64
_MAX_STEP_DIGITS = 9


class Subscriber:
    """One connection's positions still to send.

    A program gets each of them, unless it falls far behind. A page needs only the latest, and also
    redraws when somebody comes or goes.
    """

    def __init__(self, position: Position, credential: Credential | None, is_page: bool) -> None:
        self.credential = credential
        self.is_page = is_page
        self.read_up_to: int | None = None
        """The last step that a page's player has taken in, if the page has asked bots to wait for that."""
        self._positions = deque([position], maxlen=1 if is_page else BACKLOG)
        self._waking: asyncio.Future[None] | None = None
        self._dismissal: Refusal | None = None
        self._expelled = False

    def seat_at(self, position: Position) -> int | None:
        return None if self.credential is None else self.credential.seat_in(position.meta)

    def offer(self, position: Position) -> None:
        self._positions.append(position)
        self._wake()

    def dismiss(self, reason: Refusal) -> None:
        self._dismissal = reason
        self._wake()

    def expel(self, reason: Refusal) -> None:
        """Like `dismiss`, but what is still to send is not sent."""
        self._expelled = True
        self.dismiss(reason)

    async def next(self) -> Position:
        while self._expelled or not self._positions:
            if self._dismissal is not None:
                raise Refusal(self._dismissal.status, str(self._dismissal))
            self._waking = asyncio.get_running_loop().create_future()
            await self._waking
        return self._positions.popleft()

    def _wake(self) -> None:
        if self._waking is not None and not self._waking.done():
            self._waking.set_result(None)


class Subscribers:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._subscribers: set[Subscriber] = set()
        self.seats: list[int | None] = []
        """The seat of each connection. None is a spectator."""
        self._readers_changed = asyncio.Event()

    def __bool__(self) -> bool:
        return bool(self._subscribers)

    def show(self, position: Position) -> None:
        if position is not self._position:
            reseated, self._position = position.meta.seats is not self._position.meta.seats, position
            if reseated:
                self._update_seats()
            self.redraw(programs_too=True)

    def note_reading(self, subscriber: Subscriber, message: str) -> None:
        """Takes a page's word on how far its player has read: a step, or anything else for "do not wait".

        It replaces the word of the seat's other pages, since one of them may be a socket that has died unnoticed.
        """
        digits = message.removeprefix("-")
        step = int(message) if digits.isdecimal() and len(digits) <= _MAX_STEP_DIGITS else None
        for other in self._subscribers if step is not None else ():
            if other.seat_at(self._position) == subscriber.seat_at(self._position):
                other.read_up_to = None
        subscriber.read_up_to = step
        self._readers_changed.set()

    async def wait_for_reader(self, step: int) -> None:
        """Waits until each page that has asked for it, and may, has taken in the step or has gone."""
        while any(self._is_behind(one, step) for one in self._subscribers):
            self._readers_changed.clear()
            await self._readers_changed.wait()

    def _is_behind(self, subscriber: Subscriber, step: int) -> bool:
        """The only person who plays may hold the bots up, and so may the host, who could also pause the game."""
        if subscriber.read_up_to is None or subscriber.read_up_to >= step:
            return False
        meta = self._position.meta
        seat = subscriber.seat_at(self._position)
        if seat is None or meta.seats[seat].resigned:
            return False
        return meta.seats[seat].host or not meta.between_people

    def redraw(self, programs_too: bool) -> None:
        for subscriber in self._subscribers:
            if subscriber.is_page or programs_too:
                subscriber.offer(self._position)

    def dismiss(self, reason: Refusal) -> None:
        for subscriber in self._subscribers:
            subscriber.dismiss(reason)

    @contextmanager
    def join(self, credential: Credential | None, is_page: bool) -> Iterator[Subscriber]:
        subscriber = Subscriber(self._position, credential, is_page)
        seat = subscriber.seat_at(self._position)
        most, whom = (MAX_SPECTATORS, "spectators") if seat is None else (MAX_FOR_A_SEAT, "connections for a seat")
        if self.seats.count(seat) >= most:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"A table takes at most {most} {whom}.")
        self._subscribers.add(subscriber)
        self._update_seats()
        self.redraw(programs_too=False)
        try:
            yield subscriber
        finally:
            self._subscribers.remove(subscriber)
            self._update_seats()
            self.redraw(programs_too=False)

    def _update_seats(self) -> None:
        self.seats = [subscriber.seat_at(self._position) for subscriber in self._subscribers]
        self._readers_changed.set()
