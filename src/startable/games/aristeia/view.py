"""What one seat sees of Aristeia!. Never compile this module: it declares msgspec types.

Characters and Tactics go by their ids, other abilities by their place in the content, and hexes and sites by name.
"""

from typing import Annotated

from msgspec import Meta, Struct

from startable.games.aristeia.schema import Symbols

Count = Annotated[int, Meta(ge=0, le=10_000)]
Seat = Annotated[int, Meta(ge=0, le=1)]


class _Strict(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    pass


class FighterView(_Strict, frozen=True):
    id: str
    place: str
    """A hex, or "waiting", "bench" or "infirmary"."""
    damage: Count
    harm: Count
    """Damage that is about to land."""
    states: list[str]
    blue_states: list[str]
    poison: Count
    taunter: str | None
    boons: list[str]
    """The Tactics that are lending it skills."""
    tokens: Count
    """Victory Point tokens or Hunter's Trophies."""


class TeamView(_Strict, frozen=True):
    fighters: list[FighterView]
    home: list[Annotated[int, Meta(ge=1, le=6)]]
    points: Count
    frags: Count
    round_points: Count
    round_frags: Count
    earnings: dict[str, Count]
    revealed: list[str]
    """Its plan, as far as it has been revealed."""
    planned: Count
    boost: Count
    kept_count: Count
    hand_size: Count
    deck_size: Count
    discards: list[str]
    shown: list[str]
    """Cards that everyone knows to be in its hand."""
    seen: list[str]
    """Cards that everyone knows it kept."""
    flag: str | None
    """The zone where its flag lies."""
    bearer: str | None
    """Its character that carries the rival's flag."""


class DieView(_Strict, frozen=True):
    id: str
    face: Annotated[int, Meta(ge=0, le=5)]
    """Its place among the die's faces."""


class SideView(_Strict, frozen=True):
    fighter: str
    extra: str
    dice: list[DieView]
    cancelled: list[DieView]
    picked: list[DieView]
    symbols: Annotated[list[Symbols], Meta(max_length=500)]
    used: list[str]


class RollView(_Strict, frozen=True):
    kind: Annotated[str, Meta(pattern="^(attack|action|leave|pass|catch)$")]
    seat: Seat
    first: SideView
    second: SideView | None
    action: str | None
    goal: str | None
    """The character aimed at or, when leaving, the hex."""
    repeated: bool
    covered: bool
    answered: bool
    thrown: bool
    done: bool


class Arena(_Strict, frozen=True):
    """All that everyone knows."""

    round: Count
    turn: Annotated[int, Meta(ge=0, le=4)]
    underdog: Seat | None
    first_underdog: Seat | None
    teams: Annotated[list[TeamView], Meta(min_length=2, max_length=2)]
    active: str | None
    activated: list[str]
    action_points: Count
    movement_points: list[Count]
    """What is left from each Move, oldest first."""
    spent: list[str]
    roll: RollView | None
    attack_from: str | None
    site: str | None
    scored: bool
    scorched: list[str]
    owners: dict[str, Seat]
    counter: str | None
    holder: str | None


class Secrets(_Strict, frozen=True):
    """What only a team's own player knows."""

    kept: list[str]
    hand: list[str]
    plan: list[str]


class QuestionView(Struct, frozen=True):
    kind: str
    seat: int
    subject: str | None
    target: str | None
    ability: str | None
    trigger: str | None
    """For a window, the moment that opened it."""
    count: int
    """For a displacement, the hexes left."""


class View(Struct, frozen=True):
    seat: int | None
    scenario: str
    arena: Arena
    own: Secrets | None
    questions: list[QuestionView]
    """One for each seat that is due."""
    ending: str | None
    winners: list[int]
