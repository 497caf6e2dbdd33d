"""Takes a move straight to its handler. The framework's routing and wrapping would cost a tenth of the move."""

import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from startable.engine.errors import StartableError
from startable.server import api, messages

_MOVE = re.compile(r"/(api|ui)/tables/(\w+)/actions")
_REPLIES: dict[str, Callable[..., object]] = {"api": api.snapshot, "ui": api.receipt}
_LEAST_TO_COMPRESS = 1000


class Shortcut:
    def __init__(self, app: ASGIApp, explain: Callable[[Request, Exception], Awaitable[Response]]) -> None:
        self._app = app
        self._explain = explain

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == "POST" and _MOVE.fullmatch(scope["path"], len(scope.get("root_path", "")))
        if not found:
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            body = messages.encode(_REPLIES[found[1]](*await api.make_move(request, found[2])))
        except (StartableError, ClientDisconnect) as error:
            await (await self._explain(request, error))(scope, receive, send)
            return
        headers = [(b"content-type", b"application/json")]
        if len(body) >= _LEAST_TO_COMPRESS and "gzip" in request.headers.get("accept-encoding", ""):
            body = messages.gzipped(body)
            headers.append((b"content-encoding", b"gzip"))
        headers.append((b"content-length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})
