"""A WebSocket that follows one table for one seat."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus

import msgspec
from fastapi import WebSocket, WebSocketDisconnect

from startable.server import metrics
from startable.server.errors import Refusal
from startable.server.http import cookies
from startable.server.http.encoding import to_json
from startable.server.http.identity import credential_from
from startable.server.http.requests import address_of, decode, limits_of, services_of
from startable.server.players.sessions import signed_out
from startable.server.tables.credentials import Credential
from startable.server.tables.position import Position
from startable.server.tables.subscribers import Subscriber
from startable.server.tables.table import LiveTable
from startable.store.rows import StoreError

Render = Callable[[Position, int | None], Awaitable[object]]
"""Gives the message that shows a position to a seat."""
Rendering = AbstractContextManager[Render]

GREETING_SECONDS = 10
_REFUSED = 4000
"""A refusal closes the socket with this plus its HTTP status."""
_LONGEST_REASON = 123
PING, PONG = "ping", "pong"
"""Scripts cannot see the protocol's own pings, so our page sends these to find out that its socket has stalled."""


class Greeting(msgspec.Struct):
    token: str | None
    """A seat's token or a player's key. With None the socket watches, unless it names a seat of the cookie's."""
    blind: bool = False
    """For our own page: draw what a spectator sees, but keep the seat's controls."""


async def serve(
    socket: WebSocket, table_id: str, renderer: Callable[[LiveTable, Greeting], Rendering], is_page: bool
) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            with limits_of(socket).socket(address_of(socket)):
                greeting = await _greeting(socket)
                table = await services_of(socket).tables.open(table_id)
                credential = await _credential(socket, table, greeting)
                if is_page:
                    await table.load_older_log()
                async with _subscribed(socket, table, credential, is_page) as subscriber:
                    on_message = partial(table.subscribers.note_reading, subscriber) if is_page else None
                    with renderer(table, greeting) as render:
                        await _until_closed(socket, asyncio.create_task(_push(socket, subscriber, render)), on_message)
        except (Refusal, StoreError) as error:
            status = error.status if isinstance(error, Refusal) else HTTPStatus.SERVICE_UNAVAILABLE
            metrics.REFUSALS.labels(int(status)).inc()
            await socket.close(
                _REFUSED + status, str(error).encode(errors="replace")[:_LONGEST_REASON].decode(errors="ignore")
            )


async def _greeting(socket: WebSocket) -> Greeting:
    try:
        message = await asyncio.wait_for(socket.receive(), GREETING_SECONDS)
    except TimeoutError:
        raise Refusal(HTTPStatus.REQUEST_TIMEOUT, 'Send {"token": ...} first.') from None
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return decode(message.get("bytes") or (message.get("text") or "").encode(), Greeting)


async def _credential(socket: WebSocket, table: LiveTable, greeting: Greeting) -> Credential | None:
    """None for a spectator, as a player without a seat is."""
    token = greeting.token
    if token is None and "seat" in socket.query_params and (token := await cookies.key_in(socket)) is None:
        raise signed_out()
    credential = None if token is None else await credential_from(token, socket, table)
    return credential if credential and credential.seat_in(table.position.meta) is not None else None


@asynccontextmanager
async def _subscribed(
    socket: WebSocket, table: LiveTable, credential: Credential | None, is_page: bool
) -> AsyncIterator[Subscriber]:
    """Follows the table for as long as the credential's device stays signed in."""

    def device() -> str | None:
        return None if credential is None else credential.device_in(table.position.meta)

    sessions = services_of(socket).players.sessions
    with table.subscribers.join(credential, is_page) as subscriber, sessions.watching(device, subscriber.expel):
        # It may have been signed out since it was checked, before anything watched for that.
        if (device_id := device()) and await sessions.player_of(device_id, table.sign_outs) is None:
            raise signed_out()
        yield subscriber


async def _push(socket: WebSocket, subscriber: Subscriber, render: Render) -> None:
    while True:
        position = await subscriber.next()
        seat = subscriber.seat_at(position)
        if subscriber.credential is not None and seat is None:
            raise Refusal(HTTPStatus.UNAUTHORIZED, "Your seat has moved to another device, or the host has freed it.")
        await socket.send_text(to_json(await render(position, seat)).decode())


async def _until_closed(
    socket: WebSocket, pushing: asyncio.Task[None], on_message: Callable[[str], None] | None
) -> None:
    """Only a page's messages are read, so only a page has `on_message`."""

    async def listen() -> None:
        with suppress(WebSocketDisconnect):
            while (message := await socket.receive())["type"] != "websocket.disconnect":
                if on_message and message.get("text") == PING:
                    await socket.send_text(PONG)
                elif on_message:
                    on_message(message.get("text") or "")

    listening = asyncio.create_task(listen())
    try:
        await asyncio.wait([pushing, listening], return_when=asyncio.FIRST_COMPLETED)
        if not listening.done():
            pushing.result()
        elif pushing.done():
            pushing.exception()  # a send that failed because the client has gone
    finally:
        pushing.cancel()
        listening.cancel()
