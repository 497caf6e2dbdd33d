"""The workshop's first page: a player's drafts, and the ways to start one."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import htpy as h

from startable.engine import packs
from startable.engine.registry import find_title, game_ids
from startable.engine.title import Title
from startable.server.packs import PackLibrary
from startable.server.pages import components, layout
from startable.store.drafts import Draft


def page(drafts: Sequence[Draft], library: PackLibrary) -> h.Node:
    titles = {game_id: find_title(game_id) for game_id in game_ids()}
    return layout.sheet(
        ".home",
        h.h1["The workshop"],
        h.p(".lead")[
            "Enter the cards and boards from your own box, or make up new ones. ",
            "Then play with them, see what they do to the game, and print them.",
        ],
        bool(drafts)
        and h.section("#drafts")[
            h.h2["Your drafts"], h.ul[(_draft(draft, titles.get(draft.game)) for draft in drafts)]
        ],
        h.h2["Start a new draft"],
        h.div(".cards")[(_game(title, library.served(title.id)) for title in titles.values())],
        h.section("#bring", data_most_bytes=str(packs.MAX_TOTAL_BYTES))[
            h.h2["Or open a pack"],
            h.p(".row")[
                h.label(".button.picker")["Choose a file", h.input(".unseen", type="file", accept=".toml,.zip")],
                h.small["A .toml or .zip file that you downloaded here, wrote yourself, or were sent."],
            ],
            h.div("#refusal", role="alert"),
        ],
        _deletion_dialog(),
    )


def _draft(draft: Draft, title: Title[Any, Any] | None) -> h.Element:
    """`title` is None if its game is no longer installed."""
    changed = datetime.fromtimestamp(draft.changed_at, UTC)
    return h.li[
        h.a(href=f"workshop/{draft.id}")[
            h.b[draft.name],
            h.span[draft.game if title is None else title.name],
            h.time(datetime=changed.isoformat(timespec="seconds"))[f"{changed:%Y-%m-%d}"],
        ],
        h.button(type="button", data_delete=draft.id, aria_label=f"Delete {draft.name}")["Delete"],
    ]


def _game(title: Title[Any, Any], served: Sequence[str]) -> h.Element:
    def start(words: str, pack: str = "", **attributes: str) -> h.Element:
        return h.button(type="button", data_start=json.dumps({"game": title.id, "served": pack}), **attributes)[words]

    return h.article(".box", id=title.id, aria_labelledby=f"name-{title.id}")[
        components.cover(title),
        h.h3(id=f"name-{title.id}")[title.name],
        start("Start from the game", class_="primary"),
        (start(f"Start from {name}", name) for name in served),
    ]


def _deletion_dialog() -> h.Element:
    return h.dialog("#deletion", aria_labelledby="deletion-title")[
        h.form(method="dialog")[
            h.h2("#deletion-title")["Delete this draft?"],
            h.p["It cannot be brought back. Tables that were started from it go on."],
            h.div(".row")[h.button(value="")["Keep it"], h.button(value="yes")["Delete it"]],
        ]
    ]
