"""Everyone's dice: the viewer's own, large enough to play with, under a line for each of the others."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from markupsafe import Markup
from msgspec import Struct

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DICE_EACH, SYMBOLS, TECHNICIANS
from startable.games.ether3d6.scene import art
from startable.games.ether3d6.scene.outlook import Outlook
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import counted, listed
from startable.kit.drawing.seats import emblem

_TOP, _BOTTOM, _LINE = 88, 252, 33
_RELEASE_KEYS = " qwerty"
_LONGEST_NAME = 13
_DOING = {"roll": "rolling", "place": "placing", "mark": "marking", "read": "reading"}

# What has become of a die.
_PLACED, _KEPT, _HELD, _LOOSE, _SPARE = "placed", "kept", "held", "loose", "spare"
_TAGS = {_KEPT: "HELD", _HELD: "HELD", _SPARE: "SPARE"}


_Dice = list[tuple[int, str]]
"""Faces, each with its fate."""


class _Grip(Struct, frozen=True, array_like=True):
    """What the viewer can do with their dice."""

    legal: Sequence[str]
    rolling: bool
    last_held: int


def tool_of(face: int) -> str:
    return f"die {face}"


def draw(look: Outlook) -> Parts:
    view, me = look.view, look.view.seat
    others = [seat for seat in range(look.box.players) if seat != me]
    line = _LINE if me is not None else (_BOTTOM - _TOP) // TECHNICIANS
    stamp = f"{view.stage} {view.round}"
    parts: Parts = {}
    for place, seat in enumerate(others):
        busy = seat in view.waiting
        doing = _DOING.get(view.phase, "deciding") if busy else "ready" * (view.phase != "over")
        y = _TOP + line * (place + 0.5)
        parts[f"teammate-{seat}"] = _teammate(seat, look.names[seat], _dice(look, seat), stamp, doing, busy, y)
    if me is not None:
        hand, rolling = look.bench.hands[me], view.phase == "roll"
        grip = _Grip(sorted(look.legal), rolling and bool(look.legal), hand.held[-1] if hand.held else 0)
        parts["tray"] = _tray(me, _dice(look, me), stamp, hand.rerolls * rolling, grip, _TOP + _LINE * len(others) + 2)
    return parts


def _dice(look: Outlook, seat: int) -> _Dice:
    """In an order that changes only with a roll, so that no die moves from under a quick hand."""
    view = look.view
    if (hand := view.hands[seat]) is None:
        return [(0, _LOOSE)] * (DICE_EACH * view.owners.count(seat))
    placed = [face for slot, face in enumerate(look.bench.slots) if face and view.owners[slot % TECHNICIANS] == seat]
    rest = _SPARE if len(placed) == SYMBOLS * view.owners.count(seat) else _LOOSE
    groups = ((placed, _PLACED), (hand.kept, _KEPT), (hand.held, _HELD), (hand.loose, rest))
    return sorted([(face, fate) for faces, fate in groups for face in faces], key=itemgetter(0))


def _tumbling(seat: int, face: int, stamp: str, x: float, y: float, scale: float) -> str:
    """It tumbles at each new round, and whenever a reroll changes it."""
    return f'{art.moving(x, y, scale)}<g data-tumble="{stamp} {face}">{art.seat_die(face, seat)}</g></g>'


@remembered
def _name_plate(seat: int, name: str, y: float) -> Markup:
    return h.fragment[
        art.at(210, y, art.plate(418, 30, "plate", 8)),
        art.at(19, y, emblem(seat), 0.85),
        art.text(35, y + 5, name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"),
    ]


@remembered
def _teammate(seat: int, name: str, dice: _Dice, stamp: str, doing: str, busy: bool, y: float) -> str:
    pitch = min(30, 216 / len(dice))
    in_hand = listed([face for face, fate in dice if fate != _PLACED]) if dice[0][0] else "secret dice"
    spot = h.written(controls.spot(f"{name}'s dice: {in_hand}. {doing.capitalize()}"))
    drawn = [
        f'<g class="{fate}">{_tumbling(seat, face, stamp, 142 + pitch * (place + 0.5), y, pitch / 50)}</g>'
        for place, (face, fate) in enumerate(dice)
    ]
    status = art.text(411, y + 4, doing, "small right " + ("busy" if busy else "quiet"))
    return f'<g{spot} class="teammate">{_name_plate(seat, name, y)}{"".join(drawn)}{status}</g>'


@remembered
def _tray(seat: int, dice: _Dice, stamp: str, rerolls: int, grip: _Grip, top: float) -> str:
    across = len(dice) if len(dice) <= 2 * DICE_EACH else len(dice) // 2
    rows = len(dice) // across
    pitch = min(76, 408 / across)
    depth = min(pitch + 8, (_BOTTOM - top - 22) / rows)
    first_y = top + 20 + (_BOTTOM - top - 22 - depth * (rows - 1)) / 2
    pieces = []
    for place, (face, fate) in enumerate(dice):
        # Of equal dice, the key takes the one that moves: the first to be held, and the last to be let go.
        twin = place - 1 if fate == _LOOSE else place + 1
        keyed = dice[twin : twin + 1] != [(face, fate)] or twin < 0
        x, y = 210 + pitch * (place % across - (across - 1) / 2), first_y + depth * (place // across)
        size = min(pitch, depth - 6)
        before, after = _setting(face, fate, keyed, _offer(grip, face, fate), grip.rolling, size)
        pieces.append(f"{art.moving(x, y)}{before}{_tumbling(seat, face, stamp, 0, 0, size * 0.82 / 40)}{after}</g>")
    return f"<g>{_empty_tray(seat, len(dice) // DICE_EACH, rerolls, top)}{''.join(pieces)}</g>"


@lru_cache(maxsize=256)
def _empty_tray(seat: int, technicians: int, rerolls: int, top: float) -> Markup:
    caption = "Your dice" + f", for {technicians} technicians" * (technicians > 1)
    left = f"{counted(rerolls, 'reroll')} left" if rerolls else ""
    return h.fragment[
        art.at(210, (top + _BOTTOM) / 2, art.plate(418, _BOTTOM - top, "plate tray", 10)),
        art.at(19, top + 14, emblem(seat), 0.7),
        art.text(35, top + 18, caption, "small quiet"),
        art.text(411, top + 18, left, "small right busy"),
    ]


def _offer(grip: _Grip, face: int, fate: str) -> bool:
    """Whether a click on one of the viewer's dice could do anything."""
    if grip.rolling and fate in (_LOOSE, _KEPT):
        return (moves.HOLD if fate == _LOOSE else moves.RELEASE)[face] in grip.legal
    if grip.rolling:
        return grip.last_held == face
    return fate == _LOOSE and any(actions[face] in grip.legal for actions in moves.PLACE)


