"""The operator's routes. All but the empty page need the key itself, for which the lab's pass does not stand in.

They serve only our own page and `startable tables`. Searches are posted, so that no proxy logs a name.
"""

import logging
from typing import Literal

import htpy as h
import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from startable.server.errors import conflict
from startable.server.http.requests import address_of, body_of, config_of, limits_of, services_of, token_of
from startable.server.http.responses import json_response
from startable.server.logs import log_fields
from startable.server.operator import wording
from startable.server.operator.search import PageRequest
from startable.server.operator.stored_tables import Pruning
from startable.server.pages import operator as pages
from startable.server.routes.documents import page_response
from startable.server.services import Services
from startable.server.tables import hosting, seat_requests, seating
from startable.server.tables.position import Change, Position

logger = logging.getLogger(__name__)
router = APIRouter()


class _SeatOrder(msgspec.Struct, forbid_unknown_fields=True):
    command: Literal["let-in", "refuse", "free-seat", "pass-host"]


def _as_operator(request: Request) -> Services:
    limits_of(request).commands.spend(address_of(request))
    config_of(request).admit_operator(token_of(request))
    return services_of(request)


@router.get("/operator")
async def show_page(request: Request) -> Response:
    return page_response(request, "Tables", pages.page(), script="operator/operator.js", style="operator/operator.css")


@router.post("/ui/operator/tables")
async def find_tables(request: Request) -> Response:
    stored = _as_operator(request).stored_tables
    return json_response(await stored.find(await body_of(request, PageRequest)))


@router.post("/ui/operator/rows")
async def show_tables(request: Request) -> Response:
    stored = _as_operator(request).stored_tables
    listing = await stored.find(await body_of(request, PageRequest))
    rows = str(h.fragment[(pages.row(table, listing.as_of) for table in listing.tables)])
    found = wording.amount(listing.count, listing.size or 0) if listing.count else None
    return json_response({"rows": rows, "found": found, "as_of": listing.as_of, "next": listing.next})


@router.post("/ui/operator/prune")
async def prune(request: Request) -> Response:
    stored = _as_operator(request).stored_tables
    return json_response(await stored.prune(await body_of(request, Pruning)))


@router.post("/ui/operator/shrink")
async def shrink(request: Request) -> Response:
    shrunk = await _as_operator(request).stored_tables.shrink()
    return json_response(msgspec.structs.asdict(shrunk) | {"words": wording.of_shrinking(shrunk)})


@router.get("/ui/operator/tables/{table_id}")
async def show_seats(request: Request, table_id: str) -> Response:
    table = await _as_operator(request).tables.open(table_id)
    return HTMLResponse(str(h.fragment[pages.seats(table.position)]))


@router.post("/ui/operator/tables/{table_id}/seats/{seat}")
async def change_seat(request: Request, table_id: str, seat: int) -> Response:
    table = await _as_operator(request).tables.open(table_id)
    command = (await body_of(request, _SeatOrder)).command

    async def change(position: Position) -> Change:
        if position.state.over:
            raise conflict("The game is over.")
        if command == "free-seat":
            return seating.free_for_operator(position, seat)
        if command == "pass-host":
            return hosting.appoint(position, seat)
        return seat_requests.ANSWERS[command](position, None, seat, table.clock.wall_time())

    position = await table.change(change)
    logger.info("The operator changed a seat.", extra=log_fields(table.row.id, command=command, seat=seat))
    return json_response({"step": position.step})
