"""The parts of the table page that belong to no game: free seats, the invitation, the end, the settings."""

import htpy as h

from startable.engine.scene import Parts
from startable.kit.drawing.seats import name_tag
from startable.server.bots import USUAL_BOT
from startable.server.pages import bots, ending
from startable.server.pages.invitation import Invitation
from startable.server.tables import timers
from startable.server.tables.commands import may_pause
from startable.server.tables.disclosures import disclosures
from startable.server.tables.meta import LONGEST_NAME, PACE_SECONDS, Seat
from startable.server.tables.position import Position, clock_lacks_a_player
from startable.server.tables.table import LiveTable


def headline(position: Position) -> str:
    """What to say instead of the game's own headline, if anything."""
    seats = position.meta.seats
    if position.state.over and position.result is not None:
        return ending.outcome(position.result, position.meta.labels)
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
    return fault | _standing(table, position, seat, view, invitation) | disclosed


def _standing(table: LiveTable, position: Position, seat: int | None, view: object, invitation: Invitation) -> Parts:
    """Several can hold at once, and each has its own way on."""
    if position.state.over:
        return {"end": str(ending.panel(table, position, seat, view))}
    meta, parts = position.meta, {}
    if not meta.full:
        parts["lobby"] = _lobby(table, position, seat, invitation)
    elif seat is None:
        parts["watching"] = h.p(".panel.watching")["You are watching."]
    if seat is not None and meta.paused:
        parts["paused"] = h.section(".panel")[h.h2["Paused"], h.p[_resuming(position, seat)]]
    if seat is not None and meta.seats[seat].bot and not meta.seats[seat].resigned:
        parts["away"] = h.section(".panel")[h.p["A bot is playing for you."], _command("return", "Take my seat back")]
    return {key: str(part) for key, part in parts.items()}


def _resuming(position: Position, seat: int) -> h.Node:
    if clock_lacks_a_player(position.state, position.meta):
        return "The clock waits until a person or a bot takes every free seat."
    return _command("resume", "Resume") if may_pause(position, seat) else "The host can resume the game."


def company(position: Position, connected: list[int | None]) -> Parts:
    """Who is connected. The host's seats share one screen, so they come and go together."""
    seats = position.meta.seats
    host_here = any(number is not None and seats[number].host for number in connected)
    parts = {}
    for number, seat in enumerate(seats):
        if seat.token_hash:
            here = number in connected or (seat.host and host_here)
            parts[str(number)] = str(h.li[name_tag(number, seat.name), h.small[" here" if here else " away"]])
    if watching := connected.count(None):
        parts["watching"] = str(h.li[h.small[f"{watching} watching"]])
    return parts


def _command(command: str, label: str, seat: int | None = None, warning: str | None = None) -> h.Element:
    target = None if seat is None else str(seat)
    return h.button(type="button", data_command=command, data_seat=target, data_warn=warning)[label]


def _bot_chooser(table: LiveTable, number: int, seat: Seat, label: str) -> h.Element:
    """A bot that plays already changes as soon as another is picked."""
    thinkers = table.bots
    chooser = h.select(
        aria_label=f"Which bot, for seat {number + 1}", data_bot_of=str(number), data_playing=seat.bot is not None
    )[bots.options(thinkers.offered, thinkers.playing_as(seat.bot or USUAL_BOT))]
    return h.span(".row.bot-chooser")[chooser, not seat.bot and _command("hand-to-bot", label, number)]


def _lobby(table: LiveTable, position: Position, viewer: int | None, invitation: Invitation) -> h.Element:
    seats = position.meta.seats

    def offer(number: int, seat: Seat) -> h.Node:
        if not seat.open:
            return number == viewer and h.span(".badge")["you"]
        if viewer is None:
            return h.button(
                ".primary",
                type="button",
                data_claim=str(number),
                aria_label=f"Sit here, in seat {number + 1}",
            )["Sit here"]
        return seats[viewer].host and _bot_chooser(table, number, seat, "Add a bot")

    return h.section(".panel.lobby")[
        h.h2["Take a seat" if viewer is None else "Invite your friends"],
        h.label(".field")[h.span["Your name"], h.input("#my-name", maxlength=LONGEST_NAME, autocomplete="nickname")]
        if viewer is None
        else invitation.html,
        h.ul(".seats")[
            (
                h.li[name_tag(n, "Free seat" if seat.open else seat.label), offer(n, seat)]
                for n, seat in enumerate(seats)
            )
        ],
    ]


def settings(table: LiveTable, position: Position, viewer: int | None, invitation: Invitation) -> Parts:
    parts = {"invitation": str(h.section[h.h2["Invite"], invitation.html])}
    if viewer is None:
        return parts
    meta = position.meta
    me = meta.seats[viewer]
    playing = meta.started and not position.state.over
    for_good = "The table and its record will be gone for everyone, for good."
    mine = h.section(".row")[
        h.button("#move-seat", type="button")["Move to another device"],
        playing and me.host and not (meta.paused or me.resigned) and _command("pause", "Pause"),
        playing and not me.resigned and _command("resign", "Resign", warning=f"{me.name} will be out for good."),
        me.host and h.button("#delete.grave", type="button", data_warn=for_good)["Delete the table"],
    ]
    if position.state.over:
        return parts | {"mine": str(mine)}

    def controls(number: int, seat: Seat) -> h.Node:
        if (number != viewer and not me.host) or (number == viewer and me.resigned):
            return seat.bot and h.span(".badge")[table.bots.playing_as(seat.bot)]
        freeing = f"{seat.name} will lose the seat, and anyone with the link can take it. Everyone will be told."
        return [
            _bot_chooser(table, number, seat, "Let a bot play"),
            bool(seat.bot and seat.token_hash) and not seat.resigned and _command("return", "Take back", number),
            me.host
            and not (seat.open or seat.host or seat.resigned)
            and _command("free-seat", "Free the seat", number, freeing),
        ]

    rows = (
        h.li[name_tag(n, seat.label), h.span(".row.controls")[controls(n, seat)]] for n, seat in enumerate(meta.seats)
    )
    parts["seats"] = str(h.section[h.h2["Seats"], h.ul(".seats")[rows]])
    paces = (
        h.button(type="button", data_command="pace", data_pace=pace, aria_pressed=str(pace == meta.pace).lower())[pace]
        for pace in PACE_SECONDS
    )
    parts["pace"] = str(h.section[h.h2["Bots' pace"], h.div(".row.compact")[paces]])
    if sum(seat.open or seat.token_hash is not None for seat in meta.seats) > 1 and (me.host or meta.timer):
        parts["timer"] = str(_timer(meta.timer, me.host))
    return parts | {"mine": str(mine)}


def _timer(seconds: int | None, may_set: bool) -> h.Element:
    choices = (
        h.button(
            type="button",
            data_command="timer",
            data_seconds=offer and str(offer),
            aria_pressed=str(offer == seconds).lower(),
        )[timers.in_brief(offer)]
        for offer in dict.fromkeys([None, *timers.OFFERED, seconds])
    )
    return h.section[
        h.h2["Time for each move"],
        h.div(".row.compact")[choices] if may_set else h.p[timers.in_brief(seconds)],
        h.small[timers.EXPLAINED],
    ]
