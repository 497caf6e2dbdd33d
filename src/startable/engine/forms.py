"""Notes that a game's schema puts on a field, for the workshop's forms. None of them changes what a pack may say."""

from collections.abc import Mapping
from typing import Literal

import msgspec

Notation = Literal["colour", "paragraph", "lines"]


def label(text: str) -> msgspec.Meta:
    """What a form calls the field, where its key would not do: "Hit points" for `hp`."""
    return msgspec.Meta(extra={"label": text})


def choice_labels(labels: Mapping[str, str]) -> msgspec.Meta:
    """What a form calls some of a Literal's values. The others are shown as they are written, without hyphens.

    The label for "" is that of leaving an optional field out.
    """
    return msgspec.Meta(extra={"choice_labels": labels})


def item_labels(*labels: str, first: int = 1) -> msgspec.Meta:
    """What a form calls each place of a list, such as "from" and "to". In a single label, `{}` counts from `first`."""
    return msgspec.Meta(extra={"item_labels": {"labels": labels, "first": first}})


def refers_to(table: str, *also: str, by: Literal["id", "name"] = "id") -> msgspec.Meta:
    """Marks text, or a list of texts, that names an entry of another table. `also` are further values that it takes.

    `table` is a dotted key. In it, `{field}` stands for that field of the nearest table around that gives it, as in
    "factions.{faction}.elites". With a leading dot it is the nearest table of that name around, as in ".actions".
    """
    return msgspec.Meta(extra={"refers_to": {"table": table, "also": also, "by": by}})


def belongs_to(table: str) -> msgspec.Meta:
    """Like `refers_to`, for a piece's owner. The piece is listed, copied and removed with its owner."""
    return msgspec.Meta(extra={"refers_to": {"table": table, "also": (), "by": "id", "owner": True}})


def tokens(symbols: Mapping[str, str], table: str = "", separator: str = " ") -> msgspec.Meta:
    """Marks text that is a row of tokens, which a form has people pick: any of `symbols`, and the ids of `table`.

    `symbols` gives each one's name. An entry of `table` is shown in its `colour`, if it has one.
    """
    return msgspec.Meta(extra={"tokens": {"symbols": symbols, "table": table, "separator": separator}})


def written_as(notation: Notation) -> msgspec.Meta:
    """Marks text as a colour, as prose, or as lines whose layout matters. Long text is otherwise taken for prose."""
    return msgspec.Meta(extra={"notation": notation})


def starts_as(value: object) -> msgspec.Meta:
    """The value that a form gives the field in a new piece. Otherwise it is the default, or else the least."""
    return msgspec.Meta(extra={"starts_as": value})


def advanced() -> msgspec.Meta:
    """Marks a field that few pieces need. A form folds it away while it has its default."""
    return msgspec.Meta(extra={"advanced": True})
