"""Web Push: an alert encrypted for one browser (RFC 8291), and signed with the server's key (VAPID, RFC 8292).

pywebpush does the encryption. Its own sending follows redirects and reads any answer whole, so `outgoing` sends.
"""

import hashlib
from urllib.parse import urlsplit

import msgspec

from startable.engine import extras
from startable.engine.errors import BadInput
from startable.server.alerts.messages import Message
from startable.server.alerts.outgoing import Post
from startable.server.config import is_public

_SIGNATURE_SECONDS = 12 * 3600
"""RFC 8292 allows a day. Half of that leaves room for clocks that differ."""
_AUTH_BYTES = 16
_TOPIC_LENGTH = 32
_NO_CONTACT = "mailto:operator@example.com"
"""For a server that has no public address. Apple refuses a contact at localhost or under a private name."""


class BrowserKeys(msgspec.Struct, frozen=True):
    """As a browser's `PushSubscription.toJSON` gives them."""

    p256dh: str
    auth: str


def require() -> None:
    extras.require("push", "Sending alerts to browsers")


def new_key() -> tuple[str, str]:
    """A server's public key as browsers take it, and its private key as PEM."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid, b64urlencode

    vapid = Vapid()
    vapid.generate_keys()
    public = vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return b64urlencode(public), vapid.private_pem().decode()


def check(keys: BrowserKeys) -> None:
    """Raises BadInput unless an alert can be encrypted with these."""
    from py_vapid import b64urldecode
    from pywebpush import WebPushException

    try:
        if len(b64urldecode(keys.auth.encode("ascii"))) != _AUTH_BYTES:
            raise ValueError
        _encrypt(b"trial", keys)
    except (ValueError, IndexError, WebPushException):
        raise BadInput("Those are not the keys of a browser's push subscription.") from None


def post_for(endpoint: str, keys: BrowserKeys, private_key: str, message: Message, site: str, now: float) -> Post:
    from py_vapid import Vapid

    service = urlsplit(endpoint)
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "exp": int(now) + _SIGNATURE_SECONDS,
        "sub": f"https://{urlsplit(site).hostname}" if is_public(site) else _NO_CONTACT,
    }
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(1, int(message.lifetime))),
        "Urgency": "high",  # or a sleeping phone may put it off for hours
        # While a device is off, its service keeps only the last alert of a topic.
        "Topic": hashlib.sha256(message.tag.encode()).hexdigest()[:_TOPIC_LENGTH],
    }
    vapid = Vapid.from_pem(private_key.encode())
    vapid.conf["no-strict"] = True  # its check of the contact refuses some hosts' names
    shown = {"title": message.title, "body": message.body, "path": message.path, "tag": message.tag}
    return Post(endpoint, headers | vapid.sign(claims), _encrypt(msgspec.json.encode(shown), keys))


def _encrypt(plain: bytes, keys: BrowserKeys) -> bytes:
    from pywebpush import WebPusher

    body: bytes = WebPusher({"endpoint": "", "keys": msgspec.structs.asdict(keys)}).encode(plain)["body"]
    return body
