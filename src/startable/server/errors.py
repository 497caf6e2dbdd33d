"""A request that the server turns down."""

import hashlib
import logging
from contextlib import suppress
from http import HTTPStatus

import msgspec

from startable.engine.errors import IllegalAction, StartableError
from startable.engine.state import State
from startable.server import metrics
from startable.server.logs import facts
from startable.store.rows import TableRow


class Refusal(StartableError):
    """Nothing changed. The message is for the person who asked."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def conflict(message: str) -> Refusal:
    """A sound request that the table's present state rules out."""
    return Refusal(HTTPStatus.CONFLICT, message)


logger = logging.getLogger(__name__)

_TOLD = "The rules met an error, so a move was not made. The table is as it was, and the server's log has the details."


class RulesFailed(Refusal):
    """Everyone at the table reads the message, so it does not say whose move it was or which."""

    def __init__(self, state: State, doing: str, inputs: dict[str, object]) -> None:
        super().__init__(HTTPStatus.INTERNAL_SERVER_ERROR, _TOLD)
        self.state = state
        self.doing = doing
        self.inputs = inputs


class catching_rules_errors:  # noqa: N801  (it reads as a statement, as `suppress` does)
    """`state` is the sound one that the work starts from, and `inputs` are what the rules are given."""

    def __init__(self, state: State, doing: str, **inputs: object) -> None:
        self._case = state, doing, inputs

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, Refusal | IllegalAction):
            raise RulesFailed(*self._case) from error


def log(failure: RulesFailed, row: TableRow, step: int) -> None:
    state = None
    with suppress(Exception):
        state = failure.state.to_json()
    _log(failure.__cause__, failure.doing, row, step=step, state=state, **failure.inputs)


def no_deal(error: Exception, row: TableRow) -> Refusal:
    """No table is made, so its seed is no secret."""
    _log(error, "dealing", row, seed=str(row.seed))
    problem = "The rules met an error in the deal, so no table was made. The server's log has the details."
    return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, problem)


def _log(error: BaseException | None, doing: str, row: TableRow, **inputs: object) -> None:
    metrics.FAULTS.labels(row.game).inc()
    details = facts(
        row.id,
        game=row.game,
        players=row.players,
        options=msgspec.json.decode(row.options),
        pack=row.pack or None,
        content=hashlib.sha256(row.content).hexdigest(),
        **inputs,
    )
    logger.error("The game's code failed while %s.", doing, exc_info=error, extra=details)
