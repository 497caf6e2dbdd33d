"""The engines that `engine.py` compares, each driven through its own Python interface in its fastest way.

Every loop lists the legal actions, picks one at random and applies it. Only a player's step with two or more
options counts as a decision. Each library is imported late, so that a process can choose its build first.
"""

import random
from collections.abc import Callable
from typing import Any, Protocol

TO_THE_END = -1
NUM_ENVS = 16
BATCHES_A_RUN = 20


class Contender(Protocol):
    def play(self, seed: int, stop: int = TO_THE_END) -> tuple[Any, int]:
        """Deals, and plays until the end or for `stop` decisions. Gives the state and the count of decisions."""

    def copier(self, state: Any) -> Callable[[], object]: ...


class Ours:
    """Through the public contract, which validates every action."""

    def __init__(self, game_id: str) -> None:
        import startable

        self.game = startable.load(game_id)

    def play(self, seed: int, stop: int = TO_THE_END) -> tuple[Any, int]:
        choice, state, decisions = random.Random(seed).choice, self.game.new(seed), 0
        while decisions != stop and (due := state.to_act):
            seat = due[0]
            legal = state.legal(seat)
            decisions += len(legal) > 1
            state.apply(seat, choice(legal))
        return state, decisions

    def copier(self, state: Any) -> Callable[[], object]:
        return state.copy  # type: ignore[no-any-return]


class Catanatron:
    """Four players. It does not validate actions, and copies the state without the game around it."""

    def play(self, seed: int, stop: int = TO_THE_END) -> tuple[Any, int]:
        from catanatron import Color, Game, RandomPlayer
        from catanatron.game import TURNS_LIMIT

        choice, game, decisions = random.Random(seed).choice, Game([RandomPlayer(c) for c in Color], seed=seed), 0
        state = game.state
        while decisions != stop and game.winning_color() is None and state.num_turns < TURNS_LIMIT:
            legal = state.playable_actions
            decisions += len(legal) > 1
            game.execute(choice(legal), validate_action=False)
        return state, decisions

    def copier(self, state: Any) -> Callable[[], object]:
        return state.copy  # type: ignore[no-any-return]


class PythonChess:
    """It lists the moves once a step, does not look for repetitions, and copies without the move stack."""

    def play(self, seed: int, stop: int = TO_THE_END) -> tuple[Any, int]:
        import chess

        choice, board, decisions = random.Random(seed).choice, chess.Board(), 0
        while decisions != stop and board.halfmove_clock < 150 and not board.is_insufficient_material():
            legal = list(board.generate_legal_moves())
            if not legal:
                break
            decisions += len(legal) > 1
            board.push(choice(legal))
        return board, decisions

    def copier(self, state: Any) -> Callable[[], object]:
        return lambda: state.copy(stack=False)


class OpenSpiel:
    """C++ through pyspiel. It does not validate actions, and a finished game shows by having none."""

    def __init__(self, name: str) -> None:
        import pyspiel

        self.game = pyspiel.load_game(name)
        self.has_dice = self.game.new_initial_state().is_chance_node()

    def play(self, seed: int, stop: int = TO_THE_END) -> tuple[Any, int]:
        choice, state, decisions = random.Random(seed).choice, self.game.new_initial_state(), 0
        has_dice = self.has_dice
        # Backgammon's rolls are equally likely, so they are picked like moves, without asking for their odds.
        while decisions != stop and (legal := state.legal_actions()):
            decisions += len(legal) > 1 and not (has_dice and state.is_chance_node())
            state.apply_action(choice(legal))
        return state, decisions

    def copier(self, state: Any) -> Callable[[], object]:
        return state.clone  # type: ignore[no-any-return]


class Learner(Protocol):
    """An engine as a learner drives it: every step that it is asked for comes with an observation and a mask."""

    def run(self) -> int:
        """Plays on for a while, and returns how many actions all seats took."""


def legal_in(mask: Any) -> Any:
    """The numbers that a mask allows. NumPy finds them several times as fast among booleans."""
    return mask.view(bool).nonzero()[0]


class PettingZooLoop:
    """PettingZoo's usual loop, over any of its environments. Taking a finished agent out counts as no step."""

    def __init__(self, env: Any) -> None:
        self.env = env
        self.env.reset(seed=0)
        self.choice = random.Random(0).choice

    def run(self) -> int:
        env, steps = self.env, 0
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(self.choice(legal_in(seen["action_mask"])))
                steps += 1
        return steps


