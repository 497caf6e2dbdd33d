"""What the table page says whatever the game: free seats, a pause, the end, and who is connected."""

import htpy as h

from startable.engine.scene import Parts
from startable.kit.drawing.seats import name_tag
from startable.server.pages import ending, layout, open_list, rated_table, seat_requests
from startable.server.pages.buttons import command_button
from startable.server.pages.invitation import Invitation
from startable.server.pages.settings import bot_chooser, return_of_host
from startable.server.tables import absences, timers
from startable.server.tables.commands import may_pause
from startable.server.tables.disclosures import disclosures
from startable.server.tables.meta import LONGEST_NAME, Seat
from startable.server.tables.position import Position, clock_lacks_a_player
from startable.server.tables.table import LiveTable


def headline(position: Position) -> str:
    """What to say instead of the game's own headline, if anything."""
    seats = position.meta.seats
    if position.state.over:
        return position.ending.heading
    if not position.meta.started:
        free = sum(seat.open for seat in seats)
        return f"Waiting for {free} more {'player' if free == 1 else 'players'}."
    if position.meta.paused:
        return "The game is paused." if position.meta.full else "The game is paused, and a seat is free."
    if position.due and seats[position.due[0]].open and all(seats[seat].open for seat in position.due):
        return f"Waiting for someone to take seat {position.due[0] + 1}."
    return ""


def notices(table: LiveTable, position: Position, seat: int | None, view: object, invitation: Invitation) -> Parts:
    fault = {"fault": str(h.p(".panel.fault", role="alert")[table.fault])} if table.fault else {}
    disclosed = {
        f"disclosure-{number}": str(h.p(".panel.fault")[text]) for number, text in enumerate(disclosures(position.meta))
    }
    return fault | _status_panels(table, position, seat, view, invitation) | disclosed


def _status_panels(
    table: LiveTable, position: Position, seat: int | None, view: object, invitation: Invitation
) -> Parts:
    """Several can show at once, each with the control that resolves it."""
    if position.state.over:
        return {"end": str(ending.panel(table, position, seat, view))}
    meta, parts = position.meta, seat_requests.panels(position.meta, seat)
    if not meta.full:
        parts["lobby"] = _lobby(table, position, seat, invitation)
    elif seat is None:
        parts["watching"] = h.p(".panel.watching.row")[
            h.span["You are watching."], seat_requests.lost_seat_button(position)
        ]
    if seat is not None and meta.paused:
        parts["paused"] = h.section(".panel")[h.h2["Paused"], h.p[_resume_control(position, seat)]]
    if seat is not None and meta.seats[seat].bot and not meta.seats[seat].resigned:
        parts["away"] = h.section(".panel")[
            h.p["A bot is playing for you."], command_button("return", "Take my seat back")
        ]
    if seat is not None and meta.seats[seat].absent_since is not None:
        parts["host"] = h.section(".panel")[h.p["While you were away, a guest became acting host."], return_of_host()]
    return {key: str(part) for key, part in parts.items()}


def _resume_control(position: Position, seat: int) -> h.Node:
    if clock_lacks_a_player(position.state, position.meta):
        return "The clock waits until a person or a bot takes every free seat."
    if may_pause(position, seat):
        return command_button("resume", "Resume")
    longest = timers.in_words(absences.longest_wait(position.meta))
    return f"The host can resume the game. If they stay away, you can in {longest} at most."


def company(position: Position, connected: list[int | None]) -> Parts:
    """Who is connected. Seats that share a screen come and go together."""
    seats = position.meta.seats
    screens = {seats[number].screen for number in connected if number is not None}
    parts = {}
    for number, seat in enumerate(seats):
        if seat.token_hash:
            here = seat.screen in screens
            parts[str(number)] = str(h.li[name_tag(number, seat.name), h.small[" here" if here else " away"]])
    if watching := connected.count(None):
        parts["watching"] = str(h.li[h.small[f"{watching} watching"]])
    return parts


def _lobby(table: LiveTable, position: Position, viewer: int | None, invitation: Invitation) -> h.Element:
    meta, seats = position.meta, position.meta.seats

    def offer(number: int, seat: Seat) -> h.Node:
        if not seat.open:
            may_leave = not (seat.host or meta.started)
            return number == viewer and [h.span(".badge")["you"], may_leave and command_button("free-seat", "Leave")]
        if viewer is None:
            label = f"Sit here, in seat {number + 1}"
            return h.button(".primary", type="button", data_claim=str(number), aria_label=label)["Sit here"]
        return seats[viewer].host and not meta.rated and bot_chooser(table, number, seat, "Add a bot")

    name = layout.field("Your name", h.input("#my-name", maxlength=LONGEST_NAME, autocomplete="nickname"))
    rows = (h.li[name_tag(n, "Free seat" if seat.open else seat.label), offer(n, seat)] for n, seat in enumerate(seats))
    heading, body = ("Take a seat", name) if viewer is None else ("Invite your friends", invitation.html)
    terms, listing = rated_table.terms(table.game, meta), open_list.controls(meta, viewer, table.clock.wall_time())
    lost = viewer is None and seat_requests.lost_seat_button(position)
    if terms is None and meta.timer:
        terms = h.p[f"You have {timers.in_words(meta.timer)} for each move."]
    return h.section(".panel.lobby")[h.h2[heading], terms, body, h.ul(".seats")[rows], listing, lost]
