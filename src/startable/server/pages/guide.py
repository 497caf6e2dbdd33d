"""A game's guide and its other Markdown pages."""

import posixpath
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources.abc import Traversable
from typing import Any

import htpy as h
from markdown_it import MarkdownIt
from markupsafe import Markup

from startable.engine.title import Title
from startable.server.pages import components, layout


@cache
def markdown_files(title: Title[Any, Any]) -> dict[str, Traversable]:
    """A game's Markdown pages, in its folder and the folders just below, by their paths without the suffix."""
    folders = {"": title.folder} | {f"{entry.name}/": entry for entry in title.folder.iterdir() if entry.is_dir()}
    return {
        prefix + file.name.removesuffix(".md"): file
        for prefix, folder in folders.items()
        for file in folder.iterdir()
        if file.name.endswith(".md")
    }


def page(title: Title[Any, Any], name: str, served: Sequence[str]) -> h.Node:
    """Renders one of them. They link to each other as files, to work in a repository too, so links are rewritten."""
    text = re.sub(
        r"\]\(([\w./-]+)\.md(#[\w-]*)?\)",
        lambda link: f"](games/{title.id}/{posixpath.normpath(posixpath.join(posixpath.dirname(name), link[1]))})",
        markdown_files(title)[name].read_text(encoding="utf-8"),
    )
    return layout.sheet(
        ".prose",
        _rendered(text),
        name == "guide" and _components(title, served),
        h.p[title.credit],
        h.div(".row")[
            h.a(".button.primary", href=f"games/{title.id}/new")["Set a table"],
            h.a(".button", href=f"lab?game={title.id}")["Study it in the lab"],
        ],
    )


@cache
def _rendered(markdown: str) -> Markup:
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    return Markup(html.replace(' style="text-align:', ' class="to-the-'))  # the page's policy allows no inline style


def _components(title: Title[Any, Any], served: Sequence[str]) -> h.Node:
    game, address = components.default_game(title.id), f"games/{title.id}"
    with_packs = [components.print_links(title, f"With {name}", address, [name]) for name in served]
    return [
        components.pictures(game),
        components.sources(game),
        components.print_section(title, components.print_links(title, "The built-in content", address), *with_packs),
    ]
