"""A `Task` as OpenSpiel's Game, State and observer."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pyspiel

from startable.adapters import spiel_parameters
from startable.adapters.arrays import Segment
from startable.adapters.episode import SEED_BYTES, Episode, restore_episode
from startable.adapters.numbering import mover
from startable.adapters.task import Task
from startable.engine import internal
from startable.engine.errors import BadInput, IllegalAction, quote
from startable.engine.game import Game
from startable.engine.registry import find_title
from startable.engine.state import State, whole_number
from startable.engine.title import Title

_BYTES = range(256)
_Type = pyspiel.GameType


@cache
def register_game(game_id: str) -> str:
    kind = _game_type(find_title(game_id), _Type.Utility.GENERAL_SUM)
    # OpenSpiel frees its factories after Python has shut down. A class survives that, where a function would crash.
    pyspiel.register_game(kind, _game_class(game_id))
    return str(kind.short_name)


@cache
def _game_class(game_id: str) -> "type[SpielGame]":
    return type("SpielGame", (SpielGame,), {"_game_id": game_id, "__module__": __name__})


def _game_type(title: Title[Any, Any], utility: Any) -> Any:
    return _Type(
        short_name=f"startable_{title.id}",
        long_name=title.name,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=title.player_counts[-1],
        min_num_players=title.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=spiel_parameters.defaults(title),
    )


def _rebuild(task: Task, parameters: dict[str, Any]) -> "SpielGame":
    """For unpickling, perhaps in a process where nothing is registered yet. The task holds the content."""
    register_game(task.game.id)
    return _game_class(task.game.id)(parameters, task)


def _load(game_id: str, game_string: str) -> "SpielGame":
    """The first release's pickles call this. They hold no content, and were made with its first version."""
    parameters = pyspiel.game_parameters_from_string(game_string)
    del parameters["name"]
    given = spiel_parameters.changed(find_title(game_id), parameters)
    return _rebuild(spiel_parameters.task_for(game_id, content_digest="", **given), parameters)


def _deserialize(game: Any, serialized: str) -> Any:
    return game.deserialize_state(serialized)


def _action_text(task: Task, player: int, action: int) -> str:
    return f"seed byte {action}" if player == pyspiel.PlayerId.CHANCE else task.action(action)


