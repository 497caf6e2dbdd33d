"""Keeps what was drawn, so that a move redraws only the parts that it changed.

A remembered function is looked up by the whole value of its arguments, so it can give nothing that
they do not determine: neither a stale picture nor another seat's secret. All tables share one store,
which is bounded in bytes and forgets what has not been used lately.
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

MAX_BYTES = 64 * 2**20
_ENTRY_BYTES = 300
"""What the bookkeeping takes."""
_FIXED, _MARKUP = 0, 1

_Arguments = ParamSpec("_Arguments")
_Drawn = TypeVar("_Drawn")


@dataclass
class Usage:
    bytes: int = 0
    """Held now, at most."""
    drawn: int = 0
    """Calls so far that found nothing to reuse."""


class _Entry(Struct):
    drawn: Any
    size: int


usage = Usage()
_store: LRUCache[bytes, _Entry] = LRUCache(MAX_BYTES, getsizeof=lambda entry: entry.size)
_lock = threading.Lock()
_fixed: dict[int, msgpack.Ext] = {}
_serials = count()


def declare_constant(owner: object, *things: object) -> None:
    """Declares that some objects, such as a game's box and its pieces, never change, so that they can be arguments.

    That lasts as long as `owner`, to which they must not refer.
    """
    for thing in things:
        _fixed[id(thing)] = msgpack.Ext(_FIXED, b"%d" % next(_serials))
    weakref.finalize(owner, _release, things)  # which keeps them alive, so no other object takes their ids


def _release(things: tuple[object, ...]) -> None:
    for thing in things:
        _fixed.pop(id(thing), None)


def _stand_in(thing: object) -> msgpack.Ext:
    return msgpack.Ext(_MARKUP, thing.encode()) if type(thing) is Markup else _fixed[id(thing)]


_encode = msgpack.Encoder(enc_hook=_stand_in).encode


def memoized(draw: Callable[_Arguments, _Drawn]) -> Callable[_Arguments, _Drawn]:
    """For a module's function of plain data (numbers, text, lists, structs, dataclasses) and of fixed objects.

    With any other argument, which might change unseen, it runs each time. Callers must not change a result.
    The first argument is passed by position. Arguments are told apart by value and not by class,
    so each parameter should take one kind of thing.
    """
    if "<locals>" in draw.__qualname__:
        raise TypeError(f"{draw.__qualname__} can read more than its arguments, so it cannot be remembered.")
    serial = next(_serials)

    @wraps(draw)
    def recall(first: Any, /, *rest: Any, **named: Any) -> Any:
        try:  # the encoder is slow to ask for a stand-in, so a fixed object is best put first
            key = _encode((serial, _fixed.get(id(first), first), rest, named))
        except (KeyError, OverflowError, UnicodeError):
            key = b""
        try:
            with _lock:
                return _store[key].drawn
        except KeyError:
            usage.drawn += 1
        drawn = draw(first, *rest, **named)
        if key:
            _keep(key, drawn)
        return drawn

    return recall  # type: ignore[return-value]


def _keep(key: bytes, drawn: object) -> None:
    entry = _Entry(drawn, _ENTRY_BYTES + len(key) + _size(drawn))
    if entry.size <= _store.maxsize:
        with _lock:
            _store[key] = entry
            usage.bytes = int(_store.currsize)


def _size(drawn: object) -> int:
    """In bytes. A text that several results hold counts in each."""
    inside = drawn.values() if isinstance(drawn, dict) else drawn if isinstance(drawn, tuple | list) else ()
    return sys.getsizeof(drawn) + sum(map(_size, inside))


def clear() -> None:
    with _lock:
        _store.clear()
        usage.bytes = 0
