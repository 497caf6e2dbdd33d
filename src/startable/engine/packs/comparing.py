"""Describes content to people: where each part comes from, and how it differs from the built-in content."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from startable.engine.content import PICTURE_KEY, Source, is_picture_id
from startable.engine.packs.keys import Tree, content_type, join, tree_of
from startable.engine.packs.layers import built_in
from startable.engine.packs.sources import source_fields
from startable.engine.packs.writing import in_notation
from startable.engine.title import Title

_MAX_VALUE_LENGTH = 60


@dataclass(frozen=True)
class Part:
    key: str
    section: str
    """The first word of the key."""
    name: str
    aspect: str
    """Empty for the piece itself, or the side of it that has a source of its own, such as "trigger"."""
    source: Source


@dataclass(frozen=True)
class Change:
    key: str
    kind: Literal["changed", "added", "removed"]
    old: str = ""
    new: str = ""
    """The old and new values, shortened. A whole piece is given by its name."""

    def __str__(self) -> str:
        if self.kind == "changed":
            return f"{self.key} is {self.new}, not {self.old}." if self.new != self.old else f"{self.key} is changed."
        shown = self.new or self.old
        return f"{self.key} is {self.kind}{shown and ': '}{shown}."


@dataclass(frozen=True)
class ChangedPiece:
    key: str
    name: str
    kind: Literal["changed", "added", "removed"]


def changed_pieces(title: Title[Any, Any], content: object) -> list[ChangedPiece]:
    """The pieces that differ from the built-in ones, in the order of the content, and then those that are gone.

    A piece is a table at the top of the content, an entry of one, or a table further in that has a source.
    """
    before, after = own_values(built_in(title)), own_values(content)
    found = [
        ChangedPiece(key, _name_of(key, piece), "changed" if key in before else "added")
        for key, piece in after.items()
        if before.get(key) != piece
    ]
    return found + [
        ChangedPiece(key, _name_of(key, piece), "removed") for key, piece in before.items() if key not in after
    ]


def own_values(content: object) -> dict[str, Tree]:
    """Each piece's values by their dotted keys, without its sources and the pieces within it."""
    found: dict[str, Tree] = {}

    def visit(value: object, key: str, owner: str) -> None:
        if isinstance(value, msgspec.Struct):
            if key and (not owner or "source" in value.__struct_fields__):
                owner = key
            sources = source_fields(value)
            fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
            value = {word: item for word, item in fields if word not in sources and item is not None}
        if isinstance(value, dict):
            for word, item in value.items():
                visit(item, join(key, str(word)), owner)
        else:
            found.setdefault(owner or key, {})[key] = value

    visit(content, "", "")
    return found


def _name_of(key: str, piece: Tree) -> str:
    return str(piece.get(f"{key}.name") or _in_words(key))


def _in_words(key: str) -> str:
    return key.replace(".", " ").replace("_", " ").capitalize()


def parts(title: Title[Any, Any], content: object) -> list[Part]:
    """Every piece that has a source, in the order of the content."""
    return list(_parts(content, ""))


def changes(title: Title[Any, Any], content: object) -> list[Change]:
    old, new = (in_notation(tree_of(each), content_type(title), {}) for each in (built_in(title), content))
    return list(_changes(old, new, ""))


def _parts(value: object, key: str) -> Iterator[Part]:
    if isinstance(value, msgspec.Struct):
        name = getattr(value, "name", None) or _in_words(key)
        for source in source_fields(value):
            aspect = source.removesuffix("source").replace("_", " ").strip()
            yield Part(key, key.partition(".")[0], name, aspect, getattr(value, source))
        value = dict(zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True))
    if isinstance(value, dict):
        for word, item in value.items():
            yield from _parts(item, join(key, word))


def _changes(old: Any, new: Any, key: str) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        for word in {**old, **new}:
            if not (word.endswith("source") and isinstance(old.get(word), str)):
                yield from _changes(old.get(word), new.get(word), join(key, word))
    elif old == new:
        return
    elif key.endswith(PICTURE_KEY) and is_picture_id(new):
        yield Change(key, "added", new="a picture")
    elif old is None or old == "":
        yield Change(key, "added", new=_brief(new))
    elif new is None:
        yield Change(key, "removed", old=_brief(old))
    elif isinstance(old, list) and len(old) == len(new) and _brief(old).endswith("…"):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from _changes(before, after, join(key, str(index)))
    else:
        yield Change(key, "changed", _brief(old), _brief(new))


def _brief(value: object) -> str:
    if isinstance(value, dict):
        return str(value.get("name", ""))
    if isinstance(value, str) and "\n" in value.strip():
        return f"{len(value.strip().splitlines())} lines"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _MAX_VALUE_LENGTH else text[: _MAX_VALUE_LENGTH - 1] + "…"
