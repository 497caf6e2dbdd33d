"""Takes a move straight to its handler. The framework's routing and wrapping would cost a tenth of the move."""

import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from isal import igzip
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from startable.engine.errors import StartableError
from startable.server import api

_MOVE = re.compile(r"/api/tables/(\w+)/actions")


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
            response = await api.act(request, found[1])
        except (StartableError, ClientDisconnect) as error:
            response = await self._explain(request, error)
        else:
            if "gzip" in request.headers.get("accept-encoding", ""):
                packed = igzip.compress(response.body, 1, mtime=0)
                response = Response(packed, headers={"content-encoding": "gzip"}, media_type=response.media_type)
        await response(scope, receive, send)
