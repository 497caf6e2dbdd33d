"""What the sheet's areas share: a panel with its flag, and the box that is open for a mark."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.rules.box import faces_in
from startable.games.ether3d6.scene import art
from startable.games.ether3d6.scene.context import MarkOffer
from startable.games.ether3d6.scene.trays import tool_of
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h

_FLAG_KEYS = {flags.EFFICIENCY: "u", flags.STABILITY: "i", flags.RESEARCH: "o", flags.PRODUCTION: "p"}
_FLAG_KEYS |= dict(zip(flags.HOUSING, "7890", strict=True)) | dict(zip(flags.TRANSFER, "789", strict=True))


class Drawing(NamedTuple):
    """One area's boxes, for the screen and for paper."""

    width: float
    height: float
    parts: Sequence[Markup]


class Heading(Struct, frozen=True, array_like=True):
    """What every area's header depends on."""

    stage: int
    flag: str | None
    """The team's flag, or None for a viewer who cannot move it."""


def panel(name: str, now: bool, note: str, body: Markup, flag: Markup | None = None) -> Markup:
    title = name.capitalize()
    return h.section(class_=["panel area", name, {"now": now}], aria_label=title)[
        h.header[h.h2[title], h.small[note], now and flag], body
    ]


def drawing(width: float, height: float, parts: Sequence[Markup]) -> Markup:
    return h.svg(".drawing", viewBox=f"0 0 {width:g} {height:g}", role="group")[parts]


@lru_cache(maxsize=256)
def flag_button(head: Heading, value: str, purpose: str) -> Markup | None:
    flagged = head.flag == value
    if head.flag is None:
        return None
    key = _FLAG_KEYS[value]
    attributes = controls.setting(flags.SETTING, None if flagged else value, key)
    tip = f"Flag: {purpose} ({key.upper()}).\nEveryone sees the flag, and bots follow it until it is taken down."
    return h.button(
        ".flag",
        attributes,
        type="button",
        aria_pressed=str(flagged).lower(),
        aria_label=f"Flag: {purpose}",
        data_tip=tip,
    )[art.icon(art.FLAG, 20)]


def pop_in(picture: Markup | None) -> Markup:
    return art.group({"data-pop": str(picture is not None)}, picture)


@lru_cache(maxsize=1024)
def next_box(offer: MarkOffer, fitting: int, width: float, height: float, blank: str = "") -> Markup:
    """The box that the next mark goes in.

    It shows the die that can be marked there now, or else the die in hand if that is one of the `fitting` faces.
    """
    if offer.actions:
        return _lit(offer.face, width, height)
    return h.fragment[
        art.plate(width, height, "box next" if fitting else "box"),
        art.text(0, 4, blank, "small mid"),
        [h.g(controls.with_tool(tool_of(face)))[_lit(face, width, height)] for face in faces_in(fitting)],
    ]


def _lit(face: int, width: float, height: float) -> Markup:
    return art.plate(width, height, "box open") + art.text(0, 5, f"+{face}", "mid bold lit")
