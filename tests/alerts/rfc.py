"""A browser's and a push service's side of Web Push, written from the RFCs and sharing no code with the sender."""

import base64
import hmac
import json
import re

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

P256 = ec.SECP256R1()


def from_base64(text):
    return base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))


def to_base64(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def public_bytes(private_key):
    return private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def hkdf(salt, secret, info, length):
    """RFC 5869, for at most one block."""
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\x01", "sha256")[:length]


def decrypt(body, private_key, auth):
    """RFC 8291, section 3.4, on the one record that its section 4 allows. The header is that of RFC 8188."""
    salt, record_size, key_length = body[:16], int.from_bytes(body[16:20]), body[20]
    sender, record = body[21 : 21 + key_length], body[21 + key_length :]
    assert key_length == 65
    assert len(record) <= record_size
    assert len(body) <= 4096
    shared = private_key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(P256, sender))
    secret = hkdf(auth, shared, b"WebPush: info\0" + public_bytes(private_key) + sender, 32)
    key = hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
    nonce = hkdf(salt, secret, b"Content-Encoding: nonce\0", 12)
    padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\x02")
    return padded[:-1]


def verified_claims(authorization, server_key):
    """RFC 8292: the token's claims, if it is signed with the key that the browser subscribed with."""
    header, claims, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+)\.(.+), ?k=(.+)", authorization).groups()
    assert key == server_key
    assert json.loads(from_base64(header)) == {"typ": "JWT", "alg": "ES256"}
    pair = from_base64(signature)
    assert len(pair) == 64
    ec.EllipticCurvePublicKey.from_encoded_point(P256, from_base64(key)).verify(
        encode_dss_signature(int.from_bytes(pair[:32]), int.from_bytes(pair[32:])),
        f"{header}.{claims}".encode(),
        ec.ECDSA(hashes.SHA256()),
    )
    return json.loads(from_base64(claims))
