"""Digests that name a game's content, and the kept versions of its built-in content.

Saved states hold these digests, so what they are computed from must never change.
"""

from collections.abc import Callable, Container, Iterator
from functools import cache
from hashlib import blake2b
from importlib.resources.abc import Traversable
from typing import Any, get_args

import msgspec
from msgspec import Struct

from startable.engine.content import PICTURE_KEY, Image, Name, Source, Wording, is_picture_id
from startable.engine.title import Title

_DIGEST_BYTES = 8


def content_digest(content: object) -> str:
    """Hashes every value, and the order of pieces. A schema can gain a field with a default and keep its digests.

    Pictures are left out: another version of Pillow may give the same file another id.
    """
    return _digest(_values(content))


def layout_digest(content: object) -> str:
    """Hashes only which pieces there are, and their order, since a state may refer to a piece by its position."""
    return _digest(list(_piece_paths(content, "")))


def play_digest(content: object) -> str:
    """Like `content_digest`, but without what cannot change play: pieces' names, wording, pictures and sources."""
    return _digest(_values(content, _cosmetic_fields))


@cache
def version_files(title: Title[Any, Any]) -> list[Traversable]:
    """Each version of the built-in content, oldest first, as NUMBER-DIGEST.json. Another package's game has none."""
    folder = title.folder / "content" / "versions"
    found = [file for file in folder.iterdir() if file.name.endswith(".json")] if folder.is_dir() else []
    return sorted(found, key=_number)


def version_of(title: Title[Any, Any], content: object) -> int | None:
    """Which version of the built-in content this is. None if a pack has changed it."""
    digest = content_digest(content)
    return next((_number(file) for file in version_files(title) if digest in file.name), None)


def without_defaults(value: object) -> Any:
    """Content as plain tables and lists, with only the fields that differ from their defaults."""
    if isinstance(value, Struct):
        keys = dict(zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True))
        return {keys[name]: without_defaults(item) for name, item in _fields(value).items()}
    if isinstance(value, dict):
        return {key: without_defaults(item) for key, item in value.items()}
    return [without_defaults(item) for item in value] if isinstance(value, list | tuple) else value


def _number(file: Traversable) -> int:
    return int(file.name.partition("-")[0])


def _digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value, order="deterministic"), digest_size=_DIGEST_BYTES).hexdigest()


@cache
def _defaults(kind: type[Struct]) -> dict[str, object]:
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in sorted(msgspec.structs.fields(kind), key=lambda field: field.name)
    }


def _fields(struct: Struct) -> dict[str, object]:
    """The fields that differ from their defaults, sorted by name."""
    defaults = _defaults(type(struct))
    return {name: value for name, default in defaults.items() if (value := getattr(struct, name)) != default}


@cache
def _cosmetic_fields(kind: type[Struct]) -> Container[str]:
    marks = [get_args(cosmetic)[1] for cosmetic in (Name, Wording, Image)]
    return {
        field.name
        for field in msgspec.structs.fields(kind)
        if any(part == Source or part in marks for part in (field.type, *get_args(field.type)))
    }


def _values(value: object, left_out: Callable[[type[Struct]], Container[str]] = lambda kind: ()) -> object:
    if isinstance(value, Struct):
        fields = {name: item for name, item in _fields(value).items() if name not in left_out(type(value))}
        if is_picture_id(fields.get(PICTURE_KEY)):
            del fields[PICTURE_KEY]
        return value.__struct_config__.tag, _values(fields, left_out)
    if isinstance(value, dict):
        return [(key, _values(item, left_out)) for key, item in value.items()]
    return [_values(item, left_out) for item in value] if isinstance(value, list | tuple) else value


def _piece_paths(value: object, path: str) -> Iterator[str]:
    """The dotted key of each struct that is an item of a table or a list."""
    if isinstance(value, Struct):
        for name, item in _fields(value).items():
            yield from _piece_paths(item, f"{path}.{name}")
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, Struct):
                yield f"{path}.{key}"
            yield from _piece_paths(item, f"{path}.{key}")
