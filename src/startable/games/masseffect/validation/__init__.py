"""Mistakes in Mass Effect's content that its types cannot catch, and keys that the rules would ignore."""

from collections.abc import Iterator

from startable.engine.content import duplicate_names
from startable.engine.errors import Mistake
from startable.engine.idle import IdleKey
from startable.games.masseffect.schema import Ability, Content
from startable.games.masseffect.validation import forces, idle_forces, idle_missions, missions, story

KEYS_BY_CHOICE = {Ability: ("effect", idle_forces.KEYS_BY_EFFECT)}
"""For the workshop's forms: the keys that go with each effect."""


def mistakes(content: Content) -> Iterator[Mistake]:
    yield from forces.mistakes(content)
    for key in content.missions:
        yield from missions.mistakes(content, key)
    yield from duplicate_names("missions", content.missions)
    yield from story.mistakes(content)


def idle_keys(content: Content) -> Iterator[IdleKey]:
    yield from idle_forces.idle_keys(content)
    yield from story.idle_keys(content)
    yield from idle_missions.idle_keys(content)