def our_pettingzoo(game_id: str) -> Learner:
    from startable.adapters import pettingzoo

    return PettingZooLoop(pettingzoo.env(game_id))


def connect_four(wrapped: bool) -> Learner:
    """`connect_four_v3.env()`, or its `raw_env()`, which checks neither actions nor the order of calls."""
    from pettingzoo.classic.connect_four.connect_four import env, raw_env

    return PettingZooLoop(env() if wrapped else raw_env())


class OurEnv:
    """The Gymnasium environment, against or beside the random bot."""

    def __init__(self, game_id: str) -> None:
        from startable.adapters import gymnasium

        self.env = gymnasium.env(game_id, opponents="random")
        self.env.reset(seed=0)
        self.choice = random.Random(0).choice

    def run(self) -> int:
        _, info = self.env.reset()
        while "steps" not in info:
            *_, info = self.env.step(self.choice(legal_in(info["action_mask"])))
        return int(info["steps"])


class OurVectorEnv:
    """The vector environment, likewise. The actions of a batch are drawn at one go, as a network gives them."""

    def __init__(self, game_id: str) -> None:
        import numpy as np

        from startable.adapters import gymnasium

        self.envs = gymnasium.vector_env(game_id, NUM_ENVS, opponents="random", copy=False)
        self.info = self.envs.reset(seed=0)[1]
        self.random = np.random.default_rng(0)
        self.starts = np.arange(NUM_ENVS + 1) * len(self.envs.actions)

    def run(self) -> int:
        steps = -self._steps_under_way()
        for draws in self.random.random((BATCHES_A_RUN, NUM_ENVS)):
            legal = legal_in(self.info["action_mask"].ravel())
            bounds = legal.searchsorted(self.starts)
            firsts = bounds[:-1]
            picks = legal[firsts + (draws * (bounds[1:] - firsts)).astype(int)]
            self.info = self.envs.step(picks - self.starts[:-1])[-1]
            if "steps" in self.info:
                steps += int(self.info["steps"].sum())
        return steps + self._steps_under_way()

    def _steps_under_way(self) -> int:
        """An info counts a game's actions only at its end, and most games outlast a run."""
        return sum(match.steps for match in self.envs._matches if match.running)  # noqa: SLF001


class ChessWithTensor:
    """OpenSpiel's chess, with its tensor written into one array at each step. The legal actions serve as the mask."""

    def __init__(self) -> None:
        import pyspiel
        from open_spiel.python.observation import make_observation

        self.game = pyspiel.load_game("chess")
        self.observation = make_observation(self.game)
        self.choice = random.Random(0).choice

    def run(self) -> int:
        state, steps = self.game.new_initial_state(), 0
        while legal := state.legal_actions():
            self.observation.set_from(state, state.current_player())
            state.apply_action(self.choice(legal))
            steps += 1
        return steps


CATANATRON = "Catanatron"
OPENSPIEL_CHESS = "OpenSpiel chess"
PEERS: dict[str, Callable[[], Contender]] = {
    CATANATRON: Catanatron,
    "python-chess": PythonChess,
    OPENSPIEL_CHESS: lambda: OpenSpiel("chess"),
    "OpenSpiel backgammon": lambda: OpenSpiel("backgammon"),
}

CONNECT_FOUR = "PettingZoo connect four"
CHESS_WITH_TENSOR = "OpenSpiel chess with its tensor"
LEARNING_PEERS: dict[str, Callable[[], Learner]] = {
    CONNECT_FOUR: lambda: connect_four(wrapped=True),
    f"{CONNECT_FOUR}, unwrapped": lambda: connect_four(wrapped=False),
    CHESS_WITH_TENSOR: ChessWithTensor,
}
OUR_LEARNERS: dict[str, tuple[Callable[[str], Learner], str]] = {
    "PettingZoo": (our_pettingzoo, CONNECT_FOUR),
    "env": (OurEnv, CHESS_WITH_TENSOR),
    "vector_env": (OurVectorEnv, CHESS_WITH_TENSOR),
}
"""Each of our environments, and the peer that it is held against."""
