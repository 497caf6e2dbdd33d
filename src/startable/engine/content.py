"""The types that every game's content is made of."""

from typing import Annotated, Literal

import msgspec

Source = Literal["book", "reported", "stand-in"]
"""Where a piece comes from: the rulebook, public descriptions of the game, or us."""

Id = Annotated[str, msgspec.Meta(pattern=r"\A[a-z][a-z0-9_-]{0,23}\Z")]
"""A piece's key. It appears in actions and in the names of metrics."""

Name = Annotated[str, msgspec.Meta(min_length=1, max_length=40)]


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A TOML table whose keys are fixed."""


class Piece(Section, frozen=True, kw_only=True):
    source: Source = "stand-in"
