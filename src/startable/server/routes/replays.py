"""The routes of replays. A finished table and an opened record have the same ones."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Depends, Request, Response

from startable.engine.registry import find_title
from startable.server.errors import Refusal
from startable.server.http.identity import shown_tokens, sitter_of
from startable.server.http.requests import address_of, body_of, check_password, config_of, limits_of, services_of
from startable.server.http.responses import json_response
from startable.server.pages import records, replay
from startable.server.pages.timeline import Timeline
from startable.server.render.replay import frame
from startable.server.replays import branching
from startable.server.replays.frames import Outline
from startable.server.replays.library import Replay
from startable.server.routes.documents import page_response
from startable.server.routes.links import link_to

router = APIRouter()

MAX_ZIPPED_BYTES = 6_000_000
"""A record shrinks to about a fortieth."""


class _Upload(msgspec.Struct, forbid_unknown_fields=True):
    data: bytes
    password: str | None = None


async def _find(request: Request) -> Replay:
    services, names = services_of(request), request.path_params
    if "record_id" in names:
        return services.library.record(names["record_id"], address_of(request))
    return services.library.table(await services.tables.open(names["table_id"]), address_of(request))


Found = Annotated[Replay, Depends(_find)]


def replay_route(to: APIRouter, method: str, path: str) -> Callable[[Callable[..., object]], None]:
    """Adds a route twice, with a table's address and a record's in place of the star."""

    def add(endpoint: Callable[..., object]) -> None:
        for place in ("tables/{table_id}", "records/{record_id}"):
            to.add_api_route(path.replace("*", place), endpoint, methods=[method])

    return add


@replay_route(router, "GET", "/*/replay")
async def replay_page(request: Request, found: Found) -> Response:
    title, offered = find_title(found.setup.game), services_of(request).bots.offered(found.setup.game)
    link = link_to(f"{found.path}/replay", request)
    return page_response(
        request,
        f"{title.name}: replay",
        replay.page(found, link, offered, config_of(request).password is not None),
        script="replay/replay.js",
        style=["replay/replay.css", "replay/review.css"],
        game_id=title.id,
        bar=replay.bar(title, found),
        data={"replay": found.path},
    )


@replay_route(router, "GET", "/ui/*/frames/{step}")
async def past_frame(
    request: Request, found: Found, step: int, seat: int | Literal["all"] | None = None, choices: bool = False
) -> Response:
    if not 0 <= step <= found.last or (isinstance(seat, int) and not 0 <= seat < found.setup.players):
        raise Refusal(HTTPStatus.NOT_FOUND, "This game has no such step or seat.")
    limits_of(request).frames.spend(address_of(request))
    return json_response(frame(found, step, seat, await found.frame_at(step, seat, choices), await found.log(step)))


@replay_route(router, "GET", "/ui/*/outline")
async def outline_of_game(request: Request, found: Found) -> Response:
    limits_of(request).records.spend(address_of(request))
    return await asyncio.to_thread(_outline_response, found, await found.outline())


def _outline_response(found: Replay, outline: Outline) -> Response:
    turns = [(step, turn.label(found.names)) for step, turn in outline.turns]
    chart = Timeline(outline, found.names).drawn()
    return json_response({"last": found.last, "idle": outline.idle, "turns": turns, "chart": chart})


@replay_route(router, "POST", "/ui/*/play-on")
async def play_on(request: Request, found: Found) -> Response:
    wanted = await body_of(request, branching.PlayOnRequest)
    check_password(request, wanted.password)
    limits_of(request).new_tables.spend(address_of(request))
    device = await sitter_of(request)
    table, tokens = await branching.play_on(services_of(request), found, wanted, device)
    return json_response({"id": table.row.id, "tokens": shown_tokens(request, device, tokens)})


@router.post("/ui/records")
async def open_record(request: Request) -> Response:
    limits_of(request).uploads.spend(address_of(request))
    sent = await body_of(request, _Upload, MAX_ZIPPED_BYTES * 4 // 3 + 1000)
    check_password(request, sent.password)
    return json_response({"id": await services_of(request).library.open(sent.data, address_of(request))})


@router.get("/records")
async def records_page(request: Request) -> Response:
    given = services_of(request).library.given.values()
    content = records.page(given, MAX_ZIPPED_BYTES)
    return page_response(request, "Replay a record", content, script="replay/open-record.js", style="replay/replay.css")
