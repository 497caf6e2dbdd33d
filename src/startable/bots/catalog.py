"""Makes a bot from its name."""

import secrets
from collections.abc import Callable, Mapping

from startable.bots.players import Bot, GreedyBot, RandomBot
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, unknown
from startable.engine.state import whole_number

BOTS: dict[str, Callable[[int, Mapping[str, str]], Bot]] = {
    "greedy": GreedyBot,
    "random": lambda seed, wishes: RandomBot(seed),
}


def bot(name: str, seed: int | None = None) -> Bot:
    """A bot for any game. The same seed gives the same choices."""
    kind, *parameters = str(name).strip().lower().split(":")
    if kind not in BOTS:
        raise unknown("bot", name, BOTS)
    if parameters:
        raise BadInput(f"The {kind} bot takes no parameters.")
    return BOTS[kind](derive_seed(secrets.randbits(64) if seed is None else whole_number("seed", seed), kind), {})
