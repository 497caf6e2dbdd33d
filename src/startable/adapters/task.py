"""A game as a learning task, the same under every library: numbered actions, observations, rewards and limits."""

from functools import cached_property
from typing import Any

import numpy as np

from startable.adapters.arrays import Segment, Vector, segments_of
from startable.adapters.hashing import observer_of
from startable.adapters.numbering import Numbering, apply_timed, mover
from startable.engine import internal
from startable.engine.errors import BadInput, quote
from startable.engine.game import Game
from startable.engine.hooks.observation import Layout, Observer
from startable.engine.hooks.observation.layout import Key
from startable.engine.hooks.observation.writer import FLOAT_BYTES, Encoder, amounts_of, write_array
from startable.engine.result import Result
from startable.engine.state import State, whole_number

MAX_STEPS = 1_000_000_000
MAX_SECONDS = 3600


class Task:
    def __init__(self, game: Game, max_steps: int | None, seconds_per_action: float) -> None:
        self.game = game
        self.max_steps = game.max_actions if max_steps is None else whole_number("step limit", max_steps)
        if not 1 <= self.max_steps <= MAX_STEPS:
            raise BadInput(f"max_steps is from 1 to {MAX_STEPS:,}, not {quote(max_steps)}.")
        if not isinstance(seconds_per_action, int | float) or not 0 <= seconds_per_action <= MAX_SECONDS:
            raise BadInput(f"seconds_per_action is a number from 0 to {MAX_SECONDS}, not {quote(seconds_per_action)}.")
        self.seconds_per_action = float(seconds_per_action)
        self.competitive = game.players > 1 and not internal.title(game).cooperative

    def __reduce__(self) -> tuple[Any, ...]:
        return Task, (self.game, self.max_steps, self.seconds_per_action)

    def for_game(self, game: Game) -> "Task":
        """The same limits, for another version of the game's content."""
        if game is self.game:
            return self
        return Task(game, None if self.max_steps == self.game.max_actions else self.max_steps, self.seconds_per_action)

    @cached_property
    def observer(self) -> Observer[Any]:
        return observer_of(self.game)

    @cached_property
    def actions(self) -> tuple[str, ...]:
        return self.game.actions

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(self.actions)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.observer.segments())

    @cached_property
    def segments(self) -> dict[str, Segment]:
        return segments_of(self.layout)

    @cached_property
    def encoder(self) -> Encoder[Any]:
        return self.observer.encoder(self.layout)

    def values(self, state: State, seat: int | None) -> dict[Key, float]:
        """An observation's amounts that are not 0, by name and in its order, before they are scaled and clipped."""
        amounts = amounts_of(self.encoder, internal.world(state), seat)
        return {self.layout.keys[place]: amounts[place] for place in sorted(amounts)}

    def observe(self, state: State, seat: int | None) -> Vector:
        buffer = bytearray(FLOAT_BYTES * self.layout.size)
        write_array(self.encoder, internal.world(state), seat, buffer, 0)
        return np.frombuffer(buffer, np.float32)

    def observe_with_mask(self, state: State, seat: int) -> dict[str, Any]:
        mask = np.frombuffer(self.numbering.mask(state, seat), np.int8)
        return {"observation": self.observe(state, seat), "action_mask": mask}

    def legal(self, state: State, seat: int) -> list[int]:
        return sorted(map(self.numbering.numbers.__getitem__, state.legal(seat)))

    def action(self, number: Any) -> str:
        return self.numbering.action(number)

    def play(self, state: State, number: Any) -> None:
        """Takes an action for the lowest seat that is due."""
        apply_timed(state, mover(state), self.numbering.action(number), self.seconds_per_action)

    def apply(self, state: State, seat: int, action: str) -> None:
        apply_timed(state, seat, action, self.seconds_per_action)

    def rewards(self, state: State) -> list[float]:
        return self.rewards_for(state.result)

    def rewards_for(self, result: Result | None) -> list[float]:
        """All 0 until the end. Rivals' rewards add up to 0, and teammates' are equal."""
        players = self.game.players
        if result and not self.competitive:
            return [self.observer.team_reward(result)] * players
        if not result or not result.winners:
            return [0.0] * players
        share = players / len(result.winners)
        return [(share * (seat in result.winners) - 1) / (players - 1) for seat in range(players)]

    def progress(self, state: State, seat: int) -> float:
        """How well the seat stands, on the scale of the rewards. The world is resampled, so no secret counts."""
        world = internal.world(state.resample(seat, 0))
        if (share := self.observer.team_progress(world)) is not None:
            return share
        scores = internal.rules(self.game).scores(world)
        best_rival = max(scores[:seat] + scores[seat + 1 :]) if self.competitive else 0
        return (scores[seat] - best_rival) / self.observer.points_a_reward

    def reward_range(self) -> tuple[float, float]:
        return (-1 / (self.game.players - 1), 1.0) if self.competitive else (0.0, self.observer.most_reward)
