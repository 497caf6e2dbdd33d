"""Mistakes in Aristeia!'s content that its types cannot catch."""

from collections.abc import Iterator

from startable.engine.errors import Mistake
from startable.games.aristeia.schema import Content
from startable.games.aristeia.sense import arenas, cast, loops


def mistakes(content: Content) -> Iterator[Mistake]:
    yield from cast.mistakes(content)
    yield from loops.mistakes(content)
    yield from arenas.mistakes(content)
