"""A player's own page, or for a browser that is nobody the way to sign in."""

from collections.abc import Mapping, Sequence

import htpy as h

from startable.kit.drawing.phrases import counted, listed
from startable.server.pages import alerts, layout
from startable.server.pages.invitation import Invitation
from startable.server.players.directory import LINK_SECONDS
from startable.server.tables.meta import LONGEST_NAME
from startable.store.players import Device

_STRANDED = "This is your only device and you have no recovery code, so you could not get your tables back."


def page(me: Device | None, devices: Sequence[Device]) -> h.Node:
    if me is None:
        return _signed_out()
    sections = [
        _name(me),
        _recovery(me),
        _devices(me, devices),
        section("alerts", "Alerts", alerts.settings()),
        _another_player(),
        _last_resorts(),
    ]
    lead = "Your tables and results belong to you, not to this browser. There is no password and no mail."
    return [layout.sheet(".narrow.account", h.h1["Your player"], h.p(".lead")[lead], sections), _dialogs()]


def section(name: str, heading: str, *content: h.Node) -> h.Element:
    return h.section(id=name, aria_labelledby=f"{name}-title")[h.h2(id=f"{name}-title")[heading], content]


def _signed_out() -> h.Node:
    elsewhere = "On that device, open this page and choose Add a device. Then open its link here, or scan its code."
    return [
        layout.sheet(
            ".narrow.account",
            h.h1["Sign in"],
            h.p(".lead")["New here? Just ", h.a(href=".")["sit down at a table"], ". There is nothing to sign up for."],
            section("by-code", "With your recovery code", _code_form(autofocus=True)),
            section("by-link", "From a device that you have played on", h.p[elsewhere]),
        ),
        _dialogs(),
    ]


def _code_form(autofocus: bool = False) -> h.Element:
    field = h.input(
        ".code",
        aria_label="Recovery code",
        placeholder="xxxx-xxxx-xxxx-xxxx-xxxx",
        required=True,
        autocomplete="off",
        autocapitalize="none",
        spellcheck="false",
        autofocus=autofocus,
    )
    return h.form("#sign-in")[h.div(".row.link")[field, h.button(".primary")["Sign in"]], h.p(".problem", role="alert")]


def _name(me: Device) -> h.Element:
    field = h.input(value=me.name, maxlength=LONGEST_NAME, autocomplete="nickname", aria_label="Your name")
    return section(
        "name",
        "Name",
        h.form("#rename.row.link")[field, h.button["Save"]],
        h.small["For the seats that you take from now on."],
    )


def _recovery(me: Device) -> h.Element:
    if me.has_recovery_code:
        words = "You have a recovery code. The server keeps no copy to show you, but a new one can replace it."
        button = h.button("#new-code", type="button", data_warn="Your present code will stop working.")[
            "Make a new code"
        ]
    else:
        words = "If this browser forgets you, or you lose the device, a recovery code brings all your tables back."
        button = h.button("#new-code.primary", type="button")["Get my recovery code"]
    shown = h.div("#code-shown", hidden=True)[
        h.p["Keep this where you keep passwords. It is shown only now, and whoever has it can play as you."],
        h.div(".row.link")[
            h.input(".code", readonly=True, aria_label="Your recovery code"),
            h.button(type="button", data_copy=True)["Copy"],
            h.a(".button", download="startable-recovery-code.txt")["Save as a file"],
        ],
    ]
    return section("recovery", "Recovery code", h.div("#code-offer")[h.p[words], button], shown)


def _devices(me: Device, devices: Sequence[Device]) -> h.Element:
    def row(device: Device) -> h.Element:
        here = device.id == me.id
        stranding = len(devices) == 1 and not me.has_recovery_code
        return h.li[
            h.span[
                h.b[device.label],
                here and [" ", h.span(".badge")["this one"]],
                h.small[
                    "Added ", layout.day(device.made_at), not here and [" · last used ", layout.day(device.seen_at)]
                ],
            ],
            h.button(
                type="button",
                data_sign_out=device.id,
                data_warn=_STRANDED if stranding else None,
                aria_label=f"Sign out {'this device' if here else device.label}",
            )["Sign out"],
        ]

    return section(
        "devices",
        "Devices",
        h.ul[map(row, sorted(devices, key=lambda device: device.id != me.id))],
        h.div("#personal-link")[h.button("#new-link", type="button")["Add a device…"]],
    )


def personal_link(link: Invitation) -> h.Element:
    warning = (
        f"Keep it private: whoever opens it can play as you. It works on any number of devices for "
        f"{LINK_SECONDS // 3600} hours, or until you make another or sign a device out."
    )
    return h.div[
        link.with_qr_code("On your other devices, open this link or scan the code.", "Your link"), h.p[warning]
    ]


def _another_player() -> h.Element:
    return h.details[h.summary["Sign in as another player"], _code_form()]


def _last_resorts() -> h.Element:
    renewing = (
        "Every other device will be signed out, and your recovery code and personal link will stop working. "
        "Your webhooks will be switched off until you test them."
    )
    forgetting = (
        "Tables at which nobody else plays will be deleted, and you will resign your other games. Your results, "
        "ratings, drafts and devices will be deleted, and so will your name and your chat at every table. "
        "This cannot be undone."
    )
    return h.details[
        h.summary["Renew your key, or be forgotten"],
        h.p["If someone else may have your link, your code or one of your devices, shut them all out."],
        h.button("#renew", type="button", data_warn=renewing)["Renew my key"],
        h.p["Or have this server delete your player."],
        h.button("#forget.grave", type="button", data_warn=forgetting)["Forget me"],
    ]


def sign_in_question(
    name: str, present: Device | None = None, owned: Mapping[str, int] | None = None, only_way_in: bool = False
) -> h.Node:
    """`present` is who the browser has been so far, and `owned` counts what belongs to them."""
    who = h.bdi[name or "a player without a name"]
    caution = h.p["Go on only if this is your own link or code. Whoever made it will see all that you play here."]
    heading, cancel = h.h2("#question-title")["Play here as ", who, "?"], h.button(value="", autofocus=True)["Cancel"]
    if present is None or not owned:
        buttons = [h.button(".primary", value="switch")["Yes, that is me"], cancel]
        return h.fragment[heading, caution, h.form(".row", method="dialog")[buttons]]
    fate = "It will be lost: that player has no other way in." if only_way_in else "It stays with that player."
    things = listed(counted(count, thing) for thing, count in owned.items())
    so_far = f"So far this browser has been {present.name or 'another player'}, with {things}."
    choices = [
        h.button(value="bring", data_answer=True)[h.span["Both are me", h.small["Bring all that along."]]],
        h.button(value="switch", data_answer=True)[h.span["Leave all that behind", h.small[fate]]],
    ]
    return h.fragment[heading, caution, h.p[so_far], h.form(method="dialog")[choices, cancel]]


def recovery_offer() -> h.Element:
    """For a page that lists the tables of a player who has no recovery code."""
    return h.p("#recovery-offer")[
        "If this browser forgets you, these are lost. ", h.a(href="account#recovery")["Get a recovery code"]
    ]


def _dialogs() -> h.Node:
    return [
        h.dialog("#question.question", aria_labelledby="question-title"),
        h.dialog("#confirm", aria_labelledby="confirm-text")[
            h.p("#confirm-text"),
            h.form(".row", method="dialog")[
                h.button(".primary", value="")["Go back"], h.button(value="yes")["Do it anyway"]
            ],
        ],
    ]
