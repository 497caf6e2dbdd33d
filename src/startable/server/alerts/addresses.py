"""The services that alerts may be sent to. Players give the addresses, so any other would let them aim the server."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args
from urllib.parse import parse_qsl

from startable.engine.errors import BadInput, quote

Kind = Literal["push", "discord", "slack", "ntfy"]
WEBHOOKS: tuple[Kind, ...] = ("discord", "slack", "ntfy")
LONGEST_ADDRESS = 2000

_URL = re.compile(
    r"(?P<origin>https?://(?:[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::\d{1,5})?)"
    r"(?P<path>(?:/[\w~:=+-][\w.~:=+-]*)*/?)"
    r"(?:\?(?P<query>[\w.~:=+&%/-]*))?",
    re.ASCII | re.IGNORECASE,
)
"""Narrow enough that every parser reads an address alike: no user name, backslash, dot segment or escape in a path."""


class Form(NamedTuple):
    """What follows a service's prefix in an address."""

    path: str
    parameters: tuple[str, ...] | None
    """Those that its query may have, or None for any. ntfy's others would send mail and make calls."""
    advice: str


_FORMS: dict[Kind, Form] = {
    "push": Form(r".*", None, ""),
    "discord": Form(
        r"api/(v\d+/)?webhooks/\d+/[\w-]+/?",
        ("thread_id",),
        "In Discord, copy it from the channel's settings: Integrations, Webhooks, Copy Webhook URL.",
    ),
    "slack": Form(r"services(/[\w-]+)+/?", (), "Slack's has /services/ in it, and is under Incoming Webhooks."),
    "ntfy": Form(r"[\w-]{1,64}/?", ("auth",), "ntfy's ends in a topic of up to 64 letters, digits, - or _."),
}


class Service(NamedTuple):
    kind: Kind
    prefix: str
    """How its addresses begin, with a last slash. A * stands for one label of the host's name."""

    def rest_of(self, address: str) -> str | None:
        """What follows the prefix, if the address has it."""
        found = re.match(re.escape(self.prefix).replace(r"\*", "[a-z0-9-]+"), address)
        return found and address[found.end() :]


KNOWN = (
    Service("push", "https://fcm.googleapis.com/fcm/send/"),
    Service("push", "https://fcm.googleapis.com/wp/"),
    Service("push", "https://jmt17.google.com/fcm/send/"),  # Chromium's own builds
    Service("push", "https://updates.push.services.mozilla.com/wpush/"),
    Service("push", "https://*.push.apple.com/"),
    Service("push", "https://*.notify.windows.com/"),
    Service("discord", "https://discord.com/"),
    Service("discord", "https://*.discord.com/"),
    Service("discord", "https://discordapp.com/"),
    Service("slack", "https://hooks.slack.com/"),
    Service("ntfy", "https://ntfy.sh/"),
)


class Address(NamedTuple):
    """An address that is on the list."""

    kind: Kind
    url: str


def parse_service(given: str) -> Service:
    """Reads the operator's KIND=URL."""
    kind, _, url = given.strip().partition("=")
    found = _URL.fullmatch(url)
    for known in get_args(Kind):
        if known == kind.lower() and found and found["query"] is None:
            return Service(known, f"{_origin(found)}{found['path'].rstrip('/')}/")
    raise BadInput(
        f"--alert-service takes push, discord, slack or ntfy and an address, as in ntfy=https://ntfy.club.example, "
        f"not {quote(given)}."
    )


class AllowedAddresses:
    def __init__(self, more: Iterable[Service] = ()) -> None:
        self._services = (*more, *KNOWN)

    def webhook(self, typed: str) -> Address:
        """Reads a webhook's address as a player pastes it. ntfy shows its own with no scheme."""
        typed = typed.strip()
        return self.check(typed if "://" in typed else f"https://{typed}", WEBHOOKS)

    def check(self, url: str, kinds: Sequence[Kind]) -> Address:
        """Raises BadInput unless the address is of a listed service. No message repeats the path, which is a secret."""
        found = _URL.fullmatch(url) if len(url) <= LONGEST_ADDRESS else None
        if found is None:
            raise BadInput("That is not an address that alerts can go to. Paste all of it, with nothing around it.")
        place, query = _origin(found) + (found["path"] or "/"), found["query"] or ""
        problem = f"This server sends no alerts to {quote(_origin(found))}. Its operator can allow that."
        if "push" not in kinds:
            problem = f"That is no webhook of Discord, Slack or ntfy.sh. {problem}"
        for service in self._services:
            if service.kind not in kinds or (rest := service.rest_of(place)) is None:
                continue
            form = _FORMS[service.kind]
            if not re.fullmatch(form.path, rest):
                problem = f"That is not a webhook's address. {form.advice}"
            elif form.parameters is None:
                return Address(service.kind, f"{place}?{query}" if query else place)
            elif others := [name for name, _ in parse_qsl(query, True) if name not in form.parameters]:
                problem = f"Take the parameter {quote(others[0])} out of that address."
            else:
                return Address(service.kind, place.rstrip("/") + (f"?{query}" if query else ""))
        raise BadInput(problem)


def _origin(url: re.Match[str]) -> str:
    origin = url["origin"].lower()
    return origin.removesuffix(":443" if origin.startswith("https") else ":80")
