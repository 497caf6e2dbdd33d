"""Describes a game's content types for the editor's forms. `static/workshop/schema.js` has the same shapes."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect

from startable.engine.packs.differences import default_of, fields_in_order
from startable.engine.packs.glossary import field_docs
from startable.engine.packs.keys import Tree, bare, content_type, notes
from startable.engine.title import Title

_LONGEST_LINE = 120
"""Text that may be longer is prose, and gets a box of several lines."""
_USUAL_LABELS = {"picture": "Picture", "wording": "Your own wording"}
_GAP = re.compile(r"\s{2,}")


def describe(title: Title[Any, Any]) -> Tree:
    """The content's own type as `root`, and the fields of every struct in it as `groups`."""
    describer = _Describer(getattr(title.part("validation"), "KEYS_BY_CHOICE", {}))
    return {"root": describer.node(content_type(title), _Context()), "groups": describer.groups}


class _Context(msgspec.Struct, frozen=True):
    """What a field says of the values within it."""

    notes: dict[str, Any] = {}
    rows: str = ""
    """The table below its docstring, which explains its choices."""
    literals: Sequence[tuple[object, ...]] = ()
    """The values of its Literals as they are declared. msgspec sorts them."""


class _Describer:
    def __init__(self, keys_by_choice: dict[type, tuple[str, dict[str, tuple[str, ...]]]]) -> None:
        self.groups: list[Tree] = []
        self._numbers: dict[type, int] = {}
        self._keys_by_choice = keys_by_choice

    def node(self, info: inspect.Type, context: _Context) -> Tree:
        kind, own = bare(info), notes(info)
        noted = {**context.notes, **own}
        passed_on = {word: noted[word] for word in ("refers_to", "tokens", "choice_labels") if word in noted}
        inner = msgspec.structs.replace(context, notes=passed_on)
        labels = own.get("item_labels", {"labels": (), "first": 1})
        match kind:
            case inspect.StructType():
                return {"kind": "group", "group": self._group(kind), "noun": _noun(kind)}
            case inspect.DictType():
                item = self.node(kind.value_type, msgspec.structs.replace(inner, notes={}))
                entry = {"item": item | _given(noun=notes(kind.value_type).get("label"))}
                return {"kind": "table", "id": self.node(kind.key_type, inner), **entry, **_lengths(kind)}
            case inspect.TupleType():
                return {"kind": "row", "items": [self.node(item, inner) for item in kind.item_types], **labels}
            case inspect.CollectionType():
                item = self.node(kind.item_type, inner) | _given(noun=notes(kind.item_type).get("label"))
                return {"kind": "list", "item": item, **labels, **_lengths(kind)}
            case inspect.LiteralType():
                declared = next((values for values in context.literals if {*values} == {*kind.values}), kind.values)
                return {"kind": "choice", "choices": _choices(declared, noted, context.rows)}
            case inspect.BoolType():
                return {"kind": "flag"}
            case inspect.IntType() | inspect.FloatType():
                return {"kind": "number", **_given(min=kind.ge, max=kind.le, whole=isinstance(kind, inspect.IntType))}
            case inspect.StrType():
                return _text(kind, noted, context.rows)
        return {"kind": "other"}

    def _group(self, struct: inspect.StructType) -> int:
        if struct.cls not in self._numbers:
            self._numbers[struct.cls] = len(self.groups)
            group: dict[str, Any] = {}
            self.groups.append(group)
            group["fields"] = [self._field(struct, field) for field in _in_order(struct) if not _is_source(field)]
            if struct.cls in self._keys_by_choice:
                group["selector"], group["keys"] = self._keys_by_choice[struct.cls]
        return self._numbers[struct.cls]

    def _field(self, struct: inspect.StructType, field: inspect.Field) -> Tree:
        noted = notes(field.type)
        text, _, rows = field_docs(struct.cls).get(field.name, "").partition("\n\n")
        literals = list(_literals(get_type_hints(struct.cls)[field.name]))
        node = self.node(field.type, _Context(rows=rows, literals=literals))
        usual = next((label for note, label in _USUAL_LABELS.items() if note in noted), _in_words(field.encode_name))
        return {
            "key": field.encode_name,
            "label": noted.get("label", usual),
            "help": re.sub(r":$", ".", " ".join(text.split())),
            "node": node,
            "required": field.required,
            **_given(
                legend=rows if node["kind"] == "text" and rows else None,
                default=default_of(field),
                start=noted.get("starts_as"),
                advanced=noted.get("advanced"),
                unset=noted.get("choice_labels", {}).get(""),
            ),
        }


