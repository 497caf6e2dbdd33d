"""A table as one row of a list: its game's picture, who plays, and how it stands for the reader."""

import htpy as h

from startable.engine.registry import find_title
from startable.engine.result import RESIGNED
from startable.kit.drawing.phrases import counted, listed
from startable.kit.drawing.seats import name_tag
from startable.server.pages import components, layout, rated_table
from startable.server.players.listing import MyTable
from startable.server.tables import timers

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


def row(table_id: str, game_id: str, heading: h.Node, people: h.Node, facts: h.Node, status: h.Node) -> h.Element:
    return h.a(".table-row", href=f"tables/{table_id}")[
        h.img(".cover", src=components.cover_address(game_id), alt="", loading="lazy"),
        h.span(".names")[h.span(".what")[heading], h.span(".who")[people]],
        h.span(".when")[facts],
        h.span(".status")[status],
    ]


def heading(title: str, rated: bool, *more: h.Node) -> h.Node:
    return [h.b[title], rated and [" ", rated_table.BADGE], more]


def free_seats(count: int) -> h.Node:
    return count > 0 and h.span(".free")[counted(count, "free seat")]


def pace(timer: int | None) -> str | None:
    return None if timer is None else f"{timers.in_words(timer)} a move"


def dotted(*facts: h.Node) -> h.Node:
    return [[" · " * bool(number), h.span[fact]] for number, fact in enumerate(filter(None, facts))]


def unfinished(table: MyTable, now: float) -> h.Element:
    facts = dotted(table.round, pace(table.timer), layout.day(table.date))
    status: h.Node = h.span(".quiet")[_why_idle(table)]
    if table.my_turn:
        status = [h.b(".turn")["Your turn"], table.move_by is not None and _time_left(table.move_by - now)]
    link = row(table.id, table.game, heading(table.title, table.rated), _people(table), facts, status)
    return h.li(class_={"my-turn": table.my_turn})[link]


def finished(table: MyTable) -> h.Element:
    verdict, tone = _verdict(table)
    change = table.rating_change is not None and rated_table.signed(table.rating_change)
    facts = dotted((table.headline or "").removesuffix("."), layout.day(table.date))
    status: h.Node = [h.b(class_=tone)[verdict], " ", change]
    label = f"Replay of {table.title} with {listed(table.names)}"
    return h.li(".over")[
        row(table.id, table.game, heading(table.title, table.rated), _people(table), facts, status),
        h.a(".replay", href=f"tables/{table.id}/replay", aria_label=label)["Replay"],
    ]


def _people(table: MyTable) -> h.Node:
    seated = (h.fragment[name_tag(seat, name), " "] for seat, name in enumerate(table.names) if seat not in table.free)
    return [seated, free_seats(len(table.free))]


def _why_idle(table: MyTable) -> h.Node:
    if not table.started:
        return f"Waiting for {counted(len(table.free), 'player')}"
    if table.paused:
        return "Paused"
    if set(table.due) & set(table.seats):
        return "A bot plays for you"
    if len(table.due) != 1:
        return f"Waiting for {counted(len(table.due), 'player')}" if table.due else "In play"
    return "A seat is free" if table.due[0] in table.free else [h.bdi[table.names[table.due[0]]], "’s turn"]


def _time_left(seconds: float) -> h.Element:
    """Rounded down, in the largest unit of which there are two."""
    words = next((counted(int(seconds // size), unit) for unit, size in _UNITS if seconds >= 2 * size), None)
    return h.small(class_={"soon": seconds < 3600})[f"{words} left" if words else "under 2 minutes left"]


def _verdict(table: MyTable) -> tuple[str, str]:
    """The result for the reader in a word, and its class."""
    result = table.result
    assert result is not None
    team, mine = find_title(table.game).cooperative, set(table.seats)
    if not team and (len(mine) == len(table.names) or not result.winners):
        return ("Given up" if result.ending == RESIGNED else "Finished"), "quiet"
    if mine <= set(table.resigned) or not (result.winners if team else mine & set(result.winners)):
        return "Lost", "down"
    return ("Won" if team or mine >= set(result.winners) else "Shared win"), "up"
