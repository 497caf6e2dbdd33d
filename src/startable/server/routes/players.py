"""The public routes of players."""

import msgspec
from fastapi import APIRouter, Request, Response

from startable.server.http.identity import signed_in
from startable.server.http.requests import address_of, body_of, limits_of, services_of, token_of
from startable.server.http.responses import json_response
from startable.server.players import listing
from startable.server.players.labels import device_label

router = APIRouter()


class Naming(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None


@router.post("/api/players")
async def create_player(request: Request) -> Response:
    wanted = await body_of(request, Naming)
    limits_of(request).spend_on_device(address_of(request))
    device, key = await services_of(request).players.create(wanted.name, device_label(request.headers))
    return json_response({"id": device.player, "key": key})


@router.get("/api/me/tables")
async def my_tables(
    request: Request, over: bool | None = None, after: str | None = None, limit: int = listing.USUAL_PAGE
) -> Response:
    device, services = await signed_in(request), services_of(request)
    limits_of(request).lists.spend(address_of(request))
    if token_of(request):  # a browser is noted as its cookie is renewed
        await services.players.note_seen(device)
    return json_response(await listing.my_tables(services.store, device.player, over, after, limit))
