"""What every request passes first: its Host, its Origin, its rate, and the path prefix of a proxy."""

from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from startable.engine.errors import quote
from startable.server import assets, metrics
from startable.server.config import Config
from startable.server.errors import Refusal
from startable.server.http.responses import refusal_response
from startable.server.limits import Limits, address_key

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
    b"x-robots-tag": b"noindex",
    b"cache-control": b"private, no-cache",
}


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, config: Config, limits: Limits) -> None:
        self._app = app
        self._config = config
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                message["headers"] = [*message["headers"], *[pair for pair in _HEADERS.items() if pair[0] not in own]]
                if message["status"] >= HTTPStatus.BAD_REQUEST:
                    metrics.REFUSALS.labels(int(message["status"])).inc()
            await send(message)

        app = self._app
        if scope["type"] != "lifespan":
            try:
                self._check(scope)
            except Refusal as refusal:
                app = (
                    WebSocketClose() if scope["type"] == "websocket" else refusal_response(refusal.status, str(refusal))
                )
            if prefix := self._config.prefix:
                # A proxy may pass the prefix on, or take it off.
                path = scope["path"] if f"{scope['path']}/".startswith(f"{prefix}/") else prefix + scope["path"]
                scope = {**scope, "root_path": prefix, "path": f"{prefix}/" if path == prefix else path}
        await app(scope, receive, send_with_headers)

    def _check(self, scope: Scope) -> None:
        headers = dict(scope["headers"])
        self._check_names(headers.get(b"host", b""), headers.get(b"origin"))
        address = address_key(scope["client"][0] if scope.get("client") else "")
        if not self._limits.is_exempt(address):
            self._limits.requests.spend(address)
        if version := headers.get(b"startable-version"):  # only our own pages send it
            assets.check_version(version.decode("latin-1"))

    def _check_names(self, given_host: bytes, origin: bytes | None) -> None:
        host = given_host.decode("latin-1")
        if not self._config.answers_to(host):
            advice = "If that is its own name, its operator must give it with --url."
            raise Refusal(HTTPStatus.FORBIDDEN, f"This server does not answer to {quote(host)}. {advice}")
        # Browsers name the page that a request comes from. Other programs name none.
        if origin is not None and not self._is_ours(origin.decode("latin-1"), host):
            raise Refusal(HTTPStatus.FORBIDDEN, "Pages of other sites cannot use this server.")

    def _is_ours(self, origin: str, host: str) -> bool:
        try:
            return bool(origin) and (origin == self._config.origin or urlsplit(origin).netloc == host)
        except ValueError:
            return False
