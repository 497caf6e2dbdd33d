"""What a table can be asked to do besides a game's actions: undo, pauses, settings and talk."""

from http import HTTPStatus

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from startable.engine import internal
from startable.engine.errors import BadInput, unknown
from startable.engine.records import Line
from startable.engine.scene import Words
from startable.engine.state import State
from startable.server.errors import Refusal, conflict
from startable.server.tables import timers, undo
from startable.server.tables.meta import Pace, TableMeta
from startable.server.tables.names import one_line
from startable.server.tables.position import Change, Position, clock_lacks_a_player

LONGEST_REMARK = 300
LONGEST_SPOT_NAME = 80


class Command(Struct, forbid_unknown_fields=True):
    command: str
    seat: int | None = None
    """The seat that a command is about, if not the sender's own."""
    pace: Pace | None = None
    seconds: timers.Seconds | None = None
    bot: str | None = None
    text: str = ""
    """What is said, or the name of the space that is pointed at."""
    name: str = ""
    value: str | None = None
    prompt: str | UnsetType | None = UNSET
    """For an undo or a hold: the sender's prompt as they saw it, so that a repeat or an old page does nothing."""


def logged_change(position: Position, sender: int | None, text: str, meta: TableMeta, words: Words) -> Change:
    """A command that leaves the game's state alone, with its line of the log."""
    return Change("command", sender, text, position.state, meta, [Line(words)])


def take_back(position: Position, seat: int, earlier: State, wall_time: float = 0.0) -> Change:
    """Undoes the seat's last move. `earlier` is the state of the step that `undo.starting_step` named."""
    trail = position.meta.trail
    meta = timers.after_undo(position.meta, undo.move_to_undo(trail, seat), wall_time)
    meta = replace(meta, trail=undo.rewind(trail, seat, earlier))
    internal.copy_time_left(earlier, position.state)
    # In a simultaneous phase even a change of mind is the seat's own business.
    secret = trail[-1].independent
    words: Words = [seat, " takes back a move."]
    line = Line(words, seat) if secret else Line(words)
    return Change(
        "command", seat, "undo", earlier, meta, [line], asks_again=[seat], same_for_others=secret, renews_timers=False
    )


def give_up(position: Position, why: str) -> Change:
    """Ends a game that would otherwise fill the disk."""
    return Change("command", None, "resign", internal.concede(position.state, []), position.meta, [Line([why])])


def set_pace(position: Position, sender: int, command: Command) -> Change:
    if command.pace is None:
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, 'Say which pace, such as "pace": "fast".')
    meta = replace(position.meta, pace=command.pace)
    return logged_change(position, sender, command.command, meta, [sender, f" sets the bots to {command.pace}."])


def set_timer(position: Position, sender: int, command: Command) -> Change:
    if not position.meta.seats[sender].host:
        raise Refusal(HTTPStatus.FORBIDDEN, "Only the host can set the move timer.")
    timers.check(position.state, command.seconds)
    meta = replace(timers.stopped(position.meta), timer=command.seconds)
    what = f"allows {timers.in_words(command.seconds)} for each move" if command.seconds else "stops the move timer"
    return logged_change(position, sender, command.command, meta, [sender, f" {what}."])


def rewind_timers(position: Position) -> Change:
    """Restarts the move timers and holds any reaction window, after a time in which no move could be taken."""
    meta = replace(timers.stopped(position.meta), windows_close={})
    return Change("command", None, "timer", position.state, meta, [])


def hold(position: Position, sender: int, command: Command) -> Change:
    """Keeps the sender's reaction window open until they answer it."""
    closes = position.meta.windows_close
    if sender not in closes or command.prompt not in (UNSET, position.prompt(sender)):
        raise conflict("That moment to react has passed, or is held already.")
    meta = replace(position.meta, windows_close={seat: at for seat, at in closes.items() if seat != sender})
    return Change("command", sender, command.command, position.state, meta, [])


def pause(position: Position, sender: int, command: Command) -> Change:
    """Stops the clock, the bots and all moves."""
    if position.meta.seats[sender].resigned:
        raise conflict("You have resigned.")
    if position.meta.paused or not position.meta.started:
        raise conflict("The table is already paused." if position.meta.paused else "The game has not started.")
    _check_may_pause(position, sender)
    meta = replace(position.meta, paused=True)
    return logged_change(position, sender, command.command, meta, [sender, " pauses the game."])


def halt(position: Position, why: str) -> Change:
    """Pauses the table when no player has asked."""
    return logged_change(
        position, None, "pause", replace(position.meta, paused=True), [f"{why}, so the game is paused."]
    )


def resume(position: Position, sender: int, command: Command) -> Change:
    if not position.meta.paused:
        raise conflict("The table is not paused.")
    _check_may_pause(position, sender)
    if clock_lacks_a_player(position.state, position.meta):
        raise conflict("The clock waits until every seat is taken.")
    meta = replace(position.meta, paused=False)
    return logged_change(position, sender, command.command, meta, [sender, " resumes the game."])


def may_pause(position: Position, seat: int) -> bool:
    """Whether the seat may pause and resume: the host may, and under a real clock everyone.

    A rated game is paused only by the server, and anyone may resume it.
    """
    meta = position.meta
    return meta.seats[seat].host or not meta.hosted or meta.rated or internal.has_clock(position.state)


def _check_may_pause(position: Position, sender: int) -> None:
    if not may_pause(position, sender):
        raise Refusal(HTTPStatus.FORBIDDEN, "Only the host can pause or resume a game that has no clock.")


def set_setting(position: Position, sender: int, command: Command) -> Change:
    """Sets one of the game's own settings, or without a value clears it."""
    game, meta = position.state.game, position.meta
    offered = internal.settings(game)
    if command.name not in offered:
        raise unknown("setting", command.name, offered)
    if command.value is not None and command.value not in offered[command.name].values:
        raise unknown(f"value of {command.name}", command.value, offered[command.name].values)

    def changed(values: dict[str, str]) -> dict[str, str]:
        return {name: value for name, value in (values | {command.name: command.value}).items() if value is not None}

    if offered[command.name].shared:
        meta = replace(meta, wishes=changed(meta.wishes))
    else:
        meta = meta.seating(sender, replace(meta.seats[sender], settings=changed(meta.seats[sender].settings)))
    return Change("command", sender, command.command, position.state, meta, [])


def say(position: Position, sender: int, command: Command) -> Change:
    line = Line([sender, f": {_text(command, 'A remark', LONGEST_REMARK)}"], said=True)
    return Change("command", sender, command.command, position.state, position.meta, [line])


def point(position: Position, sender: int, command: Command) -> Change:
    spot = _text(command, "A space's name", LONGEST_SPOT_NAME)
    line = Line([sender, f" points at {spot}."], said=True, spot=spot)
    return Change("command", sender, command.command, position.state, position.meta, [line])


def _text(command: Command, what: str, longest: int) -> str:
    if text := one_line(what, command.text, longest):
        return text
    raise BadInput(f'The command {command.command} needs a "text".')


def offer_rematch(position: Position, sender: int, table_id: str) -> Change:
    meta = replace(position.meta, rematch=table_id)
    return logged_change(position, sender, "rematch", meta, [sender, " sets up a rematch."])


TALK = ("say", "point")
"""These go on after the game is over."""
