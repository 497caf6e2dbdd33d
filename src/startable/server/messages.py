"""Writes JSON, and deflates it with one quick compressor that remembers nothing between messages.

A zlib stream for each socket takes four times as long, and 40 KB of each connection's memory.
"""

import threading

import msgspec
from isal import isal_zlib

WINDOW_BITS = 15
_LEVEL = 0
"""ISA-L's, which does compress: frames come out 15% larger than at its next level, in two thirds of the time."""
_FLUSH_MARK = 4
"""The bytes that end a flush, which RFC 7692 leaves off."""

_local = threading.local()


plain = str.__str__
"""For an encoder, which knows no subclass of `str`, such as `Markup`. Anything else is a TypeError."""

encode = msgspec.json.Encoder(enc_hook=plain).encode
pack = msgspec.msgpack.Encoder(enc_hook=plain).encode
"""For the second process."""


def write(value: object, deflated: bool) -> bytes:
    """The payload of a WebSocket's message."""
    text = encode(value)
    return _deflate(text)[:-_FLUSH_MARK] if deflated else text


def _deflate(text: bytes) -> bytes:
    if not hasattr(_local, "compressor"):  # one process may run several servers, each in a thread
        _local.compressor = isal_zlib.compressobj(_LEVEL, wbits=-WINDOW_BITS)
    deflated: bytes = _local.compressor.compress(text) + _local.compressor.flush(isal_zlib.Z_FULL_FLUSH)
    return deflated
