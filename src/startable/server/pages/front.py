"""The pages before a game: a new table, and a game's guide."""

import json
import posixpath
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources.abc import Traversable
from typing import Any

import htpy as h
from markdown_it import MarkdownIt
from markupsafe import Markup

from startable.engine.game import Game
from startable.engine.registry import load
from startable.engine.title import Title
from startable.kit.drawing.seats import name_tag
from startable.server.bots import USUAL_BOT
from startable.server.packs import built_in
from startable.server.pages import bots, fields, layout, parts
from startable.server.services import Services
from startable.server.tables import timers
from startable.server.tables.meta import LONGEST_NAME, PACE_SECONDS


@cache
def sample(game_id: str) -> Game:
    return load(game_id)


def new_table(title: Title[Any, Any], services: Services) -> h.Node:
    # By the number of people at this screen. The client fills in each option that the player has not touched.
    defaults = [dict(title.browser_options(people)) for people in range(title.player_counts[-1] + 1)]
    offered = services.bots.offered
    paces = (h.option(selected=pace == "normal")[pace] for pace in PACE_SECONDS)
    limits = (h.option(value=str(limit or ""))[timers.in_brief(limit)] for limit in (None, *timers.OFFERED))
    return h.main(".sheet.narrow")[
        h.h1[f"A new table for {title.name}"],
        h.form("#new-table", data_game=title.id, data_defaults=json.dumps(defaults))[
            fields.players(title),
            h.fieldset[
                h.legend["Who sits where"],
                (seat_row(seat, seat < title.default_players, offered) for seat in range(title.player_counts[-1])),
                h.small["Several people here share this screen. For people elsewhere, you get a link to send."],
                h.small[bots.LEVELS_EXPLAINED],
                h.label("#timer-field.field")[
                    h.span["Time for each move"], h.select(name="timer")[limits], h.small[timers.EXPLAINED]
                ],
            ],
            fields.options(built_in(title.id).options),
            fields.pack_chooser(services.packs.served(title.id)),
            h.details[
                h.summary["More"],
                h.label(".field")[h.span["Bots' pace"], h.select(name="pace")[paces]],
                h.label(".field")[
                    h.span["Seed"],
                    h.input(name="seed", inputmode="numeric", pattern="[0-9]{1,15}", placeholder="random"),
                    h.small["The same seed gives the same deal. Everyone is told when one was chosen."],
                ],
            ],
            h.button(".primary", type="submit")["Set the table"],
        ],
    ]


def seat_row(seat: int, shown: bool, offered: Sequence[str]) -> h.Element:
    return h.div(".seat-row", hidden=not shown)[
        name_tag(seat, f"Seat {seat + 1}"),
        h.select(aria_label=f"Who sits in seat {seat + 1}")[
            h.option(value="human", selected=not seat)["A person here"],
            h.option(value="open")["A person elsewhere"],
            bots.options(offered, USUAL_BOT if seat else None, "Bot: "),
        ],
        h.input(aria_label=f"Name for seat {seat + 1}", placeholder=f"Player {seat + 1}", maxlength=LONGEST_NAME),
    ]


@cache
def manual(title: Title[Any, Any]) -> dict[str, Traversable]:
    """A game's Markdown pages, in its folder and the folders just below, by their paths without the suffix."""
    folders = {"": title.folder} | {f"{entry.name}/": entry for entry in title.folder.iterdir() if entry.is_dir()}
    return {
        prefix + file.name.removesuffix(".md"): file
        for prefix, folder in folders.items()
        for file in folder.iterdir()
        if file.name.endswith(".md")
    }


def guide(title: Title[Any, Any], name: str, served: Sequence[str]) -> h.Node:
    """The pages link to each other as files, which works in a repository too."""
    text = re.sub(
        r"\]\(([\w./-]+)\.md(#[\w-]*)?\)",
        lambda link: f"](games/{title.id}/{posixpath.normpath(posixpath.join(posixpath.dirname(name), link[1]))})",
        manual(title)[name].read_text(encoding="utf-8"),
    )
    return [
        h.main(".sheet.prose")[
            _rendered(text),
            name == "guide" and _in_the_box(title, served),
            h.p[title.credit],
            h.div(".row")[
                h.a(".button.primary", href=f"games/{title.id}/new")["Set a table"],
                h.a(".button", href=f"lab?game={title.id}")["Study it in the lab"],
            ],
        ],
        layout.footer(),
    ]


@cache
def _rendered(markdown: str) -> Markup:
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    return Markup(html.replace(' style="text-align:', ' class="to-the-'))  # the page's policy allows no inline style


def _in_the_box(title: Title[Any, Any], served: Sequence[str]) -> h.Node:
    game, address = sample(title.id), f"games/{title.id}"
    with_packs = [parts.print_links(title, f"With {name}", address, [name]) for name in served]
    return [
        parts.components(game),
        parts.sources(game),
        parts.print_section(title, parts.print_links(title, "The built-in content", address), *with_packs),
    ]
