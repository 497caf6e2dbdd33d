"""Tables' and players' ids, and the secrets that prove a seat."""

import hashlib
import re
import secrets

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_LENGTH = 16
"""79 bits."""

TABLE_ID = re.compile(rf"\b[{_LETTERS}]{{{_LENGTH}}}\b")


def random_letters(count: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(count))


def new_table_id() -> str:
    return random_letters(_LENGTH)


def new_player_id() -> str:
    return secrets.token_urlsafe(12)


def rematch_id(table_id: str) -> str:
    """Fixed, so that a game has one rematch however many servers are asked for it."""
    digest = int.from_bytes(hashlib.sha256(f"rematch of {table_id}".encode()).digest())
    return "".join(_LETTERS[digest // len(_LETTERS) ** place % len(_LETTERS)] for place in range(_LENGTH))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    """A token has 192 random bits, so a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def same_secret(given: str, known: str) -> bool:
    return secrets.compare_digest(hash_token(given), hash_token(known))
