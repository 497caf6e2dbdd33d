"""The routes that issue a challenge to the same deal, show it and accept it."""

import htpy as h
import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from startable.engine import internal
from startable.server.http.requests import address_of, body_of, check_password, limits_of, services_of, token_of
from startable.server.http.responses import json_response
from startable.server.pages import layout
from startable.server.pages.challenge import challenge_markup
from startable.server.pages.invitation import Invitation
from startable.server.replays import challenges

router = APIRouter()


class _Acceptance(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None
    password: str | None = None


@router.get("/ui/tables/{table_id}/challenge")
async def issue(request: Request, table_id: str) -> Response:
    table = await services_of(request).tables.open(table_id)
    challenge = challenges.issue(services_of(request), table, table.seat_of(token_of(request)))
    limits_of(request).commands.spend(address_of(request))
    link = Invitation.at(f"challenges/{challenge.id}", request)
    section = h.section[
        h.h2["Challenge a friend"],
        h.p["They play your seat with the same deal, and try to beat: ", h.b[challenge.rival.words], "."],
        link.shown("Send this link, or let them scan the code.", "The link to your challenge"),
        h.p["It shows nothing else of your game, and works for as long as this table is kept."],
    ]
    return HTMLResponse(str(section))


@router.get("/challenges/{challenge_id}")
async def challenge_page(request: Request, challenge_id: str) -> Response:
    limits_of(request).commands.spend(address_of(request))
    challenge = await challenges.find(services_of(request), challenge_id)
    title = f"A challenge in {internal.title(challenge.table.game).name}"
    data = {"challenge": challenge.id}
    return layout.page(
        request, title, challenge_markup(challenge), script="challenge.js", style="replay.css", data=data
    )


@router.post("/ui/challenges/{challenge_id}")
async def accept(request: Request, challenge_id: str) -> Response:
    sent, services = await body_of(request, _Acceptance), services_of(request)
    check_password(request, sent.password)
    limits_of(request).new_tables.spend(address_of(request))
    table, tokens = await challenges.accept(services, await challenges.find(services, challenge_id), sent.name)
    return json_response({"id": table.row.id, "tokens": tokens})
