"""A `Match` as a Gymnasium environment."""

import warnings
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from startable.adapters import rendering
from startable.adapters.arrays import Mask, Vector
from startable.adapters.match import Match
from startable.adapters.task_set import HasTasks
from startable.adapters.terms import Terms
from startable.engine.game import Game
from startable.engine.state import State, whole_number

_FORFEIT = (
    "An illegal action lost the game. Choose among those that action_masks() or info['action_mask'] allows, "
    "or pass illegal='raise' to find where it comes from."
)


class LearnerEnv(HasTasks, Env[Vector, Any]):
    def __init__(self, terms: Terms, render_mode: str | None) -> None:
        self._tasks = terms.tasks
        self._match = Match(terms)
        self.render_mode = rendering.checked(render_mode)
        self.metadata = dict(rendering.METADATA)
        self.observation_space = spaces.Box(0, 1, (terms.tasks.first.layout.size,), np.float32)
        self.action_space = spaces.Discrete(len(self.actions))

    @property
    def game(self) -> Game:
        return self._match.task.game

    @property
    def game_state(self) -> State:
        return dealt(self._match).state

    @property
    def seat(self) -> int:
        return dealt(self._match).seat

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Vector, dict[str, Any]]:
        """A seed gives the deal of `game.new(seed)`, and fixes the seats, the bots and the deals that follow."""
        super().reset(seed=None if seed is None else abs(whole_number("seed", seed)))
        self._match.reset(seed, options)
        return self._observe()

    def step(self, action: Any) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        match = dealt(self._match)
        reward = match.step(match.read(action))
        observation, info = self._observe()
        return observation, reward, match.terminated, match.truncated, info if match.running else info | ending(match)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal. sb3-contrib looks for a method of this name."""
        return _mask(dealt(self._match)).view(np.bool_)

    def log(self, seat: int | str | None = None) -> str:
        """This game's log so far, as `seat` reads it: a number, "all", or None for a spectator."""
        return dealt(self._match).log(seat)

    def render(self) -> Any:
        return rendering.render(self.render_mode, self._match.task, self.game_state, self.seat)

    def _observe(self) -> tuple[Vector, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return observed(self._match)


def observed(match: Match) -> tuple[Vector, dict[str, Any]]:
    """The learner's observation and info."""
    return match.task.observe(match.state, match.seat), {"action_mask": _mask(match), "seat": match.seat}


def _mask(match: Match) -> Mask:
    mask = bytearray(len(match.task.actions))
    match.write_mask(mask, 0)
    return np.frombuffer(mask, np.int8)


def ending(match: Match) -> dict[str, Any]:
    """For an environment's `step` to call, since the warning of an illegal action points at that one's caller."""
    if match.forfeited:
        warnings.warn(_FORFEIT, stacklevel=3)
    return match.ending()


def dealt(match: Match) -> Match:
    if not match.dealt:
        raise ResetNeeded("No game has been dealt. Call reset() first.")
    return match
