"""Asks a game for the idle keys of some content, and warns of those that a pack of the first format has."""

import warnings
from collections.abc import Iterable
from typing import Any, TypeVar

from startable.engine.errors import Mistake
from startable.engine.idle import IdleKey, without_idle_keys
from startable.engine.packs.keys import index_in
from startable.engine.title import Title

ContentT = TypeVar("ContentT")

_WARNED: dict[Any, Any] = {}
"""The registry of warnings already shown, since the lab applies the same pack many times."""


class IdleKeyWarning(UserWarning):
    """A pack of format 1 has a key that does nothing. Later formats refuse it."""


def idle_keys(title: Title[Any, Any], content: object) -> list[IdleKey]:
    """The first finding for each key. `content` must have no mistakes."""
    find = getattr(title.part("validation"), "idle_keys", None)
    found: dict[str, IdleKey] = {}
    for idle in find(content) if find else ():
        found.setdefault(idle.key, idle)
    return list(found.values())


def as_played(title: Title[Any, ContentT], content: ContentT) -> ContentT:
    return without_idle_keys(content, idle_keys(title, content))


def is_written(tree: Any, key: str) -> bool:
    """Whether a tree gives that key, in a table or in a list."""
    for word in key.split("."):
        if isinstance(tree, list) and (index := index_in(tree, word)) is not None:
            tree = tree[index]
        elif isinstance(tree, dict) and word in tree:
            tree = tree[word]
        else:
            return False
    return True


def warn_of(idle: Iterable[Mistake]) -> None:
    """Each warning points at the pack's own file and line."""
    for found in idle:
        text = str(Mistake(found.key, found.problem))
        warnings.warn_explicit(text, IdleKeyWarning, found.file, found.line, "startable", _WARNED)
