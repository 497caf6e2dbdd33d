"""The types that every game's content is made of.

A field's docstring explains its key in exported packs. A `description` says in words what a pattern takes.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Final, Literal, Protocol

import msgspec

from startable.engine.errors import BadInput, Mistake

Source = Literal["book", "reported", "stand-in", "pack"]
"""Where a piece comes from: the rulebook, public descriptions of the game, us, or a user's pack."""

FROM_PACK: Final = "pack"

Id = Annotated[
    str,
    msgspec.Meta(
        pattern=r"\A[a-z][a-z0-9_-]{0,23}\Z", description="an id (a letter, then up to 23 letters, digits, - or _)"
    ),
]
"""A piece's key. It appears in actions and in the names of metrics."""

Name = Annotated[
    str,
    msgspec.Meta(max_length=40, pattern=r"\A\S([^\n\t]*\S)?\Z", description="a name of 1 to 40 characters"),
]

Wording = Annotated[str, msgspec.Meta(max_length=400, extra={"wording": True, "notation": "paragraph"})]
"""A piece's own words, shown in place of those that are made from its keys. They change no rule."""

PICTURE_KEY: Final = "image"
_PICTURE_ID = r"[0-9a-f]{32}\.webp"

Image = Annotated[
    str,
    msgspec.Meta(
        pattern=rf"\A({_PICTURE_ID})?\Z",
        description="the name of a PNG, JPEG or WebP file in the pack's folder or zip",
        extra={"picture": True},
    ),
]
"""For a field called `image`. A pack gives a file's name, and checked content holds the picture's id or nothing."""


def is_picture_id(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(_PICTURE_ID, value) is not None


class BadNotation(BadInput):
    """A value that is meant to be in a field's notation, but cannot be read. The message follows the field's key."""


def notation(
    read: Callable[[object], object], also: Mapping[str, object], write: Callable[[Any], object] | None = None
) -> msgspec.Meta:
    """Lets a pack write a field in a second way, whose JSON Schema is `also`.

    `read` turns that into the field's own form, and gives any other value back. `write` is its reverse.
    """
    return msgspec.Meta(extra={"read": read, "also": also, "write": write})


def covers(*fields: str) -> msgspec.Meta:
    """Marks a field as the source of the named fields, which the piece's own `source` then does not cover."""
    return msgspec.Meta(extra={"covers": fields})


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A TOML table whose keys are fixed."""


class Piece(Section, frozen=True, kw_only=True):
    source: Source = "stand-in"
    """Where it comes from. Whatever you change or add shows as "pack", so you can leave this alone."""


class Named(Protocol):
    @property
    def name(self) -> str: ...


def duplicate_names(key: str, pieces: Mapping[str, Named]) -> Iterator[Mistake]:
    """Yields a mistake for each piece that has the name of an earlier one, most often after a copy and paste."""
    first: dict[str, str] = {}
    for word, piece in pieces.items():
        other = first.setdefault(piece.name.casefold(), word)
        if other != word:
            yield Mistake(f"{key}.{word}.name", f"{key}.{other} is also called {piece.name!r}. Rename one of them.")
