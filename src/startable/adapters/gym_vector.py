"""Many `Match`es as one Gymnasium vector environment. Each writes straight into its row of the batch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from startable.adapters import batch, rendering
from startable.adapters.arrays import Mask, Vector
from startable.adapters.gym_single import dealt, ending, observed
from startable.adapters.match import Match
from startable.adapters.task_set import HasTasks
from startable.adapters.terms import Terms
from startable.engine.errors import BadInput, IllegalAction, quote, unknown
from startable.engine.hooks.observation.writer import FLOAT_BYTES
from startable.engine.state import State, whole_number

MAX_ENVS = 16_384

Flags = NDArray[np.bool_]
Info = dict[str, Any]


class LearnerVectorEnv(HasTasks, VectorEnv[Vector, Any, Any]):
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
        self._tasks = terms.tasks
        task = terms.tasks.first
        self.single_observation_space = spaces.Box(0, 1, (task.layout.size,), np.float32)
        self.single_action_space = spaces.Discrete(len(task.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._matches = [Match(terms) for _ in range(self.num_envs)]
        self._size = task.layout.size
        self._reused = None if copy else self._new_buffer()
        self._all_rows = np.ones(self.num_envs, np.bool_)
        self._all_dealt = False

    @property
    def game_states(self) -> list[State]:
        return [dealt(match).state for match in self._matches]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Vector, Info]:
        """One seed gives environment `n` the seed `seed + n`. The option "reset_mask" resets only some."""
        seeds = self._seeds(seed)
        chosen = self._all_rows
        if options and "reset_mask" in options:
            chosen = np.array(options["reset_mask"])
            if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
                raise BadInput(f"reset_mask is an array of {self.num_envs} booleans.")
        for row in np.flatnonzero(chosen).tolist():
            self._matches[row].reset(seeds[row], options)
        self._all_dealt = all(match.dealt for match in self._matches)
        return self._batch({})

    def step(self, actions: Any) -> tuple[Vector, NDArray[np.float64], Flags, Flags, Info]:
        rewards, ended = batch.step_all(self._matches, self._read(actions))
        terminated, truncated = np.zeros(self.num_envs, np.bool_), np.zeros(self.num_envs, np.bool_)
        info: Info = {}
        for row in ended:
            match = self._matches[row]
            terminated[row], truncated[row] = match.terminated, match.truncated
            info = self._add_info(info, self._finish(match, ending(match)), row)
        observations, info = self._batch(info)
        return observations, np.array(rewards), terminated, truncated, info

    def action_masks(self) -> Flags:
        dealt(self._matches[0])
        return self._masks().view(np.bool_)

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
        numbers = np.asarray(actions)
        if numbers.shape != (self.num_envs,):
            raise IllegalAction(f"A step takes {self.num_envs} actions, not an array of shape {numbers.shape}.")
        if not self._all_dealt:
            for match in self._matches:
                dealt(match)
        return batch.read_all(self._matches, numbers.tolist(), self._autoreset is AutoresetMode.NEXT_STEP)

    def _finish(self, match: Match, last_info: Info) -> Info:
        """The info of a game that has just ended. Under same-step autoreset, it also deals the next."""
        if self._autoreset is not AutoresetMode.SAME_STEP:
            return last_info
        observation, info = observed(match)
        match.reset()
        return {"final_obs": observation, "final_info": info | last_info}

    def _masks(self) -> Mask:
        size = len(self.actions)
        return np.ndarray((self.num_envs, size), np.int8, batch.masks_of(self._matches, size))

    def _new_buffer(self) -> bytearray:
        return bytearray(FLOAT_BYTES * self.num_envs * self._size)

    def _batch(self, info: Info) -> tuple[Vector, Info]:
        buffer = self._reused or self._new_buffer()
        batch.write_observations(self._matches, buffer, self._size)
        info["action_mask"] = self._masks()
        info["seat"] = np.array(batch.seats_of(self._matches))
        info["_action_mask"], info["_seat"] = self._all_rows.copy(), self._all_rows.copy()
        if self.render_mode == "human":
            self.render()
        return np.ndarray((self.num_envs, self._size), np.float32, buffer), info
