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
from fastapi.telemetry import TelemetryConfig
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from startable.engine.errors import BadPack, MissingExtra, StartableError
from startable.server.config import Config
from startable.server.errors import Refusal
from startable.server.http.responses import refusal_response
from startable.server.http.security import SecurityMiddleware
from startable.server.limits import Limits
from startable.server.logs import log_fields
from startable.server.routes import (
    account,
    alerts,
    api,
    challenges,
    club,
    draft_actions,
    games,
    home,
    lab,
    me,
    operator,
    packs,
    passes,
    players,
    qr_codes,
    replays,
    reviews,
    seat_requests,
    static,
    tables,
    workshop,
)
from startable.server.routes.documents import error_response
from startable.server.services import Services
from startable.store import database
from startable.store.rows import StoreError, Unconfirmed

logger = logging.getLogger(__name__)

_NO_TELEMETRY: TelemetryConfig = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
"""The framework's own would export addresses, and a table's address is its invitation."""
_MEDIA_TYPES = {".csv": "text/csv", ".html": "text/html", ".json": "application/json"}
"""Of the lab's results. On Windows, Python prefers the registry's types, which any program may have changed."""


def create_app(services: Services, config: Config | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await services.tables.start()
        services.alerts.start()
        chores = services.tidy(), services.absences.poll(), services.stored_tables.poll()
        tasks = [asyncio.create_task(chore) for chore in chores]
        yield
        for task in tasks:
            task.cancel()
        await services.close()

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False, telemetry=_NO_TELEMETRY)
    app.state.services = services
    app.state.config = config = config or Config()
    app.state.limits = limits = Limits(exempts_loopback=not config.behind_proxy)
    app.router.routes.extend(api.MOVE_ROUTES)
    for module in (
        account,
        alerts,
        api,
        challenges,
        club,
        home,
        lab,
        me,
        operator,
        packs,
        passes,
        players,
        qr_codes,
        replays,
        reviews,
        seat_requests,
        static,
        tables,
        workshop,
        draft_actions,
        games,
    ):
        app.include_router(module.router)
    for kind in (StartableError, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(SecurityMiddleware, config, limits)
    return app


async def _explain(request: Request, error: Exception) -> Response:
    status, message = _status_and_message(error)
    if isinstance(error, StoreError):
        logger.error("%s", error, extra=log_fields(cause=error.__cause__ and database.reason(error.__cause__)))
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        return error_response(request, status, message)
    mistakes = {"mistakes": [*map(str, error.mistakes)]} if isinstance(error, BadPack) else {}
    return refusal_response(status, message, **mistakes)


def _status_and_message(error: Exception) -> tuple[int, str]:
    match error:
        case Refusal():
            return error.status, str(error)
        case Unconfirmed():
            return HTTPStatus.SERVICE_UNAVAILABLE, f"{error} The change may not have been stored. Look again."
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
