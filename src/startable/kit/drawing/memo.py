"""Keeps what was drawn, so that a move redraws only the parts that it changed.

A remembered function is looked up by the whole value of its arguments, so it can give nothing that
they do not determine: neither a stale picture nor another seat's secret. All tables share one store,
which is bounded in bytes and forgets what was used longest ago.
"""

import sys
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

MOST_BYTES = 64 * 2**20
_ENTRY_BYTES = 160
"""What the store itself spends on an entry."""
_FIXED, _MARKUP = 0, 1

_Arguments = ParamSpec("_Arguments")
_Drawn = TypeVar("_Drawn")


@dataclass
class Usage:
    bytes: int = 0
    """Held now. Text that several entries share counts for each."""
    drawn: int = 0
    """Calls so far that found nothing to reuse."""


usage = Usage()
_store: OrderedDict[bytes, tuple[Any, int]] = OrderedDict()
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
        if kept := _store.get(key):
            try:  # noqa: SIM105 (suppress would cost more than the rest of the look-up)
                _store.move_to_end(key)
            except KeyError:  # another thread has just dropped it
                pass
            return kept[0]  # type: ignore[no-any-return]
        usage.drawn += 1
        drawn = draw(*arguments, **named)
        if key:
            _keep(key, drawn)
        return drawn

    return recall


def _weight(drawn: object) -> int:
    size = drawn.__sizeof__()
    if isinstance(drawn, str):
        return size
    if isinstance(drawn, dict):
        return size + sum(map(sys.getsizeof, drawn.values()))
    return size + sum(map(_weight, drawn)) if isinstance(drawn, tuple | list) else size


def _keep(key: bytes, drawn: object) -> None:
    weight = _ENTRY_BYTES + len(key) + _weight(drawn)
    with _changing:
        if key not in _store:
            _store[key] = drawn, weight
            usage.bytes += weight
        while usage.bytes > MOST_BYTES:
            usage.bytes -= _store.popitem(last=False)[1][1]


def forget() -> None:
    with _changing:
        _store.clear()
        usage.bytes = 0
