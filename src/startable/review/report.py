"""What a review finds. `startable review --json` prints these structures. Chances are from 0 to 1."""

from typing import Literal

from msgspec import Struct

Unit = Literal["chances", "points"]
Method = Literal["learned", "playouts", "estimate"]
"""Whether positions were valued by learned weights, by games played to the end, or by the game's own estimate."""


class Line(Struct, frozen=True):
    """What a seat did, or could have done, up to the next thing that it would learn."""

    actions: list[str]
    words: str
    click: list[str]
    """The actions that its first click sends."""


class Mistake(Struct, frozen=True):
    step: int
    """The replay's step just before it."""
    turn: str
    loss: float
    margin: float
    """The loss is within this of the truth, 19 times in 20."""
    before: float
    """How the seat would have stood after the better line."""
    played: Line
    better: Line
    why: str
    """The reason that a hint would give for the better line, if the game gives any."""
    repeats: list[int]
    """The other steps at which the same chance was missed. `loss` is that of all the misses as one."""


class SeatReview(Struct, frozen=True):
    """`start`, all of `by_choices`, `luck`, `by_new_missions` and `by_resigning` add up to `result`."""

    seat: int
    name: str
    choices: int
    """How many it made, leaving out forced and automatic ones."""
    mistakes: int
    """How many of them lost more than the noise can explain."""
    lost: float
    """What those gave away in all."""
    start: float
    by_choices: list[float]
    """What each seat's mistakes did to this one."""
    luck: float
    """The rest: dice, cards, and slips too small to measure."""
    by_new_missions: float
    """In a campaign, from each mission's result to the chance at the start of the next."""
    by_resigning: float
    result: float
    costliest: list[Mistake]
    """The costliest first."""


class Standing(Struct, frozen=True):
    step: int
    values: list[float]
    """For each seat."""


class Review(Struct, frozen=True):
    game: str
    unit: Unit
    method: Method
    title: str
    """What the values are, such as "Chance of winning"."""
    cooperative: bool
    seats: list[SeatReview]
    chart: list[Standing]
    """From the first step to the one that ended the game."""
    margin: float
    """A typical point of the chart is within this of what endless playouts would give, 19 times in 20."""
