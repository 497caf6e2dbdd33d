"""Makes content that can be drawn out of a draft that is half made, by standing in for what is missing or wrong."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect

from startable.engine.packs.idle import is_written
from startable.engine.packs.keys import Tree, bare, content_type, index_in, is_within, notes, tree_of
from startable.engine.packs.layers import built_in_tree
from startable.engine.packs.validation import UNUSABLE, Validation
from startable.engine.title import Title

_TEXTS = ("", "Unnamed", "#808080", ".")
"""The first of these that a text's type allows stands in for it."""
_REPAIRS = 4


def completed(title: Title[Any, Any], tree: Tree) -> Any:
    """Content of the right types. It may still have the mistakes that only its game can find."""
    return msgspec.convert(_required(tree, content_type(title), built_in_tree(title)), title.content_type)


def nearest(content: object, key: str) -> str:
    """The key or, if the content has nothing there, the nearest one around it. It may be empty."""
    tree = tree_of(content)
    while key and not is_written(tree, key):
        key = key.rpartition(".")[0]
    return key


def with_fewer_mistakes(title: Title[Any, Any], content: Any, key: str) -> Iterator[Any]:
    """The content itself, then without the values that its game finds wrong, and then without the tables around them.

    The piece at `key` is always kept.
    """
    yield content
    checks = title.part("validation")
    for outward in range(_REPAIRS if checks else 0):
        tree = tree_of(content)
        for mistake in checks.mistakes(content) if checks else ():
            wrong = mistake.key.rsplit(".", outward)[0]
            if not is_within(key, wrong):
                _blank(tree, wrong.split("."))
        content = completed(title, tree)
        yield content


def _blank(holder: Any, words: list[str]) -> None:
    slot: Any = index_in(holder, words[0]) if isinstance(holder, list) else words[0]
    if slot is None or not isinstance(holder, dict | list) or (isinstance(holder, dict) and slot not in holder):
        return
    if words[1:]:
        _blank(holder[slot], words[1:])
    else:
        holder[slot] = None


def _required(value: Any, info: inspect.Type, built_in: Any) -> Any:
    """A value of that type, whatever it is given."""
    for candidate in (value, built_in, notes(info).get("starts_as")):
        if (usable := _usable(candidate, info, built_in)) is not UNUSABLE:
            return usable
    return _least(info)


def _usable(value: Any, info: inspect.Type, built_in: Any) -> Any:
    """As much of the value as fits its type, or UNUSABLE."""
    kind = bare(info)
    known = built_in if isinstance(built_in, dict) else {}
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        fields = {
            field.encode_name: (_required if field.required else _usable)(
                value.get(field.encode_name), field.type, known.get(field.encode_name)
            )
            for field in kind.fields
        }
        return {word: each for word, each in fields.items() if each is not UNUSABLE}
    if isinstance(kind, inspect.DictType) and isinstance(value, dict):
        words = [word for word in value if _valid(word, kind.key_type) == word][: kind.max_length]
        entries = {word: _usable(value[word], kind.value_type, known.get(word)) for word in words}
        entries = {word: entry for word, entry in entries.items() if entry is not UNUSABLE}
        return entries if len(entries) >= (kind.min_length or 0) else UNUSABLE
    if value is None or (whole := _valid(value, info)) is UNUSABLE:
        return _mended(value, kind)
    return whole


def _mended(value: Any, kind: inspect.Type) -> Any:
    """The nearest that fits to a list, a number or a text that does not, or UNUSABLE."""
    if isinstance(kind, inspect.TupleType) and isinstance(value, list):
        padded = [*value, *[None] * len(kind.item_types)]
        return [_required(item, each, None) for item, each in zip(padded, kind.item_types, strict=False)]
    if isinstance(kind, inspect.CollectionType) and isinstance(value, list):
        items = [usable for item in value if (usable := _usable(item, kind.item_type, None)) is not UNUSABLE]
        lacking = (kind.min_length or 0) - len(items)
        return items[: kind.max_length] + [_required(None, kind.item_type, None) for _ in range(lacking)]
    if isinstance(kind, inspect.IntType) and type(value) is int:
        return _valid(kind.ge if kind.ge is not None and value < kind.ge else kind.le, kind)
    if isinstance(kind, inspect.StrType) and isinstance(value, str):
        return _valid(value[: kind.max_length], kind)
    return UNUSABLE


def _least(info: inspect.Type) -> Any:
    kind = bare(info)
    if isinstance(kind, inspect.StructType):
        return _usable({}, kind, None)
    if isinstance(kind, inspect.DictType):
        words = [_least(kind.key_type)] * bool(kind.min_length)
        return {word: _least(kind.value_type) for word in words}
    if isinstance(kind, inspect.TupleType | inspect.CollectionType):
        return _mended([], kind)
    if isinstance(kind, inspect.UnionType):
        return _least(kind.types[0])
    if isinstance(kind, inspect.LiteralType):
        return kind.values[0]
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        return kind.ge or 0
    if isinstance(kind, inspect.StrType):
        return next((valid for text in _TEXTS if (valid := _valid(text, kind)) is not UNUSABLE), "")
    return False


def _valid(value: Any, info: inspect.Type) -> Any:
    """The value as a pack's would be read, or UNUSABLE if it has any mistake."""
    validation = Validation()
    normalized = validation.normalize(value, info)
    return UNUSABLE if validation.mistakes else normalized
