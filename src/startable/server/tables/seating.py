"""Who sits where: taking a seat, moving it to another device, giving it to a bot, and leaving it."""

from http import HTTPStatus

from msgspec.structs import replace

from startable.engine import internal
from startable.engine.holders import MAX_FORMER_HOLDERS, FormerHolder
from startable.engine.records import Line
from startable.server.bots import USUAL_BOT
from startable.server.errors import Refusal, conflict
from startable.server.ids import hash_token
from startable.server.tables import forfeits, rated
from startable.server.tables.commands import Command, logged_change
from startable.server.tables.meta import Handover, Seat, TableMeta
from startable.server.tables.names import bot_name, named_apart, person_name
from startable.server.tables.position import Change, Position
from startable.store.players import Device

HANDOVER_SECONDS = 600


def claim(position: Position, seat: int, name: str | None, token: str, device: Device | None = None) -> Change:
    """Seats a person. Where the table's maker took no seat, the first to sit down is the host."""
    if not seat_at(position, seat).open:
        raise conflict("That seat is taken.")
    name = device.name if device and not name else name
    holder = Seat(person_name(name, seat), host=not position.meta.hosted).given_to(token, device)
    return logged_change(position, seat, "sit", _newly_seated(position.meta, seat, holder), [seat, " sits down."])


def offer(position: Position, seat: int, code: str, now: float, device_id: str | None = None) -> Change:
    """Stores a code that moves the seat, in place of any earlier one. `now` is wall time, which outlives a restart."""
    if not position.state.over:
        rated.refuse(position.meta, rated.KEEPS_ITS_PLAYER)
    holder = replace(position.meta.seats[seat], handover=Handover(hash_token(code), now + HANDOVER_SECONDS, device_id))
    return Change("command", seat, "handover", position.state, position.meta.seating(seat, holder), [])


def take_over(position: Position, seat: int, code: str, token: str, now: float, device: Device | None = None) -> Change:
    holder = seat_at(position, seat)
    if holder.handover is None or holder.handover.code_hash != hash_token(code) or now > holder.handover.until:
        raise stale_code()
    meta = position.meta.seating(seat, moved(position, holder).given_to(token, device))
    return logged_change(position, seat, "move", meta, [seat, " moves to another device."])


def moved(position: Position, seat: Seat) -> Seat:
    """Counts a move to another device, which the table discloses. After the end there are no secrets to see."""
    return seat if position.state.over else replace(seat, moves=seat.moves + 1)


def stale_code() -> Refusal:
    return Refusal(HTTPStatus.FORBIDDEN, "That code is wrong, used or too old. Ask for a new one at the old device.")


def resign(position: Position, sender: int, command: Command) -> Change:
    """Resigns. The game ends if no contest is left. Otherwise a bot plays the seat to the end."""
    seat = position.meta.seats[sender]
    if seat.resigned or not position.meta.started:
        raise conflict("You have already resigned." if seat.resigned else "The game has not started.")
    seat = replace(seat, resigned=True, request=None)
    meta = position.meta.seating(sender, seat)
    left = [number for number, other in enumerate(meta.seats) if not other.resigned]
    cooperative = internal.title(position.state.game).cooperative
    if all(meta.seats[number].bot for number in left) if cooperative else len(left) <= 1:
        state = internal.concede(position.state, [] if cooperative else left)
        return Change("command", sender, "resign", state, replace(meta, paused=False), [Line([sender, " resigns."])])
    meta = meta.seating(sender, replace(seat, bot=USUAL_BOT))
    return logged_change(position, sender, "resign", meta, [sender, " resigns, and a bot plays on."])


def hand_to_bot(position: Position, sender: int, command: Command) -> Change:
    number = _target(position, sender, command)
    seat = position.meta.seats[number]
    if seat.bot and command.bot in (None, seat.bot):
        raise conflict("A bot already plays that seat.")
    if seat.resigned and number == sender:
        raise conflict("You have resigned.")
    bot = command.bot or USUAL_BOT
    text = f"The bot in seat {number + 1} is now {bot}." if seat.bot else f"A bot takes over seat {number + 1}."
    if seat.open:
        meta = _newly_seated(position.meta, number, Seat(bot_name(number), bot=bot))
    else:
        meta = position.meta.seating(number, replace(seat, bot=bot, bot_for_one_turn=False))
    return logged_change(position, sender, command.command, meta, [text])


