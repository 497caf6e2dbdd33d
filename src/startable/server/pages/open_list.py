"""The list of open tables on the home page, and the controls that put a table on it."""

from collections.abc import Sequence

import htpy as h

from startable.kit.drawing.seats import name_tag
from startable.server.club.open_tables import OpenTable, Sitter
from startable.server.pages import rated_table, table_rows
from startable.server.pages.buttons import command_button
from startable.server.tables import open_list, timers
from startable.server.tables.meta import TableMeta

_EXPLAINED = "Anyone who can set a table here will see it on the home page, and can join, or watch from then on."


def section() -> h.Element:
    return h.section("#open-tables", aria_labelledby="open-tables-title")[
        h.div(".heading")[h.h2("#open-tables-title")["Open tables"]],
        h.p("#open-tables-locked.empty", hidden=True)[
            "They are for those who know this server's password. ", h.button(type="button")["Enter it…"]
        ],
        h.div("#open-tables-list"),
    ]


def entries(tables: Sequence[OpenTable]) -> h.Element:
    if not tables:
        return h.p(".empty")["Nobody is looking for players just now. You can list a table as you set it."]
    return h.ul(".table-rows")[map(_entry, tables)]


def _entry(table: OpenTable) -> h.Element:
    heading = table_rows.heading(
        table.title,
        table.rated,
        table.pack and [" ", h.span(".badge.pack")[f"pack: {table.pack}"]],
        table.seed_chosen and [" ", h.span(".badge.urgent")["the deal may be known"]],
    )
    seated = (_sitter(seat, sitter) for seat, sitter in enumerate(table.seats) if sitter)
    people: h.Node = [seated, table_rows.free_seats(table.seats.count(None))]
    facts = table_rows.dotted(table_rows.pace(table.timer) or "No time limit", *table.terms)
    status = h.span(".quiet")["You sit here"] if table.mine else h.b(".join")["Join"]
    return h.li[table_rows.row(table.id, table.game, heading, people, facts, status)]


def _sitter(seat: int, sitter: Sitter) -> h.Element:
    rating = sitter.rating is not None and [" ", h.small[rated_table.points(sitter.rating)]]
    return h.span[name_tag(seat, sitter.name), rating, " "]


def field() -> h.Element:
    """For the form that sets a table."""
    return h.div[
        h.label(".check")[h.input(type="checkbox", name="listed"), "List it for everyone on this server"],
        h.small[_EXPLAINED],
    ]


def controls(meta: TableMeta, viewer: int | None, wall_time: float) -> h.Node:
    """For a table's lobby."""
    is_listed, hosts = open_list.is_listed(meta, wall_time), viewer is not None and meta.seats[viewer].host
    if not is_listed:
        warning = f"{_EXPLAINED} That includes its chat."
        return hosts and not meta.started and h.p[command_button("list", "List it for everyone", warning=warning)]
    lasts = hosts and f" A listing lasts {timers.in_words(open_list.lifetime(meta))}."
    return h.div("#listing")[
        h.p(".quiet")["It is listed for everyone on this server.", lasts],
        hosts and h.p(".row.compact")[command_button("unlist", "Unlist"), command_button("list", "Renew")],
    ]
