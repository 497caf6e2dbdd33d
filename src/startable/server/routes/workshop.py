"""The workshop's pages, and the routes that start, save, check and delete drafts."""

from functools import partial
from typing import Annotated

import msgspec
from fastapi import APIRouter, Request, Response

from startable.engine.packs import pictures
from startable.engine.packs.files import MAX_ENTRIES
from startable.engine.registry import find_title
from startable.server import previews
from startable.server.http.identity import device_of, signed_in
from startable.server.http.requests import address_of, body_of, check_password, limits_of, services_of, title_in_url
from startable.server.http.responses import json_response
from startable.server.pages import editor, workshop
from startable.server.routes.documents import page_response
from startable.server.routes.packs import SentFile, uploaded_body
from startable.server.workers import pack_jobs
from startable.server.workshop import documents, jobs
from startable.server.workshop.documents import Document
from startable.server.workshop.drafts import encoded
from startable.server.workshop.importing import imported
from startable.server.workshop.service import READING_SECONDS
from startable.store.drafts import Draft

router = APIRouter()

_MAX_BODY_BYTES = documents.MAX_BYTES + 50_000
Key = Annotated[str, msgspec.Meta(max_length=300)]


class _NewDraft(msgspec.Struct, forbid_unknown_fields=True):
    """It starts from `files`, or from the `game`'s built-in content with any `served` pack over it."""

    game: str = ""
    served: str = ""
    files: Annotated[list[SentFile], msgspec.Meta(max_length=MAX_ENTRIES)] = []
    password: str | None = None


class _Save(msgspec.Struct, forbid_unknown_fields=True):
    revision: int
    document: Document


class _Question(msgspec.Struct, forbid_unknown_fields=True):
    """It brings the document, since the page may be ahead of what is saved."""

    document: Document
    key: Key


class _Stroke(_Question, forbid_unknown_fields=True):
    stroke: previews.Stroke


class _Picture(msgspec.Struct, forbid_unknown_fields=True):
    data: bytes
    password: str | None = None


async def own_draft(request: Request, draft_id: str) -> Draft:
    limits_of(request).edits.spend(address_of(request))
    device = await device_of(request)
    return await services_of(request).workshop.drafts.find(device.player if device else None, draft_id)


@router.get("/workshop")
async def drafts_page(request: Request) -> Response:
    services, device = services_of(request), await device_of(request)
    drafts = await services.workshop.drafts.of_player(device.player) if device else []
    content = workshop.page(drafts, services.packs)
    return page_response(request, "The workshop", content, script="workshop/drafts.js", style="workshop/workshop.css")


@router.get("/workshop/{draft_id}")
async def editor_page(request: Request, draft_id: str) -> Response:
    draft = await own_draft(request, draft_id)
    title = find_title(draft.game)
    content, data, bar = editor.page(title), editor.data(draft, title), editor.bar(title)
    script, style = "workshop/editor.js", "workshop/workshop.css"
    return page_response(request, draft.name, content, script=script, style=style, bar=bar, data=data)


@router.get("/ui/games/{game_id}/form")
async def form(request: Request, game_id: str) -> Response:
    described = await services_of(request).workshop.form(address_of(request), title_in_url(game_id).id)
    return json_response(msgspec.Raw(described))


@router.post("/ui/drafts")
async def create(request: Request) -> Response:
    services, address, device = services_of(request), address_of(request), await signed_in(request)
    async with uploaded_body(request, _NewDraft) as wanted:
        check_password(request, wanted.password)
        run = partial(services.workshop.run, address, seconds=READING_SECONDS)
        if wanted.files:
            upload = await run(partial(pack_jobs.sift, [(file.name, file.data) for file in wanted.files]))
            game_id, document, shown = await run(partial(imported, upload))
        elif wanted.served:
            served = await services.packs.source(find_title(wanted.game).id, wanted.served)
            game_id, document, shown = await run(partial(imported, served))
        else:
            game_id, document, shown = find_title(wanted.game).id, Document(documents.UNNAMED), {}
    limits_of(request).spend_on_draft(address)
    return json_response({"id": (await services.workshop.drafts.add(device.player, game_id, document, shown)).id})


@router.get("/ui/drafts/{draft_id}")
async def read(request: Request, draft_id: str) -> Response:
    draft = await own_draft(request, draft_id)
    return json_response({"revision": draft.revision, "document": msgspec.Raw(draft.body)})


@router.post("/ui/drafts/{draft_id}")
async def save(request: Request, draft_id: str) -> Response:
    draft, sent = await own_draft(request, draft_id), await body_of(request, _Save, _MAX_BODY_BYTES)
    return json_response(
        {"revision": await services_of(request).workshop.drafts.save(draft, sent.revision, sent.document)}
    )


@router.delete("/ui/drafts/{draft_id}")
async def delete(request: Request, draft_id: str) -> Response:
    await services_of(request).workshop.delete(await own_draft(request, draft_id))
    return json_response({})


@router.post("/ui/drafts/{draft_id}/check")
async def check(request: Request, draft_id: str) -> Response:
    draft, asked = await own_draft(request, draft_id), await body_of(request, _Question, _MAX_BODY_BYTES)
    return await _answer(request, partial(jobs.findings, draft.game, encoded(asked.document), asked.key))


@router.post("/ui/drafts/{draft_id}/starter")
async def starter(request: Request, draft_id: str) -> Response:
    draft, asked = await own_draft(request, draft_id), await body_of(request, _Question, _MAX_BODY_BYTES)
    return await _answer(request, partial(jobs.starter, draft.game, encoded(asked.document), asked.key))


@router.post("/ui/drafts/{draft_id}/paint")
async def paint(request: Request, draft_id: str) -> Response:
    draft, asked = await own_draft(request, draft_id), await body_of(request, _Stroke, _MAX_BODY_BYTES)
    return await _answer(request, partial(jobs.paint, draft.game, encoded(asked.document), asked.key, asked.stroke))


@router.post("/ui/drafts/{draft_id}/pictures")
async def add_picture(request: Request, draft_id: str) -> Response:
    workshop, draft = services_of(request).workshop, await own_draft(request, draft_id)
    async with uploaded_body(request, _Picture) as sent:
        check_password(request, sent.password)
        pictures.check_size(len(sent.data))
        picture = await workshop.run(address_of(request), partial(pictures.checked, sent.data))
    return json_response({"id": await workshop.drafts.add_picture(draft, picture)})


async def _answer(request: Request, job: partial[bytes]) -> Response:
    return json_response(msgspec.Raw(await services_of(request).workshop.run(address_of(request), job)))