def time_out(position: Position, number: int) -> Change:
    if position.meta.rated:
        return forfeits.time_out(position, number)
    meta = position.meta.seating(number, replace(position.meta.seats[number], bot=USUAL_BOT))
    return logged_change(position, None, "timeout", meta, [number, " ran out of time, so a bot stands in."])


def return_to_seat(position: Position, sender: int, command: Command) -> Change:
    number = _target(position, sender, command)
    seat = position.meta.seats[number]
    if seat.resigned or not (seat.bot and seat.token_hash):
        raise conflict("That player has resigned." if seat.resigned else "No bot is standing in at that seat.")
    meta = replace(position.meta.seating(number, seat.without_bot()), trail=())
    return logged_change(position, sender, command.command, meta, [number, " is back."])


def free_seat(position: Position, sender: int, command: Command) -> Change:
    """Voids a seat's token, so that a player who lost it can sit down again. The table remembers who held it."""
    number = _target(position, sender, command)
    seat = position.meta.seats[number]
    if seat.open or seat.host or seat.resigned:
        raise conflict("Only a guest's or a bot's seat that is still in the game can be freed.")
    if seat.absent_since is not None and number != sender:
        raise conflict("An acting host cannot free the absent host's seat, but can let a bot play it.")
    return logged_change(
        position, sender, "free-seat", _freed(position, number), [sender, f" frees seat {number + 1}."]
    )


def free_for_operator(position: Position, number: int) -> Change:
    """The operator can free the host's seat too."""
    seat = seat_at(position, number)
    if seat.open or seat.resigned:
        raise conflict("Only a seat that is taken, and still in the game, can be freed.")
    meta = with_a_host(_freed(position, number))
    return logged_change(position, None, "free-seat", meta, [f"The operator frees seat {number + 1}."])


def _freed(position: Position, number: int) -> TableMeta:
    meta = with_former_holder(position, position.meta, number)
    return _newly_seated(meta, number, Seat(person_name(None, number)))


def with_former_holder(position: Position, meta: TableMeta, number: int) -> TableMeta:
    """Notes that the seat's holder leaves it in the step after that position."""
    seat, former = meta.seats[number], meta.former_holders
    if sum(holder.seat == number for holder in former) >= MAX_FORMER_HOLDERS:
        raise conflict(f"A seat can change hands at most {MAX_FORMER_HOLDERS} times.")
    leaving = FormerHolder(number, seat.name, position.step + 1, bot=seat.token_hash is None)
    return replace(meta, former_holders=(*former, leaving))


def with_a_host(meta: TableMeta) -> TableMeta:
    """If the host has gone, the first person who is left is the host."""
    people = [number for number, seat in enumerate(meta.seats) if seat.has_person]
    if meta.hosted or not people:
        return meta
    heir = min(people, key=lambda number: meta.seats[number].resigned)
    return meta.seating(heir, replace(meta.seats[heir], host=True, absent_since=None))


def for_rematch(meta: TableMeta) -> list[Seat]:
    """The seats of a rematch. Everyone keeps their seat and their token, and a forgotten player's seat is free."""
    kept = (_afresh(seat) if seat.token_hash else seat for seat in meta.seats)
    return [Seat(seat.name) if seat.forgotten else seat for seat in kept]


def _afresh(seat: Seat) -> Seat:
    seat = replace(seat.without_bot(), resigned=False, handover=None, absent_since=None)
    return replace(seat, request=None, refused_at=(), let_in_by=(), moves=0)


def for_rated_rematch(meta: TableMeta, asker: int) -> list[Seat]:
    """Only the asker is seated. The others sit down anew, so that no timer starts on someone who has not agreed."""
    seats = [Seat(person_name(None, number)) for number in range(len(meta.seats))]
    seats[asker] = replace(for_rematch(meta)[asker], host=True, out_of_time=False)
    return seats


def _newly_seated(meta: TableMeta, number: int, seat: Seat) -> TableMeta:
    return meta.seating(number, named_apart(seat, (*meta.seats[:number], *meta.seats[number + 1 :])))


def _target(position: Position, sender: int, command: Command) -> int:
    number = sender if command.seat is None else command.seat
    seat_at(position, number)
    if number != sender and not position.meta.seats[sender].host:
        raise Refusal(HTTPStatus.FORBIDDEN, "Only the host can do that to another seat.")
    return number


def seat_at(position: Position, number: int) -> Seat:
    seats = position.meta.seats
    if not 0 <= number < len(seats):
        raise Refusal(HTTPStatus.NOT_FOUND, f"This table's seats are 0 to {len(seats) - 1}.")
    return seats[number]
