"""The routes that check packs, show what they change, serve their pictures, and print."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from http import HTTPStatus
from typing import Annotated, Any, TypeVar

import htpy as h
import msgspec
from fastapi import APIRouter, Query, Request, Response

from startable import printing
from startable.engine import internal, packs
from startable.engine.content import is_picture_id
from startable.engine.errors import unknown
from startable.engine.packs import pictures
from startable.engine.packs.files import MAX_ENTRIES
from startable.engine.title import Title
from startable.kit.drawing.pictures import FOLDER
from startable.server.errors import Refusal
from startable.server.http.requests import address_of, body_of, check_password, limits_of, services_of, title_in_url
from startable.server.http.responses import json_response
from startable.server.pages import components, setup_fields
from startable.server.routes.documents import page_response
from startable.server.workers.pack_jobs import LoadedContent

T = TypeVar("T")

router = APIRouter()

MAX_UPLOAD_BYTES = packs.MAX_TOTAL_BYTES * 4 // 3 + 300_000
"""A pack in base 64, and its files' names."""
_SMALL_UPLOAD_BYTES = 1_500_000
"""Only a few larger uploads are taken at once, since each is held in memory."""


class SentFile(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    data: bytes


class _Upload(msgspec.Struct, forbid_unknown_fields=True):
    files: Annotated[list[SentFile], msgspec.Meta(max_length=MAX_ENTRIES)]
    password: str | None = None


class _Chosen(msgspec.Struct, forbid_unknown_fields=True):
    packs: list[str]


@asynccontextmanager
async def uploaded_body(request: Request, kind: type[T]) -> AsyncIterator[T]:
    """Reads a body that may hold files. A large one counts against the limit on those until the block ends."""
    limits_of(request).uploads.spend(address_of(request))
    length = request.headers.get("content-length", "")
    is_large = not length.isdecimal() or int(length) > _SMALL_UPLOAD_BYTES
    with services_of(request).packs.large_upload(address_of(request)) if is_large else nullcontext():
        yield await body_of(request, kind, MAX_UPLOAD_BYTES if is_large else _SMALL_UPLOAD_BYTES)


@router.post("/ui/games/{game_id}/packs")
async def upload(request: Request, game_id: str) -> Response:
    title = title_in_url(game_id)
    async with uploaded_body(request, _Upload) as sent:
        check_password(request, sent.password)
        files = [(file.name, file.data) for file in sent.files]
        name, label = await services_of(request).packs.upload(address_of(request), title.id, files)
    return json_response({"name": name, "label": label})


@router.post("/ui/games/{game_id}/contents")
async def pack_fields(request: Request, game_id: str) -> Response:
    """The form's parts that depend on the packs."""
    title, names = title_in_url(game_id), (await body_of(request, _Chosen)).packs
    limits_of(request).commands.spend(address_of(request))
    loaded = await services_of(request).packs.contents(address_of(request), title.id, names)
    report = h.fragment[setup_fields.pack_report(title, loaded, names)]
    return json_response({"options": str(setup_fields.options(title, loaded)), "report": str(report)})


@router.get(f"/{FOLDER}/{{picture_id}}")
async def picture(request: Request, picture_id: str) -> Response:
    """Its id is a hash of its bytes, so it never changes, and only those who were shown it can ask for it."""
    found = await services_of(request).packs.pictures([picture_id]) if is_picture_id(picture_id) else {}
    if not found:
        raise Refusal(HTTPStatus.NOT_FOUND, "There is no such picture.")
    headers = {"cache-control": "private, max-age=31536000, immutable"}
    return Response(found[picture_id], media_type=pictures.MEDIA_TYPE, headers=headers)


@router.get("/tables/{table_id}/pack")
async def table_pack_page(request: Request, table_id: str) -> Response:
    table = await services_of(request).tables.open(table_id)

    def draw() -> Response:
        return page_response(
            request, f"{internal.title(table.game).name}: pack", components.table_pack_page(table.row, table.game)
        )

    return await asyncio.to_thread(draw)


@router.get("/games/{game_id}/print/{paper}.pdf")
async def print_game(
    request: Request,
    game_id: str,
    paper: str,
    pack: Annotated[list[str] | None, Query()] = None,
    only_pack: bool = False,
) -> Response:
    title = title_in_url(game_id)
    check_printing(request, title, paper)
    loaded = await services_of(request).packs.contents(address_of(request), title.id, pack or [])
    return await pdf_response(request, loaded, paper, only_pack)


@router.get("/tables/{table_id}/print/{paper}.pdf")
async def print_table(request: Request, table_id: str, paper: str, only_pack: bool = False) -> Response:
    table = await services_of(request).tables.open(table_id)
    check_printing(request, internal.title(table.game), paper)
    row, shown = table.row, await services_of(request).packs.pictures(pictures.ids_in(internal.content(table.game)))
    return await pdf_response(
        request, LoadedContent(row.game, row.content, (), [row.pack], pictures=shown), paper, only_pack
    )


def check_printing(request: Request, title: Title[Any, Any], paper: str) -> None:
    if paper not in printing.PAPERS:
        raise Refusal(HTTPStatus.NOT_FOUND, str(unknown("paper", paper, printing.PAPERS)))
    if not printing.is_printable(title):
        raise Refusal(HTTPStatus.NOT_FOUND, f"{title.name} has nothing to print.")
    limits_of(request).downloads.spend(address_of(request))


async def pdf_response(request: Request, contents: LoadedContent, paper: str, only_pack: bool) -> Response:
    pdf = await services_of(request).packs.pdf(address_of(request), contents, paper, only_pack)
    name = f"{contents.game}{'-pack' * only_pack}-{paper}.pdf"
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(pdf, media_type="application/pdf", headers=headers)
