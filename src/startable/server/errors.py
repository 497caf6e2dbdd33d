"""Requests that the server turns down, and errors in a game's own code, which cost only the one move."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus

import msgspec

from startable.engine.errors import IllegalAction, StartableError
from startable.engine.state import State
from startable.server import metrics
from startable.server.logs import log_fields
from startable.store.rows import TableRow

logger = logging.getLogger(__name__)

_TOLD = "The rules met an error, so a move was not made. The table is as it was, and the server's log has the details."


class Refusal(StartableError):
    """A request was turned down, and nothing changed. The message is for the person who asked."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def conflict(message: str) -> Refusal:
    """A sound request that the table's present state rules out."""
    return Refusal(HTTPStatus.CONFLICT, message)


class RulesFailed(Refusal):
    """A game's code raised an error. The whole table reads the message, so it names no seat and no move."""

    def __init__(self, state: State, doing: str, inputs: dict[str, object]) -> None:
        super().__init__(HTTPStatus.INTERNAL_SERVER_ERROR, _TOLD)
        self.state = state
        self.doing = doing
        self.inputs = inputs


@contextmanager
def catching_rules_errors(state: State, doing: str, **inputs: object) -> Iterator[None]:
    """Turns an error in a game's code into RulesFailed. `state` and `inputs` are what reproduces it."""
    try:
        yield
    except (Refusal, IllegalAction):
        raise
    except Exception as error:
        raise RulesFailed(state, doing, inputs) from error


def log(failure: RulesFailed, row: TableRow, step: int) -> None:
    state = None
    with suppress(Exception):
        state = failure.state.to_json()
    _log(failure.__cause__, failure.doing, row, step=step, state=state, **failure.inputs)


def no_deal(error: Exception, row: TableRow) -> Refusal:
    """Logs a failed deal with its seed, which is no secret since no table is made, and returns the refusal."""
    _log(error, "dealing", row, seed=str(row.seed))
    problem = "The rules met an error in the deal, so no table was made. The server's log has the details."
    return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, problem)


def _log(error: BaseException | None, doing: str, row: TableRow, **inputs: object) -> None:
    metrics.RULES_ERRORS.labels(row.game).inc()
    details = log_fields(
        row.id,
        game=row.game,
        players=row.players,
        options=msgspec.json.decode(row.options),
        pack=row.pack or None,
        content=hashlib.sha256(row.content).hexdigest(),
        **inputs,
    )
    logger.error("The game's code failed while %s.", doing, exc_info=error, extra=details)
