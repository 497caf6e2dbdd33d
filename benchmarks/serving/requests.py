"""A keep-alive HTTP client that costs far less than the server, with which it shares the machine."""

import asyncio
import zlib
from http import HTTPStatus
from typing import NamedTuple, Self, cast

import httptools
import msgspec

from startable.server import assets

LOOPBACK = "127.0.0.1"


class Cookie(str):
    """A browser's, which can stand wherever a seat's token does. An empty one is a first visit's."""


class Refused(Exception):
    """The server answered, but not with what was asked for."""


class Unavailable(Refused):
    """The same request may be sent again."""


class Reply(NamedTuple):
    status: int
    body: bytes
    cookie: Cookie = Cookie()


class Client:
    """One connection, opened when needed, for one request at a time. A dead server raises an OSError."""

    def __init__(self, port: int, token: str | None = None) -> None:
        self._port = port
        self._line: _Connection | None = None
        self._headers = (
            f"Host: {LOOPBACK}:{port}\r\nOrigin: http://{LOOPBACK}:{port}\r\nContent-Type: application/json\r\n"
            + "Accept-Encoding: gzip\r\n"
        )
        if isinstance(token, Cookie):
            self._headers += f"Cookie: {token}\r\nStartable-Version: {assets.VERSION}\r\n"
        elif token:
            self._headers += f"Authorization: Bearer {token}\r\n"

    async def request(self, method: str, path: str, body: object = None) -> Reply:
        content = b"" if body is None else msgspec.json.encode(body)
        message = f"{method} {path} HTTP/1.1\r\n{self._headers}Content-Length: {len(content)}\r\n\r\n".encode()
        try:
            if self._line is not None and not self._line.transport.is_closing():
                try:
                    return await self._line.ask(message + content)
                except ConnectionResetError:
                    pass  # the server closed an idle connection just then; a browser tries a new one too
            _, self._line = await asyncio.get_running_loop().create_connection(_Connection, LOOPBACK, self._port)
            return await self._line.ask(message + content)
        except asyncio.CancelledError:
            self.close()  # or the next request would be given this one's reply
            raise

    async def fetch(self, method: str, path: str, body: object = None) -> bytes:
        status, content, _ = await self.request(method, path, body)
        if status != HTTPStatus.OK:
            kind = Unavailable if status == HTTPStatus.SERVICE_UNAVAILABLE else Refused
            raise kind(f"{status} {content[:200].decode(errors='replace')}")
        return content

    def close(self) -> None:
        if self._line is not None:
            self._line.transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Connection(asyncio.Protocol):
    def __init__(self) -> None:
        self._parser = httptools.HttpResponseParser(self)
        self._body = b""
        self._cookie = Cookie()
        self._reply: asyncio.Future[Reply] | None = None

    def ask(self, message: bytes) -> asyncio.Future[Reply]:
        self._body, self._reply = b"", asyncio.get_running_loop().create_future()
        self.transport.write(message)
        return self._reply

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        if name == b"set-cookie":
            self._cookie = Cookie(value.decode().partition(";")[0])

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        if self._reply is not None and not self._reply.done():
            body = zlib.decompress(self._body, 31) if self._body.startswith(b"\x1f\x8b") else self._body
            self._reply.set_result(Reply(self._parser.get_status_code(), body, self._cookie))

    def connection_lost(self, error: Exception | None) -> None:
        if self._reply is not None and not self._reply.done():
            self._reply.set_exception(ConnectionResetError("The connection closed before the reply."))
