"""Writes JSON, and deflates it with one quick compressor that remembers nothing between messages.

A zlib stream for each socket takes four times as long, and 40 KB of each connection's memory.
"""

import msgspec
from isal import isal_zlib
from markupsafe import Markup

WINDOW_BITS = 15
_FLUSH_MARK = 4
"""The bytes that end a flush, which RFC 7692 leaves off."""

_compressor = isal_zlib.compressobj(1, wbits=-WINDOW_BITS)


def plain(value: object) -> str:
    if not isinstance(value, Markup):
        raise NotImplementedError(f"A {type(value).__name__} cannot be sent.")
    return str(value)


encode = msgspec.json.Encoder(enc_hook=plain).encode


def write(value: object, deflated: bool) -> bytes:
    """The payload of a WebSocket's message."""
    text = encode(value)
    if not deflated:
        return text
    return (_compressor.compress(text) + _compressor.flush(isal_zlib.Z_FULL_FLUSH))[:-_FLUSH_MARK]
