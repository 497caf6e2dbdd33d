"""The contents of a table's settings dialog."""

import htpy as h

from startable.engine.scene import Parts
from startable.kit.drawing.seats import name_tag
from startable.server.bots import USUAL_BOT
from startable.server.pages import bots, seat_requests, timer_choice
from startable.server.pages.buttons import command_button
from startable.server.pages.invitation import Invitation
from startable.server.tables import hosting
from startable.server.tables.meta import PACE_SECONDS, Seat, TableMeta
from startable.server.tables.position import Position
from startable.server.tables.table import LiveTable


def bot_chooser(table: LiveTable, number: int, seat: Seat, label: str) -> h.Element:
    """For a seat that a bot already plays it has no button: picking another bot takes effect at once."""
    chooser = h.select(
        aria_label=f"Which bot, for seat {number + 1}", data_bot_of=str(number), data_playing=seat.bot is not None
    )[bots.options(table.bots.offered(table.row.game), table.bots.playing_as(seat.bot or USUAL_BOT))]
    return h.span(".row.bot-chooser")[chooser, not seat.bot and command_button("hand-to-bot", label, number)]


def settings_sections(table: LiveTable, position: Position, viewer: int | None, invitation: Invitation) -> Parts:
    parts = {"invitation": str(h.section[h.h2["Invite"], invitation.html])}
    if viewer is None:
        offer = seat_requests.offer(table.row.id, position)
        return parts if offer is None else {"lost-seat": str(offer)} | parts
    meta = position.meta
    me = meta.seats[viewer]
    playing = meta.started and not position.state.over
    deleting = "The table and its record will be gone for everyone, for good."
    rated_in_play = meta.rated and playing
    mine = h.section(".row")[
        not meta.rated and h.button("#move-seat", type="button")["Move to another device"],
        playing and me.host and not (meta.paused or meta.rated or me.resigned) and command_button("pause", "Pause"),
        playing and not me.resigned and command_button("resign", "Resign", warning=f"{me.name} will be out for good."),
        hosting.may_delete(meta, viewer)
        and not rated_in_play
        and h.button("#delete.grave", type="button", data_warn=deleting)["Delete the table"],
    ]
    if position.state.over:
        return parts | {"mine": str(mine)}

    def controls(number: int, seat: Seat) -> h.Node:
        if rated_in_play or (number != viewer and not me.host) or (number == viewer and me.resigned):
            return seat.bot and h.span(".badge")[table.bots.playing_as(seat.bot)]
        freeing = f"{seat.name} will lose the seat, and anyone with the link can take it. Everyone will be told."
        return [
            not meta.rated and bot_chooser(table, number, seat, "Let a bot play"),
            bool(seat.bot and seat.token_hash) and not seat.resigned and command_button("return", "Take back", number),
            me.host
            and not (seat.open or seat.host or seat.resigned)
            and seat.absent_since is None
            and command_button("free-seat", "Free the seat", number, freeing),
        ]

    rows = (
        h.li[name_tag(n, seat.label), h.span(".row.controls")[controls(n, seat)]] for n, seat in enumerate(meta.seats)
    )
    parts["seats"] = str(h.section[h.h2["Seats"], h.ul(".seats")[rows]])
    if sum(seat.has_person for seat in meta.seats) > len(meta.hosts) > 0:
        parts["host"] = str(_host_section(meta, viewer))
    paces = (_pace_button(pace, pace == meta.pace) for pace in PACE_SECONDS)
    parts["pace"] = str(h.section[h.h2["Bots' pace"], h.div(".row.compact")[paces]])
    if sum(seat.open or seat.token_hash is not None for seat in meta.seats) > 1 and (me.host or meta.timer):
        parts["timer"] = str(timer_choice.at_table(position, me.host))
    return parts | {"mine": str(mine)}


def _host_section(meta: TableMeta, viewer: int) -> h.Element:
    def offer(number: int) -> h.Element:
        name = meta.seats[number].name
        warning = f"{name} will be able to pause, free seats and let bots play them, and you no longer will."
        return command_button(hosting.COMMAND, f"Make {name} the host", number, warning)

    host, me = meta.hosts[0], meta.seats[viewer]
    heirs = [number for number, seat in enumerate(meta.seats) if me.host and hosting.can_take_role(seat)]
    return h.section[
        h.h2["Host"],
        h.p[name_tag(host, meta.seats[host].name), " acts for the absent host." if meta.lent else " is the host."],
        h.div(".row")[map(offer, heirs), me.absent_since is not None and return_of_host()],
    ]


def return_of_host() -> h.Element:
    return command_button(hosting.COMMAND, "Be the host again")


def _pace_button(pace: str, chosen: bool) -> h.Element:
    return h.button(type="button", data_command="pace", data_pace=pace, aria_pressed=str(chosen).lower())[pace]
