"""The options that players choose, and the content that packs can change."""

from typing import Annotated

from msgspec import Meta, Struct

from startable.authoring import Section


class Options(Struct, frozen=True):
    turns: Annotated[int, Meta(ge=4, le=12, title="Turns", description="How many rocks are mined in all.")] = 12


class Content(Section, frozen=True):
    rocks: Annotated[list[Annotated[int, Meta(ge=1, le=9)]], Meta(min_length=14, max_length=18)]
    """The ore in each rock. They are shuffled into a ring."""
    die: Annotated[list[Annotated[int, Meta(ge=2, le=6)]], Meta(min_length=1, max_length=12)]
    """Its faces: how many rocks ahead the ship can reach."""
