"""One game under OpenSpiel: the seed as chance draws it, the state, and what each seat recalls."""

from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Any

import msgspec

from startable.adapters.numbering import mover
from startable.adapters.task import Task
from startable.engine import internal
from startable.engine.errors import BadInput
from startable.engine.state import State

SEED_BYTES = 8
FORMAT = 2
"""In format 1 a seat recalls only its own decisions, and neither the state nor the game string names the content."""


@dataclass
class Episode:
    """A game in progress, with each seat's recall: a digest of all that it did and saw, in others' turns too.

    Making views for the recall would slow a rollout many times over. So it is brought up to date only when somebody
    asks, by playing the actions since then again from the state that they began in.
    """

    task: Task
    seed: bytes = b""
    state: State | None = None
    steps: int = 0
    _recall: dict[int, str] = field(default_factory=dict)
    _recalled_at: State | None = None
    _since: list[int] = field(default_factory=list)

    @property
    def over(self) -> bool:
        return self.state is not None and (self.state.over or self.steps >= self.task.max_steps)

    def draw(self, byte: int) -> None:
        self.seed += bytes([byte])
        if len(self.seed) == SEED_BYTES:
            self.state = self.task.game.new(int.from_bytes(self.seed, "big"))

    def play(self, number: int) -> None:
        assert self.state is not None
        if not self._since:
            self._recalled_at = self.state.copy()
        self.task.play(self.state, number)
        self._since.append(number)
        self.steps += 1

    def observation(self, seat: int | None) -> str:
        """The seat's view and legal actions, as JSON."""
        return "dealing" if self.state is None else _observation(self.state, seat)

    def recall(self, seat: int) -> str:
        if self._recalled_at is not None:
            past = self._recalled_at.copy()
            observations = [_observation(past, each) for each in range(self.task.game.players)]
            for number in self._since:
                actor = mover(past)
                self.task.play(past, number)
                for each, before in enumerate(observations):
                    observations[each] = _observation(past, each)
                    # An action that a seat cannot see leaves no trace, or its recall would count secret actions.
                    if each == actor or observations[each] != before:
                        moment = f"{self._recall.get(each, '')}\n{before}\n{number if each == actor else ''}"
                        self._recall[each] = blake2b(moment.encode(), digest_size=16).hexdigest()
            self._recalled_at, self._since = None, []
        return self._recall.get(seat, "")

    def resampled(self, seat: int, seed: int) -> "Episode":
        """A copy resampled for `seat`. The others' recall starts empty, since what they saw is among the secrets."""
        if self.state is None:
            return Episode(self.task, seed.to_bytes(SEED_BYTES, "big")[: len(self.seed)])
        return Episode(self.task, b"", self.state.resample(seat, seed), self.steps, {seat: self.recall(seat)})

    def __deepcopy__(self, memo: object) -> "Episode":
        state = None if self.state is None else self.state.copy()
        return replace(self, state=state, _recall=self._recall.copy(), _since=self._since.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel serializes by pickling. It gets plain data, which names none of our classes."""
        recall = {seat: self.recall(seat) for seat in range(self.task.game.players)}
        state = None if self.state is None else self.state.to_json()
        return dict, ({"format": FORMAT, "seed": self.seed, "state": state, "steps": self.steps, "recall": recall},)


def restore_episode(task: Task, saved: dict[str, Any]) -> Episode:
    """Reads what `__reduce__` wrote. A state from an earlier version of the content gets a task of its own."""
    if saved["format"] > FORMAT:
        raise BadInput("This state was serialized by a newer version of startable.")
    state = None if saved["state"] is None else task.game.from_json(saved["state"])
    task = task if state is None else task.for_game(state.game)
    return Episode(task, saved["seed"], state, saved["steps"], dict(saved["recall"]))


def _observation(state: State, seat: int | None) -> str:
    view = internal.view(state, seat)
    return msgspec.json.encode({"seat": seat, "view": view, "legal": state.legal(seat)}, order="deterministic").decode()