def _handle(face: int, fate: str, keyed: bool, offered: bool, rolling: bool) -> tuple[controls.Attributes, str]:
    """What that click does, and the key that does the same."""
    key = ""
    if rolling and fate == _LOOSE:
        key = str(face) * keyed
        attributes = controls.spot(f"Your {face}. Hold it.", actions=(moves.HOLD[face],) * offered, hotkey=key)
    elif rolling and fate == _KEPT:
        key = _RELEASE_KEYS[face] * keyed
        attributes = controls.spot(
            f"Your {face}: held. Let it go.", actions=(moves.RELEASE[face],) * offered, hotkey=key
        )
    elif rolling and keyed and offered:
        key = "z"
        attributes = controls.spot(f"Your {face}: held. Let it go.", hotkey=key)
        attributes |= {"role": "button", "data-command": "undo"}
    elif fate == _HELD:
        attributes = controls.spot(f"Your {face}: held. To let it go, first undo the dice that you held after it.")
    elif fate == _SPARE:
        attributes = controls.spot(f"Your {face}: left over. It does nothing this round.")
    elif fate == _LOOSE and offered:
        attributes = controls.spot(f"Your {face}. Pick it up, then choose a row.") | controls.tool(tool_of(face))
    else:
        attributes = controls.spot(f"Your {face}" + ": on the intention table." * (fate == _PLACED))
    return attributes, key


@lru_cache(maxsize=1024)
def _setting(face: int, fate: str, keyed: bool, offered: bool, rolling: bool, size: float) -> tuple[str, str]:
    """The markup before and after one of the viewer's dice."""
    attributes, key = _handle(face, fate, keyed, offered, rolling)
    halo = art.plate(size - 1, size - 1, "halo", size / 5)
    tag = art.at(0, -size / 2 + 2, art.plate(44, 14, "tag") + art.text(0, 4, _TAGS.get(fate, ""), "tiny mid bold ink"))
    cap = art.at(size / 2 - 7, size / 2 - 7, art.key_cap(key))
    return f'<g{h.written(attributes)} class="die {fate}">{halo}', f"{tag * (fate in _TAGS)}{cap}</g>"
