"""Says how each piece that a pack adds or changes was understood, in the words that the game makes from its keys."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from startable.engine.content_versions import without_defaults
from startable.engine.errors import BadInput
from startable.engine.idle import IdleKey, without_idle_keys
from startable.engine.packs.comparing import ChangedPiece, changed_pieces, own_values
from startable.engine.packs.idle import as_played
from startable.engine.packs.keys import notes_at
from startable.engine.title import Title

_PART = "scene.readback"


@dataclass(frozen=True)
class Reading:
    piece: ChangedPiece
    lines: list[str]
    """What the rules make of it. A piece that is only some numbers has none, unless it is new."""
    wording: list[str]
    """The pack's own words, which players see in place of some of those lines."""
    has_picture: bool


def read_back(title: Title[Any, Any], content: object) -> Iterator[Reading]:
    values = own_values(content)
    pieces = [piece for piece in changed_pieces(title, content) if piece.kind != "removed"]
    worded = [key for piece in pieces for key in _keys_noted(title, values[piece.key], "wording")]
    plain = without_idle_keys(as_played(title, content), [IdleKey(key, "", (key,)) for key in worded])
    for piece in pieces:
        own = values[piece.key]
        lines = _lines(title, plain, piece.key) or (_as_written(piece.key, own) if piece.kind == "added" else [])
        wording = [" ".join(own[key].split()) for key in _keys_noted(title, own, "wording")]
        yield Reading(piece, lines, wording, bool(_keys_noted(title, own, "picture")))


def _keys_noted(title: Title[Any, Any], values: dict[str, Any], note: str) -> list[str]:
    return [key for key, value in values.items() if value and note in notes_at(title, key)]


def _lines(title: Title[Any, Any], content: object, key: str) -> list[str]:
    """Empty where the game has no words for it, or cannot be set up at all, which the quick games report."""
    with suppress(BadInput):
        module = title.part(_PART)
        return list(module.lines(content, key)) if module else []
    return []


def _as_written(key: str, values: dict[str, Any]) -> list[str]:
    """For a piece that its game has no words for."""
    shown = {inner.removeprefix(f"{key}."): value for inner, value in values.items() if value not in ("", (), False)}
    return [
        f"{word} = {json.dumps(value, ensure_ascii=False, default=without_defaults)}" for word, value in shown.items()
    ]
