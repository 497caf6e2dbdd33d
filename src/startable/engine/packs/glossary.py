"""What each key of a game's content means: the docstrings of its fields, as comments and as a JSON Schema."""

import ast
import json
import textwrap
from collections.abc import Iterator
from functools import cache
from inspect import cleandoc, getsource
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import inspect

from startable.engine.content import Piece
from startable.engine.packs.keys import Tree, bare, content_type, join, notes
from startable.engine.packs.reading import FORMAT
from startable.engine.packs.validation import expected
from startable.engine.title import Title

WIDTH = 118
_SOURCE = """Where a piece comes from: "book" is the rulebook, "reported" is public descriptions of the game, and
a "stand-in" is made up by us. Whatever you change or add shows as "pack", so you can leave this alone."""
_HEADER_HELP = {
    "game": "The game that this pack is for.",
    "format": "The version of the pack format.",
    "name": "What tables call this pack. Without it, the name of its file or folder.",
    "remove": 'Dotted keys of built-in pieces or values to take out, such as "cards.pit".',
    "replace": "Dotted keys of tables that hold only what this pack gives them, and nothing built in.",
}


@cache
def field_docs(struct: type) -> dict[str, str]:
    """The docstring under each field. Python keeps none of them, so they are read from the source."""
    found: dict[str, str] = {}
    for base in reversed(struct.__mro__):
        try:
            body = ast.parse(textwrap.dedent(getsource(base))).body[0]
        except (OSError, TypeError):
            continue
        assert isinstance(body, ast.ClassDef)
        for field, below in pairwise(body.body):
            if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr):
                found[ast.unparse(field.target)] = cleandoc(ast.literal_eval(below.value))
    return found


def _tables_in(info: inspect.Type, key: str) -> tuple[str, inspect.StructType] | None:
    """The kind of table that a field holds, alone or several, and its heading."""
    kind = bare(info)
    if isinstance(kind, inspect.DictType):
        return _tables_in(kind.value_type, join(key, "ID"))
    if isinstance(kind, inspect.CollectionType):
        return _tables_in(kind.item_type, key)
    return (key, kind) if isinstance(kind, inspect.StructType) else None


def legend(title: Title[Any, Any], sections: list[str]) -> list[str]:
    """Lines that explain every key within these top-level keys, used or not."""
    root = content_type(title)
    assert isinstance(root, inspect.StructType)
    fields = [field for section in sections for field in root.fields if field.encode_name == section]
    about_sources = ["", *_wrap(_SOURCE, "source  ")] if _has_pieces(root) else []
    return [*_legend(root, fields, "", {}), *about_sources]


def _has_pieces(root: inspect.StructType) -> bool:
    structs = [root]
    for struct in structs:
        inner = filter(None, (_tables_in(field.type, "") for field in struct.fields))
        structs += [kind for _, kind in inner if all(kind.cls is not known.cls for known in structs)]
    return any(issubclass(struct.cls, Piece) for struct in structs)


def _legend(
    struct: inspect.StructType, fields: list[inspect.Field], key: str, headings: dict[type, str]
) -> Iterator[str]:
    plain = [field for field in fields if not _tables_in(field.type, "") and field.name != "source"]
    column = max((len(field.encode_name) for field in plain), default=0) + 4
    for field in sorted(plain, key=lambda field: field.name.endswith("source")):
        sentence, _, table = field_docs(struct.cls).get(field.name, "").partition("\n\n")
        takes = expected(field.type)
        text = f"{sentence} {takes[0].upper()}{takes[1:]}.{_if_left_out(field)}"
        if sentence.endswith(":") and isinstance(bare(field.type), inspect.LiteralType):
            text = f"{sentence[:-1]}.{_if_left_out(field)}"
        yield from _wrap(text, f"  {field.encode_name}".ljust(column))
        yield from textwrap.indent(table, " " * (column + 2)).splitlines()
    for field in fields:
        if found := _tables_in(field.type, join(key, field.encode_name)):
            heading, inner = found
            text = field_docs(struct.cls).get(field.name, "") + _how_many(field.type)
            listed = isinstance(bare(field.type), inspect.CollectionType)
            label = f"[[{heading}]]" if listed else f"[{heading}]"
            yield ""
            if inner.cls in headings:
                yield from _wrap(f"{text} Its keys are those of {headings[inner.cls]}.", f"{label}  ", "  ")
                continue
            headings[inner.cls] = label
            yield from _wrap(text, f"{label}  ", "  ")
            yield from _legend(inner, list(inner.fields), heading, headings)


