"""A game's lessons at the table: the card that shows them, and those that apply to a seat now."""

from typing import Any, cast

import htpy as h
from fastapi import APIRouter, Request, Response

from startable.engine import internal
from startable.engine.hooks.teaching import Teaching
from startable.engine.result import RESIGNED
from startable.engine.title import Title
from startable.server import errors
from startable.server.errors import RulesFailed
from startable.server.http.requests import services_of, token_of
from startable.server.http.responses import json_response

router = APIRouter()


def teaching_of(title: Title[Any, Any]) -> Teaching | None:
    return cast(Teaching | None, title.part("teaching"))


def explain_button(title: Title[Any, Any]) -> h.Node:
    tip = "What is going on, and what can I do?"
    button = h.button("#explain", type="button", aria_keyshortcuts="!", data_tip=tip, hidden=True)["Explain"]
    return teaching_of(title) is not None and button


def card() -> h.Node:
    return [
        h.section("#coach", aria_label="Lesson", hidden=True)[
            h.h2,
            h.p,
            h.div(".row")[
                h.small,
                h.button("#lesson-back", type="button", aria_label="The lesson before")["‹"],
                h.button("#lesson-hint", type="button", data_tip="Rings a good move on the board.")["Show me"],
                h.button("#lesson-next.primary", type="button")[h.span, h.kbd(aria_hidden="true")[">"]],
            ],
        ],
        h.div("#coach-ring", hidden=True),
        h.p("#lesson-spoken.unseen", role="status"),
    ]


def switch() -> h.Element:
    return h.label(".check", hidden=True)[
        h.input("#coaching", type="checkbox"), "Explain each thing the first time it comes up"
    ]


@router.get("/ui/tables/{table_id}/lessons")
async def lessons(request: Request, table_id: str) -> Response:
    """A game that was given up has no ending to explain. A fault in a lesson costs only the lessons."""
    table = await services_of(request).open(table_id)
    seat, position, teaching = table.seat_of(token_of(request)), table.position, teaching_of(internal.title(table.game))
    if teaching is None or not position.meta.started or (position.result and position.result.ending == RESIGNED):
        return json_response([])
    try:
        with errors.catching_rules_errors(position.state, "finding the lessons", seat=seat):
            given = internal.rules(table.game), position.view(seat), position.legal(seat)
            return json_response(list(teaching.lessons(*given)))
    except RulesFailed as failure:
        errors.log(failure, table.row, position.step)
        return json_response([])
