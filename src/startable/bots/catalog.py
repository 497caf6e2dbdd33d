"""Makes a bot from its name: a kind, a Python file or a file of weights, then any parameters, set off by colons."""

import math
import os
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from startable.bots import guides, values, weights
from startable.bots.own import SUFFIX, OwnBot
from startable.bots.players import Bot, GreedyBot, RandomBot
from startable.bots.search import SearchBot
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, quote, unknown
from startable.engine.game import Game
from startable.engine.state import whole_number

KINDS = ("greedy", "random", "search")
MAX_ITERATIONS = 10_000_000
MAX_SECONDS = 3600

_OWN = re.compile(rf"(.*?{re.escape(SUFFIX)})(?::(.*))?", re.IGNORECASE | re.DOTALL)
_PATH_AND_SETTINGS = re.compile(r"((?:[A-Za-z]:[\\/])?[^:]*)(?::(.*))?", re.DOTALL)
_SIGNS_OF_A_PATH = "./\\"


@dataclass(frozen=True)
class BotSpec:
    """A bot's name, parsed."""

    kind: str
    """One of `KINDS`, or the path of a user's file."""
    parameters: Mapping[str, int | float | str]

    @property
    def is_own(self) -> bool:
        return self.kind not in KINDS

    @property
    def is_trained(self) -> bool:
        """Whether it is a file of weights."""
        return self.is_own and not self.kind.lower().endswith(SUFFIX)

    @property
    def searches(self) -> bool:
        return self.kind == "search" or self.is_trained

    @property
    def iterations(self) -> int | None:
        return int(self.parameters.get("iterations", 0)) or None

    @property
    def seconds(self) -> float | None:
        return float(self.parameters.get("seconds", 0)) or None

    def trained(self) -> guides.Trained:
        """Reads the file of a trained bot."""
        return guides.Trained(weights.read_file(Path(self.kind)), Path(self.kind).name)

    def guide_for(self) -> guides.GuideFor:
        """For a bot that searches."""
        if self.is_trained:
            return self.trained()
        return guides.plain_guide if self.parameters.get("weights") else guides.search_guide

    def weights_used(self, game: Game) -> Literal["trained", "shipped"] | None:
        """Which it plays the game with. A trained bot whose file does not fit takes the shipped ones, if they do."""
        if not self.searches or self.parameters.get("weights"):
            return None
        if self.is_trained and values.misfit(game, self.trained().weights) is None:
            return "trained"
        shipped = weights.shipped(internal.title(game))
        return "shipped" if any(values.misfit(game, each) is None for each in shipped) else None

    def without_weights(self) -> str:
        """The name of the search with this one's budget and the plain value."""
        return ":".join(
            ["search", *(f"{key}={value}" for key, value in {**self.parameters, "weights": "none"}.items())]
        )


def bot(name: str, seed: int | None = None) -> Bot:
    """A bot for any game. The same seed gives the same choices, unless its budget is in seconds."""
    return make(name, secrets.randbits(64) if seed is None else whole_number("seed", seed), {})


def make(name: str, seed: int, wishes: Mapping[str, str]) -> Bot:
    """Makes the named bot. It opens any file that is named, so let an untrusted name only start with one of `KINDS`."""
    spec = read(name)
    if spec.searches:
        return SearchBot(derive_seed(seed, "search"), wishes, spec.iterations, spec.seconds, spec.guide_for())
    if spec.is_own:
        return OwnBot(spec.kind, seed, spec.parameters)
    seed = derive_seed(seed, spec.kind)
    return GreedyBot(seed, wishes) if spec.kind == "greedy" else RandomBot(seed)


def read(name: str) -> BotSpec:
    """Parses and checks a name. It opens no file, and looks for one only if the name is a bare word and no kind."""
    text = str(name).strip()
    if own := _OWN.fullmatch(text):
        return BotSpec(own[1], _parameters(own[2].split(":") if own[2] else []))
    parts = _PATH_AND_SETTINGS.fullmatch(text)
    assert parts is not None
    kind, settings = parts[1], [] if parts[2] is None else parts[2].lower().split(":")
    if kind.lower() in KINDS:
        kind = kind.lower()
    elif not any(sign in kind for sign in _SIGNS_OF_A_PATH) and not os.path.isfile(kind):  # noqa: PTH113 - never raises
        raise BadInput(f"{unknown('bot', name, KINDS)} Or give the path of your own {SUFFIX} file, or a trained one.")
    if settings and kind in ("greedy", "random"):
        raise BadInput(f"The {kind} bot takes no parameters.")
    parameters = _parameters(settings)
    for key, value in parameters.items():
        if key != "weights" or kind != "search":
            _check_budget(key, value)
        elif value != "none":
            raise BadInput("Only weights=none is known. To play with a trained file, give its path as the bot's name.")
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
