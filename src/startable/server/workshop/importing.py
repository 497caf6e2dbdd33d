"""Makes a draft out of a pack. Its mistakes come along, as long as the forms can show and mend them all."""

import math
from collections.abc import Mapping
from typing import Any

from msgspec import inspect

from startable.engine import packs
from startable.engine.errors import BadPack
from startable.engine.packs.differences import type_within
from startable.engine.packs.keys import bare, content_type
from startable.engine.packs.layers import pictures_of, unchecked_tree
from startable.engine.packs.validation import Validation
from startable.engine.registry import find_title
from startable.server.workers.pack_jobs import Source
from startable.server.workshop import documents
from startable.server.workshop.documents import Document


class _NoField(Exception):
    """No form has a place for some value, as with a misspelt key."""


def imported(source: Source) -> tuple[str, Document, Mapping[str, bytes]]:
    """A pack as a draft: its game, its document and its pictures."""
    pack = source.read()
    title = find_title(pack.game)
    try:
        tree = packs.apply_packs(title, [pack]).tree
    except BadPack as refusal:
        try:
            tree = _for_forms(unchecked_tree(title, pack), content_type(title))
        except (BadPack, _NoField):
            raise refusal from None
    return title.id, documents.document_of(title, tree, pack.name), pictures_of([pack], tree)


def _for_forms(value: Any, info: inspect.Type | None) -> Any:
    """The value with its sound parts spelt as a checked pack's are, and the others as they were written."""
    if info is None:
        raise _NoField
    validation, kind = Validation(), bare(info)
    normalized = validation.normalize(value, info)
    if not validation.mistakes:
        return normalized
    if isinstance(value, dict) and isinstance(kind, inspect.StructType | inspect.DictType):
        if isinstance(kind, inspect.DictType) and not all(_is_id(word, kind) for word in value):
            raise _NoField
        return {word: _for_forms(inner, type_within(info, word)) for word, inner in value.items()}
    if isinstance(value, list) and isinstance(kind, inspect.TupleType | inspect.CollectionType):
        return [_for_forms(item, type_within(info, place)) for place, item in enumerate(value)]
    has_control = isinstance(kind, inspect.StrType | inspect.IntType | inspect.FloatType | inspect.LiteralType)
    if has_control and (isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))):
        return value
    raise _NoField


def _is_id(word: str, table: inspect.DictType) -> bool:
    return bool(Validation().normalize(word, table.key_type) == word)
