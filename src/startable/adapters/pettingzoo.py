"""Any game as a PettingZoo environment."""

import os
from typing import Any

from startable.engine import extras, internal

__all__ = ["env"]


def env(
    game_id: str,
    players: int | None = None,
    pack: str | os.PathLike[str] | None = None,
    *,
    across: str | None = None,
    render_mode: str | None = None,
    max_steps: int | None = None,
    seconds_per_action: float = internal.SECONDS_AN_ACTION,
    **options: object,
) -> Any:
    """An AEC environment with action masks. `players`, `pack` and `options` are those of `startable.load`.

    A game is truncated after `max_steps` actions, by default its `max_actions`. While a real clock runs, each
    action takes `seconds_per_action`. `render_mode` is "ansi", "human", "rgb_array" or None. With
    `across`, the name of an option, one set of spaces covers all of its choices, and each game draws one.
    """
    extras.require("rl", "A PettingZoo environment", "numpy", "pettingzoo")
    from startable.adapters.aec import OrderedEnv, TableEnv
    from startable.adapters.task_set import load_tasks

    tasks = load_tasks(game_id, players, pack, options, across, max_steps, seconds_per_action)
    return OrderedEnv(TableEnv(tasks, render_mode))
