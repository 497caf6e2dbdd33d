"""An open digital tabletop. The names in `__all__` are the public API; submodules but the adapters are private."""

from startable.bots.catalog import bot
from startable.engine.errors import BadInput, IllegalAction, StartableError
from startable.engine.game import Game
from startable.engine.registry import game_ids, load
from startable.engine.result import Result
from startable.engine.state import State
from startable.engine.text_log import game_log, record_log

__all__ = [
    "BadInput",
    "Game",
    "IllegalAction",
    "Result",
    "StartableError",
    "State",
    "bot",
    "game_ids",
    "game_log",
    "load",
    "record_log",
]
