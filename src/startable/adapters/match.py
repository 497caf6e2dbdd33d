"""One learner's games against or beside bots. Both Gymnasium environments are shells around this loop."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from startable.adapters.arrays import Mask, Vector
from startable.adapters.opponents import Opponent, bot_for
from startable.adapters.task_set import Seeds, TaskSet
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, IllegalAction, quote, unknown
from startable.engine.state import State, whole_number
from startable.engine.text_log import Move, game_log

_FORFEIT = (
    "An illegal action lost the game. Choose among those that action_masks() or info['action_mask'] allows, "
    "or pass illegal='raise' to find where it comes from."
)


@dataclass(frozen=True)
class Terms:
    """What holds for every game of an environment. The fields are the arguments of `gymnasium.env`."""

    tasks: TaskSet
    seat: int | None
    opponents: Sequence[Opponent]
    reward: str
    gamma: float
    skip_forced: bool
    illegal: str

    def __post_init__(self) -> None:
        players = self.tasks.first.game.players
        if self.seat is not None and not 0 <= whole_number("seat", self.seat) < players:
            raise BadInput(f"There is no seat {quote(self.seat)}: the seats are 0 to {players - 1}.")
        if self.reward not in ("outcome", "shaped"):
            raise unknown("reward", self.reward, ("outcome", "shaped"))
        if not isinstance(self.gamma, int | float) or not 0 < self.gamma <= 1:
            raise BadInput(f"gamma is a number above 0 and up to 1, not {quote(self.gamma)}.")
        if not isinstance(self.skip_forced, bool):
            raise BadInput(f"skip_forced is True or False, not {quote(self.skip_forced)}.")
        if self.illegal not in ("lose", "raise"):
            raise unknown("answer to an illegal action", self.illegal, ("lose", "raise"))


class Match:
    """Only `write` makes an observation or a mask, so the others' actions and skipped ones cost neither."""

    state: State

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._seeds = Seeds()
        self.task = terms.tasks.first
        self.seat = 0
        self._moves: list[tuple[int, str]] = []
        self.dealt = False
        self.terminated = self.truncated = self._forfeited = False

    @property
    def steps(self) -> int:
        """The actions of all seats in this game."""
        return len(self._moves)

    @property
    def running(self) -> bool:
        return self.dealt and not self.terminated and not self.truncated

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Deals, and plays up to the learner's first decision. If the game ends first, the next step says so."""
        terms = self._terms
        seed = self._seeds.next(seed)
        self.task = task = terms.tasks.draw(seed, options)
        players = task.game.players
        self._seed = seed
        self.seat = derive_seed(seed, "seat") % players if terms.seat is None else int(terms.seat)
        self._bots = {
            (self.seat + ahead) % players: bot_for(opponent, task, derive_seed(seed, f"opponent {ahead}"))
            for ahead, opponent in enumerate(terms.opponents, 1)
        }
        self.state = task.game.new(seed)
        self._moves = []
        self.dealt = True
        self.terminated = self.truncated = self._forfeited = False
        self._play_others()
        self._first_progress = task.progress(self.state, self.seat) if terms.reward == "shaped" else 0.0
        self._potential = 0.0

    def read(self, number: Any) -> str:
        """The action with that number. It raises if `step` would not take it, and changes nothing."""
        if not self.running:
            raise IllegalAction("No game is running. Call reset() first.")
        action = self.task.action(number)
        if self._terms.illegal == "raise" and self._is_illegal(action):
            self.state.apply(self.seat, action)  # which raises, and says what is legal
        return action

    def step(self, action: str) -> float:
        """Takes an action that `read` gave, plays on to the learner's next decision, and returns the reward."""
        task, state = self.task, self.state
        if self._is_illegal(action):
            warnings.warn(_FORFEIT, stacklevel=3)
            self._forfeited = True
        elif self._has_decision():
            self._play(self.seat, action)
            self._play_others()
        self.terminated = self._forfeited or state.over
        self.truncated = not self.terminated and self.steps >= task.max_steps
        reward = task.reward_range()[0] if self._forfeited else task.rewards(state)[self.seat] if state.over else 0.0
        return reward + self._shaping() if self._terms.reward == "shaped" else reward

    def write(self, observation: Vector, mask: Mask) -> None:
        self.task.write_observation(self.state, self.seat, observation)
        self.write_mask(mask)

    def write_mask(self, mask: Mask) -> None:
        """With no decision to make, the mask allows action 0, because an empty one makes a learner's softmax fail."""
        if self._forfeited or not internal.offers(self.state)[self.seat]:
            mask.fill(0)
            mask[0] = 1
        else:
            self.task.write_mask(self.state, self.seat, mask)

    def ending(self) -> dict[str, Any]:
        """What the last step's info adds."""
        info: dict[str, Any] = {"steps": self.steps, "illegal_action": self._forfeited}
        return info | {"result": self.state.result} if self.state.over else info

    def log(self, seat: int | str | None) -> str:
        task, past = self.task, self.task.game.new(self._seed)
        moves: list[Move] = []
        for move in self._moves:
            moves += [move] if past.deadline is None else [move, task.seconds_per_action]
            task.apply(past, *move)
        return game_log(task.game, self._seed, moves, seat)

    def _has_decision(self) -> bool:
        return self.steps < self.task.max_steps and not self.state.over

    def _is_illegal(self, action: str) -> bool:
        return action not in internal.offers(self.state)[self.seat] and self._has_decision()

    def _play(self, seat: int, action: str) -> None:
        self.task.apply(self.state, seat, action)
        self._moves.append((seat, action))

    def _play_others(self) -> None:
        state, learner, max_steps = self.state, self.seat, self.task.max_steps
        while len(self._moves) < max_steps and (due := state.to_act):
            seat = due[0]
            if seat != learner:
                self._play(seat, self._bots[seat].choose(state, seat))
            elif self._terms.skip_forced and len(legal := internal.offers(state)[seat]) == 1:
                self._play(seat, legal[0])
            else:
                return

    def _shaping(self) -> float:
        """The change in a potential that is 0 at both ends of a game, so that it adds nothing to any game's return."""
        before = self._potential
        self._potential = 0.0 if self.terminated else self.task.progress(self.state, self.seat) - self._first_progress
        return self._terms.gamma * self._potential - before
