"""The routes of a table's page. Those under /ui serve only our own client, and change with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import HTMLResponse

from startable.engine import internal
from startable.engine.result import RESIGNED
from startable.server import assets, errors
from startable.server.http import sockets
from startable.server.http.identity import seated
from startable.server.http.requests import services_of
from startable.server.http.responses import json_response
from startable.server.pages import table_page
from startable.server.pages.lessons import teaching_of
from startable.server.render.page import PageRenderer
from startable.server.routes import api
from startable.server.routes.documents import page_response
from startable.server.routes.links import link_to
from startable.server.tables.table import LiveTable, setup_of

router = APIRouter()


@router.get("/tables/{table_id}")
async def show_table(request: Request, table_id: str) -> Response:
    table = await services_of(request).tables.open(table_id)
    return page_response(
        request,
        internal.title(table.game).name,
        table_page.page(table),
        script="table/table.js",
        game_id=table.row.game,
        bar=table_page.bar(table),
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
            yield PageRenderer(table, scenes, link_to(f"tables/{table.row.id}", socket), greeting.blind).frame

    await sockets.serve(socket, table_id, renderer, is_page=True)


@router.post("/ui/tables/{table_id}/handover")
async def hand_over(request: Request, table_id: str) -> Response:
    table, seat, code = await api.offer_seat(request, table_id)
    name = table.position.meta.seats[seat].name
    return HTMLResponse(link_to(f"tables/{table.row.id}", request).handover(seat, name, code))


@router.get("/ui/tables/{table_id}/lessons")
async def lessons(request: Request, table_id: str) -> Response:
    """There are none after a resignation. If a lesson fails, the fault is logged and the game goes on."""
    table, credential = await seated(request, table_id)
    seat, position, teaching = table.seat_of(credential), table.position, teaching_of(internal.title(table.game))
    if teaching is None or not position.meta.started or (position.result and position.result.ending == RESIGNED):
        return json_response([])
    try:
        with errors.catching_rules_errors(position.state, "finding the lessons", seat=seat):
            given = internal.rules(table.game), position.view(seat), position.legal(seat)
            return json_response(list(teaching.lessons(*given)))
    except errors.RulesFailed as failure:
        errors.log(failure, table.row, position.step)
        return json_response([])
