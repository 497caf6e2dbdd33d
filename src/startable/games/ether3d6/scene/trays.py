"""Everyone's dice: the viewer's own, large enough to play with, under a line for each of the others."""

from collections.abc import Sequence
from operator import itemgetter

from markupsafe import Markup
from msgspec import Struct

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DICE_EACH, TECHNICIANS
from startable.games.ether3d6.scene import art, words
from startable.games.ether3d6.scene.outlook import Outlook
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import emblem

_TOP, _BOTTOM, _LINE = 88, 252, 33
_RELEASE_KEYS = " qwerty"
_LONGEST_NAME = 13
_DOING = {"roll": "rolling", "place": "placing", "mark": "marking", "read": "reading"}

# What has become of a die.
_PLACED, _KEPT, _HELD, _LOOSE = "placed", "kept", "held", "loose"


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
    bench = look.bench
    if look.view.hands[seat] is None:
        return [(0, _LOOSE)] * (DICE_EACH * bench.owners.count(seat))
    hand = bench.hands[seat]
    placed = [face for slot, face in enumerate(bench.slots) if face and bench.owners[slot % TECHNICIANS] == seat]
    groups = ((placed, _PLACED), (hand.kept, _KEPT), (hand.held, _HELD), (hand.loose, _LOOSE))
    return sorted([(face, fate) for faces, fate in groups for face in faces], key=itemgetter(0))


def _tumbling(seat: int, face: int, stamp: str) -> Markup:
    """It tumbles at each new round, and whenever a reroll changes it."""
    return art.group({"data-tumble": f"{stamp} {face}"}, art.seat_die(face, seat))


@remembered
def _small_die(seat: int, face: int, fate: str, stamp: str, x: float, y: float, scale: float) -> Markup:
    return art.group({}, art.at(x, y, _tumbling(seat, face, stamp), scale), kind=fate)


@remembered
def _name_plate(seat: int, name: str, y: float) -> Markup:
    return h.fragment[
        art.at(210, y, art.plate(418, 30, "plate", 8)),
        art.at(19, y, emblem(seat), 0.85),
        art.text(35, y + 5, name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"),
    ]


@remembered
def _teammate(seat: int, name: str, dice: _Dice, stamp: str, doing: str, busy: bool, y: float) -> Markup:
    pitch = min(30, 216 / len(dice))
    in_hand = listed(face for face, fate in dice if fate != _PLACED) if dice[0][0] else "secret dice"
    return art.group(
        controls.spot(f"{name}'s dice: {in_hand}. {doing.capitalize()}"),
        _name_plate(seat, name, y),
        *(
            _small_die(seat, face, fate, stamp, 142 + pitch * (place + 0.5), y, pitch / 50)
            for place, (face, fate) in enumerate(dice)
        ),
        art.text(411, y + 4, doing, "small right " + ("busy" if busy else "quiet")),
        kind="teammate",
    )


@remembered
def _tray(seat: int, dice: _Dice, stamp: str, rerolls: int, grip: _Grip, top: float) -> Markup:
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
        pieces.append(_own_die(seat, face, fate, stamp, *_handle(grip, face, fate, keyed), x, y, min(pitch, depth - 6)))
    return art.group({}, _empty_tray(seat, len(dice) // DICE_EACH, rerolls, top), *pieces)


@remembered
def _empty_tray(seat: int, technicians: int, rerolls: int, top: float) -> Markup:
    caption = "Your dice" + f", for {technicians} technicians" * (technicians > 1)
    left = f"{words.counted(rerolls, 'reroll')} left" if rerolls else ""
    return h.fragment[
        art.at(210, (top + _BOTTOM) / 2, art.plate(418, _BOTTOM - top, "plate tray", 10)),
        art.at(19, top + 14, emblem(seat), 0.7),
        art.text(35, top + 18, caption, "small quiet"),
        art.text(411, top + 18, left, "small right busy"),
    ]


def _handle(grip: _Grip, face: int, fate: str, keyed: bool) -> tuple[controls.Attributes, str]:
    """What a click on one of the viewer's dice does, and the key that does the same."""

    def offer(action: str) -> tuple[str, ...]:
        return (action,) if action in grip.legal else ()

    rolling, key = grip.rolling, ""
    if rolling and fate == _LOOSE:
        key = str(face) * keyed
        attributes = controls.spot(f"Your {face}. Hold it.", actions=offer(moves.HOLD[face]), hotkey=key)
    elif rolling and fate == _KEPT:
        key = _RELEASE_KEYS[face] * keyed
        attributes = controls.spot(f"Your {face}: held. Let it go.", actions=offer(moves.RELEASE[face]), hotkey=key)
    elif rolling and keyed and grip.last_held == face:
        key = "z"
        attributes = controls.spot(f"Your {face}: held. Let it go.", hotkey=key)
        attributes |= {"role": "button", "data-command": "undo"}
    elif fate == _HELD:
        attributes = controls.spot(f"Your {face}: held. To let it go, first undo the dice that you held after it.")
    elif fate == _LOOSE and any(actions[face] in grip.legal for actions in moves.PLACE):
        attributes = controls.spot(f"Your {face}. Pick it up, then choose a row.") | controls.tool(tool_of(face))
    else:
        attributes = controls.spot(f"Your {face}" + ": on the intention table." * (fate == _PLACED))
    return attributes, key


@remembered
def _own_die(
    seat: int,
    face: int,
    fate: str,
    stamp: str,
    attributes: controls.Attributes,
    key: str,
    x: float,
    y: float,
    size: float,
) -> Markup:
    die = art.group(
        attributes,
        art.plate(size - 1, size - 1, "halo", size / 5),
        art.at(0, 0, _tumbling(seat, face, stamp), size * 0.82 / 40),
        art.at(0, -size / 2 + 2, art.plate(34, 13, "tag") + art.text(0, 3.5, "HELD", "tiny mid bold ink"))
        if fate in (_HELD, _KEPT)
        else None,
        art.at(size / 2 - 7, size / 2 - 7, art.key_cap(key)),
        kind=f"die {fate}",
    )
    return art.at(x, y, die)
