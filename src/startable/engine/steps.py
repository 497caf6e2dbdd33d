"""What happens next in a game, as data: steps that run by themselves and decisions that wait for a seat."""

from typing import Final, Generic, TypeVar

from mypy_extensions import mypyc_attr

W = TypeVar("W")

NOBODY: Final = -1
"""The seat of a step or event that belongs to no seat."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Step(Generic[W]):
    """A piece of the rules that is still to come.

    A step never changes once made, so copies of a state share it. It is saved as its class name, its
    seat and its numbers, and must hold nothing else.
    """

    def __init__(self, seat: int, *numbers: int) -> None:
        self.seat = seat
        self.numbers = numbers

    def run(self, world: W) -> None:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Decision(Step[W]):
    """A step that its seat answers. With no options it is skipped, and a single option is chosen automatically."""

    def options(self, world: W) -> list[str]:
        raise NotImplementedError

    def choose(self, world: W, action: str) -> None:
        """Carries out one of the options. The decision is already off the stack."""
        raise NotImplementedError

    def always_asks(self) -> bool:
        """Whether to ask even with one option, because not asking would give away a secret."""
        return False
