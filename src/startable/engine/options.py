"""A game's typed options: describing them to people, and reading the values that people give."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import inspect

from startable.engine.errors import BadInput, quote, unknown
from startable.engine.title import Title


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    help: str
    default: object
    choices: tuple[object, ...] = ()
    bounds: tuple[int, int] | None = None
    is_code: bool = False
    """It takes a saved game's text code, which people paste or bring as a file."""

    @property
    def expected(self) -> str:
        if self.bounds:
            return f"a whole number from {self.bounds[0]} to {self.bounds[1]}"
        if self.choices:
            return "one of " + ", ".join(str(choice).lower() for choice in self.choices)
        return f"a value such as {self.default!r}"


def describe_options(title: Title[Any, Any]) -> list[Option]:
    """Reads each field's `msgspec.Meta`: its title, its description and both of its bounds.

    Its `extra_json_schema` may hold "enum", for choices that a Literal cannot hold, or "format": "code".
    """
    struct = inspect.type_info(title.options_type)
    assert isinstance(struct, inspect.StructType)
    return [_describe(field) for field in struct.fields]


def _describe(field: inspect.Field) -> Option:
    kind = field.type
    notes: dict[str, Any] = {}
    if isinstance(kind, inspect.Metadata):
        notes = kind.extra_json_schema or {}
        kind = kind.type
    choices: tuple[object, ...] = tuple(notes.get("enum", ()))
    bounds = None
    if isinstance(kind, inspect.LiteralType):
        choices = kind.values
    elif isinstance(kind, inspect.BoolType):
        choices = (True, False)
    elif isinstance(kind, inspect.IntType) and kind.ge is not None and kind.le is not None:
        bounds = (kind.ge, kind.le)
    label, text = notes.get("title", field.name), notes.get("description", "")
    return Option(field.name, label, text, field.default, choices, bounds, notes.get("format") == "code")


def read_options(title: Title[Any, Any], given: Mapping[str, object]) -> object:
    """Values may also be text, as a command line or a form gives them."""
    options = {option.name: option for option in describe_options(title)}
    types = {field.name: field.type for field in msgspec.structs.fields(title.options_type)}
    values = {}
    for name, value in given.items():
        if name not in options:
            raise unknown(f"option of {title.name}", name, options)
        try:
            values[name] = msgspec.convert(value, types[name], strict=False)
        except msgspec.ValidationError:
            raise BadInput(f"The option {name} takes {options[name].expected}, not {quote(value)}.") from None
    return title.options_type(**values)
