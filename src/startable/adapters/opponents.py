"""Whoever plays the seats that the learner does not: bots by name, bot objects and policies."""

from collections.abc import Callable, Sequence
from typing import Any

from startable.adapters.task import Task
from startable.bots import catalog
from startable.bots.players import Bot
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, IllegalAction, quote
from startable.engine.state import State

Policy = Callable[[dict[str, Any]], Any]
"""Takes what `observe` gives, and returns an action's number."""
Opponent = str | Bot | Policy


def checked(given: Opponent | Sequence[Opponent], players: int) -> list[Opponent]:
    """One for each other seat, clockwise from the learner."""
    listed: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    for opponent in listed:
        if isinstance(opponent, str):
            catalog.make(opponent, 0, {})
        elif not callable(getattr(opponent, "choose", opponent)):
            raise BadInput(f"An opponent is a bot's name, a bot or a function, not {quote(opponent)}.")
    if not isinstance(given, list | tuple):
        return listed * (players - 1)
    if len(listed) != players - 1:
        raise BadInput(f"A list of opponents has one for each other seat: {players - 1}, not {len(listed)}.")
    return listed


def bot_for(opponent: Any, task: Task, seed: int) -> Bot:
    """The bot that plays a seat for one game."""
    if isinstance(opponent, str):
        return catalog.make(opponent, seed, {})
    return _ResampledBot(opponent, seed) if hasattr(opponent, "choose") else _PolicyBot(opponent, task)


class _ResampledBot:
    """Gives a user's bot a resampled state, so that it can neither read a secret nor change the game."""

    def __init__(self, bot: Bot, seed: int) -> None:
        self._bot = bot
        self._seed = seed

    def choose(self, state: State, seat: int) -> str:
        self._seed = derive_seed(self._seed, "next")
        return _legal(self._bot.choose(state.resample(seat, self._seed), seat), state, seat)


class _PolicyBot:
    def __init__(self, policy: Policy, task: Task) -> None:
        self._policy = policy
        self._task = task

    def choose(self, state: State, seat: int) -> str:
        return _legal(self._task.action(self._policy(self._task.observe_with_mask(state, seat))), state, seat)


def _legal(action: str, state: State, seat: int) -> str:
    if action not in state.legal(seat):
        raise IllegalAction(f"The opponent in seat {seat} chose {quote(action)}, which is not legal now.")
    return action
