"""The document around every page's content, and the elements that several pages share."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import htpy as h

from startable.engine.registry import find_title
from startable.server import assets

FAILURE = "That did not work"
_NOTICE = "startable is unofficial. The games belong to their makers, who have not endorsed it."
_ICON = assets.url("shared/icon.svg")


def document(
    title: str,
    content: h.Node,
    *,
    base: str,
    has_password: bool,
    script: str | None = None,
    style: str | Sequence[str] = (),
    game_id: str | None = None,
    bar: h.Node = None,
    data: Mapping[str, str] | None = None,
) -> h.Element:
    """Every address in a page is relative to its <base>, so the server can sit under a path prefix."""
    styles = [style] if isinstance(style, str) else style
    return h.html(lang="en")[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.base(href=base),
            h.title[title if title == "startable" else f"{title} · startable"],
            h.link(rel="icon", href=_ICON),
            h.link(rel="apple-touch-icon", href=assets.url("shared/icon-192.png")),
            h.link(rel="manifest", href=assets.url("shared/app.webmanifest")),
            h.link(rel="stylesheet", href=assets.url("shared/site.css")),
            game_id and h.link(rel="stylesheet", href=assets.url("table/layout.css")),
            game_id and h.link(rel="stylesheet", href=assets.url("table/table.css")),
            game_id and h.link(rel="stylesheet", href=assets.url("table/ending.css")),
            game_id and h.link(rel="stylesheet", href=assets.url("table/lessons.css")),
            game_id and h.link(rel="stylesheet", href=assets.url("table/stage.css")),
            game_id and h.link(rel="stylesheet", href=assets.url("table/moment-card.css")),
            game_id and h.link(rel="stylesheet", href=assets.url("table/club.css")),
            game_id and _scene_style(game_id),
            (h.link(rel="stylesheet", href=assets.url(name)) for name in styles),
            script and h.script(type="module", src=assets.url(script)),
        ],
        h.body(
            {f"data-{key}": value for key, value in (data or {}).items()},
            class_=game_id and f"at-table game-{game_id}",
        )[
            h.header(".bar")[h.a(".brand", href=".")[h.img(src=_ICON, alt=""), h.span["startable"]], bar],
            h.noscript[h.p(".panel")["The table needs JavaScript."]],
            content,
            script and not game_id and has_password and password_dialog(),
            h.div("#toast", role="alert"),
        ],
    ]


def _scene_style(game_id: str) -> h.Node:
    version = assets.style_version(find_title(game_id))
    return h.link("#scene-style", rel="stylesheet", href=f"games/{game_id}/scene.css?v={version}", data_version=version)


def password_dialog() -> h.Element:
    return h.dialog("#password", aria_labelledby="password-title")[
        h.form(method="dialog")[
            h.h2("#password-title")["This server has a password"],
            h.p["It is needed to set a table, or see the open ones. Friends who join yours need only its link."],
            h.input(type="password", aria_label="Password", autocomplete="current-password", required=True),
            h.p(".problem", role="alert"),
            h.div(".row")[
                h.button(".primary", value="yes")["Go on"], h.button(value="", formnovalidate=True)["Cancel"]
            ],
        ]
    ]


def close_button() -> h.Element:
    """Closes the dialog that it is in."""
    return h.form(method="dialog")[h.button["Close"]]


def sheet(classes: str, *content: h.Node) -> h.Node:
    """A page's main column, with the footer."""
    return [h.main(f".sheet{classes}")[content], h.footer[h.p[_NOTICE]]]


def field(label: str, control: h.Node, note: h.Node = None) -> h.Element:
    return h.label(".field")[h.span[label], control, note is not None and h.small[note]]


def day(when: float) -> h.Element:
    """A date, which `showLocalDays` rewrites for the reader's time zone."""
    moment = datetime.fromtimestamp(when, UTC)
    return h.time(datetime=moment.isoformat(timespec="seconds"))[f"{moment:%Y-%m-%d}"]


def failure(message: str) -> h.Element:
    return h.main(".sheet")[h.h1[FAILURE], h.p(".lines")[message], h.a(".button.primary", href=".")["Home"]]
