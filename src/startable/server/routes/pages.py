"""The pages' addresses. Those under /ui serve only our own client, and change with it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import PurePath
from typing import Annotated

import htpy as h
import msgspec
from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import HTMLResponse, RedirectResponse

from startable.engine import internal
from startable.engine.errors import StartableError
from startable.server import assets
from startable.server.errors import Refusal
from startable.server.http import sockets
from startable.server.http.requests import body_of, services_of, title_in_url
from startable.server.pages import ending, front, home, layout, shell
from startable.server.pages.invitation import Invitation
from startable.server.render.page import PageRenderer
from startable.server.routes import api
from startable.server.tables.table import LiveTable, setup_of

router = APIRouter()

MAX_LISTED_TABLES = 40


class _Remembered(msgspec.Struct):
    tables: Annotated[list[tuple[str, list[str]]], msgspec.Meta(max_length=MAX_LISTED_TABLES)]
    """Each table's id, and the tokens that this browser holds for it."""


@router.get("/")
async def home_page(request: Request) -> Response:
    return layout.page(request, "startable", home.page(services_of(request)), script="home.js", bar=home.bar())


@router.get("/games/{game_id}/new")
async def new_table(request: Request, game_id: str) -> Response:
    form = front.new_table(title_in_url(game_id), services_of(request))
    return layout.page(request, "New table", form, script="new-table.js")


@router.get("/games/{game_id}/scene.css")
async def scene_style(game_id: str, v: str = "") -> Response:
    title = title_in_url(game_id)
    return _asset_response(assets.scene_style(title), ".css", is_current=v == assets.style_version(title))


@router.get("/assets/{version}/{name}")
async def asset(version: str, name: str) -> Response:
    """A page of another version gets today's scripts, which see from their address that it must be loaded anew."""
    if name not in assets.FILES:
        raise Refusal(HTTPStatus.NOT_FOUND, "There is no such file.")
    return _asset_response(assets.FILES[name], PurePath(name).suffix, is_current=version == assets.VERSION)


def _asset_response(content: bytes, suffix: str, is_current: bool) -> Response:
    keeping = "private, max-age=31536000, immutable" if is_current else "no-store"
    return Response(content, media_type=assets.MEDIA_TYPES[suffix], headers={"cache-control": keeping})


@router.get("/games/{game_id}/{name:path}")
async def guide(request: Request, game_id: str, name: str) -> Response:
    title = title_in_url(game_id)
    if name not in front.manual(title):
        folder = name.rpartition("/")[0]
        if folder and any(page.startswith(f"{folder}/") for page in front.manual(title)):
            # A scene links to the page of a scenario or the like. One that a pack has added has only the pack's.
            table = re.search(r"/tables/\w+$", request.headers.get("referer", ""), re.ASCII)
            place = f"{table[0]}/pack" if table else f"/games/{title.id}/guide"
            return RedirectResponse(request.scope.get("root_path", "") + place)
        raise Refusal(HTTPStatus.NOT_FOUND, f"{title.name} has no such page.")
    content = front.guide(title, name, services_of(request).packs.served(title.id))
    return layout.page(request, f"{title.name}: {name.rpartition('/')[2]}", content)


@router.get("/tables/{table_id}")
async def table_page(request: Request, table_id: str) -> Response:
    table = await services_of(request).tables.open(table_id)
    return layout.page(
        request,
        internal.title(table.game).name,
        [shell.live_table(), ending.fixtures()],
        script="table.js",
        game_id=table.row.game,
        bar=shell.bar(table),
        data={"table": table.row.id},
    )


@router.websocket("/ui/tables/{table_id}/frames")
async def frames(socket: WebSocket, table_id: str) -> None:
    @contextmanager
    def renderer(table: LiveTable, greeting: sockets.Greeting) -> Iterator[sockets.Render]:
        if socket.headers.get("user-agent", "").startswith("Mozilla/"):  # only a browser has a page to be out of date
            assets.check_version(socket.query_params.get("version"))
            assets.check_version(socket.query_params.get("style"), assets.style_version(internal.title(table.game)))
        with services_of(socket).renderer.subscribe(table.game, setup_of(table.row)) as scenes:
            yield PageRenderer(table, scenes, Invitation.to(table.row.id, socket), greeting.blind).frame

    await sockets.serve(socket, table_id, renderer, is_page=True)


@router.post("/ui/tables/{table_id}/handover")
async def hand_over(request: Request, table_id: str) -> Response:
    table, seat, code = await api.offer_seat(request, table_id)
    name = table.position.meta.seats[seat].name
    return HTMLResponse(Invitation.to(table.row.id, request).handover(seat, name, code))


@router.post("/ui/my-tables")
async def my_tables(request: Request) -> Response:
    entries = []
    for table_id, tokens in (await body_of(request, _Remembered)).tables:
        with suppress(StartableError):  # a browser may remember tables from another database
            table = await services_of(request).tables.open(table_id)
            seats = [seat for seat in map(table.position.meta.seat_of, tokens) if seat is not None]
            if seats:
                entries.append(home.my_table(table, seats))
    entries.sort(key=lambda entry: entry[0])
    return HTMLResponse(str(h.fragment[(item for _, item in entries)]))
