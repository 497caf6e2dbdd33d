"""Rates a finished game by OpenSkill's Plackett-Luce model, in the transaction of the step that ends it."""

from collections.abc import Sequence
from functools import partial

import msgspec

from startable.engine.result import Result
from startable.server.tables import rated
from startable.server.tables.meta import Seat
from startable.server.tables.milestones import Milestone
from startable.store import ratings
from startable.store.ratings import RatedSeat, Rating
from startable.store.rows import Query

NEWCOMER = Rating(mu=1500.0, sigma=250.0, games=0)
_BETA, _TAU = 125.0, 2.5
"""These and a newcomer's sigma are the library's defaults times 30, which makes a point about as large as Elo's."""
PROVISIONAL_GAMES = 10


class Standing(msgspec.Struct):
    """A rating as players see it."""

    rating: int
    games: int
    provisional: bool


class SeatChange(Standing):
    """A seat's rating after a game."""

    seat: int
    change: int


def standing(rating: Rating) -> Standing:
    return Standing(round(rating.mu), rating.games, rating.games < PROVISIONAL_GAMES)


def seat_change(seat: RatedSeat) -> SeatChange:
    after = standing(Rating(seat.mu_after, seat.sigma_after, seat.games))
    return SeatChange(after.rating, after.games, after.provisional, seat.seat, after.rating - round(seat.mu_before))


def record(milestone: Milestone) -> Query[None] | None:
    before, meta, result = milestone.before, milestone.after.meta, milestone.after.result
    if not (meta.rated and milestone.ended and before and result) or rated.is_called_off(meta):
        return None
    seated = [seat.player for seat in before.meta.seats]  # someone who asks to be forgotten leaves in this step
    rate = partial(_rate, places(result, meta.seats))
    return partial(ratings.record, table_id=milestone.row.id, game=milestone.row.game, seated=seated, rate=rate)


def places(result: Result, seats: Sequence[Seat]) -> list[int]:
    """How many beat each seat. Winners come first, then the rest by score, and last all who left the game."""

    def merit(number: int) -> tuple[int, int]:
        if seats[number].resigned:
            return 0, 0
        return (2, 0) if number in result.winners else (1, result.scores[number])

    merits = [merit(number) for number in range(len(seats))]
    return [sum(other > own for other in merits) for own in merits]


def _rate(ranks: Sequence[int], known: list[Rating | None]) -> list[tuple[Rating, Rating]]:
    from openskill.models import PlackettLuce

    model = PlackettLuce(NEWCOMER.mu, NEWCOMER.sigma, beta=_BETA, tau=_TAU)
    before = [rating or NEWCOMER for rating in known]
    after = model.rate([[model.rating(old.mu, old.sigma)] for old in before], ranks=[*map(float, ranks)])
    return [(old, Rating(new.mu, new.sigma, old.games + 1)) for old, (new,) in zip(before, after, strict=True)]
