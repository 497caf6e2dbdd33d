"""The engines that `engine.py` compares, each driven through its own Python interface in its fastest way.

Every loop lists the legal actions, picks one at random and applies it. Only a player's step with two or more
options counts as a decision. Each library is imported late, so that a process can choose its build first.
"""

import random
from collections.abc import Callable
from typing import Any, Protocol

TO_THE_END = -1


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


CATANATRON = "Catanatron"
OPENSPIEL_CHESS = "OpenSpiel chess"
PEERS: dict[str, Callable[[], Contender]] = {
    CATANATRON: Catanatron,
    "python-chess": PythonChess,
    OPENSPIEL_CHESS: lambda: OpenSpiel("chess"),
    "OpenSpiel backgammon": lambda: OpenSpiel("backgammon"),
}
