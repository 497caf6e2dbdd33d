"""Reynoldsworld's options and content. Never compile this module: msgspec validates by its annotations."""

from typing import Annotated

from msgspec import Meta, Struct

from startable.engine.content import Id, Image, Name, Piece, Section, Source, covers
from startable.engine.forms import item_labels, label
from startable.engine.options import described, offered
from startable.kit.notation import SIDES, WORDS

PREFERENCES = {"route": ("thrifty", "safest"), "overload": ("hottest", "coolest", "ask")}
"""How a player likes a click on the map to be flown. The first value of each is the default."""

_Text = Annotated[str, Meta(max_length=300)]
_Round = Annotated[int, Meta(ge=1, le=20)]
_Points = Annotated[int, Meta(ge=0, le=9999)]
_Dice = Annotated[
    tuple[Annotated[int, Meta(ge=1, le=20), SIDES], ...],
    Meta(min_length=6, max_length=6),
    WORDS,
    item_labels("Planet {}"),
]
"""The sides of one die for each planet."""


def _maps(content: "Content") -> dict[str, str]:
    return {key: sheet.name for key, sheet in content.maps.items()}


def _about_maps(content: "Content") -> dict[str, str]:
    return {key: sheet.blurb for key, sheet in content.maps.items()}


class Options(Struct, frozen=True):
    map: Annotated[
        str,
        offered(_maps),
        described(_about_maps),
        Meta(
            title="Map",
            description="The cakewalk is gentle, the maze is walled, and the sieve leaves three rounds to build.",
        ),
    ] = "standard"


class Rounds(Piece, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=2, le=20), label("Rounds")]
    """How many rounds a game has."""
    systems: Annotated[int, Meta(ge=2, le=20), label("Systems a round")]
    """The most that a player builds in one round."""
    speeds: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=12)], ...], Meta(min_length=1, max_length=19), item_labels("Round {}")
    ]
    """The speed of a ship launched in round 1, 2 and so on."""


class Circles(Piece, frozen=True, kw_only=True):
    shield: Annotated[int, Meta(ge=1, le=5)]
    """The impacts that one shield takes."""
    reactor: Annotated[int, Meta(ge=1, le=6)]
    """The overloads that one reactor takes."""


class FirstColony(Piece, frozen=True, kw_only=True):
    bonus: Annotated[tuple[_Points, ...], Meta(max_length=19), item_labels("Round {}", first=2)]
    """The points for founding it in round 2, 3 and so on. Later ones get none."""


class Map(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    blurb: Annotated[_Text, label("Description")] = ""
    """A line about it, shown where a map is chosen."""
    hexes: Annotated[str, Meta(max_length=6000)]
    """The drawing. One character is one hex. Neighbours in a column are two lines apart,
    and the next column is two characters over and one line down. At most 26 columns and 600 hexes.

    .  clear space     ~  light nebula    *  dark nebula    #  an empty hex, which cannot be entered
    R  Reynoldsworld   1 to 6  the planets
    """
    ship_rows: Annotated[int, Meta(ge=3, le=10), label("Ship's rows")]
    """The height of the ship's grid, which is always six squares wide."""
    last_launch: _Round
    """The round in which every ship that is still in the yard must launch."""
    supply_dice: _Dice
    """The sides of the die that sets the supply rate of each planet: 4 for a D4."""
    colonist_dice: _Dice
    """The sides of the die that sets the colonist rate of each planet: 6 for a D6."""
    image: Image = ""
    """A picture that lies dimmed behind the hexes, and stands at the head of the printed sheet."""
    set_up_source: Annotated[Source, covers("supply_dice", "colonist_dice")] = "stand-in"
    """Where the dice come from."""
    launch_source: Annotated[Source | None, covers("last_launch")] = None
    """Where the last launch comes from, if not from where the map does."""


class Verdict(Section, frozen=True, kw_only=True):
    least: Annotated[_Points, label("From a score of")]
    """The lowest score that earns it. The first verdict's is 0."""
    title: Name
    """Its heading."""
    text: _Text
    """What it says."""


class Solo(Piece, frozen=True, kw_only=True):
    rival_die: Annotated[int, Meta(ge=6, le=100), SIDES, label("Rival's die")]
    """The sides of the rival's die. On 1 to 6 the rival reaches that planet."""
    verdicts: Annotated[tuple[Verdict, ...], Meta(min_length=1, max_length=12)]
    """The verdicts, from the worst up."""
    words_source: Annotated[Source, covers("verdicts")] = "stand-in"
    """Where the verdicts come from."""


class Content(Section, frozen=True, kw_only=True):
    rounds: Rounds
    """The round track."""
    circles: Annotated[Circles, label("Wear on systems")]
    """The circles in a system, crossed off as it wears out."""
    first_colony: FirstColony
    """The bonus for founding the game's first colony."""
    maps: Annotated[dict[Id, Map], Meta(min_length=1, max_length=20)]
    """A map, with its ship and its set-up. Each game is played on one."""
    solo: Annotated[Solo, label("Solo game")]
    """The game for one."""
