"""Turns the bytes of a user's file into text."""

import json

NOT_TEXT = "is not text in UTF-8; it may be in an older encoding, such as ANSI. Save it again as plain text in UTF-8"


def decode_text(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Raises UnicodeDecodeError for anything else."""
    return data.decode(json.detect_encoding(data))
