"""What is in a game's box: where each part comes from, what a pack has changed, and how to print it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

import htpy as h
from markupsafe import Markup

from startable import printing
from startable.engine import internal, packs
from startable.engine.game import Game
from startable.engine.title import Title
from startable.kit.drawing.sources import SOURCE_WORDS
from startable.server.pages import layout
from startable.store.rows import TableRow

_PAPERS = {"a4": "A4", "letter": "Letter"}
_MEANINGS = {
    "pack": "The pack added or changed these.",
    "book": "The rulebook states these.",
    "reported": "Public descriptions of the game state these. We have not seen the printed parts.",
    "stand-in": "We made these up, so that the game plays. An owner of the box can replace them with a pack.",
}


@lru_cache(maxsize=16)
def components(game: Game) -> Markup:
    """Anyone can ask for this, and drawing it can take longer than fifty moves."""
    return Markup(internal.artist(game).components())


def sources(game: Game) -> h.Node:
    found = packs.parts(internal.title(game), internal.content(game))
    return (
        bool(found)
        and h.section("#sources")[
            h.h2["Where the parts come from"],
            (_source(source, [part for part in found if part.source == source]) for source in _MEANINGS),
        ]
    )


def _source(source: str, found: list[packs.Part]) -> h.Node:
    def row(section: str, members: list[packs.Part]) -> h.Element:
        names = (part.name + (f" ({part.aspect})" if part.aspect else "") for part in members)
        heading, listed = section.replace("_", " ").capitalize(), ", ".join(dict.fromkeys(names))
        return h.li[h.b[heading], listed != heading and f": {listed}"]

    return (
        bool(found)
        and h.details[
            h.summary[
                h.span(class_=["badge", source])[SOURCE_WORDS[source]], f" {len(found)} part{'s' * (len(found) > 1)}"
            ],
            h.p[_MEANINGS[source]],
            h.ul[(row(section, list(members)) for section, members in groupby(found, lambda part: part.section))],
        ]
    )


def changes(sentences: Sequence[str]) -> h.Element:
    if not sentences:
        return h.p["Nothing: the content is the same as the built-in one."]
    return h.ul(".findings", tabindex="0", aria_label="Changes")[(h.li[sentence] for sentence in sentences)]


def print_links(title: Title[Any, Any], label: str, owner: str, pack_names: Sequence[str] = ()) -> h.Node:
    """`owner` is the address of a game or of a table."""
    query = "?" + urlencode({"pack": pack_names}, doseq=True) if pack_names else ""
    return (
        printing.is_printable(title)
        and h.p(".row.print")[
            h.span[label],
            (
                h.a(".button", href=f"{owner}/print/{paper}.pdf{query}", aria_label=f"{label}: {name} PDF")[
                    f"{name} PDF"
                ]
                for paper, name in _PAPERS.items()
            ),
        ]
    )


def print_section(title: Title[Any, Any], *links: h.Node) -> h.Node:
    return (
        printing.is_printable(title)
        and h.section("#print")[
            h.h2["Print and play"],
            h.p["Sheets, cards and boards at true size. A file takes some seconds to make. Print it at 100%."],
            links,
        ]
    )


def of_table(row: TableRow, game: Game) -> h.Node:
    title = internal.title(game)
    return [
        h.main(".sheet.prose")[
            h.h1[f"{title.name}, with {row.pack}" if row.pack else title.name],
            h.p["This table keeps the content that it began with, whatever happens to its packs later."],
            row.pack and [h.h2["What the pack changes"], changes(row.changes)],
            print_section(title, print_links(title, "This table's content", f"tables/{row.id}")),
            sources(game),
            components(game),
            h.p[h.a(".button.primary", href=f"tables/{row.id}")["To the table"]],
        ],
        layout.footer(),
    ]
