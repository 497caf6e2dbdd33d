"""A WebSocket client that offers compression as a browser does, and hands over each message as it arrives.

The library makes the handshake and answers pings. Whole messages are read here, at a third of its cost, because the
generator shares the machine with the server.
"""

import asyncio
from collections.abc import Callable
from typing import cast

from isal import isal_zlib
from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory, PerMessageDeflate
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import State
from websockets.typing import Origin
from websockets.uri import parse_uri

from .requests import LOOPBACK

_WHOLE_DEFLATED_TEXT = 0xC1
_FLUSH_MARK = b"\x00\x00\xff\xff"
_LENGTH_BYTES = {126: 2, 127: 8}
_inflater = isal_zlib.decompressobj(-15)
"""For all sockets whose messages refer to none before them."""


class Socket(asyncio.Protocol):
    def __init__(
        self, port: int, path: str, on_message: Callable[[bytes], None], on_close: Callable[[], None] = lambda: None
    ) -> None:
        self._port = port
        self._on_message = on_message
        self._on_close = on_close
        self._message = b""
        self._unread = b""
        self._forgetful = False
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
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        if not self._forgetful:
            self._interpret(data)
            return
        data = self._unread + data
        while len(data) >= 2:
            start = 2 + _LENGTH_BYTES.get(data[1], 0)
            end = start + (int.from_bytes(data[2:start]) or data[1])
            if len(data) < end:
                break
            if data[0] == _WHOLE_DEFLATED_TEXT:
                self._on_message(_inflater.decompress(data[start:end] + _FLUSH_MARK))
            else:
                self._interpret(data[:end])
            data = data[end:]
        self._unread = data

    def connection_lost(self, error: Exception | None) -> None:
        self._protocol.receive_eof()
        self._settle(error or EOFError())
        self._on_close()

    def _interpret(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                agreed = self._protocol.extensions
                self._forgetful = any(isinstance(e, PerMessageDeflate) and e.remote_no_context_takeover for e in agreed)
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
