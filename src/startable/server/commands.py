"""What a table can be asked to do besides a game's actions: undo, seats, resigning, settings and talk."""

from collections.abc import Callable
from http import HTTPStatus

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from startable.engine import referee
from startable.engine.errors import BadInput, unknown
from startable.engine.records import Line
from startable.engine.scene import Words
from startable.engine.state import State
from startable.server import undo
from startable.server.ledger import Ledger, Pace, Seat, bot_name, hash_token, one_line, person_name
from startable.server.position import Change, Position
from startable.server.refusal import Refusal, conflict
from startable.server.thinking import USUAL_BOT

LONGEST_REMARK = 300
LONGEST_SPOT_NAME = 80


class Command(Struct, forbid_unknown_fields=True):
    command: str
    seat: int | None = None
    """The seat that a command is about, if not the sender's own."""
    pace: Pace | None = None
    bot: str | None = None
    text: str = ""
    """What is said, or the name of the space that is pointed at."""
    name: str = ""
    value: str | None = None
    prompt: str | UnsetType | None = UNSET
    """For an undo: the sender's prompt as they saw it, so that a repeat or an old page takes nothing back."""


def claim(position: Position, seat: int, name: str | None, token: str) -> Change:
    if not _seat_at(position, seat).open:
        raise conflict("That seat is taken.")
    name = person_name(name, seat)
    ledger = _seated(position.ledger, seat, Seat(name, hash_token(token)))
    return _change(position, seat, "sit", ledger, [seat, " sits down."])


def take_back(position: Position, seat: int, earlier: State) -> Change:
    """`earlier` is the state of the step that `undo.starting_step` named."""
    trail = position.ledger.trail
    ledger = replace(position.ledger, trail=undo.rewind(trail, seat, earlier))
    referee.keep_time(earlier, position.state)
    # In a simultaneous phase even a change of mind is the seat's own business.
    secret = trail[-1].independent
    words: Words = [seat, " takes back a move."]
    line = Line(words, seat) if secret else Line(words)
    return Change("command", seat, "undo", earlier, ledger, [line], asks_again=[seat], same_for_others=secret)


def resign(position: Position, sender: int, command: Command) -> Change:
    """The game ends if no contest is left. Otherwise a bot plays the seat to the end."""
    seat = position.ledger.seats[sender]
    if seat.resigned or not position.ledger.started:
        raise conflict("You have already resigned." if seat.resigned else "The game has not started.")
    ledger = _seated(position.ledger, sender, replace(seat, resigned=True))
    left = [number for number, other in enumerate(ledger.seats) if not other.resigned]
    cooperative = position.state._game._title.cooperative
    if all(ledger.seats[number].bot for number in left) if cooperative else len(left) <= 1:
        state = referee.concede(position.state, [] if cooperative else left)
        return Change("command", sender, "resign", state, replace(ledger, paused=False), [Line([sender, " resigns."])])
    ledger = _seated(ledger, sender, replace(seat, resigned=True, bot=USUAL_BOT))
    return _change(position, sender, "resign", ledger, [sender, " resigns, and a bot plays on."])


def give_up(position: Position) -> Change:
    """Ends a game that only bots have moved in for very long, which might otherwise fill the disk."""
    words: Words = [f"After {position.ledger.bot_moves:,} moves by bots alone, they give up."]
    return Change("command", None, "resign", referee.concede(position.state, []), position.ledger, [Line(words)])


def hand_to_bot(position: Position, sender: int, command: Command) -> Change:
    number = _target(position, sender, command)
    seat = position.ledger.seats[number]
    if seat.bot and command.bot in (None, seat.bot):
        raise conflict("A bot already plays that seat.")
    if seat.resigned and number == sender:
        raise conflict("You have resigned.")
    bot = command.bot or USUAL_BOT
    text = f"The bot in seat {number + 1} is now {bot}." if seat.bot else f"A bot takes over seat {number + 1}."
    seat = Seat(bot_name(number), bot=bot) if seat.open else replace(seat, bot=bot)
    return _change(position, sender, command.command, _seated(position.ledger, number, seat), [text])


def return_to_seat(position: Position, sender: int, command: Command) -> Change:
    number = _target(position, sender, command)
    seat = position.ledger.seats[number]
    if seat.resigned or not (seat.bot and seat.token_hash):
        raise conflict("That player has resigned." if seat.resigned else "No bot is standing in at that seat.")
    ledger = replace(_seated(position.ledger, number, replace(seat, bot=None)), trail=())
    return _change(position, sender, command.command, ledger, [number, " is back."])


