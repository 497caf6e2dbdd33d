"""The options and content of ETHER3D6 Takedown. Never compile this module: msgspec validates by its annotations."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from startable.engine.content import Id, Image, Name, Piece, Section
from startable.engine.forms import item_labels, label
from startable.engine.options import described
from startable.kit.notation import RANGE, SECONDS

Face = Annotated[int, Meta(ge=1, le=6)]
Range = Annotated[tuple[Face, Face], RANGE, item_labels("from", "to")]

_Seconds = Annotated[int, Meta(ge=1, le=3600), SECONDS]
_Columns = Annotated[int, Meta(ge=1, le=3)]
_SYMBOLS = item_labels("Spark", "Wave", "Core")


def _about_transfers(content: object) -> dict[int | str, str]:
    return {
        12: "Easy: three dice of 4 will do.",
        15: "Hard: a row must average 5.",
        18: "Desperate: only three sixes will do.",
        "random": "One of 12, 15 and 18, unknown until the missiles fly.",
    }


class Options(Struct, frozen=True):
    clock: Annotated[
        Literal["real", "paced"],
        Meta(
            title="Clock",
            description="Real: you race the server's clock. Paced: each round costs a fixed time, so nobody hurries.",
        ),
    ] = "paced"
    tempo: Annotated[
        float,
        Meta(
            ge=1,
            le=2,
            multiple_of=0.5,
            title="Tempo",
            description="How fast either clock runs. 1 is the rulebook's; a screen is quicker than paper.",
            extra_json_schema={"enum": [1, 1.5, 2]},
        ),
    ] = 1.0
    round_seconds: Annotated[
        int,
        Meta(
            ge=5,
            le=180,
            title="Seconds a round",
            description="What a round costs on the paced clock. In stage 4 it costs a third of that.",
        ),
    ] = 45
    transfer: Annotated[
        Literal[12, 15, 18, "random"],
        described(_about_transfers),
        Meta(title="Transfer card", description="The total that each symbol must reach in stage 4."),
    ] = "random"


class Clock(Piece, frozen=True, kw_only=True):
    setbacks: Annotated[tuple[_Seconds, _Seconds, _Seconds, _Seconds], item_labels("Setback {}", first=2)]
    """The seconds before each of setbacks 2, 3, 4 and 5."""
    transfer: _Seconds
    """The seconds that stage 4 lasts."""


class Replication(Piece, frozen=True, kw_only=True):
    boxes: Annotated[int, Meta(ge=1, le=12)]
    """How many each symbol has."""


class EfficiencySection(Piece, frozen=True, kw_only=True):
    rerolls: Annotated[int, Meta(ge=1, le=6)]
    """What completing it gives in a stability check. Sections are stacked in this order."""
    rows: Annotated[
        tuple[Annotated[tuple[Range, Range, Range], _SYMBOLS], ...],
        Meta(min_length=1, max_length=4),
        item_labels("Row {}"),
    ]
    """From the bottom up. Each has a box for spark, wave and core: the lowest and the highest die that marks it."""


class Stability(Piece, frozen=True, kw_only=True):
    rows: Annotated[tuple[Face, ...], Meta(min_length=1, max_length=6), item_labels("Row {}")]
    """The value of each row, from the bottom up."""


class Housing(Piece, frozen=True, kw_only=True):
    columns: Annotated[tuple[_Columns, _Columns, _Columns], label("Boxes"), _SYMBOLS]
    """How many research boxes spark, wave and core have."""


class Housings(Section, frozen=True, kw_only=True):
    a: Annotated[Housing, label("Housing A")]
    """One of the four housings."""
    b: Annotated[Housing, label("Housing B")]
    """One of the four housings."""
    c: Annotated[Housing, label("Housing C")]
    """One of the four housings."""
    d: Annotated[Housing, label("Housing D")]
    """One of the four housings."""


class Shape(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    squares: Annotated[
        tuple[Annotated[str, Meta(pattern=r"\A[A-Da-d.]{1,3}\Z", description="1 to 3 of A, B, C, D or a dot")], ...],
        Meta(min_length=1, max_length=3),
        item_labels("Row {}"),
    ]
    """Its rows, from the top. A letter is a square of that housing, and a dot is a gap."""


class Card(Piece, frozen=True, kw_only=True):
    name: Name
    """Its heading."""
    story: Annotated[str, Meta(max_length=400)]
    """What it says. What it makes the players do comes from the rules."""
    image: Image = ""
    """Its picture."""


class Cards(Section, frozen=True, kw_only=True):
    stage1: Card
    """The card that opens a stage."""
    stage2: Card
    """The card that opens a stage."""
    stage3: Card
    """The card that opens a stage."""
    stage4: Card
    """The card that opens a stage."""
    setback1: Card
    """A setback card."""
    setback2: Card
    """A setback card."""
    setback3: Card
    """A setback card."""
    setback4: Card
    """A setback card."""
    setback5: Card
    """A setback card."""
    outcome1: Card
    """An ending, from the best to the worst."""
    outcome2: Card
    """An ending, from the best to the worst."""
    outcome3: Card
    """An ending, from the best to the worst."""


class Awards(Section, frozen=True, kw_only=True):
    replication: Card
    """An award."""
    efficiency: Card
    """An award."""
    stability: Card
    """An award."""
    research: Card
    """An award."""


class Content(Section, frozen=True, kw_only=True):
    clock: Clock
    """The timings, at tempo 1."""
    replication: Replication
    """The area of stage 1."""
    efficiency: Annotated[
        dict[Id, Annotated[EfficiencySection, label("section")]],
        Meta(min_length=1, max_length=6),
        label("Efficiency sections"),
    ]
    """A section of the efficiency area."""
    stability: Stability
    """The stability area."""
    housings: Housings
    """The research area."""
    shapes: Annotated[
        dict[Id, Annotated[Shape, label("power source")]], Meta(min_length=1, max_length=12), label("Power sources")
    ]
    """A power source to produce. Each housing must be in at least one."""
    cards: Annotated[Cards, label("Story cards")]
    """The story cards."""
    awards: Awards
    """The awards for single players."""
