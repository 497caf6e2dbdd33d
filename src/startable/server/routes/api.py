"""The public HTTP and WebSocket routes."""

import asyncio
from contextlib import nullcontext
from functools import partial
from http import HTTPStatus
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import StreamingResponse
from prometheus_client import generate_latest
from starlette.routing import Route

from startable.engine.errors import unknown
from startable.server import metrics
from startable.server.errors import Refusal, conflict
from startable.server.http import sockets
from startable.server.http.identity import credential_of, device_of, seated, shown_tokens, sitter_of
from startable.server.http.requests import (
    address_of,
    body_of,
    check_password,
    config_of,
    limits_of,
    services_of,
    token_of,
)
from startable.server.http.responses import json_response
from startable.server.replays import export
from startable.server.tables import actions, commands, hosting, rated, seat_requests, seating
from startable.server.tables.create import NewTable
from startable.server.tables.disclosures import disclosures
from startable.server.tables.position import Position
from startable.server.tables.table import LiveTable

router = APIRouter()

COMMANDS = ("undo", "rematch", "list", *seat_requests.ANSWERS, *actions.IMMEDIATE)
_HOSTS_COMMANDS = ("resume", "hand-to-bot", "free-seat", "timer")


class _Claim(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None
    code: str | None = None


class _Move(msgspec.Struct, forbid_unknown_fields=True):
    action: str
    prompt: str | None


def snapshot(table: LiveTable, position: Position, seat: int | None) -> dict[str, Any]:
    return {
        "step": position.step,
        "prompt": position.prompt(seat),
        "legal": position.legal(seat),
        "view": None if rated.conceals_deal(position.meta) else position.view(seat),
        "over": position.state.over,
        "result": position.result,
        "deadline": position.seconds_left(table.clock.now()),
        "time_to_move": table.time_to_move(position, seat),
        "time_to_react": table.time_to_react(position, seat),
        "paused": position.meta.paused,
        "seed_chosen": table.row.seed_chosen,
        "rated": position.meta.rated,
        "rematch": position.meta.rematch,
        "fault": table.fault,
        "disclosures": disclosures(position.meta),
    }


@router.get("/healthz")
async def health(request: Request) -> Response:
    await services_of(request).store.check_health()
    return json_response({"status": "ok"})


@router.get("/metrics")
async def get_metrics(request: Request) -> Response:
    config_of(request).admit_operator(token_of(request))
    metrics.TABLES.set(len(services_of(request).tables))
    metrics.TABLES_RUNNING.set(services_of(request).tables.running)
    return Response(generate_latest(metrics.REGISTRY), media_type="text/plain; version=0.0.4")


@router.post("/api/tables")
async def create_table(request: Request) -> Response:
    wanted = await body_of(request, NewTable)
    check_password(request, wanted.password)
    limits_of(request).new_tables.spend(address_of(request))
    device = await sitter_of(request)
    table, tokens = await services_of(request).creator.create(wanted, address_of(request), device)
    return json_response({"id": table.row.id, "tokens": shown_tokens(request, device, tokens)})


@router.post("/api/tables/{table_id}/seats/{seat}")
async def claim_seat(request: Request, table_id: str, seat: int) -> Response:
    table = await services_of(request).tables.open(table_id)
    claim, device = await body_of(request, _Claim), await sitter_of(request)
    if claim.code is not None:
        await _check_offerer(request, table, seat)
    token = await actions.claim(table, seat, claim.name, claim.code, device)
    return json_response({"token": shown_tokens(request, device, [token])[0]})


async def _check_offerer(request: Request, table: LiveTable, seat: int) -> None:
    """Refuses a handover that was offered by a device which has since been signed out."""
    offer = seating.seat_at(table.position, seat).handover
    sessions = services_of(request).players.sessions
    if offer and offer.device and await sessions.player_of(offer.device, table.sign_outs) is None:
        raise seating.stale_code()


async def offer_seat(request: Request, table_id: str) -> tuple[LiveTable, int, str]:
    """The sender's table and seat, and a code that moves the seat to another device."""
    table, credential = await seated(request, table_id)
    limits_of(request).commands.spend(address_of(request))
    return table, table.seat_of(credential), await actions.hand_over(table, credential)


@router.post("/api/tables/{table_id}/handover")
async def hand_over(request: Request, table_id: str) -> Response:
    _, seat, code = await offer_seat(request, table_id)
    return json_response({"seat": seat, "code": code, "seconds": seating.HANDOVER_SECONDS})


@router.delete("/api/tables/{table_id}")
async def delete_table(request: Request, table_id: str) -> Response:
    table, token = await services_of(request).tables.open(table_id), token_of(request)
    if not config_of(request).is_operator(token):
        if not await _may_delete(request, table):
            raise Refusal(HTTPStatus.FORBIDDEN, "Only the host can delete the table, and not an acting one.")
        if table.position.meta.started and not table.position.state.over:
            rated.refuse(table.position.meta, rated.NO_DELETING)
    await asyncio.shield(table.delete())
    return json_response({"deleted": True})


async def _may_delete(request: Request, table: LiveTable) -> bool:
    """Whether any of the sender's seats is the host's, so that a player need not name one."""
    device = await device_of(request)
    seats = (
        table.position.meta.seats_of(device.player) if device else [table.seat_of(await credential_of(request, table))]
    )
    return any(hosting.may_delete(table.position.meta, seat) for seat in seats)


@router.get("/api/tables/{table_id}")
async def get_snapshot(request: Request, table_id: str) -> Response:
    table = await services_of(request).tables.open(table_id)
    credential = await credential_of(request, table)
    return json_response(
        snapshot(table, table.position, credential.seat_in(table.position.meta) if credential else None)
    )


async def play_move(request: Request, for_page: bool = False) -> Response:
    """Plays a seat's action. Our own page gets only what its next move needs, since its socket brings the rest."""
    table = await services_of(request).tables.open(request.path_params["table_id"])
    credential = await credential_of(request, table)
    seat, move = table.seat_of(credential), await body_of(request, _Move)
    position = await actions.play_move(table, credential, move.prompt, move.action)
    if for_page:
        return json_response({"step": position.step, "prompt": position.prompt(seat), "legal": position.legal(seat)})
    return json_response(snapshot(table, position, seat))


MOVE_ROUTES = (
    Route("/ui/tables/{table_id}/actions", partial(play_move, for_page=True), methods=["POST"]),
    Route("/api/tables/{table_id}/actions", play_move, methods=["POST"]),
)
"""Starlette's own routes. Through a FastAPI router, a request takes four times as long to reach its handler."""


@router.post("/api/tables/{table_id}/commands")
async def command(request: Request, table_id: str) -> Response:
    table, credential = await seated(request, table_id)
    order = await body_of(request, commands.Command)
    if order.command not in COMMANDS:
        raise unknown("command", order.command, COMMANDS)
    limits = limits_of(request)
    (limits.talk if order.command in commands.TALK else limits.commands).spend(address_of(request))
    if order.command in _HOSTS_COMMANDS:  # a program has no page open to show that it is waiting
        await services_of(request).absences.review_host(table, [table.seat_of(credential)])
    if order.command == "rematch":
        limits.new_tables.spend(address_of(request))
        creator = services_of(request).creator
        setup = await creator.suggested(table, order.value, address_of(request)) if order.value else None
        position = await creator.rematch(table, credential, bool(config_of(request).password), setup)
    else:
        position = await actions.command(table, credential, order)
    return json_response(snapshot(table, position, credential.seat_in(position.meta)))


@router.post("/api/tables/{table_id}/hint")
async def hint(request: Request, table_id: str) -> Response:
    table, credential = await seated(request, table_id)
    limits_of(request).seats_hints.spend(f"{table.row.id}/{table.seat_of(credential)}")
    with limits_of(request).hint(address_of(request)):
        prompt, click = await actions.hint(table, credential)
    moves = {"action": click.actions[0], "actions": click.actions}
    return json_response({"prompt": prompt, **moves, "text": click.words, "why": click.why})


@router.get("/api/tables/{table_id}/record")
async def record(request: Request, table_id: str) -> Response:
    table = await services_of(request).tables.open(table_id)
    if not table.position.state.over:
        raise conflict("The record holds every secret, so it is given out only when the game is over.")
    limits_of(request).records.spend(address_of(request))
    return StreamingResponse(await export.pieces(table), media_type="application/json")


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    async def render(table: LiveTable, position: Position, seat: int | None) -> object:
        return snapshot(table, position, seat)

    await sockets.serve(socket, table_id, lambda table, _: nullcontext(partial(render, table)), is_page=False)
