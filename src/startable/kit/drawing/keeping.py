"""`functools.lru_cache` for drawings whose arguments include a game's box or pieces, which are told apart by identity.

It is several times as quick as the memo, but holds its arguments. So all of it is emptied when a game is let go,
or it would keep every pack that was ever played.
"""

import weakref
from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Drawn = TypeVar("_Drawn")

_emptiers: list[Callable[[], None]] = []


def kept(most: int) -> Callable[[Callable[_Arguments, _Drawn]], Callable[_Arguments, _Drawn]]:
    """For a module's function of hashable arguments. The `most` results last used are kept."""

    def keep(draw: Callable[_Arguments, _Drawn]) -> Callable[_Arguments, _Drawn]:
        cached = lru_cache(maxsize=most)(draw)
        _emptiers.append(cached.cache_clear)
        return cached  # type: ignore[return-value]

    return keep


def forget_with(artist: object) -> None:
    """No kept argument or result may refer to the artist."""
    weakref.finalize(artist, forget)


def forget() -> None:
    for empty in _emptiers:
        empty()
