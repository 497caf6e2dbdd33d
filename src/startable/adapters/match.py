"""One learner's games against or beside bots. Both Gymnasium environments are shells around this compiled loop."""

from collections.abc import Mapping
from typing import Any

from mypy_extensions import mypyc_attr

from startable.adapters.numbering import apply_timed
from startable.adapters.opponents import bot_for
from startable.adapters.task_set import Seeds
from startable.adapters.terms import Terms
from startable.engine.chance import derive_seed
from startable.engine.errors import IllegalAction
from startable.engine.hooks.observation.writer import write_array
from startable.engine.result import Result
from startable.engine.state import State, offers_of, whole_number, world_of
from startable.engine.text_log import Move, game_log


@mypyc_attr(serializable=True)
class Match:
    """Observations and masks are written only on request, so the others' actions and skipped ones cost neither."""

    state: State

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._seeds = Seeds()
        self.task = terms.tasks.first
        # Compiled code reads its own attributes several times as fast as those of a plain object.
        self._max_steps: int = self.task.max_steps
        self._seconds_per_action: float = self.task.seconds_per_action
        self._skips_forced: bool = terms.skip_forced
        self._is_shaped = terms.reward == "shaped"
        self._raises = terms.illegal == "raise"
        self.seat = 0
        self._moves: list[tuple[int, str]] = []
        self._result: Result | None = None
        self.dealt = False
        self.terminated = self.truncated = self.forfeited = False

    @property
    def steps(self) -> int:
        """The actions of all seats in this game."""
        return len(self._moves)

    @property
    def running(self) -> bool:
        return self.dealt and not self.terminated and not self.truncated

    def reset(self, seed: object = None, options: Mapping[str, object] | None = None) -> None:
        """Deals, and plays up to the learner's first decision. If the game ends first, the next step says so."""
        terms = self._terms
        seed = self._seeds.next(seed)
        self.task = task = terms.tasks.draw(seed, options)
        self._max_steps = task.max_steps
        players = task.game.players
        self._seed = seed
        self.seat = derive_seed(seed, "seat") % players if terms.seat is None else whole_number("seat", terms.seat)
        self._bots = {
            (self.seat + ahead) % players: bot_for(opponent, task, derive_seed(seed, f"opponent {ahead}"))
            for ahead, opponent in enumerate(terms.opponents, 1)
        }
        self.state = task.game.new(seed)
        self._moves = []
        self._result = None
        self.dealt = True
        self.terminated = self.truncated = self.forfeited = False
        self._play_others()
        self._first_progress = task.progress(self.state, self.seat) if self._is_shaped else 0.0
        self._potential = 0.0

    def read(self, number: Any) -> str:
        """The action with that number. It raises if `step` would not take it, and changes nothing."""
        if not self.running:
            raise IllegalAction("No game is running. Call reset() first.")
        action = self.task.numbering.action(number)
        if self._raises and self._is_illegal(action):
            self.state.apply(self.seat, action)  # which raises, and says what is legal
        return action

    def step(self, action: str) -> float:
        """Takes an action that `read` gave, plays on to the learner's next decision, and returns the reward."""
        if self._is_illegal(action):
            self.forfeited = True
        elif self._has_decision():
            self._play(self.seat, action)
            self._play_others()
        self._result = self.state.result
        self.terminated = self.forfeited or self._result is not None
        self.truncated = not self.terminated and self.steps >= self._max_steps
        reward = self._outcome() if self.terminated else 0.0
        return reward + self._shaping() if self._is_shaped else reward

    def write_observation(self, buffer: bytearray, start: int) -> None:
        write_array(self.task.encoder, world_of(self.state), self.seat, buffer, start)

    def write_mask(self, masks: bytearray, start: int) -> None:
        """With no decision to make, the mask allows action 0, because an empty one makes a learner's softmax fail."""
        legal = offers_of(self.state)[self.seat]
        if self.forfeited or not legal:
            masks[start] = 1
        else:
            self.task.numbering.mark(legal, masks, start)

    def ending(self) -> dict[str, Any]:
        """What the last step's info adds."""
        info: dict[str, Any] = {"steps": self.steps, "illegal_action": self.forfeited}
        return info if self._result is None else info | {"result": self._result}

    def log(self, seat: Any) -> str:
        task, past = self.task, self.task.game.new(self._seed)
        moves: list[Move] = []
        for move in self._moves:
            moves += [move] if past.deadline is None else [move, task.seconds_per_action]
            task.apply(past, move[0], move[1])
        return game_log(task.game, self._seed, moves, seat)

    def _has_decision(self) -> bool:
        return self.steps < self._max_steps and not self.state.over

    def _is_illegal(self, action: str) -> bool:
        return action not in offers_of(self.state)[self.seat] and self._has_decision()

    def _play(self, seat: int, action: str) -> None:
        apply_timed(self.state, seat, action, self._seconds_per_action)
        self._moves.append((seat, action))

    def _play_others(self) -> None:
        state = self.state
        while len(self._moves) < self._max_steps and (due := state.to_act):
            seat = due[0]
            if seat != self.seat:
                self._play(seat, self._bots[seat].choose(state, seat))
            elif self._skips_forced and len(legal := offers_of(state)[seat]) == 1:
                self._play(seat, legal[0])
            else:
                return

    def _outcome(self) -> float:
        return self.task.reward_range()[0] if self.forfeited else self.task.rewards_for(self._result)[self.seat]

    def _shaping(self) -> float:
        """The change in a potential that is 0 at both ends of a game, so that it adds nothing to any game's return."""
        before = self._potential
        self._potential = 0.0 if self.terminated else self.task.progress(self.state, self.seat) - self._first_progress
        return self._terms.gamma * self._potential - before
