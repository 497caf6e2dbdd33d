"""The host's role: passing it on, and lending it while the host is away.

An acting host cannot delete the table or free the absent host's seat, so a host loses nothing by a night's sleep.
"""

from collections.abc import Collection
from http import HTTPStatus

from msgspec.structs import replace

from startable.engine.errors import BadInput
from startable.server.errors import Refusal, conflict
from startable.server.tables import timers
from startable.server.tables.commands import Command, logged_change
from startable.server.tables.meta import Seat, TableMeta
from startable.server.tables.position import Change, Position
from startable.server.tables.seating import seat_at

COMMAND = "pass-host"


def can_take_role(seat: Seat) -> bool:
    return seat.has_person and not (seat.host or seat.resigned)


def may_delete(meta: TableMeta, seat: int) -> bool:
    if meta.lent:
        return meta.seats[seat].absent_since is not None
    return meta.seats[seat].host


def pass_role(position: Position, sender: int, command: Command) -> Change:
    """The host gives the role to a guest, or a host who was away takes it back."""
    meta = position.meta
    if meta.seats[sender].absent_since is not None and command.seat in (None, sender):
        return _returned(position, sender)
    if not meta.seats[sender].host:
        raise Refusal(HTTPStatus.FORBIDDEN, "Only the host can pass the role on.")
    if command.seat is None:
        raise BadInput('Say who is to be the host, such as "seat": 1.')
    _check_heir(position, command.seat)
    if meta.seats[command.seat].absent_since is not None:
        return _returned(position, command.seat)
    meta = _hosted_by(meta, meta.seats_held_with(command.seat))
    return logged_change(position, sender, COMMAND, meta, [sender, " makes ", command.seat, " the host."])


def appoint(position: Position, heir: int) -> Change:
    """The operator's choice of a host, which is no loan. It may be the acting host."""
    if not (seat_at(position, heir).host and position.meta.lent):
        _check_heir(position, heir)
    meta = _hosted_by(_with_no_loan(position.meta), position.meta.seats_held_with(heir))
    return logged_change(position, None, COMMAND, meta, ["The operator makes ", heir, " the host."])


def lend(position: Position, heir: int, waited: float) -> Change:
    """Makes a guest the acting host. If an acting host stays away too, the role is still owed to the first."""
    meta, hosts = position.meta, position.meta.hosts
    if not meta.lent:
        for number in hosts:
            meta = meta.seating(number, replace(meta.seats[number], absent_since=position.step + 1))
    meta = _hosted_by(meta, meta.seats_held_with(heir))
    why = f"The table has waited {timers.in_words(waited)} with no sign of "
    return logged_change(position, None, COMMAND, meta, [why, hosts[0], ", so ", heir, " acts as the host."])


def give_back(position: Position) -> Change | None:
    """Returns the role to an absent host who has moved since."""
    for number, seat in enumerate(position.meta.seats):
        if seat.absent_since is not None and position.meta.last_moves.get(number, -1) > seat.absent_since:
            return _returned(position, number)
    return None


def _returned(position: Position, number: int) -> Change:
    absent = [each for each, seat in enumerate(position.meta.seats) if seat.absent_since is not None]
    meta = _hosted_by(_with_no_loan(position.meta), absent)
    return logged_change(position, None, COMMAND, meta, [number, " is the host again."])


def _check_heir(position: Position, number: int) -> None:
    if not can_take_role(seat_at(position, number)):
        raise conflict("Only a guest who is still in the game can become the host.")


def _with_no_loan(meta: TableMeta) -> TableMeta:
    return replace(meta, seats=tuple(replace(seat, absent_since=None) for seat in meta.seats))


def _hosted_by(meta: TableMeta, hosts: Collection[int]) -> TableMeta:
    return replace(meta, seats=tuple(replace(seat, host=number in hosts) for number, seat in enumerate(meta.seats)))
