"""Converts a game's options to OpenSpiel's parameters, which have one type each and must survive in a game string."""

import re
from typing import Any
from urllib.parse import unquote

from startable.adapters.task import Task
from startable.engine import internal
from startable.engine.errors import BadInput, quote
from startable.engine.options import describe_options
from startable.engine.registry import load
from startable.engine.title import Title

_UNSAFE = re.compile(r"[,()=%\n]|\A(?=[-+.\d]+\Z|(?:[Tt]rue|[Ff]alse)\Z).")
"""What a game string would split at, and the start of a text that it would take for a number or a truth value."""


def defaults(title: Title[Any, Any]) -> dict[str, object]:
    """Each parameter's default. An option such as "12, 15 or random" becomes a number, with 0 for its default."""
    found: dict[str, object] = {
        "players": title.default_players,
        "pack": "",
        "content_digest": "",
        "max_steps": 0,
        "seconds_per_action": internal.SECONDS_AN_ACTION,
    }
    for option in describe_options(title):
        if isinstance(option.default, str) and any(isinstance(choice, int) for choice in option.choices):
            found[option.name] = 0
        else:
            found[option.name] = option.default if isinstance(option.default, int | float | str) else ""
    return found


def changed(title: Title[Any, Any], parameters: dict[str, Any]) -> dict[str, Any]:
    """The parameters that differ from their defaults, with texts unescaped."""
    usual = defaults(title)
    plain = {name: unquote(value) if isinstance(value, str) else value for name, value in parameters.items()}
    return {name: value for name, value in plain.items() if value != usual[name]}


def in_full(title: Title[Any, Any], given: dict[str, Any]) -> dict[str, Any]:
    """All parameters, escaped for a game string. It includes the defaults, so it keeps its meaning if one changes."""
    return {
        name: _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", value) if isinstance(value, str) else value
        for name, value in (defaults(title) | given).items()
        if value != ""
    }


def task_for(
    game_id: str,
    max_steps: int | None = None,
    seconds_per_action: float = internal.SECONDS_AN_ACTION,
    content_digest: str | None = None,
    **given: Any,
) -> Task:
    """An empty `content_digest` asks for the first release's content, and None for today's."""
    loaded = load(game_id, **given)
    game = loaded if content_digest is None else internal.with_content(loaded, content_digest)
    if game is None:
        raise BadInput(
            f"This game was made with other content (content_digest={quote(content_digest)}). Give the pack as it was "
            "then, or leave out content_digest to play with the pack as it is now."
        )
    return Task(game, max_steps, seconds_per_action)
