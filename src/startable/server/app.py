"""Puts the routes, the pages and the guards together."""

import asyncio
import logging
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from startable.engine.errors import BadPack, MissingExtra, StartableError
from startable.server import api
from startable.server.guard import Guard
from startable.server.hall import Hall
from startable.server.pages import lab_routes, layout, pack_routes, routes
from startable.server.refusal import Refusal
from startable.server.replies import json_response
from startable.server.requests import Allowance
from startable.store.rows import StoreError

logger = logging.getLogger(__name__)

NEW_TABLES_AT_ONCE = 500
NEW_TABLES_A_SECOND = 5
COMMANDS_AT_ONCE = 300
COMMANDS_A_SECOND = 20
REMARKS_AT_ONCE = 30
REMARKS_A_SECOND = 3
UPLOADS_AT_ONCE = 20
UPLOADS_A_SECOND = 0.2
DOWNLOADS_AT_ONCE = 20
DOWNLOADS_A_SECOND = 0.2
HINTS_AT_ONCE = 60
HINTS_A_SECOND = 5
A_SEATS_HINTS_AT_ONCE = 10
A_SEATS_HINTS_A_SECOND = 1


def create_app(hall: Hall, network_url: str | None = None) -> FastAPI:
    """`network_url` is where other devices reach the server, if they can."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        keeper = asyncio.create_task(hall.keep())
        yield
        keeper.cancel()
        await hall.close()

    # Some Windows registries give .js another type, and browsers then refuse it as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.hall = hall
    app.state.network_url = network_url
    app.state.new_tables = Allowance("new tables", NEW_TABLES_AT_ONCE, NEW_TABLES_A_SECOND)
    app.state.commands = Allowance("commands", COMMANDS_AT_ONCE, COMMANDS_A_SECOND)
    app.state.talk = Allowance("remarks", REMARKS_AT_ONCE, REMARKS_A_SECOND)
    app.state.hints = Allowance("hints", HINTS_AT_ONCE, HINTS_A_SECOND)
    app.state.seats_hints = Allowance("hints", A_SEATS_HINTS_AT_ONCE, A_SEATS_HINTS_A_SECOND)
    app.state.uploads = Allowance("uploads", UPLOADS_AT_ONCE, UPLOADS_A_SECOND)
    app.state.downloads = Allowance("downloads", DOWNLOADS_AT_ONCE, DOWNLOADS_A_SECOND)
    app.include_router(api.router)
    app.include_router(lab_routes.router)
    app.include_router(pack_routes.router)
    app.include_router(routes.router)
    app.mount("/static", StaticFiles(packages=[("startable.server", "static")]))
    for kind in (StartableError, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guard)
    return app


async def _explain(request: Request, error: Exception) -> Response:
    status, message = _status_and_message(error)
    if isinstance(error, StoreError):
        logger.error("%s", error)
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        return layout.error_page(request, status, message)
    mistakes = {"mistakes": [*map(str, error.mistakes)]} if isinstance(error, BadPack) else {}
    response = json_response({"detail": message} | mistakes, status)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["www-authenticate"] = "Bearer"
    return response


def _status_and_message(error: Exception) -> tuple[int, str]:
    match error:
        case Refusal():
            return error.status, str(error)
        case StoreError():
            return HTTPStatus.SERVICE_UNAVAILABLE, f"{error} Nothing was changed."
        case MissingExtra():
            return HTTPStatus.NOT_IMPLEMENTED, str(error)
        case StartableError():
            return HTTPStatus.UNPROCESSABLE_ENTITY, str(error)
        case HTTPException():
            return error.status_code, f"{error.detail}."
        case RequestValidationError():
            problem = error.errors()[0]
            return HTTPStatus.UNPROCESSABLE_ENTITY, f"{problem['loc'][-1]}: {problem['msg']}."
        case ClientDisconnect():
            return HTTPStatus.BAD_REQUEST, "The request was cut short."
    return HTTPStatus.INTERNAL_SERVER_ERROR, "The server met an error. The table stays as it was."
