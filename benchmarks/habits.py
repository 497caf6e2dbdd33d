"""A bot that changes one habit of `search` and borrows the rest. `GAME_habits.py` has each game's habits."""

from collections.abc import Callable, Mapping
from typing import ClassVar

import startable

Usual = Callable[[], str]
"""Gives the action that `search` would take."""
Habit = Callable[[startable.State, int, Usual], str]


class HabitBot:
    habits: ClassVar[Mapping[str, Habit]]

    def __init__(self, seed: int, habit: str, iterations: int | None = None) -> None:
        self._search = startable.bot(f"search:iterations={iterations}" if iterations else "search", seed)
        self._habit = self.habits[habit]

    def choose(self, state: startable.State, seat: int) -> str:
        return self._habit(state, seat, lambda: self._search.choose(state, seat))


def preferring(liked: list[str]) -> Habit:
    """The habit of taking the first of those actions that is legal."""

    def habit(state: startable.State, seat: int, usual: Usual) -> str:
        legal = state.legal(seat)
        return next((action for action in liked if action in legal), None) or usual()

    return habit
