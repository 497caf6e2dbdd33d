"""The empty table page. The client fills each `data-region` from frames."""

import htpy as h

from startable.engine import internal
from startable.engine.scene import symbols_of
from startable.kit.drawing.phrases import CLICK
from startable.server.pages import alerts, layout, lessons, shortcuts, stage
from startable.server.tables.commands import LONGEST_REMARK
from startable.server.tables.table import LiveTable

_BOARD_LABEL = "Arrow keys cross it, full stop finds what you can act on, and slash lists all keys."
_ARROWS = {"up": "above", "left": "to the left", "right": "to the right", "down": "below"}
_ZOOM_IN, _ZOOM_OUT = (
    h.svg(viewBox="0 0 24 24", aria_hidden="true")[h.circle(cx="10", cy="10", r="8"), h.path(d=f"M16 16l6 6{sign}")]
    for sign in ("M6 10h8M10 6v8", "M6 10h8")
)
_HOLD_TIP = "Stop the countdown, and take your time to react."


def bar(table: LiveTable) -> h.Node:
    row, meta = table.row, table.position.meta
    known = "a challenge" if meta.rival else "the deal is known" if meta.played_on else "host chose the seed"
    return [
        h.h1[
            h.span("#title-name")[internal.title(table.game).name],
            meta.rated and h.span("#rated.badge.rated")["rated"],
            h.small("#playing-as"),
        ],
        meta.played_on and h.span(".badge.urgent")["played on from a replay"],
        row.seed_chosen and h.span(".badge.urgent")[known],
        row.pack and h.a(".badge.pack", href=f"tables/{row.id}/pack", target="_blank")[f"pack: {row.pack}"],
        meta.slow and h.button("#offer-alerts.badge.urgent", type="button", hidden=True)["Get alerts"],
        h.a("#save-seat.badge.urgent", href="account#recovery", target="_blank", hidden=True)["Save my seat"],
        h.span("#offline.badge.urgent", hidden=True)["Offline. Reconnecting…"],
        h.a("#next-table.button.primary", hidden=True),
        views(),
        h.nav(aria_label="Table")[
            lessons.explain_button(internal.title(table.game)),
            shortcuts.button(),
            h.a(href=f"games/{row.game}/guide", target="_blank")["Rules"],
            h.button("#open-settings", type="button", disabled=True)["Table"],
        ],
    ]


def views() -> h.Element:
    """The tabs and the zoom. They are in the top bar, which on a small screen lends them to its bottom or its side."""
    return h.div("#views")[
        h.div("#tabs", role="group", aria_label="Show", hidden=True),
        h.div("#zoom", hidden=True)[
            h.button(type="button", data_zoom="1.6", aria_label="Zoom in", aria_keyshortcuts="+")[_ZOOM_IN],
            h.button(type="button", data_zoom="0.625", aria_label="Zoom out", aria_keyshortcuts="-")[_ZOOM_OUT],
        ],
    ]


