"""A game as a PettingZoo AEC (agent-environment cycle) environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from startable.adapters import rendering
from startable.adapters.arrays import Vector
from startable.adapters.numbering import mover
from startable.adapters.task_set import HasTasks, Seeds, TaskSet
from startable.engine.errors import unknown
from startable.engine.game import Game
from startable.engine.state import State


class TableEnv(HasTasks, AECEnv):  # type: ignore[misc]
    game_state: State

    def __init__(self, tasks: TaskSet, render_mode: str | None) -> None:
        super().__init__()
        self._tasks = tasks
        self._task = task = tasks.first
        self._seeds = Seeds()
        self.render_mode = rendering.checked(render_mode)
        self.metadata = {"name": f"startable_{task.game.id}", "is_parallelizable": False, **rendering.METADATA}
        self.possible_agents = [f"player_{seat}" for seat in range(task.game.players)]
        actions = len(task.actions)
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (task.layout.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(0, 1, (task.game.players * task.layout.size,), np.float32)

    @property
    def game(self) -> Game:
        return self._task.game

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the deal of `game.new(seed)`, and fixes the series of deals that later resets give."""
        seed = self._seeds.next(seed)
        self._task = self._tasks.draw(seed, options)
        self.game_state = self.game.new(seed)
        self._steps = 0
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._update_agents()

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._task.play(self.game_state, action)
        self._steps += 1
        self._update_agents()

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self.possible_agents:
            raise unknown("agent", agent, self.possible_agents)
        seen = self._task.observe_with_mask(self.game_state, self.possible_agents.index(agent))
        # A truncated agent keeps its mask, which a learner needs to estimate the value of what was cut off.
        if agent != self.agent_selection and self._steps < self._task.max_steps:
            seen["action_mask"].fill(0)
        return seen

    def state(self) -> Vector:
        """Every seat's observation, end to end, for a critic that sees them all."""
        return np.concatenate([self._task.observe(self.game_state, seat) for seat in range(self.game.players)])

    def render(self) -> Any:
        seat = self.possible_agents.index(self.agent_selection)
        return rendering.render(self.render_mode, self._task, self.game_state, seat)

    def close(self) -> None:
        """There is nothing to release."""

    def _update_agents(self) -> None:
        if result := self.game_state.result:
            self.rewards = dict(zip(self.agents, self._task.rewards_for(result), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"result": result} for agent in self.agents}
            self.agent_selection = self.agents[0]
        else:
            self.agent_selection = self.agents[mover(self.game_state)]
            if self._steps >= self._task.max_steps:
                self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()


class OrderedEnv(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's own guard, with a short way to what every step reads. Its `__getattr__` takes 1 µs for each."""

    @property
    def agents(self) -> Any:
        return self.env.agents

    @property
    def agent_selection(self) -> Any:
        return self.env.agent_selection

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)
