"""Every game as an OpenSpiel game."""

from startable.engine import extras
from startable.engine.registry import game_ids

__all__ = ["register"]


def register() -> list[str]:
    """Lets `pyspiel.load_game` load each installed game as `startable_<id>`, and returns those names."""
    extras.require("rl", "An OpenSpiel game", "numpy", "pyspiel")
    from startable.adapters.spiel_game import register_game

    return [register_game(game_id) for game_id in game_ids()]