def page(table: LiveTable) -> h.Node:
    return [
        stage.symbols(symbols_of(internal.artist(table.game))),
        play_area(
            [
                h.span("#move-timer.badge", role="timer", hidden=True),
                h.span("#move-warning.unseen", role="alert"),
                h.span("#reaction-time", role="timer", aria_label="Time to react", hidden=True),
                h.button("#hold", type="button", aria_keyshortcuts="h", data_tip=_HOLD_TIP, hidden=True)[
                    h.span, h.kbd(aria_hidden="true")["h"]
                ],
                h.button("#hint", type="button", aria_keyshortcuts="?", hidden=True)[
                    "Hint", h.kbd(aria_hidden="true")["?"]
                ],
                h.button(
                    "#undo", type="button", aria_disabled="true", aria_keyshortcuts="Control+Z", data_command="undo"
                )["Undo"],
                h.button("#pause", type="button", data_command="pause", hidden=True)["Pause"],
            ],
            _chat(),
            lessons.card(),
        ),
        h.dialog("#settings", aria_label="Table")[
            h.div(data_region="settings"), _preferences(table), layout.close_button()
        ],
        shortcuts.dialog(),
        h.dialog("#curtain", aria_labelledby="curtain-title")[
            h.h2("#curtain-title", tabindex="-1", autofocus=True),  # or a second Enter would press the button
            h.p["Everyone else, look away: their secrets are about to show."],
            h.button("#reveal.primary", type="button"),
        ],
        h.dialog("#handover", aria_label="Move my seat")[h.div, layout.close_button()],
        h.dialog("#challenge-link", aria_label="Challenge a friend")[h.div, layout.close_button()],
        h.dialog("#arrival", aria_labelledby="arrival-title")[
            h.h2("#arrival-title")["Play here from now on?"],
            h.p["This link moves a seat to this device. The device that had it will only watch."],
            h.form(".row", method="dialog")[
                h.button(".primary", value="yes")["Move the seat here"], h.button(value="")["Only watch"]
            ],
        ],
        h.dialog("#deleted", aria_labelledby="deleted-title")[
            h.h2("#deleted-title")["This table has been deleted"], h.p[h.a(".button.primary", href=".")["Home"]]
        ],
        h.dialog("#confirm", aria_labelledby="confirm-text")[
            h.p("#confirm-text"),
            h.form(".row", method="dialog")[
                h.button(".primary", value="")["Go back"], h.button(value="yes")["Do it anyway"]
            ],
        ],
    ]


def _preferences(table: LiveTable) -> h.Element:
    return h.section[
        h.h2["On this device"],
        stage.preferences(),
        alerts.at_a_table(),
        lessons.switch(),
        h.p[h.a("#account-link", href=f"account?table={table.row.id}")["Your player"]],
    ]


def _chat() -> h.Element:
    tip = f"Then {CLICK} a space to show it to everyone."
    return h.section("#chat.panel")[
        h.h2(".unseen")["Chat"],
        h.div("#remarks", role="log", aria_live="off", aria_label="Chat", tabindex="0")[h.ol],
        h.div("#talk", hidden=True)[
            h.ul(".row", data_region="company", aria_label="Who is connected"),
            h.form(".row")[
                h.input(
                    aria_label="Say something",
                    placeholder="Say something",
                    maxlength=LONGEST_REMARK,
                    autocomplete="off",
                ),
                h.button("#point", type="button", aria_pressed="false", data_tip=tip)["Point at…"],
            ],
        ],
    ]


def play_area(
    controls: h.Node, chat: h.Node = None, lesson: h.Node = None, notices_tab: str | None = None
) -> h.Element:
    """The prompt, board, panels, stage and log, which a replay has too."""
    arrows = (
        h.button(type="button", data_arrow=way, aria_label=f"More choices {words}", hidden=True)
        for way, words in _ARROWS.items()
    )
    return h.main(".play-area")[
        h.div(".prompt")[
            h.div[h.p("#headline", tabindex="-1")["Setting the table…"], h.p("#advice", role="status")],
            h.div(".row")[h.div(".row", data_region="buttons"), controls],
        ],
        h.div(".board")[
            h.div("#viewport")[
                h.svg("#board", role="application", aria_roledescription="board", aria_label=_BOARD_LABEL)[
                    h.g(data_region="board"), h.g("#preview", aria_hidden="true")
                ]
            ],
            arrows,
        ],
        h.div(".panels", data_region="panels"),
        h.div(".aside")[
            lesson,
            h.div(".notices", data_region="notices", data_tab=notices_tab),
            stage.panel(),
            h.section(".panel.log")[
                h.h2["Log"], h.div("#log", role="log", aria_live="off", aria_label="Log", tabindex="0")[h.ol]
            ],
            chat,
        ],
        h.div("#menus", data_region="menus"),
        h.div("#rings", aria_hidden="true"),
        h.div("#tip", aria_hidden="true", hidden=True),
        h.div("#voice.unseen", aria_live="polite", aria_relevant="additions"),
    ]