def _wrap(text: str, first: str, later: str | None = None) -> list[str]:
    later = " " * len(first) if later is None else later
    lines = textwrap.wrap(
        " ".join(text.split()), WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )
    return lines or [first.rstrip()]


def _how_many(info: inspect.Type) -> str:
    kind = bare(info)
    if not isinstance(kind, inspect.DictType | inspect.CollectionType):
        return ""
    if isinstance(kind, inspect.DictType) and isinstance(bare(kind.key_type), inspect.LiteralType):
        return f" ID is {expected(kind.key_type)}."
    return f" At most {kind.max_length}." if kind.max_length else ""


def _default(field: inspect.Field) -> Any:
    return None if field.default is msgspec.NODEFAULT else msgspec.to_builtins(field.default)


def _if_left_out(field: inspect.Field) -> str:
    if field.required or field.name.endswith("source"):
        return ""
    default = _default(field)
    return " Optional." if default in (None, "", ()) else f" Default: {json.dumps(default)}."


def json_schema(title: Title[Any, Any]) -> Tree:
    """A pack's JSON Schema, for editors. It requires no key, since a pack need give only what it changes."""
    schema = _schema(content_type(title))
    keys = {"type": "array", "items": {"type": "string"}}
    header: Tree = {"game": {"enum": [title.id]}, "format": {"enum": [FORMAT]}, "name": {"type": "string"}}
    for word, text in _HEADER_HELP.items():
        schema["properties"][word] = {"description": text, **header.get(word, keys)}
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"A pack for {title.name}", **schema}


def _schema(info: inspect.Type) -> Tree:
    if "picture" in notes(info):
        return {"type": "string"}
    also = notes(info).get("also")
    return {"anyOf": [_own_schema(info), also]} if also else _own_schema(info)


def _own_schema(info: inspect.Type) -> Tree:
    kind = bare(info)
    if isinstance(kind, inspect.StructType):
        fields = {field.encode_name: _field_schema(kind, field) for field in kind.fields}
        return {"type": "object", "properties": fields, "additionalProperties": False}
    if isinstance(kind, inspect.DictType):
        entries = _schema(kind.value_type)
        return {"type": "object", "propertyNames": _schema(kind.key_type), "additionalProperties": entries}
    if isinstance(kind, inspect.TupleType):
        size = len(kind.item_types)
        return {"type": "array", "items": list(map(_schema, kind.item_types)), "minItems": size, "maxItems": size}
    if isinstance(kind, inspect.CollectionType):
        return _given(type="array", items=_schema(kind.item_type), minItems=kind.min_length, maxItems=kind.max_length)
    if isinstance(kind, inspect.LiteralType):
        return {"enum": list(kind.values)}
    if isinstance(kind, inspect.IntType):
        return _given(type="integer", minimum=kind.ge, maximum=kind.le)
    if isinstance(kind, inspect.StrType):
        pattern = kind.pattern and kind.pattern.replace(r"\A", "^").replace(r"\Z", "$")
        return _given(type="string", pattern=pattern, minLength=kind.min_length, maxLength=kind.max_length)
    return {"type": "boolean"} if isinstance(kind, inspect.BoolType) else {}


def _field_schema(struct: inspect.StructType, field: inspect.Field) -> Tree:
    meaning = field_docs(struct.cls).get(field.name) or notes(field.type).get("description")
    return {**_given(description=meaning, default=_default(field)), **_schema(field.type)}


def _given(**keywords: object) -> Tree:
    return {word: value for word, value in keywords.items() if value is not None}
