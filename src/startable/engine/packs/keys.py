"""Dotted keys, such as `clock.setbacks.0`: the value and the type that each one leads to."""

from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from startable.engine.errors import BadInput, quote, unknown
from startable.engine.title import Title

Tree = dict[str, Any]


def join(key: str, word: str) -> str:
    return f"{key}.{word}" if key else word


def split(key: str) -> list[str]:
    """Splits a dotted key into words. A list's item may also be written in brackets: `speeds[0]`."""
    return [word.strip() for word in key.lower().replace("[", ".").replace("]", "").split(".")]


def is_within(key: str, outer: str) -> bool:
    return key == outer or key.startswith(outer + ".")


def index_in(items: list[Any], word: str) -> int | None:
    return int(word) if word in map(str, range(len(items))) else None


def tree_of(content: object) -> Tree:
    """Content as plain tables and lists, with every default filled in."""
    tree: Tree = msgspec.json.decode(msgspec.json.encode(content))
    return tree


def value_at(content: object, key: str) -> Any:
    value: Any = tree_of(content)
    reached = ""
    for word in split(key):
        if isinstance(value, list):
            value = {str(index): item for index, item in enumerate(value)}
        if not isinstance(value, dict):
            raise BadInput(f"{reached} is one value, so there is no {quote(key)}.")
        if word not in value:
            raise unknown(f"key in {reached}:" if reached else "key", word, value)
        value, reached = value[word], join(reached, word)
    return value


def bounds_at(title: Title[Any, Any], key: str) -> tuple[int, int] | None:
    """The least and the most that a whole number may be, if the schema says."""
    info = type_at(title, key)
    if isinstance(info, inspect.IntType) and info.ge is not None and info.le is not None:
        return info.ge, info.le
    return None


@cache
def content_type(title: Title[Any, Any]) -> inspect.Type:
    return inspect.type_info(title.content_type)


def type_at(title: Title[Any, Any], key: str) -> inspect.Type | None:
    info: inspect.Type | None = content_type(title)
    for word in split(key):
        if isinstance(info, inspect.StructType):
            info = next((field.type for field in info.fields if field.encode_name == word), None)
        elif isinstance(info, inspect.DictType):
            info = info.value_type
        elif isinstance(info, inspect.TupleType):
            index = index_in(list(info.item_types), word)
            info = None if index is None else info.item_types[index]
        else:
            info = info.item_type if isinstance(info, inspect.CollectionType) else None
        info = info and bare(info)
    return info


def notes_at(title: Title[Any, Any], key: str) -> dict[str, Any]:
    """The `notes` of the field that a key ends in. Empty if it ends in anything else."""
    outer, _, word = key.rpartition(".")
    table = type_at(title, outer) if outer else content_type(title)
    fields = table.fields if isinstance(table, inspect.StructType) else ()
    return next((notes(field.type) for field in fields if field.encode_name == word), {})


def bare(info: inspect.Type) -> inspect.Type:
    """A type without its notes and its `| None`: TOML has no null, so an optional key is simply left out."""
    info = _required(info)
    return bare(info.type) if isinstance(info, inspect.Metadata) else info


def notes(info: inspect.Type) -> dict[str, Any]:
    """What a type's `msgspec.Meta` holds besides constraints: its description, and its `extra`."""
    info = _required(info)
    return {**(info.extra_json_schema or {}), **(info.extra or {})} if isinstance(info, inspect.Metadata) else {}


def _required(info: inspect.Type) -> inspect.Type:
    if isinstance(info, inspect.UnionType) and info.includes_none and len(info.types) == 2:
        return next(kind for kind in info.types if not isinstance(kind, inspect.NoneType))
    return info
