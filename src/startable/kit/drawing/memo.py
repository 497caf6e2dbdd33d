"""Keeps what was drawn, so that a move redraws only the parts that it changed.

A remembered function is looked up by the whole value of its arguments, so it can give nothing that
they do not determine: neither a stale picture nor another seat's secret. All tables share one store,
which is bounded in bytes and forgets what has not been used lately.
"""

import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from markupsafe import Markup
from msgspec import Struct, msgpack

MAX_BYTES = 48 * 2**20
_ENTRY_BYTES, _PIECE_BYTES = 260, 100
"""What the bookkeeping takes."""
_LARGE = 700
"""Many results are collections of other results. A text of this length counts only once, however many hold it."""
_FIXED, _MARKUP = 0, 1
_SEQUENCES, _TEXTS = (tuple, list), (str, Markup)

_Arguments = ParamSpec("_Arguments")
_Drawn = TypeVar("_Drawn")


@dataclass
class Usage:
    bytes: int = 0
    """Held now, at most."""
    drawn: int = 0
    """Calls so far that found nothing to reuse."""


class _Entry(Struct, gc=False):
    key: bytes
    drawn: Any
    size: int
    """In bytes, apart from the large texts."""
    large: Sequence[str]
    used: bool = False
    """Since it joined the queue. If so, it joins again when it reaches the front."""


usage = Usage()
_store: dict[bytes, _Entry] = {}
_queue: deque[_Entry] = deque()
_holders: dict[int, int] = {}
"""How many results hold each large text."""
_changing = threading.Lock()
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
        if entry := _store.get(key):
            entry.used = True
            return entry.drawn
        usage.drawn += 1
        drawn = draw(first, *rest, **named)
        if key:
            _keep(key, drawn)
        return drawn

    return recall  # type: ignore[return-value]


def _keep(key: bytes, drawn: Any) -> None:
    large: list[str] = []
    size = len(drawn) if type(drawn) in _TEXTS and drawn.isascii() else _size((drawn,), large)
    entry = _Entry(key, drawn, _ENTRY_BYTES + len(key) + size, large or ())
    with _changing:
        if _store.setdefault(key, entry) is entry:
            _queue.append(entry)
            usage.bytes += entry.size + (_hold(large, 1) if large else 0)
        while usage.bytes > MAX_BYTES and _queue:
            if (oldest := _queue.popleft()).used:
                oldest.used = False
                _queue.append(oldest)
            else:
                del _store[oldest.key]
                usage.bytes -= oldest.size + (_hold(oldest.large, -1) if oldest.large else 0)


def _size(pieces: Iterable[object], large: list[str]) -> int:
    """The bytes that some pieces take, but for the large texts among them, which are added to `large`."""
    size = 0
    for piece in pieces:
        size += _PIECE_BYTES
        if isinstance(piece, str):
            if not piece.isascii():  # Python's own figure for wide text grows once that has been sent
                size += 4 * len(piece)
            elif len(piece) < _LARGE:
                size += len(piece)
            else:
                large.append(piece)
        elif isinstance(piece, dict):
            size += piece.__sizeof__() + _size(piece.values(), large)
        elif isinstance(piece, _SEQUENCES):
            size += _size(piece, large)
        else:
            size += piece.__sizeof__()
    return size


def _hold(texts: Sequence[str], change: int) -> int:
    """Adds or removes a holder of each. Returns the bytes of those that got their first or lost their last."""
    size = 0
    for text in texts:
        before = _holders.pop(id(text), 0)
        if after := before + change:
            _holders[id(text)] = after
        if not (before and after):
            size += _PIECE_BYTES + len(text)
    return size


def forget() -> None:
    with _changing:
        _store.clear()
        _queue.clear()
        _holders.clear()
        usage.bytes = 0
