"""The games for learning. The names in `__all__` are public, as are `gymnasium`, `pettingzoo` and `openspiel`."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from startable.engine import internal
from startable.engine.errors import BadInput, quote
from startable.engine.game import Game
from startable.engine.state import State, whole_number

if TYPE_CHECKING:
    from startable.adapters.task import Task

__all__ = ["actions", "observe"]


def observe(state: State, seat: int, *, across: str | None = None) -> dict[str, Any]:
    """The seat's "observation" and "action_mask", as an environment for `state.game` gives them."""
    if not isinstance(state, State):
        raise BadInput(f"observe takes a State, not {quote(state)}.")
    index = whole_number("seat", seat)
    if not 0 <= index < state.game.players:
        raise BadInput(f"There is no seat {quote(index)}: the seats are 0 to {state.game.players - 1}.")
    return _task(state.game, across).observe_with_mask(state, index)


def actions(game: Game, *, across: str | None = None) -> tuple[str, ...]:
    """The action that each place of a mask stands for. Without `across`, this is `game.actions`."""
    if not isinstance(game, Game):
        raise BadInput(f"actions takes a Game, not {quote(game)}.")
    return _task(game, across).actions


@lru_cache(maxsize=32)
def _task(game: Game, across: str | None) -> "Task":
    from startable.adapters.shared_spaces import shared_tasks
    from startable.adapters.task import Task

    if across is None:
        return Task(game, None, internal.SECONDS_AN_ACTION)
    return shared_tasks(game, across, None, internal.SECONDS_AN_ACTION)[game.options[across]]
