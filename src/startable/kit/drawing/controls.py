"""Things that can be clicked. Each carries its actions and its words, so the page needs no rules.

The attributes written here are the whole language between a scene and `static/controls.js`.
"""

from dataclasses import dataclass
from functools import lru_cache

import htpy as h
from markupsafe import Markup

_THEN = "|"

Attributes = dict[str, str | bool | None]


@dataclass(frozen=True)
class Choice:
    label: str
    actions: tuple[str, ...] = ()
    """Sent one after the other. With none, the choice is shown as unavailable."""
    note: str = ""
    """What it costs, or why it is unavailable."""
    warning: str = ""
    """Why it looks like a slip."""
    picture: Markup | None = None
    """SVG in the coordinates of the spot that opened the menu, where it is previewed."""
    path: str = ""
    """The points of a line to preview on the board."""
    usual: bool = False
    """A second click on the spot takes this choice. If it is the only one, a mouse's first click does."""


@dataclass(frozen=True)
class Menu:
    title: str
    text: str
    choices: tuple[Choice, ...]
    picture_box: str = ""
    """The viewBox of the choices' pictures."""
    insistent: bool = False
    """It opens by itself, because its decision has no other choices."""

    @property
    def usable(self) -> bool:
        return any(choice.actions for choice in self.choices)


def spot(label: str, menu: str | None = None, first: str | None = None, actions: tuple[str, ...] = ()) -> Attributes:
    """The attributes of a place on the board that arrow keys reach and that explains itself.

    A click sends `actions`, or opens `menu`. `first` is sent ahead of whatever is chosen from the menu,
    so that many spots can share one.
    """
    return {
        "data-spot": True,
        "role": "button" if menu or actions else "img",
        "aria-label": label,
        "aria-haspopup": "dialog" if menu else None,
        "data-menu": menu,
        "data-first": first,
        "data-act": _THEN.join(actions) or None,
    }


def explained(text: str) -> Attributes:
    """The attributes of a piece outside the board that explains itself on hover, focus or a tap."""
    return {"role": "img", "aria-label": text, "tabindex": "0", "data-tip": True}


@lru_cache(maxsize=1024)
def button(choice: Choice, primary: bool = False) -> Markup:
    """A button beside the headline. One with a warning asks before it acts."""
    return Markup(
        h.button(
            type="button",
            class_={"primary": primary},
            data_act=_THEN.join(choice.actions) or None,
            data_warn=choice.warning or None,
            data_tip=choice.note or None,
            aria_disabled=None if choice.actions else "true",
        )[choice.label]
    )


@lru_cache(maxsize=4096)
def menu(content: Menu) -> Markup:
    return Markup(
        h.div(".menu", role="dialog", aria_label=content.title, data_insistent=content.insistent)[
            h.h2[content.title],
            content.text and h.p[content.text],
            h.div(".choices")[(_choice(choice, content.picture_box) for choice in content.choices)],
        ]
    )


def _choice(choice: Choice, picture_box: str) -> h.Element:
    return h.button(
        type="button",
        class_={"pictured": choice.picture is not None},
        data_act=_THEN.join(choice.actions) or None,
        data_path=choice.path or None,
        data_usual=choice.usual and not choice.warning,
        aria_disabled=None if choice.actions else "true",
    )[
        choice.picture and h.svg(viewBox=picture_box, aria_hidden="true")[choice.picture],
        h.span(class_="unseen" if choice.picture else None)[choice.label],
        choice.note and h.small[choice.note],
        choice.warning and h.strong(".warning")[choice.warning],
    ]
