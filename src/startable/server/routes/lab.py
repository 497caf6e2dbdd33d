"""The lab's routes. Starting, cancelling and listing runs need the operator's key; reading one needs its link.

A draft's run is started in the workshop, and only the draft's owner can read it.
"""

import asyncio
import io
import zipfile
from http import HTTPStatus
from typing import Annotated, Any

import htpy as h
import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse

from startable.bots.catalog import KINDS
from startable.engine.errors import BadInput, unknown
from startable.engine.registry import find_title, game_ids
from startable.lab.background import REPORT
from startable.server.errors import Refusal
from startable.server.http.identity import device_of
from startable.server.http.requests import (
    address_of,
    body_of,
    config_of,
    limits_of,
    services_of,
    title_in_url,
    token_of,
)
from startable.server.http.responses import json_response
from startable.server.lab_runs.folders import LabRun
from startable.server.lab_runs.runner import MAX_GAMES, MIN_GAMES, Runs
from startable.server.pages import lab
from startable.server.routes.documents import page_response

router = APIRouter()

# The report is one file with its styles inside. The sandbox keeps it from this site's tokens, whatever it holds.
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox allow-downloads"
)


class _NewRun(msgspec.Struct, forbid_unknown_fields=True):
    game: str
    players: int
    bots: Annotated[list[str], msgspec.Meta(min_length=1)]
    games: int
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0
    options: dict[str, Any] = {}
    packs: list[str] = []
    compare: bool = False


async def _readable(request: Request, run_id: str) -> LabRun:
    """A run of another's draft is refused just as one that does not exist."""
    services = services_of(request)
    run = services.workshop.runs.get(run_id)
    if run is not None and (device := await device_of(request)) and device.player == run.details.player:
        return run
    return services.runs.find(run_id)


def _as_operator(request: Request) -> Runs:
    limits_of(request).commands.spend(address_of(request))
    config_of(request).admit_to_lab(token_of(request))
    return services_of(request).runs


@router.get("/lab")
async def form(request: Request, game: str | None = None) -> Response:
    content = lab.form(title_in_url(game or game_ids()[0]), services_of(request))
    return page_response(request, "The lab", content, script="lab/new-run.js")


@router.get("/ui/lab/runs")
async def list_runs(request: Request) -> Response:
    return HTMLResponse(str(h.fragment[map(lab.list_item, _as_operator(request).latest_first())]))


@router.post("/ui/lab/runs")
async def start(request: Request) -> Response:
    runs, services, address = _as_operator(request), services_of(request), address_of(request)
    wanted = await body_of(request, _NewRun)
    if not MIN_GAMES <= wanted.games <= MAX_GAMES:
        raise BadInput(f"A run in the browser has {MIN_GAMES} to {MAX_GAMES:,} games. The command line has more.")
    offered = {kind: kind for kind in KINDS} | services.bots.own
    for name in wanted.bots:
        if name not in offered:
            raise unknown("bot", name, offered)
    contents = await services.packs.contents(address, find_title(wanted.game).id, wanted.packs)
    setup = await services.packs.set_up(address, contents, wanted.players, wanted.options)
    bots = [(name, offered[name]) for name in wanted.bots]
    run = await runs.start(setup, contents.name, bots, wanted.games, wanted.seed, wanted.compare)
    return json_response({"id": run.id})


@router.get("/ui/lab/runs/{run_id}")
async def progress(request: Request, run_id: str) -> Response:
    return _progress(await _readable(request, run_id))


@router.post("/ui/lab/runs/{run_id}/cancel")
async def cancel(request: Request, run_id: str) -> Response:
    runs = _as_operator(request)
    await runs.cancel(run_id)
    return _progress(runs.find(run_id))


def _progress(run: LabRun) -> Response:
    progress = str(h.fragment[lab.progress(run)])
    return json_response({"going": run.status.going, "state": lab.state(run), "progress": progress})


@router.get("/lab/runs/{run_id}.zip")
async def results_zip(request: Request, run_id: str) -> Response:
    run = await _readable(request, run_id)
    if not run.files():
        raise Refusal(HTTPStatus.NOT_FOUND, "This run has not finished.")
    limits_of(request).downloads.spend(address_of(request))

    def zipped() -> bytes:
        with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name in run.files():
                archive.write(run.folder / name, name)
        return buffer.getvalue()

    headers = {"content-disposition": f'attachment; filename="{run.details.game}-lab.zip"'}
    return Response(await asyncio.to_thread(zipped), media_type="application/zip", headers=headers)


@router.get("/lab/runs/{run_id}")
async def run_page(request: Request, run_id: str) -> Response:
    run = await _readable(request, run_id)
    if run.details.draft:
        return RedirectResponse(f"{request.scope.get('root_path', '')}/workshop/{run.details.draft}")
    return page_response(request, "A run in the lab", lab.page(run), script="lab/run-progress.js", data={"run": run.id})


@router.get("/lab/runs/{run_id}/{name:path}")
async def result_file(request: Request, run_id: str, name: str) -> Response:
    run = await _readable(request, run_id)
    if name not in run.files():
        raise Refusal(HTTPStatus.NOT_FOUND, "This run has no such file.")
    if name == REPORT:
        return FileResponse(run.folder / name, headers={"content-security-policy": _REPORT_POLICY})
    return FileResponse(run.folder / name, filename=name.rpartition("/")[2])
