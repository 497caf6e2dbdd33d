"""Reynoldsworld's options and content. Never compile this module: msgspec validates by its annotations."""

from typing import Annotated

from msgspec import Meta, Struct

from startable.engine.content import Id, Name, Piece, Section, Source, covers
from startable.engine.options import offered

PREFERENCES = {"route": ("thrifty", "safest"), "overload": ("hottest", "coolest", "ask")}
"""How a player likes a click on the map to be flown. The first value of each is the default."""

_Text = Annotated[str, Meta(max_length=300)]
_Round = Annotated[int, Meta(ge=1, le=20)]
_Points = Annotated[int, Meta(ge=0, le=9999)]
_Dice = Annotated[tuple[Annotated[int, Meta(ge=1, le=20)], ...], Meta(min_length=6, max_length=6)]
"""The sides of one die for each planet."""


def _maps(content: "Content") -> dict[str, str]:
    return {key: sheet.name for key, sheet in content.maps.items()}


class Options(Struct, frozen=True):
    map: Annotated[
        str,
        offered(_maps),
        Meta(
            title="Map",
            description="The cakewalk is gentle, the maze is walled, and the sieve leaves three rounds to build.",
        ),
    ] = "standard"


class Rounds(Piece, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=2, le=20)]
    systems: Annotated[int, Meta(ge=2, le=20)]
    speeds: Annotated[tuple[Annotated[int, Meta(ge=1, le=12)], ...], Meta(min_length=1, max_length=19)]


class Circles(Piece, frozen=True, kw_only=True):
    shield: Annotated[int, Meta(ge=1, le=5)]
    reactor: Annotated[int, Meta(ge=1, le=6)]


class FirstColony(Piece, frozen=True, kw_only=True):
    bonus: Annotated[tuple[_Points, ...], Meta(max_length=19)]


class Map(Piece, frozen=True, kw_only=True):
    name: Name
    blurb: _Text = ""
    hexes: Annotated[str, Meta(max_length=6000)]
    ship_rows: Annotated[int, Meta(ge=3, le=10)]
    last_launch: _Round
    supply_dice: _Dice
    colonist_dice: _Dice
    set_up_source: Annotated[Source, covers("last_launch", "supply_dice", "colonist_dice")] = "stand-in"


class Verdict(Section, frozen=True, kw_only=True):
    least: _Points
    title: Name
    text: _Text


class Solo(Piece, frozen=True, kw_only=True):
    rival_die: Annotated[int, Meta(ge=6, le=100)]
    verdicts: Annotated[tuple[Verdict, ...], Meta(min_length=1, max_length=12)]
    words_source: Annotated[Source, covers("verdicts")] = "stand-in"


class Content(Section, frozen=True, kw_only=True):
    rounds: Rounds
    circles: Circles
    first_colony: FirstColony
    maps: Annotated[dict[Id, Map], Meta(min_length=1, max_length=20)]
    solo: Solo
