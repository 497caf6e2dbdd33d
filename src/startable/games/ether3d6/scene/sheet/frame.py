"""What the sheet's areas share: a panel with its flag, and the box that is open for a mark."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.rules.box import faces_in
from startable.games.ether3d6.scene import art
from startable.games.ether3d6.scene.outlook import NO_DICE, Opening
from startable.games.ether3d6.scene.trays import tool_of
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h

_FLAG_KEYS = {flags.EFFICIENCY: "u", flags.STABILITY: "i", flags.RESEARCH: "o", flags.PRODUCTION: "p"}
_FLAG_KEYS |= dict(zip(flags.HOUSING, "7890", strict=True)) | dict(zip(flags.TRANSFER, "789", strict=True))


class Gap(NamedTuple):
    """The place of a box that the next mark goes in. It is filled last, since each placement of a die changes it."""

    area: int
    symbol: int
    width: float
    height: float
    blank: str = ""


Pieces = list[str | Gap]


class Drawing(NamedTuple):
    """One area's boxes, for the screen and for paper."""

    width: float
    height: float
    parts: Sequence[str | Gap]


class Heading(Struct, frozen=True, array_like=True):
    """What every area's header depends on."""

    stage: int
    flown: str | None
    """The team's flag, or None for a viewer who cannot move it."""


def panel(name: str, now: bool, note: str, body: Sequence[str | Gap], flag: Markup | None = None) -> Pieces:
    return [_heading(name, now, note, flag), *body, "</section>"]


@lru_cache(maxsize=256)
def _heading(name: str, now: bool, note: str, flag: Markup | None) -> str:
    title = name.capitalize()
    header = h.header[h.h2[title], h.small[note], now and flag]
    return f'<section class="panel area {name}{" now" * now}" aria-label="{title}">{header}'


def drawing(width: float, height: float, parts: Sequence[str | Gap]) -> Pieces:
    return [f'<svg class="drawing" viewBox="0 0 {width:g} {height:g}" role="group">', *parts, "</svg>"]


def filled(
    pieces: Sequence[str | Gap], placeable: Sequence[int] = NO_DICE, markable: Sequence[Sequence[int]] = ()
) -> str:
    """Its open boxes light up for the dice that the viewer can place, and could then mark them with."""
    whole: list[str] = []
    for piece in pieces:
        if isinstance(piece, str):
            whole.append(piece)
        else:
            area, symbol, width, height, blank = piece
            whole += _open_box(placeable[symbol] and placeable[symbol] & markable[symbol][area], width, height, blank)
    return h.spliced(*whole)


@lru_cache(maxsize=256)
def flag_button(head: Heading, value: str, purpose: str) -> Markup | None:
    flown = head.flown == value
    if head.flown is None:
        return None
    key = _FLAG_KEYS[value]
    attributes = controls.setting(flags.SETTING, None if flown else value, key)
    tip = f"Flag: {purpose} ({key.upper()}).\nEveryone sees the flag, and bots follow it until it is taken down."
    return h.button(
        ".flag", attributes, type="button", aria_pressed=str(flown).lower(), aria_label=f"Flag: {purpose}", data_tip=tip
    )[art.icon(art.FLAG, 20)]


def popping(picture: Markup | None) -> Markup:
    return art.group({"data-pop": str(picture is not None)}, picture)


def next_box(gap: Gap, opening: Opening) -> str | Gap:
    """It shows the die that can be marked there now, if there is one."""
    return _lit(opening.face, gap.width, gap.height) if opening.actions else gap


@lru_cache(maxsize=128)
def _lit(face: int, width: float, height: float) -> Markup:
    return art.plate(width, height, "box open") + art.text(0, 5, f"+{face}", "mid bold lit")


@lru_cache(maxsize=128)
def _lit_by_tool(face: int, width: float, height: float) -> Markup:
    return art.group(controls.with_tool(tool_of(face)), _lit(face, width, height))


@lru_cache(maxsize=1024)
def _open_box(fitting: int, width: float, height: float, blank: str) -> list[str]:
    """It shows the die in hand, if that is one of the `fitting` faces."""
    box = f"{art.plate(width, height, 'box next' if fitting else 'box')}{art.text(0, 4, blank, 'small mid')}"
    return [box, *[_lit_by_tool(face, width, height) for face in faces_in(fitting)]]
