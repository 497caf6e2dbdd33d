"""All that fixes a table's game, in a form that can be stored, compared and sent to a worker."""

from functools import lru_cache
from typing import NamedTuple

import msgspec

from startable.engine.game import Game
from startable.engine.registry import assemble, find_title


class Setup(NamedTuple):
    game: str
    players: int
    options: str
    """JSON, as `content` is."""
    content: bytes


@lru_cache(maxsize=64)
def game_of(setup: Setup) -> Game:
    """Tables that are set up alike share one game, with its precomputed tables and drawings."""
    title = find_title(setup.game)
    content = msgspec.json.decode(setup.content, type=title.content_type)
    return assemble(title, setup.players, msgspec.json.decode(setup.options), content)
