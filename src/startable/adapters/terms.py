"""The arguments of a Gymnasium environment, checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import SupportsIndex

from startable.adapters.opponents import Opponent
from startable.adapters.task_set import TaskSet
from startable.engine.errors import BadInput, quote, unknown
from startable.engine.state import whole_number


@dataclass(frozen=True)
class Terms:
    """What holds for every game of an environment. The fields are the arguments of `gymnasium.env`."""

    tasks: TaskSet
    seat: SupportsIndex | None
    """Compiled code checks what it reads against its type, and `int` would refuse NumPy's."""
    opponents: Sequence[Opponent]
    reward: str
    gamma: float
    skip_forced: bool
    illegal: str

    def __post_init__(self) -> None:
        players = self.tasks.first.game.players
        if self.seat is not None and not 0 <= whole_number("seat", self.seat) < players:
            raise BadInput(f"There is no seat {quote(self.seat)}: the seats are 0 to {players - 1}.")
        if self.reward not in ("outcome", "shaped"):
            raise unknown("reward", self.reward, ("outcome", "shaped"))
        if not isinstance(self.gamma, int | float) or not 0 < self.gamma <= 1:
            raise BadInput(f"gamma is a number above 0 and up to 1, not {quote(self.gamma)}.")
        if not isinstance(self.skip_forced, bool):
            raise BadInput(f"skip_forced is True or False, not {quote(self.skip_forced)}.")
        if self.illegal not in ("lose", "raise"):
            raise unknown("answer to an illegal action", self.illegal, ("lose", "raise"))
