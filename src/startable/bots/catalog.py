"""Makes a bot from its name: a kind or a Python file, then any parameters, set off by colons."""

import math
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from startable.bots.own import SUFFIX, OwnBot
from startable.bots.players import Bot, GreedyBot, RandomBot
from startable.bots.search import SearchBot
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, quote, unknown
from startable.engine.state import whole_number

KINDS = ("greedy", "random", "search")
MAX_ITERATIONS = 10_000_000
MAX_SECONDS = 3600

_OWN = re.compile(rf"(.*?{re.escape(SUFFIX)})(?::(.*))?", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class BotSpec:
    """A bot's name, parsed."""

    kind: str
    """One of `KINDS`, or the path of a user's file."""
    parameters: Mapping[str, int | float | str]

    @property
    def is_own(self) -> bool:
        return self.kind not in KINDS


def bot(name: str, seed: int | None = None) -> Bot:
    """A bot for any game. The same seed gives the same choices, unless its budget is in seconds."""
    return make(name, secrets.randbits(64) if seed is None else whole_number("seed", seed), {})


def make(name: str, seed: int, wishes: Mapping[str, str]) -> Bot:
    """Makes the named bot. A file's name makes it run that file, so check an untrusted name with `read` first."""
    spec = read(name)
    if spec.is_own:
        return OwnBot(spec.kind, seed, spec.parameters)
    seed = derive_seed(seed, spec.kind)
    if spec.kind == "search":
        iterations, seconds = spec.parameters.get("iterations"), spec.parameters.get("seconds")
        return SearchBot(seed, wishes, int(iterations) if iterations else None, float(seconds) if seconds else None)
    return GreedyBot(seed, wishes) if spec.kind == "greedy" else RandomBot(seed)


def read(name: str) -> BotSpec:
    """Parses and checks a name. It opens no file."""
    text = str(name).strip()
    if own := _OWN.fullmatch(text):
        return BotSpec(own[1], _parameters(own[2].split(":") if own[2] else []))
    kind, *settings = text.lower().split(":")
    if kind not in KINDS:
        raise BadInput(f"{unknown('bot', name, KINDS)} Or give the path of your own {SUFFIX} file.")
    if settings and kind != "search":
        raise BadInput(f"The {kind} bot takes no parameters.")
    parameters = _parameters(settings)
    for key, value in parameters.items():
        _check_budget(key, value)
    return BotSpec(kind, parameters)


def _parameters(settings: list[str]) -> dict[str, int | float | str]:
    parameters: dict[str, int | float | str] = {}
    for setting in settings:
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not key or not equals:
            raise BadInput(f"A bot's parameter is KEY=VALUE, as in search:iterations=500, not {quote(setting)}.")
        if key in parameters:
            raise BadInput(f"The bot's parameter {quote(key)} is given twice.")
        parameters[key] = _number_or_text(value)
    return parameters


def _number_or_text(text: str) -> int | float | str:
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        return float(text) if math.isfinite(float(text)) else text
    return text


def _check_budget(key: str, value: int | float | str) -> None:
    if key == "iterations":
        if not isinstance(value, int) or not 1 <= value <= MAX_ITERATIONS:
            raise BadInput(f"Iterations are a whole number from 1 to {MAX_ITERATIONS:,}, not {quote(value)}.")
    elif key == "seconds":
        if isinstance(value, str) or not 0 < value <= MAX_SECONDS:
            raise BadInput(f"Seconds are a number above 0 and up to {MAX_SECONDS:,}, not {quote(value)}.")
    else:
        raise unknown("parameter of the search bot", key, ["iterations", "seconds"])