def _in_words(key: object) -> str:
    words = re.sub(r"(?<=[a-z])(?=\d)", " ", re.sub(r"(?<=\w)[-_]", " ", str(key)))
    return words[:1].upper() + words[1:]


def _noun(struct: inspect.StructType) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", struct.cls.__name__).lower()


def _in_order(struct: inspect.StructType) -> list[inspect.Field]:
    """Single values come first, and then the fields that hold others."""
    single = [field for field in fields_in_order(struct) if not _holds_others(field.type)]
    return single + [field for field in struct.fields if _holds_others(field.type)]


def _holds_others(info: inspect.Type) -> bool:
    kind = bare(info)
    if isinstance(kind, inspect.CollectionType):
        return isinstance(bare(kind.item_type), inspect.StructType)
    return isinstance(kind, inspect.StructType | inspect.DictType)


def _is_source(field: inspect.Field) -> bool:
    """A source needs no form, since whatever a pack changes has the source "pack"."""
    kind = bare(field.type)
    return field.name.endswith("source") and isinstance(kind, inspect.LiteralType) and "stand-in" in kind.values


def _literals(annotation: object) -> Iterator[tuple[object, ...]]:
    if get_origin(annotation) is Literal:
        yield get_args(annotation)
    else:
        for argument in get_args(annotation):
            yield from _literals(argument)


def _text(kind: inspect.StrType, noted: Tree, rows: str) -> Tree:
    if reference := noted.get("refers_to"):
        return {"kind": "reference", **reference, "also": _choices(reference["also"], noted, rows)}
    if "tokens" in noted:
        return {"kind": "tokens", **noted["tokens"]}
    if "picture" in noted:
        return {"kind": "picture"}
    is_prose = (kind.max_length or 0) > _LONGEST_LINE
    usual = "lines" if rows else "paragraph" if is_prose else "line"
    pattern = kind.pattern and kind.pattern.replace(r"\A", "^").replace(r"\Z", "$")
    return {"kind": "text", "notation": noted.get("notation", usual), **_given(max=kind.max_length, pattern=pattern)}


def _choices(values: Sequence[object], noted: Tree, rows: str) -> list[Tree]:
    explained = dict(_explanations(rows, {str(value) for value in values}))
    labels = noted.get("choice_labels", {})
    return [
        {"value": value, "label": labels.get(value, _in_words(value)), **explained.get(str(value), {})}
        for value in values
    ]


def _explanations(rows: str, values: set[str]) -> Iterator[tuple[str, Tree]]:
    """Reads rows of `value, value   what they do`. An indented line continues a row, and any other is a heading."""
    heading = ""
    for row in re.sub(r"\n +", " ", rows).splitlines():
        first, *rest = _GAP.split(row, maxsplit=1)
        if not rest:
            heading = _in_words(first.removesuffix(":"))
            continue
        for value in values.intersection(first.split(", ")):
            yield value, {"help": rest[0][:1].upper() + rest[0][1:].rstrip(".") + ".", "heading": heading}


def _lengths(kind: inspect.DictType | inspect.CollectionType) -> Tree:
    return _given(min=kind.min_length, max=kind.max_length)


def _given(**values: object) -> Tree:
    return {word: value for word, value in values.items() if value is not None}
