"""A player's games, a page at a time."""

from urllib.parse import urlencode

import htpy as h

from startable.server.pages import layout, table_rows
from startable.server.players.listing import Page


def page(found: Page | None, over: bool, is_first: bool, now: float) -> h.Node:
    """`found` is None for a browser that is nobody."""
    title = h.h1["Your games"]
    if found is None:
        sign_in = h.a(href="account")["Sign in"]
        return layout.sheet(".history", title, h.p(".empty")["This browser has none. Played elsewhere? ", sign_in, "."])
    kinds = (
        h.a(".button", href=_address(kind), aria_current="page" if kind == over else None)[label]
        for kind, label in ((True, "Finished"), (False, "In play"))
    )
    rows = [table_rows.finished(table) if table.over else table_rows.unfinished(table, now) for table in found.tables]
    turning = [
        not is_first and h.a(".button", href=_address(over))["Newest"],
        found.next and h.a(".button", href=_address(over, found.next), rel="next")["Older"],
    ]
    return layout.sheet(
        ".history",
        title,
        h.nav(".row.games", aria_label="Which games")[kinds],
        h.ul(".table-rows")[rows] if rows else h.p(".empty")["There are none here. ", h.a(href=".")["Start a game"]],
        any(turning) and h.nav(".row.turning", aria_label="Pages")[turning],
    )


def _address(over: bool, after: str | None = None) -> str:
    query = urlencode(({} if over else {"over": "false"}) | ({"after": after} if after else {}))
    return f"history?{query}" if query else "history"
