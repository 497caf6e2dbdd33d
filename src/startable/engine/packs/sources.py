"""Which source vouches for which keys of a piece, and taking that claim away from what a pack has changed."""

from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

from startable.engine.content import FROM_PACK
from startable.engine.packs.keys import bare, notes

T = TypeVar("T")


@cache
def claims(struct: type[Struct]) -> dict[str, tuple[str, ...]]:
    """For each field that holds a source, the fields that it speaks for. `source` has all that no other has."""
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    found = {field.name: notes(field.type)["covers"] for field in info.fields if "covers" in notes(field.type)}
    if "source" in struct.__struct_fields__:
        taken = {"source", *found, *(name for names in found.values() for name in names)}
        rest = (field.name for field in info.fields if field.name not in taken and not _holds_pieces(field.type))
        found = {"source": tuple(rest), **found}
    return found


def _holds_pieces(info: inspect.Type) -> bool:
    """Pieces within a piece have sources of their own."""
    kind = bare(info)
    if isinstance(kind, inspect.DictType):
        return _holds_pieces(kind.value_type)
    return isinstance(kind, inspect.StructType) and any(field.name == "source" for field in kind.fields)


def claim_changes(value: T, original: Any) -> T:
    """The same content, with "pack" as the source of all that differs from the original, whatever it claimed."""
    marked: Any = value
    if isinstance(value, dict):
        marked = {key: claim_changes(item, (original or {}).get(key)) for key, item in value.items()}
    elif isinstance(value, Struct) and value != original:
        given = msgspec.structs.asdict(value)
        fields = {name: claim_changes(item, getattr(original, name, None)) for name, item in given.items()}
        for source, covered in claims(type(value)).items():
            if original is None or any(given[name] != getattr(original, name) for name in (source, *covered)):
                fields[source] = FROM_PACK
        marked = msgspec.structs.replace(value, **fields)
    result: T = marked
    return result
