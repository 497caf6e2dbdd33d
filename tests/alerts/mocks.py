"""One HTTP server on 127.0.0.1 that plays a push service, Discord, Slack and ntfy.

with MockServices() as mock:
    services = Services(store, alert_services=mock.services)     # or `startable serve` with mock.flags
    browser, hook = mock.browser(server_key), mock.webhook("discord")
    ...                                                          # register browser.subscription and hook.url
    assert browser.titles() == ["Your turn in The Void"]
"""

import json
import secrets
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from cryptography.hazmat.primitives.asymmetric import ec

from startable.server.alerts.addresses import parse_service
from tests.alerts import rfc

PATHS = {"push": "send/{}", "discord": "api/webhooks/123/{}", "slack": "services/T1/B2/{}", "ntfy": "{}"}


class Received(NamedTuple):
    query: dict
    headers: dict
    body: bytes


class Answer(NamedTuple):
    status: int | None = 200
    """With none, the mock hangs up."""
    body: bytes = b""
    headers: tuple = ()
    stalls: bool = False
    """It does not come until the mock closes."""


class Inbox:
    """One address. It gives the `answers` in turn, and after them accepts what comes."""

    def __init__(self, url):
        self.url = url
        self.answers = deque()
        self.tries = 0
        self.accepted = []

    def take(self):
        """What it has accepted since this was last asked."""
        return [self.accepted.pop(0) for _ in range(len(self.accepted))]


class Browser(Inbox):
    """A push subscription."""

    def __init__(self, url, server_key):
        super().__init__(url)
        self.server_key = server_key
        self._key, self._auth = ec.generate_private_key(rfc.P256), secrets.token_bytes(16)
        keys = {"p256dh": rfc.to_base64(rfc.public_bytes(self._key)), "auth": rfc.to_base64(self._auth)}
        self.subscription = {"endpoint": url, "expirationTime": None, "keys": keys}

    def read(self, push):
        """Checks a push as its service would, and decrypts it as the browser would."""
        claims = rfc.verified_claims(push.headers["authorization"], self.server_key)
        assert claims["aud"] == "http://" + urlsplit(self.url).netloc
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert push.headers["content-encoding"] == "aes128gcm"
        assert int(push.headers["ttl"]) > 0
        return json.loads(rfc.decrypt(push.body, self._key, self._auth))

    def alerts(self):
        """Those since this was last asked."""
        return [self.read(push) for push in self.take()]

    def titles(self):
        return [alert["title"] for alert in self.alerts()]


class MockServices(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.flags = [f"--alert-service={kind}={self.url}/{kind}/" for kind in PATHS]
        self.services = [parse_service(flag.partition("=")[2]) for flag in self.flags]
        self.inboxes = {}
        self.strays = []
        """The paths of requests to no inbox."""
        self.closing = threading.Event()

    def browser(self, server_key=None):
        return self._add(Browser(self._new_url("push"), server_key))

    def webhook(self, kind):
        return self._add(Inbox(self._new_url(kind)))

    def _new_url(self, kind):
        return f"{self.url}/{kind}/{PATHS[kind].format(secrets.token_hex(8))}"

    def _add(self, inbox):
        self.inboxes[urlsplit(inbox.url).path] = inbox
        return inbox

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """The sender hangs up on an answer that is too long or too slow."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        target = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        if (inbox := self.server.inboxes.get(target.path)) is None:
            self.server.strays.append(target.path)
            answer = Answer(404)
        else:
            inbox.tries += 1
            answer = inbox.answers.popleft() if inbox.answers else Answer()
            if answer.status == 200 and not answer.stalls:
                headers = {name.lower(): value for name, value in self.headers.items()}
                inbox.accepted.append(Received(dict(parse_qsl(target.query)), headers, body))
        if answer.stalls:
            self.server.closing.wait()
        if answer.status is None:
            return
        self.send_response(answer.status)
        for name, value in (*answer.headers, ("content-length", len(answer.body))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.body)

    def do_GET(self):
        """As which a redirect may be followed."""
        self.do_POST()

    def log_message(self, *_):
        pass
