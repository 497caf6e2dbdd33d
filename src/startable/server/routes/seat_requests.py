"""Asking for a seat back. It is answered by commands, and taken as any other seat is."""

from fastapi import APIRouter, Request, Response

from startable.server.http.identity import signed_in
from startable.server.http.requests import address_of, limits_of, services_of
from startable.server.http.responses import json_response
from startable.server.tables import seat_requests
from startable.server.tables.table import LiveTable

router = APIRouter()


@router.post("/api/tables/{table_id}/seats/{seat}/request")
async def ask_for_seat(request: Request, table_id: str, seat: int) -> Response:
    device, services = await signed_in(request), services_of(request)
    table = await services.tables.open(table_id)
    limits_of(request).spend_on_seat_request(address_of(request))
    await services.absences.ask_for_seat(table, seat, device)
    return _standing(table, device.player)


@router.get("/api/tables/{table_id}/request")
async def own_request(request: Request, table_id: str) -> Response:
    device = await signed_in(request)
    return _standing(await services_of(request).tables.open(table_id), device.player)


def _standing(table: LiveTable, player: str) -> Response:
    if (own := seat_requests.asked_by(table.position.meta, player)) is None:
        return json_response(None)
    seat, asked = own
    seconds = seat_requests.seconds_left(asked, table.clock.wall_time())
    return json_response({"seat": seat, "let_in_by": asked.vouched_by, "seconds": seconds})
