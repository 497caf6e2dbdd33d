"""The Void's options and content. Never compile this module: msgspec validates by its annotations."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from startable.engine.content import Id, Name, Piece, Section, Source, covers

DEFAULT_ROUND_LIMIT = 50

Shape = Literal["cross", "tee", "straight", "bend"]
Effect = Literal["none", "drain", "refresh", "pit", "boulders"]
Power = Literal["advance", "survey", "bore", "discover", "energy", "lay", "jump", "filter"]

_Amount = Annotated[int, Meta(ge=0, le=99)]
_Cost = Annotated[int, Meta(ge=1, le=99)]


class Options(Struct, frozen=True):
    round_limit: Annotated[
        int,
        Meta(
            ge=0,
            le=1000,
            title="Round limit",
            description="A house rule: after this round the pawn nearest the centre wins. 0 is no limit.",
        ),
    ] = DEFAULT_ROUND_LIMIT


class Technology(Piece, frozen=True, kw_only=True):
    name: Name


class CardKind(Piece, frozen=True, kw_only=True):
    name: Name
    count: _Amount
    shape: Shape = "cross"
    effect: Effect = "none"
    amount: _Amount = 0


class Artifact(Piece, frozen=True, kw_only=True):
    name: Name
    sums: tuple[Annotated[int, Meta(ge=2, le=12)], ...] = ()
    doubles: bool = False
    power: Power
    amount: Annotated[int, Meta(ge=1, le=99)] = 1
    trigger_source: Annotated[Source, covers("name", "sums", "doubles")] = "stand-in"


class Costs(Piece, frozen=True, kw_only=True):
    advance: _Cost
    survey: _Cost
    bore: _Cost
    discover: _Cost


class Energy(Piece, frozen=True, kw_only=True):
    start: _Amount
    cap: _Cost


class Hand(Piece, frozen=True, kw_only=True):
    size: Annotated[int, Meta(ge=1, le=6)]


class Content(Section, frozen=True, kw_only=True):
    technology: Technology
    cards: Annotated[dict[Id, CardKind], Meta(max_length=40)]
    artifacts: Annotated[dict[Id, Artifact], Meta(max_length=40)]
    costs: Costs
    energy: Energy
    hand: Hand
