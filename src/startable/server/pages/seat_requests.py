"""What the table page shows of asking for a seat back: the offer to a spectator, and each request to everyone."""

import htpy as h

from startable.kit.drawing.seats import name_tag
from startable.server.pages.buttons import command_button
from startable.server.tables import seat_requests, timers
from startable.server.tables.meta import SeatRequest, TableMeta
from startable.server.tables.position import Position


def _askable(position: Position) -> list[int]:
    seats = () if position.state.over else position.meta.seats
    return [number for number, seat in enumerate(seats) if seat_requests.can_be_asked_for(seat)]


def lost_seat_button(position: Position) -> h.Node:
    return bool(_askable(position)) and h.button("#lost-seat", type="button")["Lost your seat?"]


def offer(table_id: str, position: Position) -> h.Element | None:
    """The section of a spectator's settings."""
    meta, numbers = position.meta, _askable(position)
    if not numbers:
        return None

    def row(number: int) -> h.Element:
        name = meta.seats[number].name
        warning = f"Everyone at the table will be told that you ask for {name}'s seat. Ask only if you are {name}."
        button = h.button(type="button", data_ask=str(number), data_warn=warning, aria_label=f"Ask for {name}'s seat")
        asked = seat_requests.request_for(meta, number)
        return h.li[name_tag(number, name), h.span(".badge")["asked for"] if asked else button["Ask for it"]]

    sign_in = h.a(href=f"account?table={table_id}")["Sign in"]
    return h.section[
        h.h2["Lost your seat?"],
        h.p[sign_in, " with your recovery code, or by a link from another of your devices."],
        h.p["In a rated game there is no other way." if meta.rated else "With neither, ask to be let in:"],
        not meta.rated and h.ul(".seats")[map(row, numbers)],
    ]


def panels(meta: TableMeta, viewer: int | None) -> dict[str, h.Element]:
    asked = ((number, seat.request) for number, seat in enumerate(meta.seats) if seat.request)
    return {f"request-{number}": _panel(meta, number, request, viewer) for number, request in asked}


def _panel(meta: TableMeta, number: int, request: SeatRequest, viewer: int | None) -> h.Element:
    name = meta.seats[number].name
    if viewer is None:
        # The asker's page rewrites the paragraph.
        return h.section(".panel.request", data_request=str(number), data_agreed=request.vouched_by)[
            h.p(role="status")["Someone asks for ", name_tag(number, name), "'s seat."]
        ]
    own = viewer in meta.seats_held_with(number)
    agreed = f"{request.vouched_by[:1].upper()}{request.vouched_by[1:]} has agreed. " if request.vouched_by else ""
    wait = timers.in_words(max(1, request.refusable_until - request.made_at))
    if own:
        advice = f"{agreed}Refuse unless that is you. Making a move refuses it too."
        warning = "They will get your seat at once, and this device will only watch."
    else:
        advice = f"{agreed}{name} has {wait} from the request to refuse." if agreed else f"Check that it is {name}."
        warning = (
            f"Unless {name} refuses within {wait} of the request, they get the seat and its secrets. You are named."
        )
    whose: h.Node = "your" if own else [name_tag(number, name), "'s"]
    return h.section(".panel.request", role="alert")[
        h.p["Someone asks for ", whose, f" seat ({request.device}). {advice}"],
        h.div(".row")[
            (own or not agreed) and command_button("let-in", "Let them in", number, warning),
            command_button("refuse", "Refuse", number),
        ],
    ]
