"""Which source field covers which keys of a piece, and marking what a pack has changed as coming from the pack."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, inspect

from startable.engine.content import FROM_PACK
from startable.engine.packs.keys import bare, notes


def source_fields(piece: Struct) -> dict[str, tuple[str, ...]]:
    """For each field that holds a source, the fields that it covers. `source` covers all that no other does,
    but for a picture.

    An optional source that is not given covers nothing, so adding one to a schema leaves stored content as it was.
    """
    declared = _declared_sources(type(piece))
    given = {source: covered for source, covered in declared.items() if getattr(piece, source) is not None}
    for source in declared.keys() - given.keys():
        given["source"] += declared[source]
    return given


@cache
def _declared_sources(struct: type[Struct]) -> dict[str, tuple[str, ...]]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    found = {field.name: notes(field.type)["covers"] for field in info.fields if "covers" in notes(field.type)}
    if "source" in struct.__struct_fields__:
        taken = {"source", *found, *(name for names in found.values() for name in names)}
        rest = (
            field.name
            for field in info.fields
            if field.name not in taken and not _holds_pieces(field.type) and "picture" not in notes(field.type)
        )
        found = {"source": tuple(rest), **found}
    return found


def _holds_pieces(info: inspect.Type) -> bool:
    """Whether a field holds pieces, which have sources of their own."""
    kind = bare(info)
    if isinstance(kind, inspect.DictType):
        return _holds_pieces(kind.value_type)
    return isinstance(kind, inspect.StructType) and any(field.name == "source" for field in kind.fields)


def mark_changes(value: Any, original: Any) -> Any:
    """The same content, with "pack" as the source of all that differs from the original, whatever it claimed."""
    if isinstance(value, dict):
        return {key: mark_changes(item, (original or {}).get(key)) for key, item in value.items()}
    if not isinstance(value, Struct) or value == original:
        return value
    given = msgspec.structs.asdict(value)
    fields = {name: mark_changes(item, getattr(original, name, None)) for name, item in given.items()}
    for source, covered in source_fields(value).items():
        if original is None or any(given[name] != getattr(original, name) for name in (source, *covered)):
            fields[source] = FROM_PACK
    return msgspec.structs.replace(value, **fields)
