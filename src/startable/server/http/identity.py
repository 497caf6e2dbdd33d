"""Who a request or a socket is from: which player's device, and which seat at a table."""

from http import HTTPStatus

from fastapi import Request
from fastapi.requests import HTTPConnection

from startable.server.errors import Refusal
from startable.server.http import cookies
from startable.server.http.requests import services_of, token_of
from startable.server.ids import hash_token
from startable.server.players import keys
from startable.server.players.sessions import signed_out
from startable.server.tables.credentials import Credential, chosen_seat
from startable.server.tables.table import LiveTable
from startable.store.players import Device


async def device_of(request: Request) -> Device | None:
    """The sender, by a player's key or the cookie. A wrong key is refused; a stale cookie is only nobody's."""
    token = token_of(request)
    key = await cookies.key_in(request) if token is None else token
    if key is None or not keys.is_key(key):
        return None
    device = await services_of(request).players.find(key)
    if device is None and token is not None:
        raise signed_out()
    return device


async def signed_in(request: Request) -> Device:
    if (device := await device_of(request)) is None:
        raise Refusal(HTTPStatus.UNAUTHORIZED, "This needs a player's key, or a browser that is signed in.")
    return device


async def sitter_of(request: Request) -> Device | None:
    """The device whose player gets the seats that a request takes. None if only their tokens will hold them."""
    device = await device_of(request)
    if device is None and token_of(request) is None and await cookies.key_in(request):
        raise Refusal(HTTPStatus.FORBIDDEN, "This browser has just been signed out. Try again.")
    return device


def shown_tokens(request: Request, device: Device | None, tokens: list[str | None]) -> list[str | None]:
    """New seats' tokens, as the sender gets them. A browser's cookie holds its seats, so its scripts get none."""
    return [None] * len(tokens) if device is not None and token_of(request) is None else tokens


async def seated(request: Request, table_id: str) -> tuple[LiveTable, Credential]:
    """Opens the table, and refuses a sender who has no seat there."""
    table = await services_of(request).tables.open(table_id)
    credential = await credential_of(request, table)
    table.seat_of(credential)
    assert credential is not None
    return table, credential


async def credential_of(request: Request, table: LiveTable) -> Credential | None:
    """None for a sender who shows nothing. The table must have been opened for this request."""
    token = token_of(request)
    if token is None and cookies.from_our_page(request):
        token = await cookies.key_in(request)
    return None if token is None else await credential_from(token, request, table)


async def credential_from(token: str, connection: HTTPConnection, table: LiveTable) -> Credential:
    """Checks a seat's token or a player's key. Either is refused once the device that it was given to is signed out."""
    sessions = services_of(connection).players.sessions
    if keys.is_key(token):
        device = keys.device_id(token)
        if (player := await sessions.player_of(device, table.sign_outs)) is None:
            raise signed_out()
        seat = chosen_seat(table.position.meta, player, connection.query_params.get("seat"))
        return Credential(player=player, device=device, seat=seat)
    credential = Credential(hash_token(token))
    table.seat_of(credential)
    given_to = credential.device_in(table.position.meta)
    if given_to is not None and await sessions.player_of(given_to, table.sign_outs) is None:
        raise signed_out()
    return credential
