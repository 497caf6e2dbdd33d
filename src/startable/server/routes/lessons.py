"""The route that gives a seat the lessons that apply to it now."""

from fastapi import APIRouter, Request, Response

from startable.engine import internal
from startable.engine.result import RESIGNED
from startable.server import errors
from startable.server.errors import RulesFailed
from startable.server.http.requests import services_of, token_of
from startable.server.http.responses import json_response
from startable.server.pages.coach import teaching_of

router = APIRouter()


@router.get("/ui/tables/{table_id}/lessons")
async def lessons(request: Request, table_id: str) -> Response:
    """A game that was given up has no ending to explain. A fault in a lesson costs only the lessons."""
    table = await services_of(request).tables.open(table_id)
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
