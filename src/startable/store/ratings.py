"""Each player's rating in each game, and what each rated table did to it. Both outlive the table."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from startable.store.schema import players, rated_seats, ratings


class Rating(NamedTuple):
    """An estimate of skill in points, and its standard deviation."""

    mu: float
    sigma: float
    games: int


class RatedSeat(NamedTuple):
    table_id: str
    seat: int
    player_id: str
    game: str
    mu_before: float
    sigma_before: float
    mu_after: float
    sigma_after: float
    games: int
    """The player's rated games, with this one."""


Rate = Callable[[list[Rating | None]], Sequence[tuple[Rating, Rating]]]
"""From each seat's rating, or None for a newcomer's, to its rating before and after the game."""


def of_player(connection: sa.Connection, player_id: str) -> dict[str, Rating]:
    """By game."""
    return {game: rating for (_, game), rating in of_players(connection, [player_id]).items()}


def of_players(connection: sa.Connection, player_ids: Collection[str]) -> dict[tuple[str, str], Rating]:
    """By player and game."""
    rows = connection.execute(ratings.select().where(ratings.c.player_id.in_(player_ids)))
    return {(row.player_id, row.game): Rating(row.mu, row.sigma, row.games) for row in rows}


def seats_at(connection: sa.Connection, table_ids: Collection[str]) -> list[RatedSeat]:
    query = rated_seats.select().where(rated_seats.c.table_id.in_(table_ids))
    return [RatedSeat(**row) for row in connection.execute(query.order_by(rated_seats.c.seat)).mappings()]


def record(connection: sa.Connection, table_id: str, game: str, seated: Sequence[str | None], rate: Rate) -> None:
    """Rates a game, unless it has been: a backup can bring back a deleted table from before its end."""
    living = _lock(connection, [player for player in seated if player])
    if seats_at(connection, [table_id]):
        return
    known = of_players(connection, living)
    changes = rate([known.get((player or "", game)) for player in seated])
    for seat, (player, (old, new)) in enumerate(zip(seated, changes, strict=True)):
        if player is not None and player in living:
            _add(connection, RatedSeat(table_id, seat, player, game, old.mu, old.sigma, new.mu, new.sigma, new.games))


def pass_on(connection: sa.Connection, player_id: str, heir_id: str) -> None:
    """Gives the heir a player's ratings in the games where the heir has none. Adding two up would reward farming."""
    if heir_id not in _lock(connection, [player_id, heir_id]):
        return
    kept = list(of_player(connection, heir_id))
    for table in (ratings, rated_seats):
        moving = table.update().where(table.c.player_id == player_id, table.c.game.not_in(kept))
        connection.execute(moving.values(player_id=heir_id))


def restore(source: sa.Connection, target: sa.Connection, diverged: Collection[str]) -> None:
    """Counts a backup's games that the target has not. A table that went another way there keeps its own result."""
    present = {tuple(row) for row in target.execute(sa.select(*rated_seats.primary_key))}
    for row in source.execute(rated_seats.select().order_by(rated_seats.c.games)).mappings():
        seat = RatedSeat(**row)
        missing = (seat.table_id, seat.seat) not in present and seat.table_id not in diverged
        if missing and _lock(target, [seat.player_id]):
            _add(target, seat)


def _lock(connection: sa.Connection, player_ids: Collection[str]) -> set[str]:
    """Those that exist. Other servers wait to rate them, and take them in the same order, until this one commits."""
    query = sa.select(players.c.id).where(players.c.id.in_(player_ids)).order_by(players.c.id)
    return set(connection.scalars(query.with_for_update(key_share=True)))


def _add(connection: sa.Connection, seat: RatedSeat) -> None:
    """Applies the seat's change to the present rating, which after a restore need not be the one that it began from."""
    connection.execute(rated_seats.insert().values(seat._asdict()))
    now = of_player(connection, seat.player_id).get(seat.game, Rating(seat.mu_before, seat.sigma_before, 0))
    new = Rating(
        seat.mu_after + (now.mu - seat.mu_before), seat.sigma_after * (now.sigma / seat.sigma_before), now.games + 1
    )
    connection.execute(ratings.delete().where(ratings.c.player_id == seat.player_id, ratings.c.game == seat.game))
    connection.execute(ratings.insert().values(player_id=seat.player_id, game=seat.game, **new._asdict()))
