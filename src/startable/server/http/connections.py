"""Limits on connections themselves: their number, their pace and their size.

uvicorn has no settings for these, so its protocols are extended here. Each override enforces a limit of docs/http.md.
"""

import asyncio
import ipaddress
import json
import math
import os
import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from startable.server import metrics
from startable.server.limits import Rate, address_key

MAX_CONNECTIONS = 12_000
MAX_FROM_ONE = 500
MAX_PIPELINED = 16
MAX_HEAD_BYTES = 16_384
HEAD_SECONDS = 10.0
"""The time to send a request's line and headers."""
STALL_SECONDS = 30.0
"""The time in which a client must read some of what waits for it."""
_SOCKET_BYTES = Rate(burst=65_536, per_second=1024)
SWEEP_SECONDS = 1.0
_OFFER_OF_HTTP2 = re.compile(rb"\r\nupgrade: *h2c(?=\r\n)", re.IGNORECASE)
"""`curl --http2` and Java's client send it. The parser would take the body after it for another protocol's."""


@dataclass
class _Connection:
    due: float
    """When the client must have sent the head of a request."""
    unsent: int = 0
    unsent_since: float = 0.0


class ConnectionTracker:
    """Counts connections and drops slow ones. It knows each by its transport, which a WebSocket inherits."""

    def __init__(self) -> None:
        self._by_address: defaultdict[str, dict[asyncio.Transport, _Connection]] = defaultdict(dict)
        self.count = 0
        self._sweeping = False

    def admit(self, transport: asyncio.Transport, address: str) -> _Connection | None:
        def full() -> bool:
            return self.count >= MAX_CONNECTIONS or (bool(address) and len(self._by_address[address]) >= MAX_FROM_ONE)

        if full():
            self._check_all(address)
        if full():
            return None
        connection = self._by_address[address][transport] = _Connection(time.monotonic() + HEAD_SECONDS)
        self.count += 1
        if not self._sweeping:
            self._sweeping = True
            asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep)
        return connection

    def exempt(self, transport: asyncio.Transport, address: str) -> None:
        """Stops counting this connection against its address."""
        if connection := self._by_address[address].pop(transport, None):
            self._by_address[""][transport] = connection

    def _sweep(self) -> None:
        for address in list(self._by_address):
            self._check_all(address)
        self._sweeping = bool(self._by_address)
        if self._sweeping:
            asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep)

    def _check_all(self, address: str) -> None:
        connections, now = self._by_address[address], time.monotonic()
        for transport, connection in list(connections.items()):
            unsent = transport.get_write_buffer_size()
            if not unsent or unsent < connection.unsent or not connection.unsent:
                connection.unsent_since = now
            connection.unsent = unsent
            if now - connection.unsent_since > STALL_SECONDS:
                transport.abort()
            elif not transport.is_closing():
                if now > connection.due:
                    _refuse(transport, HTTPStatus.REQUEST_TIMEOUT, f"Send a request within {HEAD_SECONDS:g} seconds.")
                continue
            elif unsent:
                continue
            del connections[transport]
            self.count -= 1
        if not connections:
            del self._by_address[address]


def _refuse(transport: asyncio.Transport, status: HTTPStatus, detail: str) -> None:
    metrics.REFUSALS.labels(status.value).inc()
    body = json.dumps({"detail": detail})
    head = f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\nconnection: close"
    transport.write(f"{head}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode())
    transport.close()


def is_proxy(peer: str) -> bool:
    """Whether uvicorn's variable, of addresses, networks or *, trusts this peer to forward for others."""
    for trusted in os.environ.get("FORWARDED_ALLOW_IPS", "").split(","):
        with suppress(ValueError):
            if trusted.strip() == "*" or ipaddress.ip_address(peer) in ipaddress.ip_network(trusted.strip()):
                return True
    return False


class Http(HttpToolsProtocol):
    tracker: ClassVar = ConnectionTracker()
    _head_bytes = 0
    _in_body = False
    _loopback_address: ClassVar = ""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        peer = self.client[0] if self.client else ""
        connection = self.tracker.admit(
            transport, "" if is_proxy(peer) else address_key(peer) or self._loopback_address
        )
        self._connection = connection or _Connection(math.inf)
        if connection is None:
            _refuse(transport, HTTPStatus.TOO_MANY_REQUESTS, "The server has too many connections. Try again soon.")

    def data_received(self, data: bytes) -> None:
        # The parser keeps a head of any length, so it is fed no more than a head may have.
        while data and not self.transport.is_closing() and self.transport.get_protocol() is self:
            room = MAX_HEAD_BYTES - self._head_bytes
            if not room:
                problem = f"A request's line and headers have at most {MAX_HEAD_BYTES:,} bytes."
                _refuse(self.transport, HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, problem)
                return
            piece, data = data[:room], data[room:]
            self._head_bytes += 0 if self._in_body else len(piece)
            super().data_received(piece if self._in_body else _OFFER_OF_HTTP2.sub(b"", piece))

    def on_message_begin(self) -> None:
        self._expect_within(HEAD_SECONDS)
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._connection.due, self._head_bytes, self._in_body = math.inf, 0, True
        super().on_headers_complete()
        if len(self.pipeline) > MAX_PIPELINED:  # uvicorn would queue any number
            self.transport.abort()

    def on_message_complete(self) -> None:
        self._in_body = False
        super().on_message_complete()

    def on_response_complete(self) -> None:
        # Any byte stops uvicorn's own timer for an idle connection, as the rest of a refused body does.
        if not self.pipeline:
            self._expect_within(HEAD_SECONDS + (0 if self._in_body else self.timeout_keep_alive))
        super().on_response_complete()

    def _expect_within(self, seconds: float) -> None:
        self._connection.due = min(self._connection.due, time.monotonic() + seconds)


class ProxiedHttp(Http):
    """Counts this computer's connections as one visitor's, each until a proxy says that it forwards for others."""

    _loopback_address: ClassVar = "loopback"

    def on_headers_complete(self) -> None:
        if any(name == b"x-forwarded-for" for name, _ in self.headers):
            self.tracker.exempt(self.transport, self._loopback_address)
        super().on_headers_complete()


class Socket(WebSocketsSansIOProtocol):
    """Limits what a WebSocket may send, which is only its greeting and pings."""

    _paid_until = 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # uvicorn's own settings keep a compressor for each socket, and take 0.5 ms for a move's frames; these take 0.2.
        # With 1,000 players, keeping none also saves about 50 MB of the server's 500.
        self.conn.available_extensions = [ServerPerMessageDeflateFactory(True, True, compress_settings={"level": 1})]
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        now = time.monotonic()
        if _SOCKET_BYTES.wait(self._paid_until, now) > 0:
            self.transport.abort()
            return
        self._paid_until = _SOCKET_BYTES.charge(self._paid_until, now, len(data))
        super().data_received(data)
