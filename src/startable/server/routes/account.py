"""The routes of a player's own page: other devices, the recovery code, signing in and out, and being forgotten."""

import asyncio

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from startable.server.http import cookies
from startable.server.http.identity import device_of, signed_in
from startable.server.http.requests import address_of, body_of, limits_of, services_of
from startable.server.http.responses import json_response
from startable.server.pages import account
from startable.server.players import leaving
from startable.server.players.directory import wrong_code
from startable.server.players.labels import device_label
from startable.server.routes.documents import page_response
from startable.server.routes.links import link_to
from startable.store.players import Device, belongings

router = APIRouter()


class _SignIn(msgspec.Struct, forbid_unknown_fields=True):
    code: str
    bring: bool = False
    """Whether all that belongs to the player that the browser has been so far comes along."""


class _SignOut(msgspec.Struct, forbid_unknown_fields=True):
    device: str


@router.get("/account")
async def account_page(request: Request) -> Response:
    device = await device_of(request)
    devices = await services_of(request).players.devices_of(device.player) if device else []
    content, title = account.page(device, devices), "Your player" if device else "Sign in"
    response = page_response(request, title, content, script="account/account.js", style="account/account.css")
    response.headers["cache-control"] = "no-store"  # Back must not bring a code that it showed
    return response


async def _owner(request: Request) -> Device:
    device = await signed_in(request)
    limits_of(request).spend_on_device(address_of(request))
    return device


@router.post("/ui/me/link")
async def new_link(request: Request) -> Response:
    """The code follows a #, which browsers send to no server, neither in a request nor as its referrer."""
    code = await services_of(request).players.new_link(await _owner(request))
    return HTMLResponse(str(account.personal_link(link_to(f"account#{code}", request))))


@router.post("/ui/me/recovery-code")
async def new_recovery_code(request: Request) -> Response:
    return json_response({"code": await services_of(request).players.new_recovery_code(await _owner(request))})


@router.post("/ui/me/sign-out")
async def sign_out(request: Request) -> Response:
    sender, players = await _owner(request), services_of(request).players
    wanted = (await body_of(request, _SignOut)).device
    if any(device.id == wanted for device in await players.devices_of(sender.player)):
        await players.sign_out(sender, wanted)
    return await cookies.set_key(request, json_response({}), None) if wanted == sender.id else json_response({})


@router.post("/ui/me/renew")
async def renew(request: Request) -> Response:
    key, code = await services_of(request).players.renew(await _owner(request))
    return await cookies.set_key(request, json_response({"code": code}), key)


@router.post("/ui/me/forget")
async def forget(request: Request) -> Response:
    await asyncio.shield(leaving.forget(services_of(request), await _owner(request)))
    return await cookies.set_key(request, json_response({}), None)


async def _admitted(request: Request, code: str) -> tuple[str, str]:
    """The id and name of the code's player. Each try is charged before it is checked, or many could be sent at once."""
    cookies.require_our_page(request)
    limits_of(request).codes.spend(address_of(request))
    if (found := await services_of(request).players.admitted_by(code)) is None:
        raise wrong_code()
    return found


@router.post("/ui/sign-in/preview")
async def preview(request: Request) -> Response:
    """Says whom a code would make this browser, and what it would leave behind. It changes nothing."""
    player, name = await _admitted(request, (await body_of(request, _SignIn)).code)
    present, services = await device_of(request), services_of(request)
    if present is None or present.player == player:
        return json_response({"dialog": str(account.sign_in_question(name)), "leaves_something": False})
    owned = await services.store.read(belongings, present.player)
    question = account.sign_in_question(name, present, owned, await _is_only_way_in(request, present))
    return json_response({"dialog": str(question), "leaves_something": bool(owned)})


@router.post("/ui/sign-in")
async def sign_in(request: Request) -> Response:
    wanted, services = await body_of(request, _SignIn), services_of(request)
    player, _ = await _admitted(request, wanted.code)
    present = await device_of(request)
    if present is not None and present.player == player:
        return json_response({})
    if present is not None and wanted.bring:
        await leaving.check_may_bring_along(services, present.player)
    device, key = await services.players.sign_in(wanted.code, device_label(request.headers))
    if present is not None and wanted.bring:
        await leaving.bring_along(services, present, device)
    if present is not None and wanted.bring and await _is_only_way_in(request, present):
        await services.players.delete(present)
    elif present is not None:
        await services.players.sign_out(present, present.id)
    return await cookies.set_key(request, json_response({}), key)


async def _is_only_way_in(request: Request, device: Device) -> bool:
    return not device.has_recovery_code and len(await services_of(request).players.devices_of(device.player)) == 1
