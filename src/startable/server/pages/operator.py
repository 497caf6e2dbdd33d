"""The operator's page: a search of all stored tables, and what can be done to their seats."""

import htpy as h
from rich.filesize import decimal

from startable.engine.registry import find_title, game_ids
from startable.kit.drawing.seats import name_tag
from startable.server.operator import wording
from startable.server.operator.search import ORDERS, STATES
from startable.server.pages import layout
from startable.server.tables import hosting, seat_requests
from startable.server.tables.meta import TableMeta
from startable.server.tables.position import Position
from startable.store.summaries import Summary


def page() -> h.Node:
    return layout.sheet(
        ".operator",
        h.h1["This server's tables"],
        _search_form(),
        h.p("#problem.problem", role="alert"),
        h.section("#results", hidden=True, aria_label="Tables")[
            h.div(".row")[
                h.h2("#found", aria_live="polite"),
                h.button("#prune.grave", type="button")["Delete all of these…"],
                h.button("#shrink", type="button")["Shrink the database"],
            ],
            h.p("#outcome", role="status"),
            h.ul("#tables"),
            h.button("#more", type="button", hidden=True)["Show more"],
        ],
        h.dialog("#seats", aria_labelledby="seats-title")[
            h.h2("#seats-title")["Seats"], h.div, h.p(".problem", role="alert"), layout.close_button()
        ],
        h.dialog("#confirm", aria_labelledby="confirm-text")[
            h.p("#confirm-text"),
            h.form(".row", method="dialog")[
                h.button(".primary", value="")["Go back"], h.button(".grave", value="yes")["Do it"]
            ],
        ],
    )


def _search_form() -> h.Element:
    def number(name: str) -> h.Node:
        return h.input(name=name, type="number", min="0", max="1000000", step="any")

    games = (h.option(value=game)[find_title(game).name] for game in game_ids())
    states = (h.option[state] for state in STATES)
    key = h.input("#key", type="password", autocomplete="off", required=True)
    return h.form("#search")[
        layout.field("Operator's key", key),
        layout.field("A player's name", h.input(name="name", type="search", autocomplete="off")),
        layout.field("A table's link", h.input(name="link", type="search", autocomplete="off")),
        layout.field("Game", h.select(name="game")[h.option(value="")["any"], games]),
        layout.field("State", h.select(name="state")[h.option(value="")["any"], states]),
        layout.field("Days idle, at least", number("days")),
        layout.field("Least size, in MB", number("megabytes")),
        layout.field("Order", h.select(name="order")[(h.option(value=order)[f"{order} first"] for order in ORDERS)]),
        h.div(".row")[
            h.label(".check")[h.input(name="asked", type="checkbox"), "Only where a seat is asked for"],
            h.small[h.code["startable serve"], " prints the key. This page does not keep it."],
            h.button(".primary", type="submit")["Find"],
        ],
    ]


def row(table: Summary, now: float) -> h.Element:
    game = find_title(table.game).name if table.game in game_ids() else table.game
    names = [each for name in table.names for each in (", ", h.bdi[name])][1:]
    about = f"{game}, {table.id[:4]}"
    return h.li(data_table=table.id, data_about=f"{game} with {', '.join(table.names) or 'nobody'}")[
        h.div(".who")[h.a(href=f"tables/{table.id}", target="_blank")[game], h.span[names or "Nobody has sat down"]],
        h.div(".state")[h.span(".badge")[table.state], table.asked and h.span(".badge.urgent")["a seat is asked for"]],
        h.small[f"idle {wording.idle(now - table.changed_at)}"],
        h.small[decimal(table.size)],
        h.div(".row")[
            table.state not in ("over", "damaged")
            and h.button(type="button", data_seats=True, aria_label=f"Seats of {about}")["Seats"],
            h.button(".grave", type="button", data_delete=True, aria_label=f"Delete {about}")["Delete"],
        ],
    ]


def seats(position: Position) -> h.Node:
    if position.state.over:
        return h.p["The game is over."]
    rows = (_seat(position.meta, number) for number in range(len(position.meta.seats)))
    return [h.ul[rows], h.small["The table's log tells everyone what you do here."]]


def _seat(meta: TableMeta, number: int) -> h.Element:
    def button(command: str, label: str, warning: str | None = None) -> h.Element:
        return h.button(type="button", data_command=command, data_seat=str(number), data_warn=warning)[label]

    seat, lent, keeps_player = meta.seats[number], meta.lent, meta.rated and meta.started
    request = seat.request
    letting_in = f"Whoever asked will get {seat.name}'s seat at once, and see its secrets. Are you sure who it is?"
    freeing = f"{seat.name} will lose the seat, and anyone with the table's link can take it."
    return h.li[
        h.div(".row")[
            name_tag(number, "Free seat" if seat.open else seat.label),
            seat.host and h.span(".badge")["acting host" if lent else "host"],
            seat.resigned and h.span(".badge")["resigned"],
            request is not None and h.span(".badge.urgent")[f"asked for: {request.device}"],
        ],
        h.div(".row.compact")[
            request is not None and [button("let-in", "Let them in", letting_in), button("refuse", "Refuse")],
            (hosting.can_take_role(seat) or (seat.host and lent)) and button("pass-host", "Make host"),
            seat_requests.can_be_asked_for(seat) and not keeps_player and button("free-seat", "Free", freeing),
        ],
    ]
