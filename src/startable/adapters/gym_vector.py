"""Many `Match`es as one Gymnasium vector environment. Each writes straight into its row of the batch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from startable.adapters import rendering
from startable.adapters.arrays import Segment, Vector
from startable.adapters.gym_single import dealt
from startable.adapters.match import Match, Terms
from startable.engine.errors import BadInput, IllegalAction, quote, unknown
from startable.engine.state import State, whole_number

MAX_ENVS = 16_384

Flags = NDArray[np.bool_]
Info = dict[str, Any]


class LearnerVectorEnv(VectorEnv[Vector, Any, Any]):
    """It gives what a `SyncVectorEnv` of single environments would."""

    def __init__(self, terms: Terms, num_envs: int, render_mode: str | None, autoreset: object, copy: bool) -> None:
        self.num_envs = whole_number("number of environments", num_envs)
        if not 1 <= self.num_envs <= MAX_ENVS:
            raise BadInput(f"num_envs is from 1 to {MAX_ENVS:,}, not {quote(num_envs)}.")
        try:
            self._autoreset = AutoresetMode(autoreset)
        except ValueError:
            raise unknown("autoreset mode", autoreset, [mode.value for mode in AutoresetMode]) from None
        self.render_mode = rendering.checked(render_mode)
        self.metadata = {**rendering.METADATA, "autoreset_mode": self._autoreset}
        self._task = task = terms.tasks.first
        self._copy = copy
        self.single_observation_space = spaces.Box(0, 1, (task.layout.size,), np.float32)
        self.single_action_space = spaces.Discrete(len(task.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._matches = [Match(terms) for _ in range(self.num_envs)]
        self._observations = np.zeros((self.num_envs, task.layout.size), np.float32)
        self._masks = np.zeros((self.num_envs, len(task.actions)), np.int8)

    @property
    def game_states(self) -> list[State]:
        return [dealt(match).state for match in self._matches]

    @property
    def actions(self) -> tuple[str, ...]:
        return self._task.actions

    @property
    def segments(self) -> dict[str, Segment]:
        return dict(self._task.segments)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Vector, Info]:
        """One seed gives environment `n` the seed `seed + n`. The option "reset_mask" resets only some."""
        seeds = self._seeds(seed)
        chosen = np.ones(self.num_envs, np.bool_)
        if options and "reset_mask" in options:
            chosen = np.array(options["reset_mask"])
            if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
                raise BadInput(f"reset_mask is an array of {self.num_envs} booleans.")
        for row in np.flatnonzero(chosen).tolist():
            self._matches[row].reset(seeds[row], options)
            self._matches[row].write(self._observations[row], self._masks[row])
        return self._batch({})

    def step(self, actions: Any) -> tuple[Vector, NDArray[np.float64], Flags, Flags, Info]:
        rewards = np.zeros(self.num_envs)
        terminated, truncated = np.zeros(self.num_envs, np.bool_), np.zeros(self.num_envs, np.bool_)
        info: Info = {}
        for row, (match, action) in enumerate(zip(self._matches, self._read(actions), strict=True)):
            if action is None:
                match.reset()
            else:
                rewards[row] = match.step(action)
                if not match.running:
                    terminated[row], truncated[row] = match.terminated, match.truncated
                    info = self._add_info(info, self._finish(match, row), row)
            match.write(self._observations[row], self._masks[row])
        observations, info = self._batch(info)
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        dealt(self._matches[0])
        return self._masks.astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        return tuple(rendering.render(self.render_mode, m.task, dealt(m).state, m.seat) for m in self._matches)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Sequence):
            return [whole_number("seed", seed) + row for row in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise BadInput(f"A list of seeds has one for each environment: {self.num_envs}, not {len(seed)}.")
        return [None if each is None else whole_number("seed", each) for each in seed]

    def _read(self, actions: Any) -> list[str | None]:
        """Checks all the actions before any is taken. None stands where a game has ended, and the step deals anew."""
        numbers = np.asarray(actions)
        if numbers.shape != (self.num_envs,):
            raise IllegalAction(f"A step takes {self.num_envs} actions, not an array of shape {numbers.shape}.")
        deals_anew = self._autoreset is AutoresetMode.NEXT_STEP
        return [
            None if deals_anew and not dealt(match).running else dealt(match).read(number)
            for match, number in zip(self._matches, numbers.tolist(), strict=True)
        ]

    def _finish(self, match: Match, row: int) -> Info:
        """The info of a game that has just ended. Under same-step autoreset, it also deals the next."""
        if self._autoreset is not AutoresetMode.SAME_STEP:
            return match.ending()
        observation, mask = np.empty_like(self._observations[row]), np.empty_like(self._masks[row])
        match.write(observation, mask)
        final = {"final_obs": observation, "final_info": {"action_mask": mask, "seat": match.seat, **match.ending()}}
        match.reset()
        return final

    def _batch(self, info: Info) -> tuple[Vector, Info]:
        info["action_mask"] = self._masks.copy()
        info["seat"] = np.array([match.seat for match in self._matches])
        info["_action_mask"], info["_seat"] = np.ones((2, self.num_envs), np.bool_)
        if self.render_mode == "human":
            self.render()
        return self._observations.copy() if self._copy else self._observations, info
