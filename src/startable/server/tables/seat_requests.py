"""Asking for a seat back with nothing but the table's link.

Nothing proves who asks: it may be a rival in a second browser, who then also vouches. So a request is safe only in
that everyone is told, the holder has time to refuse, and the table says for good who let the newcomer in.
Silence alone never gives a seat away: where no other player can vouch, the operator must.
"""

from http import HTTPStatus

from msgspec.structs import replace

from startable.engine.scene import Words
from startable.server.errors import Refusal, conflict
from startable.server.ids import new_token
from startable.server.tables import rated, seating, timers
from startable.server.tables.commands import Command, logged_change
from startable.server.tables.meta import Seat, SeatRequest, TableMeta
from startable.server.tables.position import Change, Position
from startable.store.players import Device

QUICK_WAIT = 2 * 60
"""The holder's time to refuse at a quick table. An owner who has lost the seat has no page of it open."""
WAIT_WITH_A_PAGE_OPEN = 15 * 60
SLOW_WAIT = 86_400
"""At any other table, or the time for one move if that is longer."""
BREAKS = (10 * 60, 86_400)
"""How long a table takes no request after its first and its second refusal. After a third it takes none at all."""
OPERATOR = "the operator"


def can_be_asked_for(seat: Seat) -> bool:
    return seat.has_person and not seat.resigned


def request_for(meta: TableMeta, number: int) -> SeatRequest | None:
    """A request is kept by one of its holder's seats, and is for them all."""
    return next(filter(None, (meta.seats[each].request for each in meta.seats_held_with(number))), None)


def asked_by(meta: TableMeta, player: str) -> tuple[int, SeatRequest] | None:
    asked = ((number, seat.request) for number, seat in enumerate(meta.seats) if seat.request)
    return next(((number, request) for number, request in asked if request.player == player), None)


def seconds_left(request: SeatRequest, now: float) -> float | None:
    """Until the asker can take the seat. None until someone has agreed."""
    return max(0.0, request.refusable_until - now) if request.vouched_by else None


def ask(position: Position, number: int, device: Device, now: float, wait: float) -> Change | None:
    """`wait` is the holder's time to refuse. A repeat does nothing."""
    meta, seat = position.meta, seating.seat_at(position, number)
    if (own := asked_by(meta, device.player)) and own[0] in meta.seats_held_with(number):
        return None
    rated.refuse(meta, rated.KEEPS_ITS_PLAYER)
    if position.state.over:
        raise conflict("The game is over.")
    if own or meta.seats_of(device.player):
        raise conflict("You have already asked for a seat here." if own else "You have a seat at this table.")
    if not can_be_asked_for(seat):
        raise conflict("Only the seat of a person who is still in the game can be asked for.")
    if request_for(meta, number):
        raise conflict("Someone has already asked for that seat. If that was not you, tell the others to refuse.")
    _check_break(meta, now)
    seating.with_former_holder(position, meta, number)  # refuses now what would be refused in the end
    request = SeatRequest(device.player, device.label, position.step + 1, now, now + wait)
    meta = meta.seating(number, replace(seat, request=request))
    return logged_change(position, None, "ask", meta, ["Someone asks for ", number, "'s seat, from another device."])


def _check_break(meta: TableMeta, now: float) -> None:
    refusals = sorted(moment for seat in meta.seats for moment in seat.refused_at)
    instead = "The host or the server's operator can free the seat for you."
    if len(refusals) > len(BREAKS):
        raise conflict(f"This table has refused {len(refusals)} requests, and takes no more. {instead}")
    if refusals and (left := refusals[-1] + BREAKS[len(refusals) - 1] - now) > 0:
        problem = f"A request was refused, so this table takes no other for {timers.in_words(max(60, left))}."
        raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"{problem} {instead}")


def let_in(position: Position, sender: int | None, number: int, now: float) -> Change:
    """The holder's word, or with no sender the operator's, counts at once. Another's leaves the holder time."""
    meta, request = position.meta, _pending(position, number)
    at_once = sender is None or sender in meta.seats_held_with(number)
    if request.vouched_by and not at_once:
        raise conflict("Someone has already let them in. The seat's holder still has time to refuse.")
    request = replace(request, vouched_by=OPERATOR if sender is None else meta.seats[sender].name)
    request = replace(request, refusable_until=now) if at_once else request
    meta = meta.seating(number, replace(meta.seats[number], request=request))
    words: Words = [_who(sender), " agrees to the request for ", number, "'s seat."]
    return logged_change(position, sender, "let-in", meta, words)


def refuse(position: Position, sender: int | None, number: int, now: float) -> Change:
    """Anyone who has a seat can, until the asker has taken it."""
    _pending(position, number)
    words: Words = [_who(sender), " refuses the request for ", number, "'s seat."]
    return logged_change(position, sender, "refuse", _refused(position.meta, number, now), words)


ANSWERS = {"let-in": let_in, "refuse": refuse}


def answer(position: Position, sender: int, command: Command, now: float) -> Change:
    return ANSWERS[command.command](position, sender, sender if command.seat is None else command.seat, now)


def lapse(position: Position, now: float) -> Change | None:
    """Drops a request for a seat that has moved since it was made, and so was not lost."""
    for number, seat in enumerate(position.meta.seats):
        if seat.request and _has_moved(position.meta, number, seat.request):
            words: Words = [number, " is still playing, so the request for the seat is refused."]
            return logged_change(position, None, "refuse", _refused(position.meta, number, now), words)
    return None


def admit(position: Position, number: int, token: str, device: Device, now: float) -> Change:
    """Gives the asker the holder's seats. `token` is for the one that was asked for."""
    meta, request = position.meta, _pending(position, number)
    if meta.seats_of(device.player):
        raise conflict("You have a seat at this table.")
    if request.vouched_by is None:
        raise conflict("Nobody has let you in yet. Another player can, or the server's operator.")
    if left := seconds_left(request, now):
        raise conflict(f"The seat's holder has {timers.in_words(max(1, left))} more in which to refuse.")
    for each in position.meta.seats_held_with(number):
        seat = meta.seats[each].given_to(token if each == number else new_token(), device)
        meta = seating.with_former_holder(position, meta, each)
        meta = meta.seating(each, replace(seat, let_in_by=(*seat.let_in_by, request.vouched_by)))
    # It does not say who agreed, since a forgotten player's name could not be erased from plain text.
    return logged_change(position, number, "move", meta, [number, "'s seat goes to the device that asked, as agreed."])


def _pending(position: Position, number: int) -> SeatRequest:
    request = seating.seat_at(position, number).request
    if request is None:
        raise conflict("Nobody is asking for that seat.")
    if _has_moved(position.meta, number, request):
        raise conflict("That seat has made a move since it was asked for, which refuses the request.")
    return request


def _has_moved(meta: TableMeta, number: int, request: SeatRequest) -> bool:
    return any(meta.last_moves.get(each, -1) > request.step for each in meta.seats_held_with(number))


def _refused(meta: TableMeta, number: int, now: float) -> TableMeta:
    seat = meta.seats[number]
    return meta.seating(number, replace(seat, request=None, refused_at=(*seat.refused_at, now)))


def _who(sender: int | None) -> int | str:
    return OPERATOR.capitalize() if sender is None else sender
