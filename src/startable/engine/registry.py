"""Finds installed games and loads one."""

import logging
import os
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from startable.engine import packs
from startable.engine.errors import BadInput, quote, unknown
from startable.engine.game import Game
from startable.engine.options import read_options
from startable.engine.state import whole_number
from startable.engine.title import Title

ENTRY_POINT_GROUP = "startable.games"


@cache
def installed() -> dict[str, EntryPoint]:
    """The games' entry points, by id. Ours win a clash of ids, so that their stored tables keep opening."""
    return {point.name: point for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=_is_ours)}


def game_ids() -> list[str]:
    """The id of every installed game. Another package's game that cannot be loaded is left out, with a warning."""
    return sorted(name for name, point in installed().items() if _is_ours(point) or _loads(point))


def _is_ours(point: EntryPoint) -> bool:
    return point.value.startswith("startable.")


@cache
def _loads(point: EntryPoint) -> bool:
    try:
        _title(point)
    except BadInput as error:
        logging.getLogger(__name__).warning("%s It is left out.", error)
        return False
    return True


@cache
def _title(point: EntryPoint) -> Title[Any, Any]:
    if _is_ours(point):
        ours: Title[Any, Any] = point.load()()
        return ours
    try:
        title = point.load()()
        if not isinstance(title, Title) or title.id != point.name or title.id != title.id.lower():
            raise TypeError("its entry point must name a subclass of Title, and be called by its id, in small letters")
        packs.content_of(title)
    except Exception as error:
        reason = f"{type(error).__name__}: {error}".rstrip(".")
        raise BadInput(f"The game {point.name!r} ({point.value}) cannot be loaded. {reason}.") from error
    return title


def find_title(game_id: object) -> Title[Any, Any]:
    if not isinstance(game_id, str) or game_id.lower() not in installed():
        raise unknown("game", game_id, game_ids())
    return _title(installed()[game_id.lower()])


def load(
    game_id: str, players: int | None = None, pack: str | os.PathLike[str] | None = None, **options: object
) -> Game:
    """A game, ready to deal. `pack` is a TOML file, or a folder or zip of them, that overrides parts of its content."""
    title = find_title(game_id)
    changes = [] if pack is None else [packs.read_pack(pack)]
    return assemble(title, players, options, packs.content_of(title, changes), changes)


def assemble(
    title: Title[Any, Any],
    players: object,
    options: Mapping[str, object],
    content: object,
    applied: Sequence[packs.Pack] | None = None,
) -> Game:
    count = title.default_players if players is None else whole_number("player count", players)
    if count not in title.player_counts or isinstance(players, bool):
        raise BadInput(f"{title.name} is for {player_range(title)} players, not {quote(players)}.")
    return Game(title, count, read_options(title, options, content), content, applied)


def player_range(title: Title[Any, Any]) -> str:
    fewest, most = title.player_counts[0], title.player_counts[-1]
    return str(most) if fewest == most else f"{fewest} to {most}"
