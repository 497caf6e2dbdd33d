"""The addresses of replays. A finished table and an opened record have the same ones."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated, Literal

import htpy as h
import msgspec
from fastapi import APIRouter, Depends, Request, Response

from startable.engine.registry import find_title
from startable.kit.drawing.phrases import counted, listed
from startable.server.errors import Refusal
from startable.server.http.requests import address_of, body_of, check_password, config_of, limits_of, services_of
from startable.server.http.responses import json_response
from startable.server.pages import layout, replay
from startable.server.pages.invitation import Invitation
from startable.server.pages.timeline import Timeline, turn_name
from startable.server.replays import branching
from startable.server.replays.frames import Outline
from startable.server.replays.library import KEPT_SECONDS, MAX_RECORD_BYTES, Replay
from startable.server.replays.uploaded import UploadedRecord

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


_Found = Annotated[Replay, Depends(_find)]


def _of_both(method: str, path: str) -> Callable[[Callable[..., object]], None]:
    def add(endpoint: Callable[..., object]) -> None:
        for place in ("tables/{table_id}", "records/{record_id}"):
            router.add_api_route(path.replace("*", place), endpoint, methods=[method])

    return add


@_of_both("GET", "/*/replay")
async def replay_page(request: Request, found: _Found) -> Response:
    title, offered = find_title(found.setup.game), services_of(request).bots.offered
    link = Invitation.at(f"{found.path}/replay", request)
    return layout.page(
        request,
        f"{title.name}: replay",
        replay.page(found, link, offered, config_of(request).password is not None),
        script="replay.js",
        style="replay.css",
        game_id=title.id,
        bar=replay.bar(title, found),
        data={"replay": found.path},
    )


@_of_both("GET", "/ui/*/frames/{step}")
async def past_frame(request: Request, found: _Found, step: int, seat: int | Literal["all"] | None = None) -> Response:
    if not 0 <= step <= found.last or (isinstance(seat, int) and not 0 <= seat < found.setup.players):
        raise Refusal(HTTPStatus.NOT_FOUND, "This game has no such step or seat.")
    limits_of(request).frames.spend(address_of(request))
    return json_response(replay.frame(found, step, seat, await found.frame_at(step, seat), await found.log(step)))


@_of_both("GET", "/ui/*/outline")
async def outline(request: Request, found: _Found) -> Response:
    limits_of(request).records.spend(address_of(request))
    return await asyncio.to_thread(_outline, found, await found.outline())


def _outline(found: Replay, course: Outline) -> Response:
    timeline = Timeline(course, found.names)
    drawn = {"chart": timeline.picture(), "legend": timeline.legend(), "figures": timeline.in_words()}
    turns = [(step, turn_name(turn, found.names)) for step, turn in course.turns]
    facts = {"last": found.last, "title": course.chart.title, "readings": course.readings, "idle": course.idle}
    return json_response(facts | {"turns": turns} | {name: str(h.fragment[node]) for name, node in drawn.items()})


@_of_both("POST", "/ui/*/play-on")
async def play_on(request: Request, found: _Found) -> Response:
    wanted = await body_of(request, branching.PlayOnRequest)
    check_password(request, wanted.password)
    limits_of(request).new_tables.spend(address_of(request))
    table, tokens = await branching.play_on(services_of(request), found, wanted)
    return json_response({"id": table.row.id, "tokens": tokens})


@router.post("/ui/records")
async def open_record(request: Request) -> Response:
    limits_of(request).uploads.spend(address_of(request))
    sent = await body_of(request, _Upload, MAX_ZIPPED_BYTES * 4 // 3 + 1000)
    check_password(request, sent.password)
    return json_response({"id": await services_of(request).library.open(sent.data, address_of(request))})


@router.get("/records")
async def records_page(request: Request) -> Response:
    given = services_of(request).library.given.values()
    picker = h.input(
        "#record.unseen",
        type="file",
        accept=".json,.gz",
        data_most_bytes=MAX_RECORD_BYTES,
        data_most_zipped=MAX_ZIPPED_BYTES,
    )
    content = h.main(".sheet.narrow")[
        h.h1["Replay a record"],
        bool(given) and h.ul(".given")[map(_listed, given)],
        h.p[
            "A record is the file that Save gives at the end of a game, or one that the lab has kept. ",
            "Choose one, or drop it on this page.",
        ],
        h.label(".button.primary.picker")["Open a record…", picker],
        h.p("#reading", role="status"),
        h.p(".problem.lines", role="alert"),
        h.small[
            f"It may have up to {MAX_RECORD_BYTES // 1_000_000} MB. The server stores nothing of it, and forgets it ",
            f"{KEPT_SECONDS // 3600} hours after it was last looked at.",
        ],
    ]
    return layout.page(request, "Replay a record", content, script="open-record.js", style="replay.css")


def _listed(upload: UploadedRecord) -> h.Element:
    about = f"{listed(upload.names)}, {counted(len(upload.states), 'step')}. {upload.note}"
    return h.li[h.a(href=f"records/{upload.id}/replay")[h.b[find_title(upload.setup.game).name], h.small[about]]]
