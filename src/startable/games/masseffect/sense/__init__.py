"""Mistakes in Mass Effect's content that its types cannot catch."""

from collections.abc import Iterator

from startable.engine.content import namesakes
from startable.engine.errors import Mistake
from startable.games.masseffect.schema import Content
from startable.games.masseffect.sense import forces, pages


def mistakes(content: Content) -> Iterator[Mistake]:
    yield from forces.mistakes(content)
    for key in content.missions:
        yield from pages.mistakes(content, key)
    yield from namesakes("missions", content.missions)
