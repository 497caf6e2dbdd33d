"""The routes that play, compare, print and download a draft as it was last saved."""

import asyncio
from functools import partial
from typing import Annotated

import msgspec
from fastapi import APIRouter, Request, Response

from startable.engine.registry import find_title
from startable.lab import background
from startable.server.http.identity import shown_tokens, sitter_of
from startable.server.http.requests import address_of, body_of, check_password, limits_of, services_of
from startable.server.http.responses import json_response
from startable.server.routes.packs import check_printing, pdf_response
from startable.server.routes.workshop import Key, own_draft
from startable.server.tables.create import NewTable
from startable.server.workshop import jobs
from startable.server.workshop.featuring import featuring

router = APIRouter()

_BOT = "greedy"


class _Play(msgspec.Struct, forbid_unknown_fields=True):
    seats: Annotated[list[str], msgspec.Meta(min_length=1, max_length=20)]
    key: Key = ""
    """The piece that is open."""
    password: str | None = None


class _Compare(msgspec.Struct, forbid_unknown_fields=True):
    games: Annotated[int, msgspec.Meta(ge=2, le=background.SMALL_RUN)] = background.SMALL_RUN
    password: str | None = None


@router.post("/ui/drafts/{draft_id}/table")
async def play(request: Request, draft_id: str) -> Response:
    services, address, draft = services_of(request), address_of(request), await own_draft(request, draft_id)
    wanted, device = await body_of(request, _Play), await sitter_of(request)
    check_password(request, wanted.password)
    limits_of(request).new_tables.spend(address)
    contents = await services.workshop.contents(address, draft)
    job = partial(featuring, draft.game, draft.body, len(wanted.seats), wanted.key)
    options, seed = await services.workshop.run(address, job)
    # Nobody has seen the seed, so only friends need the table's warning that the deal was arranged.
    new = NewTable(draft.game, wanted.seats, options, seed=seed if "open" in wanted.seats else None)
    table, tokens = await services.creator.create(new, address, device, contents, seed)
    return json_response({"id": table.row.id, "tokens": shown_tokens(request, device, tokens)})


@router.post("/ui/drafts/{draft_id}/runs")
async def compare(request: Request, draft_id: str) -> Response:
    services, address, draft = services_of(request), address_of(request), await own_draft(request, draft_id)
    wanted = await body_of(request, _Compare)
    check_password(request, wanted.password)
    runs = services.workshop.runs
    if (run := await asyncio.to_thread(runs.last_for, draft)) and run.details.games == wanted.games:
        return json_response({"id": run.id})
    with limits_of(request).draft_run(address, draft.player_id):
        contents = await services.workshop.contents(address, draft)
        setup = await services.packs.set_up(address, contents, find_title(draft.game).default_players, {})
        await services.workshop.withdraw(draft.player_id)
        services.workshop.line.require_turn(draft.player_id, await asyncio.to_thread(runs.is_busy))
        run = await runs.start(setup, contents.name, [(_BOT, _BOT)], wanted.games, 0, compare=True, draft=draft)
    await runs.discard(lambda earlier: earlier.details.draft == draft.id and earlier.id != run.id)
    return json_response({"id": run.id})


@router.delete("/ui/drafts/{draft_id}/runs")
async def stop_comparing(request: Request, draft_id: str) -> Response:
    workshop, draft = services_of(request).workshop, await own_draft(request, draft_id)
    workshop.line.leave(draft.player_id)
    await workshop.withdraw(draft.player_id)
    return json_response({})


@router.get("/ui/drafts/{draft_id}/print/{paper}.pdf")
async def print_draft(request: Request, draft_id: str, paper: str, only_pack: bool = True) -> Response:
    draft = await own_draft(request, draft_id)
    check_printing(request, find_title(draft.game), paper)
    contents = await services_of(request).workshop.contents(address_of(request), draft)
    return await pdf_response(request, contents, paper, only_pack)


@router.get("/ui/drafts/{draft_id}/pack")
async def download(request: Request, draft_id: str) -> Response:
    workshop, draft = services_of(request).workshop, await own_draft(request, draft_id)
    limits_of(request).downloads.spend(address_of(request))
    job = partial(jobs.download, draft.game, draft.body, await workshop.drafts.pictures(draft))
    name, media_type, data = await workshop.run(address_of(request), job)
    return Response(data, media_type=media_type, headers={"content-disposition": f'attachment; filename="{name}"'})
