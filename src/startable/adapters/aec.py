"""A `Task` as a PettingZoo AEC (agent-environment cycle) environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from startable.adapters import text
from startable.adapters.arrays import Segment
from startable.adapters.task import Task, mover
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, unknown
from startable.engine.game import Game
from startable.engine.state import State, whole_number

_RENDER_MODES = ["ansi", "human"]


class TableEnv(AECEnv):  # type: ignore[misc]
    game_state: State

    def __init__(self, task: Task, render_mode: str | None) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise unknown("render mode", render_mode, _RENDER_MODES)
        self._task = task
        self._next_seed: int | None = None
        self.render_mode = render_mode
        self.metadata = {"name": f"startable_{task.game.id}", "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(task.game.players)]
        actions = len(task.game.actions)
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (task.layout.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> Game:
        return self._task.game

    @property
    def segments(self) -> dict[str, Segment]:
        return dict(self._task.layout.segments)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the deal of `game.new(seed)`, and fixes the series of deals that later resets give."""
        seed = self._next_seed if seed is None else whole_number("seed", seed)
        self._next_seed = None if seed is None else derive_seed(seed, "next episode")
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
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self.game.actions), np.int8)
        # A truncated agent keeps its mask, which a learner needs to estimate the value of what was cut off.
        if agent == self.agent_selection or self._steps >= self._task.max_steps:
            mask[self._task.legal(self.game_state, seat)] = 1
        return {"observation": self._task.observe(self.game_state, seat), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode is None:
            raise BadInput('To render, make the environment with render_mode="ansi" or "human".')
        drawn = text.render(self._task, self.game_state, self.possible_agents.index(self.agent_selection))
        if self.render_mode == "ansi":
            return drawn
        print(drawn, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _update_agents(self) -> None:
        if result := self.game_state.result:
            self.rewards = dict(zip(self.agents, self._task.rewards(self.game_state), strict=True))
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
