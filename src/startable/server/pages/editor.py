"""The frame of the workshop's editor. Its script fills it with the draft."""

from typing import Any

import htpy as h

from startable import printing
from startable.engine.packs import pictures
from startable.engine.packs.reading import MAX_NAME_LENGTH
from startable.engine.title import Title
from startable.lab.background import SMALL_RUN
from startable.server import assets
from startable.server.bots import USUAL_BOT
from startable.server.pages import layout
from startable.store.drafts import Draft

_QUICK_RUN = 30


def data(draft: Draft, title: Title[Any, Any]) -> dict[str, str]:
    return {"draft": draft.id, "game": title.id, "game-name": title.name, "most-picture-bytes": str(pictures.MAX_BYTES)}


def bar(title: Title[Any, Any]) -> h.Node:
    def action(name: str, about: str, classes: str = "") -> h.Element:
        return h.button(f"#do-{name.lower()}{classes}", type="button", title=about)[name]

    return [
        h.a("#to-drafts", href="workshop")["Workshop"],
        h.input("#pack-name", aria_label="The pack's name", maxlength=MAX_NAME_LENGTH, autocomplete="off"),
        h.span("#saved", role="status"),
        h.div("#history")[
            h.button("#show-contents", type="button", aria_expanded="false", aria_controls="contents")["Pieces"],
            h.button("#to-fix", type="button", hidden=True),
            action("Undo", "Ctrl+Z"),
            action("Redo", "Ctrl+Y"),
        ],
        h.div("#actions")[
            action("Play", "Start a game with your pieces in it", ".primary"),
            action("Compare", "Have bots play it against the original game"),
            printing.is_printable(title) and action("Print", "Make a PDF of your pieces"),
            action("Download", "Save it as a pack, to keep or to send"),
            h.button("#show-choices", type="button", aria_label="Choices for playing and printing")["⋯"],
        ],
    ]


def page(title: Title[Any, Any]) -> h.Node:
    return [
        h.link(rel="stylesheet", href=assets.url("workshop/form.css")),
        h.div("#conflict", role="alert", hidden=True)[
            h.p["This draft has been changed in another tab or on another device. Which version should be kept?"],
            h.button("#take-theirs", type="button")["The other one"],
            h.button("#keep-mine", type="button")["This one"],
        ],
        h.div("#workbench")[
            h.nav("#contents", aria_label="Pieces")[
                h.a("#to-overview.piece-link")["Overview"],
                h.input(type="search", aria_label="Find a piece", placeholder="Find a piece"),
                h.div(".sections"),
            ],
            h.main("#editor.at-overview")[
                h.div("#heading"),
                h.div("#form")[h.p("#opening")["Opening the draft…"]],
                h.div("#side")[
                    h.h2("#side-title.unseen")["Preview"],
                    h.button("#to-form", type="button")["Skip to the form ↓"],
                    h.section("#preview", tabindex="0", aria_labelledby="side-title"),
                    h.label("#pin.check")[h.input(type="checkbox"), "Keep this in sight while I type"],
                ],
            ],
        ],
        _dialog("naming", "", h.label["Name", h.span(".answer")], close=_yes_or_no()),
        _dialog("mistake-list", "To fix", h.p["The draft can be played once these are put right."], h.ul),
        _dialog(
            "comparison",
            "Compared with the original",
            h.p("#run-state", role="status"),
            h.div("#run"),
            close=h.div(".row")[h.button["Close"], h.button("#stop-run")["Stop comparing"]],
        ),
        _dialog("choices", "Playing, comparing and printing", _choices(title)),
    ]


def _dialog(name: str, heading: str, *content: h.Node, close: h.Node = None) -> h.Element:
    return h.dialog(id=name, aria_labelledby=f"{name}-title")[
        h.form(method="dialog")[h.h2(id=f"{name}-title")[heading], content, close or h.button["Close"]]
    ]


def _yes_or_no() -> h.Element:
    return h.div(".row")[h.button(".primary", value="yes")["Add it"], h.button(value="", formnovalidate=True)["Cancel"]]


def _choices(title: Title[Any, Any]) -> h.Node:
    def choice(label: str, name: str, labels: dict[object, str], usual: object = None) -> h.Element:
        options = (h.option(value=str(value), selected=value == usual)[words] for value, words in labels.items())
        return layout.field(label, h.select(name=name)[options])

    return [
        choice("Players", "players", {count: str(count) for count in title.player_counts}, title.default_players),
        choice("The others are", "others", {USUAL_BOT: "Bots", "human": "At this screen", "open": "Friends, by link"}),
        choice("Comparison", "games", {SMALL_RUN: "Thorough", _QUICK_RUN: "Quick and rough"}),
        printing.is_printable(title)
        and [
            choice("Print", "only_pack", {"true": "Only my pieces", "false": "The whole game"}),
            choice("Paper", "paper", {paper: paper.capitalize() for paper in printing.PAPERS}),
        ],
    ]
