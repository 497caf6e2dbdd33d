"""The routes of a player's channels for alerts, of being at a table, and of the link in an alert."""

from http import HTTPStatus

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from startable.server.alerts import messages
from startable.server.alerts.channels import Subscription
from startable.server.errors import Refusal
from startable.server.http.identity import device_of, signed_in
from startable.server.http.requests import address_of, body_of, config_of, limits_of, services_of
from startable.server.http.responses import json_response
from startable.server.pages import alerts as pages
from startable.server.routes.documents import page_response
from startable.server.routes.links import link_to
from startable.store import seatings
from startable.store.players import Device

router = APIRouter()


class Webhook(msgspec.Struct, forbid_unknown_fields=True):
    url: str


class Presence(msgspec.Struct, forbid_unknown_fields=True):
    here: bool


@router.get("/ui/alerts")
async def channels(request: Request) -> Response:
    return await _channels_response(request, await signed_in(request))


@router.post("/ui/alerts/server-key")
async def server_key(request: Request) -> Response:
    await _sender_of_change(request)
    return json_response({"key": await services_of(request).alerts.channels.server_key()})


@router.post("/ui/alerts/browser")
async def add_browser(request: Request) -> Response:
    device, subscription = await _sender_of_change(request), await body_of(request, Subscription)
    await services_of(request).alerts.channels.add_browser(device, subscription, link_to("", request).url)
    return await _channels_response(request, device)


@router.post("/ui/alerts/webhooks")
async def add_webhook(request: Request) -> Response:
    device, webhook = await _sender_of_change(request), await body_of(request, Webhook)
    await services_of(request).alerts.channels.add_webhook(device, webhook.url, link_to("", request).url)
    return await _channels_response(request, device)


@router.post("/ui/alerts/channels/{channel_id}/test")
async def test_channel(request: Request, channel_id: str) -> Response:
    device, channels = await _sender_of_change(request), services_of(request).alerts.channels
    channel = await channels.find(device, channel_id)
    limits_of(request).alert_tests.spend(address_of(request))
    await channels.test(channel)
    return await _channels_response(request, device)


@router.delete("/ui/alerts/channels/{channel_id}")
async def remove_channel(request: Request, channel_id: str) -> Response:
    device, channels = await _sender_of_change(request), services_of(request).alerts.channels
    await channels.remove(await channels.find(device, channel_id))
    return await _channels_response(request, device)


@router.post("/ui/tables/{table_id}/presence")
async def presence(request: Request, table_id: str) -> Response:
    """A page says that its player has just touched it, or turned away. It learns which notifications to close."""
    device, services = await signed_in(request), services_of(request)
    said, table = await body_of(request, Presence), await services.tables.open(table_id)
    if not table.position.meta.seats_of(device.player):
        raise Refusal(HTTPStatus.FORBIDDEN, "You have no seat at this table.")
    services.alerts.watcher.note_presence(table.row.id, table.position, device.player, said.here)
    return json_response({"path": messages.path_to(table.row.id)})


@router.get("/alerts/{alias}")
async def open_table(request: Request, alias: str) -> Response:
    """Leads a player to their table. For anyone else who reads the alert, it leads nowhere."""
    device = await device_of(request)
    if device is not None:
        limits_of(request).lists.spend(address_of(request))
        for table_id in await services_of(request).store.read(seatings.table_ids, device.player):
            if messages.alias(table_id) == alias:
                return RedirectResponse(f"{config_of(request).prefix}/tables/{table_id}", HTTPStatus.SEE_OTHER)
    return page_response(request, pages.NOT_YOURS, pages.not_yours(device is not None), HTTPStatus.NOT_FOUND)


async def _sender_of_change(request: Request) -> Device:
    device = await signed_in(request)
    limits_of(request).commands.spend(address_of(request))
    return device


async def _channels_response(request: Request, device: Device) -> Response:
    return json_response({"channels": await services_of(request).alerts.channels.shown_to(device)})
