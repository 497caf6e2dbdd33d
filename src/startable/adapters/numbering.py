"""A game's actions as a learner takes them: by number, under a mask, and one seat at a time. It is compiled."""

import operator
from typing import Any

from startable.engine.errors import IllegalAction, quote
from startable.engine.state import State, offers_of


class Numbering:
    def __init__(self, actions: tuple[str, ...]) -> None:
        self.actions = actions
        self.numbers = {action: number for number, action in enumerate(actions)}

    def action(self, number: Any) -> str:
        try:
            index = number if isinstance(number, int) else operator.index(number)
        except TypeError:
            index = -1
        if not 0 <= index < len(self.actions):
            raise IllegalAction(f"An action is a whole number from 0 to {len(self.actions) - 1}, not {quote(number)}.")
        return self.actions[index]

    def mask(self, state: State, seat: int) -> bytearray:
        mask = bytearray(len(self.actions))
        self.mark(offers_of(state)[seat], mask, 0)
        return mask

    def mark(self, legal: list[str], masks: bytearray, start: int) -> None:
        """Sets the bytes of some actions, in a mask that begins at `start`."""
        numbers = self.numbers
        for action in legal:
            masks[start + numbers[action]] = 1


def apply_timed(state: State, seat: int, action: str, seconds: float) -> None:
    """Takes an action, and charges it to a clock that was running."""
    timed = state.deadline is not None
    state.apply(seat, action)
    if timed:
        state.advance(seconds)


def mover(state: State) -> int:
    """The seat to move. Seats that are due together move one after the other, the lowest first."""
    return state.to_act[0]
