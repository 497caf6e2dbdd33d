"""What a rated table allows, so that nobody escapes a loss and nobody is rated for another's play."""

from collections.abc import Sequence
from typing import Any

from startable.engine.errors import BadInput
from startable.engine.title import Title
from startable.server.errors import conflict
from startable.server.tables.meta import Seat, TableMeta

KEEPS_ITS_PLAYER = "In a rated game each seat stays with its player. For another device, use Your player."
NO_HINTS = "A rated game has no hints."
NO_DELETING = "A rated game cannot be deleted until it is over. You can resign."
_NO_BOTS = "No bot plays in a rated game, except for someone who is out of it."


def is_offered(title: Title[Any, Any]) -> bool:
    return not title.cooperative and title.player_counts[-1] > 1


def check_new(title: Title[Any, Any], seats: Sequence[Seat], timer: int | None, seed_chosen: bool, own: bool) -> None:
    """`own` says that the content is not the server's, but was uploaded or drafted by the table's maker."""
    problems = {
        f"{title.name} has no ratings, since its players are not rivals.": not is_offered(title),
        "A rated table needs two or more people, and no bots.": len(seats) < 2 or any(seat.bot for seat in seats),
        "At a rated table you can take only one seat.": sum(not seat.open for seat in seats) > 1,
        "A rated table needs a time for each move, so that nobody can escape a loss by staying away.": timer is None,
        "A rated table cannot have a chosen seed.": seed_chosen,
        "A rated table can use only the server's own packs.": own,
    }
    if problem := next((problem for problem, holds in problems.items() if holds), None):
        raise BadInput(problem)


def refuse(meta: TableMeta, why: str) -> None:
    if meta.rated:
        raise conflict(why)


def check(before: TableMeta, after: TableMeta, sender: int | None) -> None:
    """Every change to an unfinished rated table passes here, so no command can forget these rules."""
    if after.timer != before.timer:
        raise conflict("A rated table keeps the time for each move that it was set with.")
    if after.paused and not before.paused and sender is not None:
        raise conflict("A rated game cannot be paused.")
    if not before.started:
        _check_players(after.seats)
    elif after.seats is not before.seats:
        for old, new in zip(before.seats, after.seats, strict=True):
            _check_seat(old, new)


def _check_players(seats: Sequence[Seat]) -> None:
    players = [seat.player for seat in seats if not seat.open]
    if any(seat.bot for seat in seats):
        raise conflict(_NO_BOTS)
    if None in players:
        raise conflict("A seat at a rated table needs a player. Send a player's key.")
    if len(set(players)) < len(players):
        raise conflict("At a rated table you can take only one seat.")


def _check_seat(old: Seat, new: Seat) -> None:
    if new.player != old.player and not (new.forgotten and new.resigned):
        raise conflict(KEEPS_ITS_PLAYER)
    if new.bot != old.bot and (old.resigned or not new.resigned):
        raise conflict(_NO_BOTS)


def conceals_deal(meta: TableMeta) -> bool:
    """Until play begins. Otherwise a host could set table after table, and keep the one that favours their seat."""
    return meta.rated and not meta.started


def is_called_off(meta: TableMeta) -> bool:
    """Whether someone ran out of time before their first move. They may never have seen the game start."""
    return any(seat.out_of_time and number not in meta.last_moves for number, seat in enumerate(meta.seats))
