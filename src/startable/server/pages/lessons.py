"""The card that shows a game's lessons at the table, and its controls."""

from typing import Any, cast

import htpy as h

from startable.engine.hooks.teaching import Teaching
from startable.engine.title import Title


def teaching_of(title: Title[Any, Any]) -> Teaching | None:
    return cast(Teaching | None, title.part("teaching"))


def explain_button(title: Title[Any, Any]) -> h.Node:
    tip = "What is going on, and what can I do?"
    button = h.button("#explain", type="button", aria_keyshortcuts="!", data_tip=tip, hidden=True)["Explain"]
    return teaching_of(title) is not None and button


def card() -> h.Node:
    return [
        h.section("#coach", aria_label="Lesson", hidden=True)[
            h.h2,
            h.p,
            h.div(".row")[
                h.small,
                h.button("#lesson-back", type="button", aria_label="The lesson before")["‹"],
                h.button("#lesson-hint", type="button", data_tip="Rings a good move on the board.")["Show me"],
                h.button("#lesson-next.primary", type="button")[h.span, h.kbd(aria_hidden="true")[">"]],
            ],
        ],
        h.div("#coach-ring", hidden=True),
        h.p("#lesson-spoken.unseen", role="status"),
    ]


def switch() -> h.Element:
    return h.label(".check", hidden=True)[
        h.input("#coaching", type="checkbox"), "Explain each thing the first time it comes up"
    ]
