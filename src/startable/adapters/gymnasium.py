"""Any game as a Gymnasium environment for one learner. Importing this module registers `startable/<id>-v0`."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from startable.engine import extras, internal
from startable.engine.registry import game_ids

if TYPE_CHECKING:
    from startable.adapters.gym_single import LearnerEnv
    from startable.adapters.gym_vector import LearnerVectorEnv
    from startable.adapters.opponents import Opponent
    from startable.adapters.terms import Terms

__all__ = ["env", "register", "vector_env"]


def env(
    game_id: str,
    seat: int | None = None,
    opponents: "Opponent | Sequence[Opponent]" = "greedy",
    reward: str = "outcome",
    *,
    render_mode: str | None = None,
    **options: Any,
) -> "LearnerEnv":
    """One learner against or beside bots, with `action_masks()`. With `seat=None`, each game draws the seat.

    `opponents` is a bot's name, a bot, a function from an observation and its mask to an action, or a list with one
    for each other seat. `reward="shaped"` adds progress on the way. `options` are `gamma`, `skip_forced`, `illegal`,
    and what `pettingzoo.env` takes.
    """
    terms = _terms(game_id, seat, opponents, reward, **options)
    from startable.adapters.gym_single import LearnerEnv

    return LearnerEnv(terms, render_mode)


def vector_env(
    game_id: str,
    num_envs: int,
    seat: int | None = None,
    opponents: "Opponent | Sequence[Opponent]" = "greedy",
    reward: str = "outcome",
    *,
    render_mode: str | None = None,
    autoreset_mode: object = "NextStep",
    copy: bool = True,
    **options: Any,
) -> "LearnerVectorEnv":
    """`num_envs` of `env` as one `VectorEnv`, in this process. `autoreset_mode` and `copy` are `SyncVectorEnv`'s."""
    terms = _terms(game_id, seat, opponents, reward, **options)
    from startable.adapters.gym_vector import LearnerVectorEnv

    return LearnerVectorEnv(terms, num_envs, render_mode, autoreset_mode, copy)


def register() -> list[str]:
    """Lets `gymnasium.make` and `make_vec` make each installed game, and returns the ids."""
    extras.require("rl", "A Gymnasium environment", "gymnasium")
    import gymnasium

    from startable.adapters.rendering import METADATA

    vars(env)["metadata"] = METADATA  # `make` reads it from the entry point, to offer modes such as rgb_array_list
    ids = {f"startable/{game_id}-v0": game_id for game_id in game_ids()}
    for name, game_id in ids.items():
        if name not in gymnasium.registry:
            gymnasium.register(
                name, f"{__name__}:env", vector_entry_point=f"{__name__}:vector_env", kwargs={"game_id": game_id}
            )
    return list(ids)


def _terms(
    game_id: str,
    seat: int | None,
    others: "Opponent | Sequence[Opponent]",
    reward: str,
    /,
    players: int | None = None,
    pack: str | os.PathLike[str] | None = None,
    gamma: float = 1.0,
    skip_forced: bool = False,
    illegal: str = "lose",
    across: str | None = None,
    max_steps: int | None = None,
    seconds_per_action: float = internal.SECONDS_AN_ACTION,
    **options: object,
) -> "Terms":
    extras.require("rl", "A Gymnasium environment", "gymnasium")
    from startable.adapters import opponents
    from startable.adapters.task_set import load_tasks
    from startable.adapters.terms import Terms

    tasks = load_tasks(game_id, players, pack, options, across, max_steps, seconds_per_action)
    return Terms(tasks, seat, opponents.checked(others, tasks.first.game.players), reward, gamma, skip_forced, illegal)


if find_spec("gymnasium"):
    register()
