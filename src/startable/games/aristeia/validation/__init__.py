"""Mistakes in Aristeia!'s content that its types cannot catch, and keys that the rules would ignore."""

from collections.abc import Iterator

from startable.engine.errors import Mistake
from startable.engine.idle import IdleKey
from startable.games.aristeia.schema import Content, Effect
from startable.games.aristeia.validation import (
    arenas,
    cast,
    idle_abilities,
    idle_effects,
    idle_scenarios,
    loops,
    markers,
)

KEYS_BY_CHOICE = {Effect: ("do", idle_effects.KEYS_BY_VERB)}
"""For the workshop's forms: the keys that go with each effect."""


def mistakes(content: Content) -> Iterator[Mistake]:
    yield from cast.mistakes(content)
    yield from markers.mistakes(content)
    yield from loops.mistakes(content)
    yield from arenas.mistakes(content)


def idle_keys(content: Content) -> Iterator[IdleKey]:
    yield from idle_abilities.idle_keys(content)
    yield from markers.idle_keys(content)
    yield from idle_scenarios.idle_keys(content)
