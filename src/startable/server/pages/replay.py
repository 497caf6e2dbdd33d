"""The page that shows a finished game, and the parts of it that belong to no game."""

from collections.abc import Sequence
from typing import Any

import htpy as h
from markupsafe import Markup

from startable.engine.scene import Parts
from startable.engine.title import Title
from startable.kit.drawing.seats import name_tag
from startable.server.pages import components, ending, layout, new_table, review, stage, table_page
from startable.server.pages.invitation import Invitation
from startable.server.replays.frames import ReplayFrame
from startable.server.replays.library import Replay

_ICONS = {
    "turn-back": "M11 5v14l-9-7zM21 5v14l-9-7z",
    "back": "M17 5v14l-10-7zM5 5h2v14H5z",
    "play": "M7 4v16l13-8z",
    "pause": "M6 4h4v16H6zM14 4h4v16h-4z",
    "forward": "M7 5v14l10-7zM17 5h2v14h-2z",
    "turn-forward": "M3 5v14l9-7zM13 5v14l9-7z",
}
_KEYS = {
    "← →": "One step",
    "Shift ← →": "One turn",
    "Home, End": "The first step, the last",
    "Space": "Play or pause",
    "V": "The next point of view",
    "R": "The review",
    "N, P": "The review's next mistake, the one before",
    "C": "The other chart, after a review",
    "] [": "The next part of the page, the one before",
    "+ −": "Zoom a large board",
}
_SPEEDS = {"0.5": "½×", "1": "1×", "2": "2×", "4": "4×"}


def bar(title: Title[Any, Any], replay: Replay) -> h.Node:
    of_a_table = replay.path.startswith("tables/")
    return [
        h.h1[f"{title.name}: replay"],
        replay.pack and h.button(".badge.pack", type="button", data_opens="pack")[f"pack: {replay.pack}"],
        table_page.views(),
        h.nav(aria_label="Replay")[
            h.button(".keys", type="button", data_opens="keys")["Keys"],
            h.button(type="button", data_opens="link")["Link"],
            h.a(href=f"games/{title.id}/guide", target="_blank")["Rules"],
            h.a(href=replay.path)["Result"] if of_a_table else h.a(href="records")["Records"],
        ],
    ]


def page(replay: Replay, link: Invitation, offered: Sequence[str], has_password: bool) -> h.Node:
    viewers = [("all", "All revealed"), ("", "A spectator"), *((str(n), name) for n, name in enumerate(replay.names))]
    controls = [
        h.label(".row.viewer")[
            h.span["Seen as"], h.select("#viewer")[(h.option(value=value)[name] for value, name in viewers)]
        ],
        h.button("#open-play-on", type="button", data_opens="play-on")["Play on from here"],
        h.button("#open-review.primary", type="button", aria_keyshortcuts="r")["Review"],
    ]
    keys = ([h.dt[keys], h.dd[does]] for keys, does in _KEYS.items())
    return [
        stage.symbols(replay.symbols),
        table_page.play_area(controls, lesson=review.card_holder(), notices_tab="Notes"),
        _playback_bar(replay.last),
        _dialog("figures", h.div),
        _dialog("review", h.div),
        _dialog("keys", [h.h2("#keys-title")["Keys"], h.dl(".facts")[keys]]),
        _dialog("link", [h.h2("#link-title")["A link to this step"], link.field("The link to this step")]),
        replay.pack
        and _dialog("pack", [h.h2("#pack-title")["What the pack changes"], components.changes(replay.changes)]),
        _play_on(len(replay.names), offered),
        has_password and layout.password_dialog(),
    ]


def _playback_bar(last: int) -> h.Element:
    def icon(name: str) -> h.Element:
        return h.svg(class_=name, viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_ICONS[name])]

    def button(name: str, label: str) -> h.Element:
        return h.button(id=name, type="button", aria_label=label, title=label)[icon(name)]

    speeds = (h.option(value=value, selected=value == "1")[name] for value, name in _SPEEDS.items())
    return h.section("#deck", aria_label="Timeline")[
        h.div(".transport")[
            button("turn-back", "One turn back"),
            button("back", "One step back"),
            h.button("#play.primary", type="button", aria_label="Play")[icon("play"), icon("pause")],
            button("forward", "One step forward"),
            button("turn-forward", "One turn forward"),
            h.select("#speed", aria_label="Speed")[speeds],
        ],
        h.p("#whereabouts")[h.b("#turn"), h.small("#count")],
        h.div("#track")[
            h.div("#chart"),
            h.input("#scrub", type="range", min="0", max=str(last), value="0", aria_label="Step"),
            h.div("#needle"),
        ],
        h.button("#open-figures", type="button", data_opens="figures", hidden=True)[
            h.small("#chart-title"), h.span(".unseen")[", as a table. Now:"], h.span("#legend")
        ],
        h.button("#other-chart", type="button", aria_keyshortcuts="c", hidden=True)["Other chart"],
    ]


def _dialog(name: str, content: h.Node) -> h.Element:
    return h.dialog(id=name, aria_labelledby=f"{name}-title")[content, layout.close_button()]


def _play_on(players: int, offered: Sequence[str]) -> h.Element:
    def chance(value: str, label: str, more: str) -> h.Element:
        return h.label(".choice")[
            h.input(type="radio", name="chance", value=value, checked=value == "afresh"), h.span[label, h.small[more]]
        ]

    return h.dialog("#play-on", aria_labelledby="play-on-title")[
        h.h2("#play-on-title")["Play on from here, at a new table"],
        h.form[
            h.fieldset[
                h.legend["Who sits where"], (new_table.seat_row(seat, True, offered) for seat in range(players))
            ],
            h.fieldset[
                h.legend["What is hidden"],
                chance(
                    "afresh",
                    "Deal it afresh",
                    "New dice, and new hidden cards. One person keeps what their seat knew; several get new hands too.",
                ),
                chance("known", "Keep it as it was", "The same cards and dice to come. The table says so to everyone."),
            ],
            h.p(".problem", role="alert"),
            h.div(".row")[
                h.button(".primary", type="submit")["Set the table"],
                h.button(formmethod="dialog", formnovalidate=True)["Cancel"],
            ],
        ],
    ]


def notices(replay: Replay, step: int, drawn: ReplayFrame, cooperative: bool) -> Parts:
    parts: dict[str, h.Node] = {}
    if replay.note and step in (0, replay.last):
        parts["note"] = h.p(".panel")[replay.note]
    if drawn.result:
        parts["end"] = h.section(".panel")[h.p[drawn.verdict], ending.scores(drawn.result, replay.names, cooperative)]
    if secrets := ending.secrets(drawn.secrets, replay.names):
        parts["secrets"] = h.section(".panel", aria_label="Secrets")[secrets]
    for seat, panels in enumerate(drawn.own_panels):
        parts[f"seat-{seat}"] = h.section(".panel")[h.h2[name_tag(seat, replay.names[seat])], map(Markup, panels)]
    return {key: str(part) for key, part in parts.items()}
