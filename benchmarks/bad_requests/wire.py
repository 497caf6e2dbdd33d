"""Sends requests byte for byte, since an HTTP library would refuse or mend many of them."""

import http.client
import logging
import socket
from contextlib import suppress
from dataclasses import dataclass, field

from websockets.exceptions import ConnectionClosed, InvalidMessage, InvalidStatus
from websockets.sync.client import connect

HOST = "127.0.0.1"
PATIENCE = 45
"""Seconds. The longest that the server allows itself for a check is 30."""
HUNG, DROPPED, OPEN = "no answer", "connection closed", "socket open"

# Our client logs a traceback when a reset overtakes the last bytes of a socket.
logging.getLogger("websockets.client").disabled = True


@dataclass
class Request:
    method: str
    """`WS` opens a socket, with the body as its first message."""
    target: str
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    later: list[bytes] = field(default_factory=list)
    """A socket's further messages."""
    unframed: bool = False
    """A socket's messages go out as they are, in no frame."""
    hangs_up: bool = False
    """The client stops sending before the request is whole."""


def send(port: int, request: Request) -> tuple[int | str, bytes]:
    """The status, or for a socket its close code, and the reply."""
    try:
        with socket.create_connection((HOST, port), PATIENCE) as line:
            return _talk(line, port, request) if request.method == "WS" else _ask(line, port, request)
    except TimeoutError:
        return HUNG, b""
    except (ConnectionResetError, BrokenPipeError, http.client.IncompleteRead, InvalidMessage):
        return DROPPED, b""


def _ask(line: socket.socket, port: int, request: Request) -> tuple[int | str, bytes]:
    headers = {"Host": f"{HOST}:{port}", "Content-Length": str(len(request.body))} | request.headers
    head = [f"{request.method} {request.target} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    with suppress(ConnectionError):  # a refusal can come before all is sent
        line.sendall("\r\n".join([*head, "", ""]).encode("latin-1") + request.body)
        if request.hangs_up:
            line.shutdown(socket.SHUT_WR)
    with http.client.HTTPResponse(line, method=request.method) as reply:
        reply.begin()
        return reply.status, reply.read()


def _talk(line: socket.socket, port: int, request: Request) -> tuple[int | str, bytes]:
    address = f"ws://{HOST}:{port}{request.target}"
    try:
        with connect(address, sock=line, additional_headers=request.headers, open_timeout=PATIENCE) as talk:
            if request.unframed:
                line.sendall(request.body)
            else:
                talk.send(request.body, text=len(request.body) % 3 > 0)
            first = talk.recv(PATIENCE, decode=False)
            for message in request.later:
                talk.send(message, text=len(message) % 3 > 0)
            if not talk.ping(ack_on_close=True).wait(PATIENCE):
                return HUNG, b""
            with suppress(TimeoutError):
                talk.recv(0)
            return OPEN, first
    except InvalidStatus as refusal:
        return refusal.response.status_code, b""
    except ConnectionClosed as closed:
        return (closed.rcvd.code, closed.rcvd.reason.encode()) if closed.rcvd else (DROPPED, b"")
