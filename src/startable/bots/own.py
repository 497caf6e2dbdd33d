"""A user's own bot: a Python file with a class named `Bot`. Loading one runs it, like any program."""

import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any

from startable.bots.players import Bot, options_of
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, StartableError, quote, some_of
from startable.engine.state import State

SUFFIX = ".py"
_SEEDS = 2**32
"""Our seeds have 128 bits, which `numpy.random.seed`, PyTorch and scikit-learn all refuse."""


class BotFault(StartableError):
    """A user's bot raised an error, or chose an action that is not legal."""


class OwnBot:
    """Gives the user's bot a resampled state, so that it can neither read a secret nor change the game."""

    def __init__(self, path: str, seed: int, parameters: Mapping[str, object]) -> None:
        self._path = Path(path).expanduser().absolute()
        self._seed = seed
        bot_class = _bot_class(self._path)
        try:
            self._bot: Bot = bot_class(seed=seed % _SEEDS, **parameters)
        except (Exception, SystemExit) as error:
            raise BadInput(f"Bot(seed=...) could not be made: {_describe_error(self._path, error)}") from error
        if not callable(getattr(self._bot, "choose", None)):
            raise BadInput(f"The Bot in {self._path} needs a method choose(self, state, seat).")

    def choose(self, state: State, seat: int) -> str:
        actions = options_of(state, seat)
        self._seed = derive_seed(self._seed, "next")
        try:
            action = self._bot.choose(state.resample(seat, self._seed), seat)
        except (Exception, SystemExit) as error:
            raise BotFault(f"A bot failed: {_describe_error(self._path, error)}") from error
        if not isinstance(action, str) or action not in actions:
            raise BotFault(f"The bot in {self._path} chose {quote(action)}. It can play: {some_of(actions)}.")
        return str(action)


def _bot_class(path: Path) -> Callable[..., Any]:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BadInput(f"The bot {path} cannot be read: {error.strerror}.") from None
    bot_class: object = getattr(_module(path, source), "Bot", None)
    if not callable(bot_class):
        raise BadInput(f"{path} has no class named Bot.")
    return bot_class


@lru_cache(maxsize=32)
def _module(path: Path, source: bytes) -> ModuleType:
    """Runs the file once, and again when it has been edited."""
    module = ModuleType(f"startable_bot_{sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look a class's module up here
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # as for a script, the modules beside it can be imported
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        advice = ". Save it as UTF-8: Python cannot run UTF-16." if b"\0" in source else ""
        raise BadInput(f"The bot could not be loaded: {_describe_error(path, error)}{advice}") from error
    return module


def _describe_error(path: Path, error: BaseException) -> str:
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(path)]
    return f"{path}{f', line {lines[-1]}' if lines else ''}: {type(error).__name__}: {error}"
