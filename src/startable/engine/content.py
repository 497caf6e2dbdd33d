"""The types that every game's content is made of.

A field's docstring explains its key in exported packs. A `description` says in words what a pattern takes.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, Final, Literal, Protocol

import msgspec

from startable.engine.errors import Mistake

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
