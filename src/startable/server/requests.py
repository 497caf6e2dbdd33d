"""Reads what a client sent, within stated limits."""

import time
from http import HTTPStatus
from typing import TypeVar

import msgspec
from fastapi import Request
from fastapi.requests import HTTPConnection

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
        raise Refusal(HTTPStatus.UNAUTHORIZED, "Send the seat's token as 'Authorization: Bearer TOKEN'.")
    return token.strip()


async def body_of(request: Request, kind: type[T]) -> T:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BODY_BYTES:
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A request has at most {MOST_BODY_BYTES:,} bytes.")
    return decode(body, kind)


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
