"""What every page needs of its browser's player: who that is, making one, and taking over an older browser's data."""

from fastapi import APIRouter, Request, Response

from startable.server.http import cookies
from startable.server.http.identity import device_of, seated, signed_in
from startable.server.http.requests import address_of, body_of, limits_of, services_of
from startable.server.http.responses import json_response
from startable.server.players import bests, takeover
from startable.server.players.labels import device_label
from startable.server.replays import results
from startable.server.routes.players import Naming

router = APIRouter()

_MAX_TAKEOVER_BYTES = 100_000


@router.get("/ui/me")
async def who_am_i(request: Request, table: str | None = None) -> Response:
    """Each page asks this as it loads, so it also renews the cookie."""
    device, services = await device_of(request), services_of(request)
    if device is None:
        return json_response(None)
    seats = [] if table is None else (await services.tables.open(table)).position.meta.seats_of(device.player)
    response = json_response({"name": device.name, "seats": seats, "has_recovery_code": device.has_recovery_code})
    response.headers["cache-control"] = "no-store"
    if cookies.from_our_page(request) and await services.players.note_seen(device):
        await cookies.renew(request, response)
    return response


@router.post("/ui/me")
async def be_someone(request: Request) -> Response:
    """Makes the browser a player unless it is one, and sets the name if one is given."""
    cookies.require_our_page(request)
    wanted, device, players = await body_of(request, Naming), await device_of(request), services_of(request).players
    if device is not None:
        if wanted.name is not None:
            limits_of(request).commands.spend(address_of(request))
            await players.rename(device, wanted.name)
        return json_response({"new": False})
    limits_of(request).spend_on_device(address_of(request))
    _, key = await players.create(wanted.name, device_label(request.headers))
    return await cookies.set_key(request, json_response({"new": True}), key)


@router.post("/ui/me/takeover")
async def take_over(request: Request) -> Response:
    device, stored = await signed_in(request), await body_of(request, takeover.Stored, _MAX_TAKEOVER_BYTES)
    limits_of(request).lists.spend(address_of(request))
    kept = await takeover.take_over(services_of(request), device, stored)
    return json_response({"kept": kept, "site": await services_of(request).players.site_id()})


@router.get("/ui/tables/{table_id}/best")
async def standing(request: Request, table_id: str) -> Response:
    """How the seat's result compares with its player's best."""
    table, credential = await seated(request, table_id)
    entry = results.entry(table.row, table.position, table.seat_of(credential))
    if entry is None or credential.player is None:
        return json_response(["", ""])
    return json_response(await bests.standing(table.store, credential.player, table.row.id, entry))
