"""The routes of the home page, and of its list of a browser's tables."""

from contextlib import suppress
from typing import Annotated

import htpy as h
import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from startable.engine.errors import StartableError
from startable.server.http.requests import body_of, services_of
from startable.server.ids import hash_token
from startable.server.pages import home
from startable.server.routes.documents import page_response

router = APIRouter()

MAX_LISTED_TABLES = 40


class _Remembered(msgspec.Struct):
    tables: Annotated[list[tuple[str, list[str]]], msgspec.Meta(max_length=MAX_LISTED_TABLES)]
    """Each table's id, and the tokens that this browser holds for it."""


@router.get("/")
async def home_page(request: Request) -> Response:
    return page_response(request, "startable", home.page(services_of(request)), script="home/home.js", bar=home.bar())


@router.post("/ui/my-tables")
async def my_tables(request: Request) -> Response:
    entries = []
    for table_id, tokens in (await body_of(request, _Remembered)).tables:
        with suppress(StartableError):  # a browser may remember tables from another database
            table = await services_of(request).tables.open(table_id)
            seats = [seat for seat in map(table.position.meta.seat_with, map(hash_token, tokens)) if seat is not None]
            if seats:
                entries.append(home.my_table(table, seats))
    entries.sort(key=lambda entry: entry[0])
    return HTMLResponse(str(h.fragment[(item for _, item in entries)]))
