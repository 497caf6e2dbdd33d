"""The routes of the home page, and of its list of a player's tables and best results."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from startable.server.http.identity import device_of
from startable.server.http.requests import address_of, limits_of, services_of
from startable.server.pages import home
from startable.server.players import bests, listing
from startable.server.routes.documents import page_response

router = APIRouter()


@router.get("/")
async def home_page(request: Request) -> Response:
    return page_response(request, "startable", home.page(services_of(request)), script="home/home.js", bar=home.bar())


@router.get("/ui/my-tables")
async def my_tables(request: Request) -> Response:
    if (device := await device_of(request)) is None:
        return HTMLResponse("")
    limits_of(request).lists.spend(address_of(request))
    page = await listing.my_tables(services_of(request).store, device.player)
    return HTMLResponse(str(home.my_tables(page.tables, device.has_recovery_code)))


@router.get("/ui/my-bests")
async def my_bests(request: Request) -> Response:
    device = await device_of(request)
    found = await bests.of_player(services_of(request).store, device.player) if device else []
    return HTMLResponse(str(home.my_bests(found)))
