"""The preview of a piece that its game does not draw: its values, in a list."""

from typing import Any

from markupsafe import Markup

from startable.engine.packs.keys import Tree, index_in
from startable.kit.drawing import previews
from startable.kit.drawing import tags as h

_UNSHOWN = ("name", "source")
_MAX_TEXT = 300


def listing(tree: Tree, key: str) -> str:
    piece: Any = tree
    for word in key.split("."):
        if isinstance(piece, list):
            piece = None if (index := index_in(piece, word)) is None else piece[index]
        else:
            piece = piece.get(word) if isinstance(piece, dict) else None
    name = piece.get("name") if isinstance(piece, dict) else None
    heading = name if isinstance(name, str) and name.strip() else _label(key.rpartition(".")[2])
    return str(h.div(".preview-plain")[previews.card(None, heading[:_MAX_TEXT]), _value(piece)])


def _label(word: str) -> str:
    return word.replace("_", " ").capitalize()


def _value(value: Any) -> Markup | str:
    if isinstance(value, dict):
        shown = ((word, inner) for word, inner in value.items() if word not in _UNSHOWN and inner not in (None, "", []))
        return h.ul[(h.li[h.b[_label(word), ": "], _value(inner)] for word, inner in shown)]
    if isinstance(value, list):
        if any(isinstance(item, dict | list) for item in value):
            return h.ul[(h.li[_value(item)] for item in value)]
        return ", ".join(map(_value, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)[:_MAX_TEXT]
