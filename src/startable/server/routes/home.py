"""The routes of the home page, and of a player's own tables and results."""

import htpy as h
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from startable.server.club import ratings, waiting
from startable.server.http.identity import device_of
from startable.server.http.requests import address_of, limits_of, services_of, title_in_url
from startable.server.http.responses import json_response
from startable.server.pages import components, history, home, my_games
from startable.server.players import bests, listing
from startable.server.routes.documents import page_response
from startable.store.players import Device
from startable.store.ratings import of_player

router = APIRouter()

_STYLE = "home/home.css"
_SHOWN_IN_PLAY, _SHOWN_FINISHED, _HISTORY_PAGE = 30, 3, 20


async def _asker(request: Request) -> Device | None:
    """The sender of a request for a list, if they are a player."""
    if device := await device_of(request):
        limits_of(request).lists.spend(address_of(request))
    return device


@router.get("/")
async def home_page(request: Request) -> Response:
    """A player's tables are in the page from the start, so that no button moves as it loads."""
    device, services = await _asker(request), services_of(request)
    content, bar = home.page(services, await _mine(request, device)), home.bar(device)
    data = {"site": await services.players.site_id() or "none", "signed-in": "true" if device else "false"}
    return page_response(request, "startable", content, script="home/home.js", style=_STYLE, bar=bar, data=data)


@router.get("/ui/my-tables")
async def my_tables(request: Request) -> Response:
    return HTMLResponse(str(h.fragment[await _mine(request, await _asker(request))]))


async def _mine(request: Request, device: Device | None) -> h.Node:
    if device is None:
        return None
    services = services_of(request)
    store, player = services.store, device.player
    unfinished = await waiting.in_play(store, player)
    mine = my_games.Overview(
        in_play=await listing.described(store, [each.listed for each in unfinished[:_SHOWN_IN_PLAY]], player),
        waiting=sum(each.my_turn for each in unfinished),
        has_more=len(unfinished) > _SHOWN_IN_PLAY,
        finished=(await listing.my_tables(store, player, over=True, limit=_SHOWN_FINISHED)).tables,
        ratings={game: ratings.standing(rating) for game, rating in (await store.read(of_player, player)).items()},
    )
    return my_games.overview(mine, device.has_recovery_code, services.clock.wall_time())


@router.get("/ui/my-bests")
async def my_bests(request: Request) -> Response:
    device = await device_of(request)
    found = await bests.of_player(services_of(request).store, device.player) if device else []
    return HTMLResponse(str(my_games.bests(found)))


@router.get("/ui/next-table")
async def next_table(request: Request, table: str = "") -> Response:
    """The player's other unfinished tables: how many there are, and the ids of those that wait, in order."""
    device = await _asker(request)
    found = await waiting.in_play(services_of(request).store, device.player) if device else []
    others = [each for each in found if each.listed.table.id != table]
    return json_response({"others": len(others), "waiting": [each.listed.table.id for each in others if each.my_turn]})


@router.get("/history")
async def history_page(request: Request, over: bool = True, after: str | None = None) -> Response:
    device, services = await _asker(request), services_of(request)
    page = await listing.my_tables(services.store, device.player, over, after, _HISTORY_PAGE) if device else None
    content = history.page(page, over, after is None, services.clock.wall_time())
    return page_response(request, "Your games", content, script="home/history.js", style=_STYLE, bar=home.bar(device))


@router.get("/ui/games/{game_id}/cover.svg")
async def cover(game_id: str) -> Response:
    """For lists, where each row would otherwise repeat some 50 kB. Pages add their version to its address."""
    picture = f'<svg xmlns="http://www.w3.org/2000/svg">{components.cover(title_in_url(game_id))}</svg>'
    return Response(picture, media_type="image/svg+xml", headers={"cache-control": "private, max-age=86400"})
