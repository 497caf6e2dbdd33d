"""The end of a game: who won and why, and what to do next."""

import htpy as h

from startable.engine.result import RESIGNED
from startable.kit.drawing.seats import name_tag
from startable.server.live import LiveTable
from startable.server.position import Position


def outcome(position: Position) -> str:
    seats, result = position.ledger.seats, position.result
    assert result is not None
    names = " and ".join(seats[seat].label for seat in result.winners)
    if len(seats) == 1:
        return "The game is over."
    if not result.winners:
        return "Nobody wins."
    return f"{names} wins." if len(result.winners) == 1 else f"{names} share the win."


def _won_in_person(position: Position, viewer: int | None) -> bool:
    """At a shared screen, "you" would not say who."""
    seats, result = position.ledger.seats, position.state.result
    if viewer is None or result is None or len(seats) == 1 or seats[viewer].bot:
        return False
    return viewer in result.winners and not (seats[viewer].host and sum(seat.host for seat in seats) > 1)


def panel(table: LiveTable, position: Position, viewer: int | None, view: object) -> h.Element:
    ledger, result = position.ledger, position.state.result
    assert result is not None
    if result.ending == RESIGNED:
        why = f"{' and '.join(seat.name for seat in ledger.seats if seat.resigned) or 'The bots'} resigned."
    else:
        why = table.game._artist.verdict(view, ledger.labels)
    order = sorted(range(len(ledger.seats)), key=lambda seat: (seat not in result.winners, -result.scores[seat]))
    rematch: h.Node = ledger.rematch and h.a(".button", href=f"tables/{ledger.rematch}")["Watch the rematch"]
    if viewer is not None:
        rematch = h.button("#rematch.primary", type="button")["Join the rematch" if ledger.rematch else "Rematch"]
    return h.section(".panel.end")[
        h.h2["You win!" if _won_in_person(position, viewer) else outcome(position)],
        h.p[why],
        h.div(".row")[
            rematch,
            h.a(".button", href=f"tables/{table.row.id}/replay")["Replay"],
            h.a(href=f"api/tables/{table.row.id}/record", download=f"{table.row.game}-{table.row.id}.json")["Save"],
        ],
        h.ul(".seats", aria_label="Scores")[
            (
                h.li[
                    name_tag(seat, ledger.labels[seat]),
                    seat in result.winners and len(order) > 1 and h.span(".badge.urgent")["winner"],
                    h.b[str(result.scores[seat])],
                ]
                for seat in order
            )
        ],
    ]
