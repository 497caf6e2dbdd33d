"""What a person can ask of a live table: a move, a hint, a seat, a command."""

import re
from http import HTTPStatus

from msgspec import UNSET

from startable.kit.drawing.clicks import Click
from startable.server import errors
from startable.server.errors import Refusal, conflict
from startable.server.ids import new_token
from startable.server.tables import commands, hosting, open_list, rated, seat_requests, seating, undo
from startable.server.tables.credentials import Credential
from startable.server.tables.position import Change, Position
from startable.server.tables.table import LiveTable, setup_of
from startable.store import queries
from startable.store.players import Device

MAX_UNCOMMITTED = 400
"""With this many tables waiting for a commit, the server is a second or two behind, and takes no more moves."""

_BEHIND = "The server is too busy just now, so the move was not made. Try again in a moment."
_MOVED_ON = "The table has moved on since you chose that. Look again, then move."
_PROMPT = re.compile(r"[\w.]{1,40}", re.ASCII)


async def play_move(table: LiveTable, credential: Credential | None, prompt: str | None, action: str) -> Position:
    """Applies a seat's action and stores it, if `prompt` is the one that the seat is asked now."""

    async def change(position: Position) -> Change | None:
        seat = table.seat_of(credential)
        if prompt is not None and prompt == position.prompt(seat):
            if table.store.writing >= MAX_UNCOMMITTED:
                raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, _BEHIND)
            return position.play(seat, action)
        if prompt and _PROMPT.fullmatch(prompt):
            if await table.store.read(queries.answer, table.row.id, seat, prompt) == action:
                return None  # a repeat of a request that was accepted
            if prompt != position.meta.prompts[seat] and prompt in position.meta.prompts:
                raise Refusal(HTTPStatus.FORBIDDEN, "That prompt is another seat's.")
        raise conflict(_why_not_asked(position, seat))

    return await table.change(change)


async def hint(table: LiveTable, credential: Credential | None) -> tuple[str, Click]:
    """Returns the seat's prompt, and what a strong bot would click. Nothing is stored, and nobody else is told."""
    seen, seat = table.position, table.seat_of(credential)
    rated.refuse(seen.meta, rated.NO_HINTS)
    if (prompt := seen.prompt(seat)) is None:
        raise conflict(_why_not_asked(seen, seat))
    click = await table.bots.hint(table.row.id, setup_of(table.row), seen, seat)
    if table.position.prompt(seat) != prompt or click.actions[0] not in table.position.legal(seat):
        raise conflict("The table has moved on since you asked.")
    return prompt, click


async def claim(table: LiveTable, seat: int, name: str | None, code: str | None, device: Device | None) -> str:
    """Takes a free seat, one that the device was let in to, or with its code one that is being handed over.

    Returns the seat's new token.
    """
    token = new_token()

    async def change(position: Position) -> Change:
        if code is not None:
            return seating.take_over(position, seat, code, token, table.clock.wall_time(), device)
        _refuse_if_over(position)
        asked = seating.seat_at(position, seat).request
        if asked and device and asked.player == device.player:
            return seat_requests.admit(position, seat, token, device, table.clock.wall_time())
        return seating.claim(position, seat, name, token, device)

    await table.change(change)
    return token


async def hand_over(table: LiveTable, credential: Credential | None) -> str:
    """Returns a code with which another device can take this seat."""
    code = new_token()

    async def change(position: Position) -> Change:
        seat, device_id = table.seat_of(credential), credential.device_in(position.meta) if credential else None
        return seating.offer(position, seat, code, table.clock.wall_time(), device_id)

    await table.change(change)
    return code


async def command(table: LiveTable, credential: Credential | None, order: commands.Command) -> Position:
    if order.bot is not None:
        order.bot = table.bots.accept(order.bot)
        table.bots.check_plays(order.bot, table.row.game)

    async def change(position: Position) -> Change:
        seat = table.seat_of(credential)
        if order.command not in commands.TALK:
            _refuse_if_over(position)
        if order.command in seat_requests.ANSWERS:
            return seat_requests.answer(position, seat, order, table.clock.wall_time())
        if order.command == "list":
            return open_list.add(position, seat, table.clock.wall_time())
        if order.command != "undo":
            return IMMEDIATE[order.command](position, seat, order)
        if position.meta.seats[seat].bot or position.meta.paused:
            raise conflict(_why_not_asked(position, seat))
        if order.prompt not in (UNSET, position.prompt(seat)):
            raise conflict(_MOVED_ON)
        step = undo.starting_step(position.meta.trail, seat)
        (row,) = await table.store.read(queries.steps_between, table.row.id, step, step)
        with errors.catching_rules_errors(position.state, "taking back a move", seat=seat):
            return commands.take_back(position, seat, table.game.from_json(row.state), table.clock.wall_time())

    return await table.change(change)


IMMEDIATE = {
    "say": commands.say,
    "point": commands.point,
    "hold": commands.hold,
    "pause": commands.pause,
    "resume": commands.resume,
    "set": commands.set_setting,
    "pace": commands.set_pace,
    "timer": commands.set_timer,
    hosting.COMMAND: hosting.pass_role,
    "unlist": open_list.remove,
    "resign": seating.resign,
    "hand-to-bot": seating.hand_to_bot,
    "return": seating.return_to_seat,
    "free-seat": seating.free_seat,
}
"""The commands that need nothing but the position."""


def _refuse_if_over(position: Position) -> None:
    if position.state.over:
        raise conflict("The game is over.")


def _why_not_asked(position: Position, seat: int) -> str:
    if position.state.over:
        return "The game is over."
    if not position.meta.started:
        return "The game starts when every seat is taken."
    if position.meta.paused:
        return "The game is paused."
    if position.meta.seats[seat].bot:
        return "A bot is playing your seat."
    if position.prompt(seat) is None:
        return "It is not your turn."
    return _MOVED_ON
