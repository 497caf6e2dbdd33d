"""Reads what a client sent, within stated limits."""

import asyncio
import unicodedata
from http import HTTPStatus
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from fastapi import Request
from fastapi.requests import HTTPConnection
from starlette.requests import ClientDisconnect

from startable.engine.errors import BadInput
from startable.engine.registry import find_title
from startable.engine.title import Title
from startable.server.config import Config
from startable.server.errors import Refusal
from startable.server.ids import same_secret
from startable.server.limits import Limits, address_key
from startable.server.services import Services

MAX_BODY_BYTES = 16_384
MAX_NESTING = 16
BODY_SECONDS = 10.0
SLOWEST_BYTES_A_SECOND = 20_000
"""A body that may be large is given longer."""

_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))

T = TypeVar("T")


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def config_of(connection: HTTPConnection) -> Config:
    config: Config = connection.app.state.config
    return config


def limits_of(connection: HTTPConnection) -> Limits:
    limits: Limits = connection.app.state.limits
    return limits


def address_of(connection: HTTPConnection) -> str:
    """What the client's allowances are counted by."""
    return address_key(connection.client.host if connection.client else "")


def token_of(request: Request) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Refusal(HTTPStatus.UNAUTHORIZED, "Send the token as 'Authorization: Bearer TOKEN'.")
    return token.strip()


def title_in_url(game_id: str) -> Title[Any, Any]:
    """The game that an address names."""
    try:
        return find_title(game_id)
    except BadInput as error:
        raise Refusal(HTTPStatus.NOT_FOUND, str(error)) from None


async def body_of(request: Request, kind: type[T], most_bytes: int = MAX_BODY_BYTES) -> T:
    seconds = max(BODY_SECONDS, most_bytes // SLOWEST_BYTES_A_SECOND)
    try:
        async with asyncio.timeout(seconds):
            body = await _read(request, most_bytes)
    except TimeoutError:
        raise Refusal(HTTPStatus.REQUEST_TIMEOUT, f"Send a request's body within {seconds:g} seconds.") from None
    return decode(body, kind)


async def _read(request: Request, most_bytes: int) -> bytes:
    body = bytearray()
    while (message := await request.receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > most_bytes:
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A request has at most {most_bytes:,} bytes.")
        if not message.get("more_body"):
            return bytes(body)
    raise ClientDisconnect


def decode(message: bytes, kind: type[T]) -> T:
    if _nests_too_deep(message):
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, f"A request nests at most {MAX_NESTING} deep.")
    try:
        return msgspec.json.decode(message.decode("utf-8-sig"), type=kind)
    except msgspec.ValidationError as error:
        problem = f"The request is not as expected: {error}."
    except (msgspec.DecodeError, UnicodeError) as error:
        problem = f"The request is not JSON in UTF-8: {error}."
    raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, problem)


def _nests_too_deep(message: bytes) -> bool:
    if message.count(b"[") + message.count(b"{") <= MAX_NESTING:
        return False
    outside_strings = b"".join(message.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2])
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in outside_strings.translate(None, _NOT_BRACKETS))
    return any(depth > MAX_NESTING for depth in depths)


def check_password(request: Request, given: str | None) -> None:
    """Accepts the server's password, or the pass that a browser keeps in its place.

    Only wrong guesses are rationed, but once they are used up the right password must wait too.
    """
    config, guesses = config_of(request), limits_of(request).guesses
    if config.password is None or (given and same_secret(given, config.browser_pass or "")):
        return
    if not given:
        raise Refusal(HTTPStatus.UNAUTHORIZED, "This server needs its password for that.")
    guesses.check(address_of(request))
    if not same_secret(unicodedata.normalize("NFC", given.strip()), unicodedata.normalize("NFC", config.password)):
        guesses.spend(address_of(request))
        raise Refusal(HTTPStatus.UNAUTHORIZED, "That is not this server's password.")
