"""The cookie in which a browser holds its key.

Browsers send a host's cookies to all its ports, and with requests that pages on those ports make. So its name is the
database's own, and it counts only where the request shows that one of our pages made it.
"""

from http import HTTPStatus
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.requests import HTTPConnection

from startable.server.errors import Refusal
from startable.server.http.requests import config_of, services_of

_PREFIX = "startable_"
_MAX_OTHERS = 8
_LIFE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow."""


def from_our_page(connection: HTTPConnection) -> bool:
    """Whether a script of ours sent this. Another origin's cannot add our header, nor open a socket in our name."""
    if connection.scope["type"] == "http":
        return "startable-version" in connection.headers
    origin = connection.headers.get("origin", "")  # `SecurityMiddleware` has checked its host and port
    return origin.startswith("https://") or (bool(origin) and connection.url.scheme != "wss")


def require_our_page(request: Request) -> None:
    """For a request that sets the cookie. If the present one did not count, it would be replaced unseen."""
    if not from_our_page(request):
        raise Refusal(HTTPStatus.FORBIDDEN, "Only this server's own pages can do that.")


async def key_in(connection: HTTPConnection) -> str | None:
    """The cookie's key, if it counts. For a GET it always does: that changes nothing, and only we read the reply."""
    if _PREFIX not in connection.headers.get("cookie", ""):
        return None
    if connection.scope.get("method") != "GET" and not from_our_page(connection):
        return None
    if (key := connection.cookies.get(await _name(connection))) is not None:
        return key
    # A player who was restored from another database's backup has that one's cookie, until `renew` gives them ours.
    for key in [key for name, key in connection.cookies.items() if name.startswith(_PREFIX)][:_MAX_OTHERS]:
        if await services_of(connection).players.find(key):
            return key
    return None


async def set_key(request: Request, response: Response, key: str | None) -> Response:
    """Gives the browser that key, or with None takes its key away."""
    response.set_cookie(
        await _name(request),
        key or "",
        max_age=_LIFE_SECONDS if key else 0,
        path=f"{config_of(request).prefix}/",
        secure=_over_https(request),
        httponly=True,
        samesite="lax",  # a link in a chat app must lead to one's own seat
    )
    response.headers["cache-control"] = "no-store"
    return response


async def renew(request: Request, response: Response) -> None:
    """Starts the cookie's life again."""
    if key := await key_in(request):
        await set_key(request, response, key)


async def _name(connection: HTTPConnection) -> str:
    return f"{_PREFIX}{await services_of(connection).players.site_id()}"


def _over_https(request: Request) -> bool:
    """Whether the browser is on HTTPS. Its own word comes first, since a proxy need not tell us."""
    page = request.headers.get("origin") or request.headers.get("referer")
    if page is not None:
        return page.startswith("https://")
    return request.url.is_secure or urlsplit(config_of(request).origin).scheme == "https"
