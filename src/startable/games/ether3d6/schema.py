"""The options and content of ETHER3D6 Takedown. Never compile this module: msgspec validates by its annotations."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from startable.engine.content import Id, Name, Piece, Section

Face = Annotated[int, Meta(ge=1, le=6)]
Range = tuple[Face, Face]

_Seconds = Annotated[int, Meta(ge=1, le=3600)]
_Columns = Annotated[int, Meta(ge=1, le=3)]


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
        Meta(title="Transfer card", description="The total that each symbol must reach in stage 4."),
    ] = "random"


class Clock(Piece, frozen=True, kw_only=True):
    setbacks: tuple[_Seconds, _Seconds, _Seconds, _Seconds]
    transfer: _Seconds


class Replication(Piece, frozen=True, kw_only=True):
    boxes: Annotated[int, Meta(ge=1, le=12)]


class EfficiencySection(Piece, frozen=True, kw_only=True):
    rerolls: Annotated[int, Meta(ge=1, le=6)]
    rows: Annotated[tuple[tuple[Range, Range, Range], ...], Meta(min_length=1, max_length=4)]


class Stability(Piece, frozen=True, kw_only=True):
    rows: Annotated[tuple[Face, ...], Meta(min_length=1, max_length=6)]


class Housing(Piece, frozen=True, kw_only=True):
    columns: tuple[_Columns, _Columns, _Columns]


class Housings(Section, frozen=True, kw_only=True):
    a: Housing
    b: Housing
    c: Housing
    d: Housing


class Shape(Piece, frozen=True, kw_only=True):
    name: Name
    squares: Annotated[
        tuple[Annotated[str, Meta(pattern=r"\A[A-Da-d.]{1,3}\Z")], ...], Meta(min_length=1, max_length=3)
    ]


class Card(Piece, frozen=True, kw_only=True):
    name: Name
    story: Annotated[str, Meta(max_length=400)]


class Cards(Section, frozen=True, kw_only=True):
    stage1: Card
    stage2: Card
    stage3: Card
    stage4: Card
    setback1: Card
    setback2: Card
    setback3: Card
    setback4: Card
    setback5: Card
    outcome1: Card
    outcome2: Card
    outcome3: Card


class Awards(Section, frozen=True, kw_only=True):
    replication: Card
    efficiency: Card
    stability: Card
    research: Card


class Content(Section, frozen=True, kw_only=True):
    clock: Clock
    replication: Replication
    efficiency: Annotated[dict[Id, EfficiencySection], Meta(min_length=1, max_length=6)]
    stability: Stability
    housings: Housings
    shapes: Annotated[dict[Id, Shape], Meta(min_length=1, max_length=12)]
    cards: Cards
    awards: Awards
