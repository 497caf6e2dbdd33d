"""Where a player switches alerts on, and the page for an alert's link that is not one's own."""

import htpy as h

from startable.server.alerts.addresses import LONGEST_ADDRESS
from startable.server.pages import layout

NOT_YOURS = "This browser has no seat there"

_WHERE_TO_FIND = {
    "Discord": "In a channel's settings, choose Integrations, Webhooks, New Webhook and Copy Webhook URL.",
    "Slack": "Create an app for your workspace, switch on its Incoming Webhooks, and add one.",
    "ntfy": "In the ntfy app, subscribe to a topic that nobody could guess. Its address is ntfy.sh/ and that topic.",
}


def switch() -> h.Node:
    """Switches pushes to this browser on and off."""
    return [
        h.label(".check")[
            h.input("#push", type="checkbox", aria_describedby="push-obstacle"),
            "Alert me of my turn on this device",
        ],
        h.p("#push-obstacle.problem", role="status"),
    ]


def at_a_table() -> h.Element:
    more = h.a(href="account#alerts", target="_blank")["Test alerts, or get them in Discord, Slack or ntfy"]
    return h.div("#table-alerts", hidden=True)[switch(), h.small[more]]


def settings() -> h.Node:
    """For the account page. `alerts/settings.js` fills the list."""
    return [
        h.p[
            "In a game with other people, you hear when it starts, when it is your turn, when your time is running "
            "out and when it ends, even with the tab closed. No alert comes while you are active at that table."
        ],
        switch(),
        h.ul("#channels", aria_label="Where alerts go"),
        h.form("#add-webhook")[
            h.label(for_="webhook")["Get them in Discord, Slack or ntfy"],
            h.div(".row.link")[
                h.input(
                    "#webhook",
                    inputmode="url",
                    placeholder="Paste a webhook's address",
                    required=True,
                    maxlength=LONGEST_ADDRESS,
                    autocomplete="off",
                    autocapitalize="off",
                    spellcheck="false",
                    aria_describedby="webhook-problem",
                ),
                h.button["Add"],
            ],
            h.p("#webhook-problem.problem", role="alert"),
        ],
        h.details[
            h.summary["Where to find that address"],
            h.dl(".facts")[([h.dt[name], h.dd[steps]] for name, steps in _WHERE_TO_FIND.items())],
        ],
    ]


def not_yours(signed_in: bool) -> h.Node:
    why = "The alert was for another player, or its table has been deleted." if signed_in else None
    return layout.sheet(
        ".narrow",
        h.h1[NOT_YOURS],
        h.p["An alert's link opens its table only for the player who sits there. ", why],
        h.p["If the alert is yours, open the link in the browser that you play in, or sign in here and try it again."],
        h.p(".row")[h.a(".button.primary", href="account")["Sign in"], h.a(".button", href=".")["Home"]],
    )
