"""The render modes, which are the same under PettingZoo and Gymnasium."""

from typing import Any

from startable.adapters import text
from startable.adapters.task import Task
from startable.engine.errors import BadInput, unknown
from startable.engine.state import State

_MODES = ["ansi", "human", "rgb_array"]
METADATA: dict[str, Any] = {"render_modes": _MODES, "render_fps": 4}


def checked(mode: str | None) -> str | None:
    if mode is not None and mode not in _MODES:
        raise unknown("render mode", mode, _MODES)
    return mode


def render(mode: str | None, task: Task, state: State, seat: int) -> Any:
    if mode is None:
        raise BadInput('To render, make the environment with render_mode="ansi", "human" or "rgb_array".')
    if mode == "rgb_array":
        from startable.adapters import picture  # Pillow is slow to import

        return picture.draw(task, state, seat)
    drawn = text.render(task, state, seat)
    if mode == "ansi":
        return drawn
    print(drawn, end="\n\n")
    return None
