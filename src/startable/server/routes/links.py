"""The address by which other devices reach one of this server's pages."""

from fastapi.requests import HTTPConnection

from startable.server.http.network import is_loopback
from startable.server.http.requests import config_of
from startable.server.pages.invitation import Invitation


def link_to(path: str, connection: HTTPConnection) -> Invitation:
    base, config = connection.base_url, config_of(connection)
    here = str(base.replace(scheme="https" if base.is_secure else "http"))
    if not is_loopback(base.hostname or "") and not config.origin.endswith(f"//{base.netloc}"):
        return Invitation(f"{here}{path}", travels=True)
    return Invitation(f"{config.network_url or here}{path}", travels=config.network_url is not None)
