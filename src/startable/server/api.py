"""The public HTTP and WebSocket routes."""

from functools import partial
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response, WebSocket

from startable.engine import records
from startable.engine.errors import unknown
from startable.server import commands, sockets
from startable.server.hall import NewTable
from startable.server.live import LiveTable
from startable.server.position import Position
from startable.server.refusal import conflict
from startable.server.replies import json_response
from startable.server.requests import address_of, body_of, hall_of, token_of
from startable.store import queries

router = APIRouter()

_COMMANDS = ("undo", "rematch", *commands.IMMEDIATE)


class _Claim(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None


class _Move(msgspec.Struct, forbid_unknown_fields=True):
    action: str
    prompt: str | None


def snapshot(table: LiveTable, position: Position, seat: int | None) -> dict[str, Any]:
    return {
        "step": position.step,
        "prompt": position.prompt(seat),
        "legal": position.legal(seat),
        "view": position.state.view(seat),
        "over": position.state.over,
        "result": position.state.result,
        "deadline": position.seconds_left(table.clock.now()),
        "paused": position.ledger.paused,
        "seed_chosen": table.row.seed_chosen,
        "rematch": position.ledger.rematch,
    }


async def _seated(request: Request, table_id: str) -> tuple[LiveTable, str | None]:
    table, token = await hall_of(request).open(table_id), token_of(request)
    table.seat_of(token)
    return table, token


@router.get("/healthz")
async def health() -> Response:
    return json_response({"status": "ok"})


@router.post("/api/tables")
async def create_table(request: Request) -> Response:
    wanted = await body_of(request, NewTable)
    request.app.state.new_tables.spend(request)
    table, tokens = await hall_of(request).create(wanted, address_of(request))
    return json_response({"id": table.row.id, "tokens": tokens})


@router.post("/api/tables/{table_id}/seats/{seat}")
async def claim_seat(request: Request, table_id: str, seat: int) -> Response:
    table = await hall_of(request).open(table_id)
    claim = await body_of(request, _Claim)
    return json_response({"token": await table.claim(seat, claim.name)})


@router.get("/api/tables/{table_id}")
async def look(request: Request, table_id: str) -> Response:
    table, token = await hall_of(request).open(table_id), token_of(request)
    return json_response(snapshot(table, table.position, None if token is None else table.seat_of(token)))


@router.post("/api/tables/{table_id}/actions")
async def act(request: Request, table_id: str) -> Response:
    table, token = await _seated(request, table_id)
    move = await body_of(request, _Move)
    position = await table.act(token, move.prompt, move.action)
    return json_response(snapshot(table, position, position.ledger.seat_of(token)))


@router.post("/api/tables/{table_id}/commands")
async def command(request: Request, table_id: str) -> Response:
    table, token = await _seated(request, table_id)
    order = await body_of(request, commands.Command)
    if order.command not in _COMMANDS:
        raise unknown("command", order.command, _COMMANDS)
    (request.app.state.talk if order.command in commands.TALK else request.app.state.commands).spend(request)
    if order.command == "rematch":
        position = await hall_of(request).rematch(table, token)
    else:
        position = await table.command(token, order)
    return json_response(snapshot(table, position, position.ledger.seat_of(token)))


@router.post("/api/tables/{table_id}/hint")
async def hint(request: Request, table_id: str) -> Response:
    table, token = await _seated(request, table_id)
    request.app.state.seats_hints.spend_as(f"{table.row.id}/{table.seat_of(token)}")
    request.app.state.hints.spend(request)
    prompt, click = await table.hint(token)
    return json_response({"prompt": prompt, "action": click.actions[0], "actions": click.actions, "text": click.words})


@router.get("/api/tables/{table_id}/record")
async def record(request: Request, table_id: str) -> Response:
    table = await hall_of(request).open(table_id)
    result = table.position.state.result
    if result is None:
        raise conflict("The record holds every secret, so it is given out only when the game is over.")
    rows = await hall_of(request).store.read(queries.all_steps, table.row.id)
    return json_response(
        records.Record(
            format=records.FORMAT,
            game=table.row.game,
            options=table.game.options,
            content=msgspec.json.decode(table.row.content),
            seed=str(table.row.seed),
            names=table.position.ledger.labels,
            result=result,
            steps=[
                records.RecordedStep(
                    row.kind, row.seat, row.text, row.seconds, row.chance, row.lines, msgspec.Raw(row.state)
                )
                for row in rows
            ],
        )
    )


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    await sockets.serve(socket, table_id, lambda table, _: partial(snapshot, table), is_page=False)