def _other_version(task: Task) -> BadInput:
    return BadInput(
        "This state was played with an earlier version of the content, whose actions or observations do not fit this "
        f"game. Deserialize it with state.get_game(), or a game with content_digest={internal.digest(task.game)}."
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    _game_id: str

    def __init__(self, parameters: dict[str, Any] | None = None, task: Task | None = None) -> None:
        title = find_title(self._game_id)
        given = spiel_parameters.changed(title, parameters or {})
        task = task or spiel_parameters.task_for(title.id, **given)
        given["content_digest"] = internal.digest(task.game)
        least, most = task.reward_range()
        info = pyspiel.GameInfo(
            num_distinct_actions=len(task.game.actions),
            max_chance_outcomes=len(_BYTES),
            num_players=task.game.players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0 if task.competitive else None,
            max_game_length=task.max_steps,
        )
        utility = _Type.Utility.ZERO_SUM if task.competitive else _Type.Utility.IDENTICAL
        super().__init__(_game_type(title, utility), info, spiel_parameters.in_full(title, given))
        self.task = task

    @property
    def game(self) -> Game:
        return self.task.game

    @property
    def segments(self) -> dict[str, Segment]:
        return dict(self.task.segments)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return SEED_BYTES

    def action_to_string(self, player: int, action: int) -> str:
        return _action_text(self.task, player, action)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "SpielObserver":
        if params or (isinstance(iig_obs_type, dict) and iig_obs_type):
            raise BadInput(f"Observations take no parameters, not {quote(params or iig_obs_type)}.")
        return SpielObserver(self.task, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.task, self.get_parameters())


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones it by deep-copying its attributes, and serializes it by pickling them."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        # Serialized states hold this attribute by name, so it must keep its name.
        self._kept: Episode | dict[str, Any] = Episode(game.task)

    @property
    def episode(self) -> Episode:
        if isinstance(self._kept, dict):
            self._kept = restore_episode(super().get_game().task, self._kept)
        return self._kept

    def get_game(self) -> Any:
        """The game of the state's own content, even if a game with a later version of it deserialized the state."""
        game, task = super().get_game(), self.episode.task
        return game if task is game.task else _rebuild(task, game.get_parameters())

    def _in_own_game(self) -> Any:
        """This state under its own game, since OpenSpiel sizes masks and tensors by the game that deserialized it."""
        if self.episode.task is super().get_game().task:
            return self
        return self.get_game().deserialize_state(self.serialize())

    def legal_actions(self, *args: Any, **kwargs: Any) -> Any:
        return pyspiel.State.legal_actions(self._in_own_game(), *args, **kwargs)

    def legal_actions_mask(self, *args: Any, **kwargs: Any) -> Any:
        return pyspiel.State.legal_actions_mask(self._in_own_game(), *args, **kwargs)

    def observation_tensor(self, *args: Any, **kwargs: Any) -> Any:
        return pyspiel.State.observation_tensor(self._in_own_game(), *args, **kwargs)

    @property
    def game_state(self) -> State | None:
        return self.episode.state

    def current_player(self) -> int:
        episode = self.episode
        if episode.state is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if episode.over else mover(episode.state)

    def is_terminal(self) -> bool:
        return self.episode.over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(byte, 1 / len(_BYTES)) for byte in _BYTES]

    def _legal_actions(self, player: int) -> list[int]:
        episode = self.episode
        legal = [] if episode.state is None else episode.task.legal(episode.state, player)
        if legal and legal[-1] >= self.num_distinct_actions():  # OpenSpiel would write past the end of a mask
            raise _other_version(episode.task)
        return legal

    def _apply_action(self, action: int) -> None:
        episode = self.episode
        if episode.over:
            raise IllegalAction("The game is over.")
        if episode.state is not None:
            episode.play(action)
        elif action in _BYTES:
            episode.draw(action)
        else:
            raise IllegalAction(f"Chance draws a byte of the seed, from 0 to {_BYTES[-1]}, not {action}.")

    def _action_to_string(self, player: int, action: int) -> str:
        return _action_text(self.episode.task, player, action)

    def returns(self) -> list[float]:
        episode = self.episode
        return [0.0] * episode.task.game.players if episode.state is None else episode.task.rewards(episode.state)

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> "SpielState":
        """Its history is empty, because the true one holds the seed and the others' secret actions."""
        seed = bytes(min(int(probability_sampler() * len(_BYTES)), _BYTES[-1]) for _ in range(SEED_BYTES))
        other = SpielState(self.get_game())
        other._kept = self.episode.resampled(player_id, int.from_bytes(seed, "big"))
        return other

    def __str__(self) -> str:
        episode = self.episode
        return f"dealing: {episode.seed.hex()}" if episode.state is None else episode.state.to_json()

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialize, (self.get_game(), self.serialize())


class SpielObserver:
    def __init__(self, task: Task, kind: Any) -> None:
        self.task = task
        self._recalls = kind.perfect_recall
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        public = kind.private_info == pyspiel.PrivateInfoType.NONE and not self._recalls
        if not kind.public_info or not (self._private or public):
            raise BadInput("An observation holds what one seat knows or, without perfect recall, what is public.")
        self.tensor = None if self._recalls else np.zeros(task.layout.size, np.float32)
        segments = task.segments
        self.dict = {} if self.tensor is None else {name: each.of(self.tensor) for name, each in segments.items()}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is None:
            raise BadInput("An information state has a string but no tensor. Use observation_tensor().")
        task, dealt = state.episode.task, state.game_state
        if task is not self.task and not task.layout.matches(self.task.layout):
            raise _other_version(task)
        self.tensor[:] = 0 if dealt is None else task.observe(dealt, self._viewer(player))

    def string_from(self, state: SpielState, player: int) -> str:
        observation = state.episode.observation(self._viewer(player))
        return f"{observation}\nrecall: {state.episode.recall(player)}" if self._recalls else observation

    def _viewer(self, player: int) -> int | None:
        return whole_number("player", player) if self._private else None
