"""A player's secrets: a key for each device, and the codes that sign another device in."""

import unicodedata

from startable.server.ids import hash_token, new_token, random_letters

_KEY_PREFIX = "player."
"""No seat's token has a full stop, so a bearer token says which of the two it is."""
_DEVICE_ID_DIGITS = 32
_CODE_GROUPS, _GROUP_LETTERS = 5, 4
"""99 bits."""


def new_key() -> str:
    return _KEY_PREFIX + new_token()


def is_key(token: str) -> bool:
    return token.startswith(_KEY_PREFIX)


def device_id(key: str) -> str:
    return hash_token(key)[:_DEVICE_ID_DIGITS]


def new_code() -> str:
    """A recovery code, or the secret of a personal link. It can be copied by hand."""
    return "-".join(random_letters(_GROUP_LETTERS) for _ in range(_CODE_GROUPS))


def hash_code(typed: str) -> str:
    """The same whatever the case, spaces and dashes, and for a whole link that ends in the code."""
    code = unicodedata.normalize("NFKC", typed).rpartition("#")[2]
    return hash_token("".join(filter(str.isalnum, code.lower())))
