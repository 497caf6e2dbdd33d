"""The end of a game: who won and why, how that compares, and what to do next."""

from collections.abc import Sequence

import htpy as h
import msgspec

from startable.engine import internal
from startable.engine.hindsight import Feat
from startable.engine.result import RESIGNED, Result
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import name_tag
from startable.server.replays import results
from startable.server.tables.meta import Rival
from startable.server.tables.position import Position
from startable.server.tables.table import LiveTable


def outcome(result: Result, names: Sequence[str]) -> str:
    winners = listed(names[seat] for seat in result.winners)
    if len(names) == 1:
        return "The game is over."
    if not result.winners:
        return "Nobody wins."
    return f"{winners} wins." if len(result.winners) == 1 else f"{winners} share the win."


def scores(result: Result, names: Sequence[str]) -> h.Element:
    order = sorted(range(len(names)), key=lambda seat: (seat not in result.winners, -result.scores[seat]))
    badges = {seat: h.span(".badge.urgent")["winner"] for seat in result.winners if len(names) > 1}
    rows = (h.li[name_tag(seat, names[seat]), badges.get(seat), h.b[str(result.scores[seat])]] for seat in order)
    return h.ul(".seats", aria_label="Scores")[rows]


def _says_you_win(position: Position, viewer: int | None) -> bool:
    """Not to a seat that a bot plays, nor at a shared screen, where "you" would not say who."""
    seats, result = position.meta.seats, position.state.result
    if viewer is None or result is None or len(seats) == 1 or seats[viewer].bot:
        return False
    return viewer in result.winners and not (seats[viewer].host and sum(seat.host for seat in seats) > 1)


def panel(table: LiveTable, position: Position, viewer: int | None, view: object) -> h.Element:
    meta, result = position.meta, position.state.result
    assert result is not None
    if result.ending == RESIGNED:
        why = f"{listed(seat.name for seat in meta.seats if seat.resigned) or 'The bots'} resigned."
    else:
        why = internal.artist(table.game).verdict(view, meta.labels)
    rematch: h.Node = meta.rematch and h.a(".button", href=f"tables/{meta.rematch}")["Watch the rematch"]
    best = challenge = None
    if viewer is not None:
        rematch = h.button("#rematch.primary", type="button")["Join the rematch" if meta.rematch else "Rematch"]
        if entry := results.entry(table, position, viewer):
            best = h.p("#best", role="status", data_entry=msgspec.json.encode(entry).decode())
        if results.feat_of(position, viewer):
            challenge = h.button("#challenge", type="button", data_seat=str(viewer))["Challenge a friend"]
    return h.section(".panel.end")[
        h.h2["You win!" if _says_you_win(position, viewer) else outcome(result, meta.labels)],
        h.p[why],
        meta.rival is not None and _comparison(meta.rival, position),
        best,
        h.div(".row")[
            rematch,
            h.a(".button", href=f"tables/{table.row.id}/replay")["Replay"],
            h.a(href=f"api/tables/{table.row.id}/record", download=f"{table.row.game}-{table.row.id}.json")["Save"],
            challenge,
        ],
        scores(result, meta.labels),
    ]


def _comparison(rival: Rival, position: Position) -> h.Element:
    meta = position.meta
    name, feat = meta.seats[rival.seat].name, results.feat_of(position, rival.seat) or Feat((), "Resigned")
    if feat.rank == rival.rank:
        verdict = "The challenge is tied."
    else:
        verdict = f"{name if feat.rank > rival.rank else rival.name} wins the challenge."
    sides = ((name, feat.words, meta.recast), (rival.name, rival.words, rival.aided))
    return h.div(".comparison")[
        h.p[h.b[verdict]],
        h.dl(".facts")[
            ([h.dt[h.bdi[who]], h.dd[words, aided and " (with a bot's help)"]] for who, words, aided in sides)
        ],
    ]
