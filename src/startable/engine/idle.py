"""Keys of a game's content that the rules ignore, given the keys around them.

A game's `validation.idle_keys` finds them. Packs are checked against that list, and cards are worded without them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


@dataclass(frozen=True)
class IdleKey:
    key: str
    """Dotted, as in "cards.pit.amount"."""
    problem: str
    void: tuple[str, ...] = ()
    """What `without_idle_keys` drops: keys that act as their defaults do, and list items that have no effect."""
    only_if_written: bool = False
    """Report it only if a pack writes this key. The rest of its piece works, so an inherited value is harmless."""


def unread(key: str, problem: str) -> IdleKey:
    """A key that changes nothing where it stands, whatever its value."""
    return IdleKey(key, f"{problem} Leave it out.", (key,), only_if_written=True)


def unread_fields(key: str, fields: Iterable[str], problem: str) -> Iterator[IdleKey]:
    return (unread(f"{key}.{field}", problem) for field in fields)


def without_idle_keys(content: T, idle: Iterable[IdleKey]) -> T:
    """A copy of the content without its idle keys. It equals `content` if there are none."""
    void = {key for found in idle for key in found.void}
    around = {key[:place] for key in void for place, letter in enumerate(key) if letter == "."}

    def pruned(value: Any, prefix: str) -> Any:
        if prefix and prefix[:-1] not in around:
            return value
        if isinstance(value, msgspec.Struct):
            fields = zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True)
            kept = ((name, word) for name, word in fields if prefix + word not in void)
            return type(value)(**{name: pruned(getattr(value, name), f"{prefix}{word}.") for name, word in kept})
        if isinstance(value, dict):
            return {word: pruned(item, f"{prefix}{word}.") for word, item in value.items() if prefix + word not in void}
        return tuple(pruned(item, f"{prefix}{n}.") for n, item in enumerate(value) if f"{prefix}{n}" not in void)

    result: T = pruned(content, "")
    return result
