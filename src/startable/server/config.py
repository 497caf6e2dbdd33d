"""How the operator has set the server up toward its visitors: its address, its password and its key."""

import hashlib
import ipaddress
import re
import secrets
from dataclasses import dataclass, field
from functools import cached_property
from http import HTTPStatus
from urllib.parse import urlsplit

from startable.engine.errors import BadInput, quote
from startable.server.errors import Refusal
from startable.server.ids import new_token, same_secret

SHORTEST_KEY = 16

# Nobody can register these, so no other site's page can come from one.
_PRIVATE_ENDINGS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")
_PUBLIC_URL = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?((?:/[\w~-][\w.~-]*)*)/?", re.I | re.A)
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def new_key() -> str:
    return secrets.token_hex(12)


@dataclass(frozen=True)
class Config:
    network_url: str | None = None
    """Where other devices reach the server, if they can."""
    password: str | None = None
    """For new tables."""
    key: str = field(default_factory=new_key)
    """The operator's."""
    behind_proxy: bool = False
    """A request from this computer may then be anyone's, so it is not exempt from the limits."""
    lab_pass: str = field(default_factory=new_token)
    """What a tab keeps in place of the key. It opens only the lab, and only until the server stops."""

    def __post_init__(self) -> None:
        if not re.fullmatch(rf"[\w-]{{{SHORTEST_KEY},}}", self.key, re.ASCII):
            raise BadInput(f"The operator's key needs at least {SHORTEST_KEY} letters, digits, - or _, and no others.")

    @cached_property
    def prefix(self) -> str:
        return urlsplit(self.network_url or "").path.rstrip("/")

    @cached_property
    def origin(self) -> str:
        return (self.network_url or "").removesuffix(f"{self.prefix}/")

    @cached_property
    def browser_pass(self) -> str | None:
        """What a browser keeps in place of the password. Servers with the same password and key have the same one.

        Without the key, no guess at the password can be checked against it. The slow hash protects a chosen key from
        those who know the password.
        """
        if self.password is None:
            return None
        password = self.password.encode(errors="surrogatepass")
        return hashlib.scrypt(password, salt=self.key.lower().encode(), n=2**14, r=8, p=1, dklen=32).hex()

    def answers_to(self, host: str) -> bool:
        """Another site can point its own name at this server (DNS rebinding), but then the Host header names it."""
        try:
            name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
            if name == urlsplit(self.origin).hostname or name.endswith(_PRIVATE_ENDINGS):
                return True
            return bool(name) and ("." not in name or bool(ipaddress.ip_address(name)))
        except ValueError:
            return False

    def is_operator(self, key: str | None) -> bool:
        return same_secret((key or "").lower(), self.key.lower())

    def admit_operator(self, key: str | None) -> None:
        if not self.is_operator(key):
            problem = "That is not the operator's key." if key else "This needs the operator's key."
            advice = "The server prints a new one each time it starts, unless it is given STARTABLE_KEY."
            raise Refusal(HTTPStatus.UNAUTHORIZED, f"{problem} {advice}")

    def admit_to_lab(self, token: str | None) -> None:
        if not same_secret(token or "", self.lab_pass):
            self.admit_operator(token)


def is_public(url: str) -> bool:
    """Whether its host is one that the internet could know."""
    name = (urlsplit(url).hostname or "").rstrip(".")
    try:
        return ipaddress.ip_address(name).is_global
    except ValueError:
        return "." in name and not name.endswith(_PRIVATE_ENDINGS)


def public_url(given: str) -> str:
    """As browsers write it, with a last slash."""
    found = _PUBLIC_URL.fullmatch(given.strip())
    if found is None:
        raise BadInput(f"--url takes an address such as https://club.example/table/, not {quote(given)}.")
    scheme, host, port, path = found.groups("")
    port = "" if port == _USUAL_PORTS[scheme.lower()] else port
    return f"{scheme.lower()}://{host.lower()}{port}{path}/"
