"""The routes of ratings and of open tables."""

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from startable.server.club import open_tables, ratings
from startable.server.http.identity import device_of, signed_in
from startable.server.http.requests import address_of, body_of, check_password, limits_of, services_of
from startable.server.http.responses import json_response
from startable.server.pages import open_list, rated_table
from startable.server.tables.table import LiveTable
from startable.store.ratings import of_player, seats_at

router = APIRouter()


class _Search(msgspec.Struct, forbid_unknown_fields=True):
    password: str | None = None


async def _open_tables(request: Request) -> list[open_tables.OpenTable]:
    """It is asked for by POST, since a password belongs in no address, and a header cannot hold every one."""
    check_password(request, (await body_of(request, _Search)).password)
    limits_of(request).lists.spend(address_of(request))
    device, services = await device_of(request), services_of(request)
    return await open_tables.current(services.store, services.clock.wall_time(), device.player if device else None)


@router.post("/api/open-tables")
async def list_open_tables(request: Request) -> Response:
    return json_response({"tables": await _open_tables(request)})


@router.post("/ui/open-tables")
async def show_open_tables(request: Request) -> Response:
    found = await _open_tables(request)
    return json_response({"html": str(open_list.entries(found)), "others": sum(not table.mine for table in found)})


@router.get("/api/me/ratings")
async def my_ratings(request: Request) -> Response:
    found = await services_of(request).store.read(of_player, (await signed_in(request)).player)
    return json_response({"ratings": {game: ratings.standing(rating) for game, rating in found.items()}})


async def _changes(table: LiveTable) -> list[ratings.SeatChange]:
    if not (table.position.meta.rated and table.position.state.over):
        return []
    return [ratings.seat_change(seat) for seat in await table.store.read(seats_at, [table.row.id])]


@router.get("/api/tables/{table_id}/ratings")
async def rating_changes(request: Request, table_id: str) -> Response:
    return json_response({"changes": await _changes(await services_of(request).tables.open(table_id))})


@router.get("/ui/tables/{table_id}/ratings")
async def show_rating_changes(request: Request, table_id: str) -> Response:
    table = await services_of(request).tables.open(table_id)
    return HTMLResponse(str(rated_table.changes(await _changes(table), table.position.meta)))
