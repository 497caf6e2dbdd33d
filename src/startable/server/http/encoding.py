"""Encodes what the server sends, markup included."""

import msgspec

_as_plain_text = str.__str__
"""An encoder knows no subclass of `str`, such as `Markup`. Anything else is a TypeError."""

to_json = msgspec.json.Encoder(enc_hook=_as_plain_text).encode
to_msgpack = msgspec.msgpack.Encoder(enc_hook=_as_plain_text).encode
