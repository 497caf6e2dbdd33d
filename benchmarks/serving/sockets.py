"""A WebSocket client that offers compression as a browser does, and hands over each message as it arrives."""

import asyncio
from collections.abc import Callable
from typing import cast

from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import State
from websockets.typing import Origin
from websockets.uri import parse_uri

from .requests import LOOPBACK


class Socket(asyncio.Protocol):
    def __init__(
        self,
        port: int,
        path: str,
        on_message: Callable[[bytes], None],
        on_close: Callable[[], None] = lambda: None,
        cookie: str = "",
    ) -> None:
        self._cookie = cookie
        self._port = port
        self._on_message = on_message
        self._on_close = on_close
        self._message = b""
        self._opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._transport: asyncio.Transport | None = None
        self._protocol = ClientProtocol(
            parse_uri(f"ws://{LOOPBACK}:{port}{path}"),
            origin=Origin(f"http://{LOOPBACK}:{port}"),
            extensions=[ClientPerMessageDeflateFactory()],
            max_size=None,
        )

    async def open(self) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, LOOPBACK, self._port)
        await self._opened

    def send(self, text: bytes) -> None:
        if self._protocol.state is not State.OPEN:
            raise ConnectionResetError("The socket has closed.")
        self._protocol.send_text(text)
        self._flush()

    def close(self) -> None:
        if self._transport is not None:
            self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        request = self._protocol.connect()
        if self._cookie:
            request.headers["Cookie"] = self._cookie
        self._protocol.send_request(request)
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        self._protocol.receive_eof()
        self._settle(error or EOFError())
        self._on_close()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self._settle(self._protocol.handshake_exc)
            elif event.opcode in DATA_OPCODES:
                self._message += event.data
                if event.fin:
                    message, self._message = self._message, b""
                    self._on_message(message)
        self._flush()

    def _settle(self, error: Exception | None) -> None:
        if self._opened.done():
            return
        if error is None:
            self._opened.set_result(None)
        else:
            self._opened.set_exception(ConnectionRefusedError(f"The socket did not open: {error!r}"))

    def _flush(self) -> None:
        assert self._transport is not None
        for data in self._protocol.data_to_send():
            if data:
                self._transport.write(data)