def free_seat(position: Position, sender: int, command: Command) -> Change:
    """Voids a seat's token, so that a player who lost it can sit down again."""
    number = _target(position, sender, command)
    seat = position.ledger.seats[number]
    if seat.open or seat.host or seat.resigned:
        raise conflict("Only a guest's or a bot's seat that is still in the game can be freed.")
    ledger = _seated(position.ledger, number, Seat(person_name(None, number)))
    return _change(position, sender, command.command, ledger, [sender, f" frees seat {number + 1}."])


def set_pace(position: Position, sender: int, command: Command) -> Change:
    if command.pace is None:
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, 'Say which pace, such as "pace": "fast".')
    ledger = replace(position.ledger, pace=command.pace)
    return _change(position, sender, command.command, ledger, [sender, f" sets the bots to {command.pace}."])


def pause(position: Position, sender: int | None, command: Command) -> Change:
    """Stops the clock, the bots and all moves. With no sender, it is the server's doing after a restart."""
    if sender is not None and position.ledger.seats[sender].resigned:
        raise conflict("You have resigned.")
    if position.ledger.paused or not position.ledger.started:
        raise conflict("The table is already paused." if position.ledger.paused else "The game has not started.")
    words: Words = ["The server was away, so the game is paused."] if sender is None else [sender, " pauses the game."]
    return _change(position, sender, command.command, replace(position.ledger, paused=True), words)


def resume(position: Position, sender: int, command: Command) -> Change:
    if not position.ledger.paused:
        raise conflict("The table is not paused.")
    ledger = replace(position.ledger, paused=False)
    return _change(position, sender, command.command, ledger, [sender, " resumes the game."])


def set_setting(position: Position, sender: int, command: Command) -> Change:
    """Sets one of the game's own settings, or without a value clears it."""
    game, ledger = position.state._game, position.ledger
    offered = game._settings
    if command.name not in offered:
        raise unknown("setting", command.name, offered)
    if command.value is not None and command.value not in offered[command.name].values:
        raise unknown(f"value of {command.name}", command.value, offered[command.name].values)

    def changed(values: dict[str, str]) -> dict[str, str]:
        return {name: value for name, value in (values | {command.name: command.value}).items() if value is not None}

    if offered[command.name].shared:
        ledger = replace(ledger, wishes=changed(ledger.wishes))
    else:
        ledger = _seated(ledger, sender, replace(ledger.seats[sender], settings=changed(ledger.seats[sender].settings)))
    return Change("command", sender, command.command, position.state, ledger, [])


def say(position: Position, sender: int, command: Command) -> Change:
    line = Line([sender, f": {_text(command, 'A remark', LONGEST_REMARK)}"], said=True)
    return Change("command", sender, command.command, position.state, position.ledger, [line])


def point(position: Position, sender: int, command: Command) -> Change:
    spot = _text(command, "A space's name", LONGEST_SPOT_NAME)
    line = Line([sender, f" points at {spot}."], said=True, spot=spot)
    return Change("command", sender, command.command, position.state, position.ledger, [line])


def _text(command: Command, what: str, longest: int) -> str:
    if text := one_line(what, command.text, longest):
        return text
    raise BadInput(f'The command {command.command} needs a "text".')


def offer_rematch(position: Position, sender: int, table_id: str) -> Change:
    ledger = replace(position.ledger, rematch=table_id)
    return _change(position, sender, "rematch", ledger, [sender, " sets up a rematch."])


def seats_for_rematch(ledger: Ledger) -> list[Seat]:
    """Everyone keeps their seat and their token."""
    return [replace(seat, bot=None, resigned=False) if seat.token_hash else seat for seat in ledger.seats]


TALK = ("say", "point")
"""These go on after the game is over."""

IMMEDIATE: dict[str, Callable[[Position, int, Command], Change]] = {
    "say": say,
    "point": point,
    "pause": pause,
    "resume": resume,
    "set": set_setting,
    "resign": resign,
    "hand-to-bot": hand_to_bot,
    "return": return_to_seat,
    "free-seat": free_seat,
    "pace": set_pace,
}
"""The commands that need nothing but the position."""


def _target(position: Position, sender: int, command: Command) -> int:
    number = sender if command.seat is None else command.seat
    _seat_at(position, number)
    if number != sender and not position.ledger.seats[sender].host:
        raise Refusal(HTTPStatus.FORBIDDEN, "Only the host can do that to another seat.")
    return number


def _seat_at(position: Position, number: int) -> Seat:
    seats = position.ledger.seats
    if not 0 <= number < len(seats):
        raise Refusal(HTTPStatus.NOT_FOUND, f"This table's seats are 0 to {len(seats) - 1}.")
    return seats[number]


def _seated(ledger: Ledger, number: int, seat: Seat) -> Ledger:
    return replace(ledger, seats=(*ledger.seats[:number], seat, *ledger.seats[number + 1 :]))


def _change(position: Position, sender: int | None, text: str, ledger: Ledger, words: Words) -> Change:
    return Change("command", sender, text, position.state, ledger, [Line(words)])
