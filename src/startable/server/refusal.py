"""A request that the server turns down."""

from http import HTTPStatus

from startable.engine.errors import StartableError


class Refusal(StartableError):
    """Nothing changed. The message is for the person who asked."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def conflict(message: str) -> Refusal:
    """A sound request that the table's present state rules out."""
    return Refusal(HTTPStatus.CONFLICT, message)
