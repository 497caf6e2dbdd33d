"""Keeps what was drawn, so that a move redraws only the parts that it changed.

A remembered function is looked up by the whole value of its arguments, so it can give nothing that
they do not determine: neither a stale picture nor another seat's secret. All tables share one store,
which is bounded in bytes and forgets what was used longest ago.
"""

import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from markupsafe import Markup
from msgspec import msgpack

MOST_BYTES = 80 * 2**20
_ENTRY_BYTES, _PIECE_BYTES = 170, 160
"""What the bookkeeping takes."""
_FIXED, _MARKUP = 0, 1
_SEQUENCES = (tuple, list)
_ABSENT = object()

_Arguments = ParamSpec("_Arguments")
_Drawn = TypeVar("_Drawn")


@dataclass
class Usage:
    bytes: int = 0
    """Held now."""
    drawn: int = 0
    """Calls so far that found nothing to reuse."""


usage = Usage()
_store: OrderedDict[bytes, Any] = OrderedDict()
_holders: dict[int, int] = {}
"""How many results hold each object. Many results are collections of other results, which must count only once."""
_changing = threading.Lock()
_fixed: dict[int, msgpack.Ext] = {}
_serials = count()


def fix(owner: object, *things: object) -> None:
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


def remembered(draw: Callable[_Arguments, _Drawn]) -> Callable[_Arguments, _Drawn]:
    """For a module's function of plain data (numbers, text, lists, structs, dataclasses) and of fixed objects.

    With any other argument, which might change unseen, it runs each time. Callers must not change a result.
    Arguments are told apart by value and not by class, so each parameter should take one kind of thing.
    """
    if "<locals>" in draw.__qualname__:
        raise TypeError(f"{draw.__qualname__} can read more than its arguments, so it cannot be remembered.")
    serial = next(_serials)

    @wraps(draw)
    def recall(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Drawn:
        try:
            key = _encode((serial, arguments, named))
        except (KeyError, OverflowError, UnicodeError):
            key = b""
        if (kept := _store.get(key, _ABSENT)) is not _ABSENT:
            try:  # noqa: SIM105 (suppress would cost more than the rest of the look-up)
                _store.move_to_end(key)
            except KeyError:  # another thread has just dropped it
                pass
            return kept  # type: ignore[no-any-return]
        usage.drawn += 1
        drawn = draw(*arguments, **named)
        if key:
            _keep(key, drawn)
        return drawn

    return recall


def _keep(key: bytes, drawn: object) -> None:
    with _changing:
        if key not in _store:
            _store[key] = drawn
            _count(key, drawn, 1)
        while usage.bytes > MOST_BYTES and _store:
            _count(*_store.popitem(last=False), -1)


def _count(key: bytes, drawn: object, change: int) -> None:
    size, pieces = _ENTRY_BYTES + len(key), [drawn]
    for piece in pieces:
        before = _holders.pop(id(piece), 0)
        if after := before + change:
            _holders[id(piece)] = after
        if before and after:
            continue
        if isinstance(piece, str):  # Python's own figure for wide text grows once that has been sent
            size += _PIECE_BYTES + len(piece) * (1 if piece.isascii() else 4)
            continue
        size += _PIECE_BYTES + piece.__sizeof__()
        pieces += piece.values() if isinstance(piece, dict) else piece if isinstance(piece, _SEQUENCES) else ()
    usage.bytes += change * size


def forget() -> None:
    with _changing:
        _store.clear()
        _holders.clear()
        usage.bytes = 0
