"""The States. A set of them is one bit each. Poisoned stacks, so its tokens are counted as well."""

from collections.abc import Iterable
from typing import Final, get_args

from startable.games.aristeia.schema import StateName

NAMES: Final[list[str]] = list(get_args(StateName))

DAZZLED: Final = 1
BURNING: Final = 1 << 1
TAUNTED: Final = 1 << 2
IMMOBILIZED: Final = 1 << 3
STUNNED: Final = 1 << 4
FOCUSED: Final = 1 << 5
HIDDEN: Final = 1 << 6
SILENCED: Final = 1 << 7
MORE_SPEED: Final = 1 << 8
LESS_SPEED: Final = 1 << 9
MORE_ENERGY: Final = 1 << 10
LESS_ENERGY: Final = 1 << 11
MORE_INITIATIVE: Final = 1 << 12
LESS_INITIATIVE: Final = 1 << 13
POISONED: Final = 1 << 14

BENEFICIAL: Final = FOCUSED | HIDDEN | MORE_SPEED | MORE_ENERGY | MORE_INITIATIVE
FIRST_ADDED: Final = 1 << 15
"""A pack's own States have this bit and the higher ones."""


def named(names: Iterable[str], known: list[str] = NAMES) -> int:
    """`known` is a box's `state_ids`, where there may be States of a pack's own."""
    return sum({1 << known.index(name) for name in names})


def names_of(states: int, known: list[str]) -> list[str]:
    return [name for place, name in enumerate(known) if states >> place & 1] if states else []
