"""Caches what was drawn, so that a move redraws only the parts that it changed.

The cache's key is the whole value of a function's arguments, so a result can be neither stale nor another seat's
secret. All tables share one LRU cache, which is bounded in bytes.
"""

import sys
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache
from markupsafe import Markup
from msgspec import Struct, msgpack

MAX_BYTES = 32 * 2**20
_ENTRY_BYTES = 300
"""The overhead of one entry."""
_CONSTANT, _MARKUP = 0, 1

_Arguments = ParamSpec("_Arguments")
_Drawn = TypeVar("_Drawn")


@dataclass
class Usage:
    bytes: int = 0
    """An upper bound on the cache's size now."""
    drawn: int = 0
    """The cache misses so far."""


class _Entry(Struct):
    drawn: Any
    size: int


usage = Usage()
_cache: LRUCache[bytes, _Entry] = LRUCache(MAX_BYTES, getsizeof=lambda entry: entry.size)
_lock = threading.Lock()
_constants: dict[int, msgpack.Ext] = {}
_serials = count()


def declare_constant(owner: object, *things: object) -> None:
    """Declares that some objects, such as a game's box and its pieces, never change, so that they can be arguments.

    That lasts as long as `owner`, to which they must not refer.
    """
    for thing in things:
        _constants[id(thing)] = msgpack.Ext(_CONSTANT, b"%d" % next(_serials))
    weakref.finalize(owner, _release, things)  # which keeps them alive, so no other object takes their ids


def _release(things: tuple[object, ...]) -> None:
    for thing in things:
        _constants.pop(id(thing), None)


def _encode_other(thing: object) -> msgpack.Ext:
    return msgpack.Ext(_MARKUP, thing.encode()) if type(thing) is Markup else _constants[id(thing)]


_encode = msgpack.Encoder(enc_hook=_encode_other).encode


def memoized(draw: Callable[_Arguments, _Drawn]) -> Callable[_Arguments, _Drawn]:
    """Caches a module-level function of plain data (numbers, text, lists, structs, dataclasses) and constants.

    With an object not given to `declare_constant`, which might change, it runs each time. Never change a result.
    The first argument is passed by position. Arguments are told apart by value and not by class,
    so each parameter should take one kind of thing.
    """
    if "<locals>" in draw.__qualname__:
        raise TypeError(f"{draw.__qualname__} can read more than its arguments, so it cannot be memoized.")
    serial = next(_serials)

    @wraps(draw)
    def cached(first: Any, /, *rest: Any, **named: Any) -> Any:
        try:  # the encoder's hook is slow, so a constant is best passed as the first argument
            key = _encode((serial, _constants.get(id(first), first), rest, named))
        except (KeyError, OverflowError, UnicodeError):
            key = b""
        try:
            with _lock:
                return _cache[key].drawn
        except KeyError:
            usage.drawn += 1
        drawn = draw(first, *rest, **named)
        if key:
            _store(key, drawn)
        return drawn

    return cached  # type: ignore[return-value]


def _store(key: bytes, drawn: object) -> None:
    entry = _Entry(drawn, _ENTRY_BYTES + len(key) + _size(drawn))
    if entry.size <= _cache.maxsize:
        with _lock:
            _cache[key] = entry
            usage.bytes = int(_cache.currsize)


def _size(drawn: object) -> int:
    """In bytes. A text that several results hold counts in each."""
    inside = drawn.values() if isinstance(drawn, dict) else drawn if isinstance(drawn, tuple | list) else ()
    return sys.getsizeof(drawn) + sum(map(_size, inside))


def clear() -> None:
    with _lock:
        _cache.clear()
        usage.bytes = 0
