"""The one place where the server makes a request of its own. It is bounded in time and size, and never redirected."""

import asyncio
import ssl
from functools import cache
from http import HTTPStatus
from typing import NamedTuple

TIMEOUT_SECONDS = 10.0
MAX_ANSWER_BYTES = 120
"""Only the beginning of a refusal is read, to show it."""


class Post(NamedTuple):
    url: str
    headers: dict[str, str]
    body: bytes


class Failure(NamedTuple):
    reason: str
    """For the player to read."""
    final: bool = False
    """Trying again cannot help."""


async def send(post: Post) -> Failure | None:
    """Makes the request, whose address must have passed `AllowedAddresses`."""
    tls = await asyncio.to_thread(_prepare)
    import aiohttp
    import yarl

    try:
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            aiohttp.ClientSession(auto_decompress=False, skip_auto_headers=["Accept-Encoding"]) as session,
            session.post(
                yarl.URL(post.url, encoded=True),
                data=post.body,
                headers=post.headers | {"User-Agent": "startable"},
                allow_redirects=False,
                ssl=tls,
            ) as response,
        ):
            if HTTPStatus.OK <= response.status < HTTPStatus.MULTIPLE_CHOICES:
                return None
            is_page = response.content_type == "text/html"
            return _refusal(response.status, b"" if is_page else await response.content.read(MAX_ANSWER_BYTES))
    except TimeoutError:
        return Failure(f"The service did not answer within {TIMEOUT_SECONDS:g} seconds.")
    except aiohttp.ClientSSLError:
        return Failure("The service's certificate is not one that this server trusts.")
    except (aiohttp.ClientError, ValueError):
        return Failure("This server could not reach the service.")


@cache
def _prepare() -> ssl.SSLContext:
    """Loads the client and the certificates, which takes a quarter of a second that most servers never need to spend.

    Python's installer for macOS brings no certificates, and only the system has those of a club's own authority.
    """
    import aiohttp  # noqa: F401
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _refusal(status: int, answer: bytes) -> Failure:
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Failure(f"The service no longer knows this address ({status}).", final=status == HTTPStatus.GONE)
    if status < HTTPStatus.BAD_REQUEST:
        return Failure(f"The service answered with a redirect ({status}), which is not followed.")
    said = "".join(filter(str.isprintable, " ".join(answer.decode(errors="replace").split())))
    return Failure(f"The service answered {status}: {said}" if said else f"The service answered {status}.")
