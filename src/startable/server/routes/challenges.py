"""The routes that issue a challenge to the same deal, show it and accept it."""

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from startable.engine import internal
from startable.server.http.identity import seated, shown_tokens, sitter_of
from startable.server.http.requests import address_of, body_of, check_password, limits_of, services_of
from startable.server.http.responses import json_response
from startable.server.pages import challenge
from startable.server.replays import challenges
from startable.server.routes.documents import page_response
from startable.server.routes.links import link_to

router = APIRouter()


class _Acceptance(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None
    password: str | None = None


@router.get("/ui/tables/{table_id}/challenge")
async def issue(request: Request, table_id: str) -> Response:
    table, credential = await seated(request, table_id)
    found = challenges.issue(services_of(request), table, table.seat_of(credential))
    limits_of(request).commands.spend(address_of(request))
    link = link_to(f"challenges/{found.id}", request)
    return HTMLResponse(str(challenge.offer(found, link)))


@router.get("/challenges/{challenge_id}")
async def challenge_page(request: Request, challenge_id: str) -> Response:
    limits_of(request).commands.spend(address_of(request))
    found = await challenges.find(services_of(request), challenge_id)
    title = f"A challenge in {internal.title(found.table.game).name}"
    data = {"challenge": found.id}
    return page_response(
        request, title, challenge.page(found), script="replay/challenge.js", style="replay/replay.css", data=data
    )


@router.post("/ui/challenges/{challenge_id}")
async def accept(request: Request, challenge_id: str) -> Response:
    sent, services = await body_of(request, _Acceptance), services_of(request)
    check_password(request, sent.password)
    limits_of(request).new_tables.spend(address_of(request))
    found, device = await challenges.find(services, challenge_id), await sitter_of(request)
    table, tokens = await challenges.accept(services, found, sent.name, device)
    return json_response({"id": table.row.id, "tokens": shown_tokens(request, device, tokens)})
