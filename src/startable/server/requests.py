"""Reads what a client sent, within stated limits."""

import time
from http import HTTPStatus
from typing import Any, TypeVar

import msgspec
from fastapi import Request
from fastapi.requests import HTTPConnection

from startable.engine.errors import BadInput
from startable.engine.registry import find_title
from startable.engine.title import Title
from startable.server.hall import Hall
from startable.server.refusal import Refusal

MOST_BODY_BYTES = 16_384

T = TypeVar("T")


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def token_of(request: Request) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Refusal(HTTPStatus.UNAUTHORIZED, "Send the token as 'Authorization: Bearer TOKEN'.")
    return token.strip()


def title_of(game_id: str) -> Title[Any, Any]:
    """The game that an address names."""
    try:
        return find_title(game_id)
    except BadInput as error:
        raise Refusal(HTTPStatus.NOT_FOUND, str(error)) from None


async def body_of(request: Request, kind: type[T], most_bytes: int = MOST_BODY_BYTES) -> T:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A request has at most {most_bytes:,} bytes.")
    return decode(bytes(body), kind)


def decode(message: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(message.removeprefix(b"\xef\xbb\xbf"), type=kind)
    except msgspec.ValidationError as error:
        problem = f"The request is not as expected: {error}."
    except (msgspec.DecodeError, UnicodeError) as error:
        problem = f"The request is not JSON in UTF-8: {error}."
    except RecursionError:
        problem = "The request nests too deep."
    raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, problem)


class Allowance:
    """Lets each address do something `burst` times at once, then `per_second` times a second."""

    def __init__(self, what: str, burst: int, per_second: float) -> None:
        self._what = what
        self._interval = 1 / per_second
        self._credit = (burst - 1) / per_second
        self._paid_until: dict[str, float] = {}

    def spend(self, connection: HTTPConnection) -> None:
        self.spend_as(address_of(connection))

    def spend_as(self, spender: str) -> None:
        now = time.monotonic()
        self._paid_until = {other: until for other, until in self._paid_until.items() if until > now}
        until = self._paid_until.get(spender, now)
        if until - now > self._credit:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"Too many {self._what} at once. Wait a moment.")
        self._paid_until[spender] = until + self._interval
