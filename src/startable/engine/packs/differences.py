"""Makes the pack that turns the built-in content into some other: it holds only what differs."""

from collections.abc import Collection
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from startable.engine.packs.keys import Tree, bare, content_type, join
from startable.engine.packs.layers import apply_packs
from startable.engine.packs.reading import Pack
from startable.engine.title import Title


@cache
def original_tree(title: Title[Any, Any]) -> Tree:
    """The built-in content, spelt as a checked pack's tree is."""
    return apply_packs(title, []).tree


def pack_for(title: Title[Any, Any], tree: Tree, name: str, unread: Collection[str] = ()) -> Pack:
    """`tree` is the whole content, and may have mistakes. The rules ignore `unread`, so those are left out."""
    difference = _Difference(unread)
    changes = difference.between(original_tree(title), tree, content_type(title), "")
    return Pack(name, name, title.id, changes, tuple(difference.remove), tuple(difference.replace))


def type_within(info: inspect.Type | None, word: str | int) -> inspect.Type | None:
    """The type of a table's key or of a list's item, with its notes. None if there is no such thing."""
    kind = info and bare(info)
    if isinstance(kind, inspect.StructType):
        return next((field.type for field in kind.fields if field.encode_name == word), None)
    if isinstance(kind, inspect.TupleType):
        return dict[str | int, inspect.Type](enumerate(kind.item_types)).get(word)
    if isinstance(kind, inspect.DictType):
        return kind.value_type
    return kind.item_type if isinstance(kind, inspect.CollectionType) else None


def fields_in_order(struct: inspect.StructType) -> list[inspect.Field]:
    """As people would list them: the name first, and last the optional fields that the struct inherits."""
    inherited = {name for base in struct.cls.__bases__ for name in getattr(base, "__struct_fields__", ())}
    return sorted(
        struct.fields, key=lambda field: (field.name != "name", field.name in inherited and not field.required)
    )


def default_of(field: inspect.Field) -> object:
    """As a tree would hold it. None if the field has none."""
    if field.required:
        return None
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return msgspec.json.decode(msgspec.json.encode(default))


class _Difference:
    def __init__(self, unread: Collection[str]) -> None:
        self.remove: list[str] = []
        self.replace: list[str] = []
        self._unread = unread

    def between(self, old: Tree, new: Tree, info: inspect.Type | None, key: str) -> Tree:
        self.remove += [join(key, word) for word in old if word not in new and join(key, word) not in self._unread]
        changes: Tree = {}
        for word, value in new.items():
            before, inner, place = old.get(word), type_within(info, word), join(key, word)
            if place in self._unread or (before is None and _is_default(info, word, value)):
                continue
            if not (isinstance(value, dict) and isinstance(before, dict)):
                if value != before or type(value) is not type(before):
                    changes[word] = self._whole(value, inner, place)
            elif _is_reordered(before, value, inner):
                self.replace.append(place)
                changes[word] = self._whole(value, inner, place)
            elif within := self.between(before, value, inner, place):
                changes[word] = within
        return changes

    def _whole(self, value: Any, info: inspect.Type | None, key: str) -> Any:
        """A value that is written in full, but for the keys that go without saying."""
        if isinstance(value, dict):
            return self.between({}, value, info, key)
        if isinstance(value, list):
            kept = ((place, item) for place, item in enumerate(value) if join(key, str(place)) not in self._unread)
            return [self._whole(item, type_within(info, place), join(key, str(place))) for place, item in kept]
        return value


def _is_default(info: inspect.Type | None, word: str, value: object) -> bool:
    kind = info and bare(info)
    fields = kind.fields if isinstance(kind, inspect.StructType) else ()
    defaults = [default_of(field) for field in fields if field.encode_name == word]
    return any(value == default and type(value) is type(default) for default in defaults)


def _is_reordered(old: Tree, new: Tree, info: inspect.Type | None) -> bool:
    """Whether merging, which keeps old entries first, would give a table another order. The order decides the deal."""
    is_table = info is not None and isinstance(bare(info), inspect.DictType)
    return is_table and list(new) != [word for word in {**old, **new} if word in new]
