"""A game's components: their pictures and sources, what a pack has changed, and the links that print them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

import htpy as h
from markupsafe import Markup

from startable import printing
from startable.engine import internal, packs
from startable.engine.game import Game
from startable.engine.registry import load
from startable.engine.title import Title
from startable.kit.drawing.sources import SOURCE_WORDS
from startable.server import assets
from startable.server.pages import layout
from startable.store.rows import TableRow

_PAPERS = {"a4": "A4", "letter": "Letter"}
_MEANINGS = {
    "pack": "The pack added or changed these.",
    "book": "The rulebook states these.",
    "reported": "Public descriptions of the game state these. We have not seen the printed parts.",
    "stand-in": "We made these up, so that the game plays. An owner of the box can replace them with a pack.",
}


@cache
def default_game(game_id: str) -> Game:
    return load(game_id)


@cache
def cover(title: Title[Any, Any]) -> Markup:
    return Markup(internal.artist(default_game(title.id)).cover())


def cover_address(game_id: str) -> str:
    return f"ui/games/{game_id}/cover.svg?v={assets.VERSION}"


@lru_cache(maxsize=16)
def pictures(game: Game) -> Markup:
    """Cached, because anyone can ask for them, and drawing them can take longer than fifty moves."""
    return Markup(internal.artist(game).components())


def sources(game: Game) -> h.Node:
    found = packs.parts(internal.title(game), internal.content(game))
    groups = (_source(source, [part for part in found if part.source == source]) for source in _MEANINGS)
    return bool(found) and h.section("#sources")[h.h2["Where the parts come from"], groups]


def _source(source: str, found: list[packs.Part]) -> h.Node:
    def row(section: str, members: list[packs.Part]) -> h.Element:
        names = (part.name + (f" ({part.aspect})" if part.aspect else "") for part in members)
        heading, listed = section.replace("_", " ").capitalize(), ", ".join(dict.fromkeys(names))
        return h.li[h.b[heading], listed != heading and f": {listed}"]

    badge = h.span(class_=["badge", source])[SOURCE_WORDS[source]]
    return (
        bool(found)
        and h.details[
            h.summary[badge, f" {len(found)} part{'s' * (len(found) > 1)}"],
            h.p[_MEANINGS[source]],
            h.ul[(row(section, list(members)) for section, members in groupby(found, lambda part: part.section))],
        ]
    )


def changes(sentences: Sequence[str]) -> h.Element:
    if not sentences:
        return h.p["Nothing: the content is the same as the built-in one."]
    return h.ul(".findings", tabindex="0", aria_label="Changes")[(h.li[sentence] for sentence in sentences)]


def print_links(
    title: Title[Any, Any], label: str, owner: str, pack_names: Sequence[str] = (), only_pack: bool = False
) -> h.Node:
    """`owner` is the address of a game or of a table."""
    fields = urlencode({"pack": pack_names, "only_pack": ["true"] * only_pack}, doseq=True)
    query = fields and f"?{fields}"
    links = (
        h.a(".button", href=f"{owner}/print/{paper}.pdf{query}", aria_label=f"{label}: {name} PDF")[f"{name} PDF"]
        for paper, name in _PAPERS.items()
    )
    return printing.is_printable(title) and h.p(".row.print")[h.span[label], links]


def print_section(title: Title[Any, Any], *links: h.Node) -> h.Node:
    about = "Sheets, cards and boards at true size. A file takes some seconds to make. Print it at 100%."
    return printing.is_printable(title) and h.section("#print")[h.h2["Print and play"], h.p[about], links]


def table_pack_page(row: TableRow, game: Game) -> h.Node:
    title = internal.title(game)
    return layout.sheet(
        ".prose",
        h.h1[f"{title.name}, with {row.pack}" if row.pack else title.name],
        h.p["This table keeps the content that it began with, whatever happens to its packs later."],
        row.pack and [h.h2["What the pack changes"], changes(row.changes)],
        print_section(
            title,
            print_links(title, "This table's content", f"tables/{row.id}"),
            bool(row.changes) and print_links(title, "Only what the pack changes", f"tables/{row.id}", only_pack=True),
        ),
        sources(game),
        pictures(game),
        h.p[h.a(".button.primary", href=f"tables/{row.id}")["To the table"]],
    )
