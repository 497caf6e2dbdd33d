"""Everyone's dice: the viewer's own, large enough to play with, under a line for each of the others."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DICE_EACH, SYMBOLS, TECHNICIANS
from startable.games.ether3d6.scene import art
from startable.games.ether3d6.scene.context import SceneContext
from startable.games.ether3d6.view import HandView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted, listed
from startable.kit.drawing.seats import emblem

_TOP, _BOTTOM, _LINE = 88, 252, 33
_RELEASE_KEYS = " qwerty"
_LONGEST_NAME = 13
_DOING = {"roll": "rolling", "place": "placing", "mark": "marking", "read": "reading"}

# The status of a die.
_PLACED, _KEPT, _HELD, _LOOSE, _SPARE = "placed", "kept", "held", "loose", "spare"
_TAGS = {_KEPT: "HELD", _HELD: "HELD", _SPARE: "SPARE"}
_PLACINGS = [frozenset(actions) for actions in zip(*moves.PLACE, strict=True)]
"""The actions that place a die, by its face."""
_FACE = itemgetter(0)

_Dice = list[tuple[int, str]]
"""Faces, each with its status."""


def tool_of(face: int) -> str:
    return f"die {face}"


def draw(ctx: SceneContext, board: Parts) -> None:
    view, me = ctx.view, ctx.view.seat
    spaces: list[list[int]] = [[] for _ in view.hands]
    for technician, owner in enumerate(view.owners):
        spaces[owner] += ctx.pool.slots[technician::TECHNICIANS]
    line = _LINE if me is not None else (_BOTTOM - _TOP) // TECHNICIANS
    top = _TOP
    for seat, hand in enumerate(view.hands):
        if seat != me:
            busy = seat in view.waiting
            doing = _DOING.get(view.phase, "deciding") if busy else "ready" * (view.phase != "over")
            board[f"teammate-{seat}"] = _teammate(
                seat, ctx.names[seat], hand, spaces[seat], ctx.round_id, doing, busy, top + line / 2
            )
            top += line
    if me is not None and not view.round and not view.last_round:  # nothing has been rolled yet
        board["tray"] = art.group({}, _empty_tray(me, view.owners.count(me), 0, top + 2))
    elif me is not None and (hand := view.hands[me]):
        board["tray"] = _tray(me, hand, spaces[me], ctx.round_id, view.phase == "roll", ctx.legal, top + 2)


def _dice(hand: HandView | None, spaces: list[int]) -> _Dice:
    """A seat's dice, placed ones too, in an order that only a roll changes, so that none moves under the pointer."""
    if hand is None:
        return [(0, _LOOSE)] * (DICE_EACH * len(spaces) // SYMBOLS)
    groups = (
        (spaces, _PLACED),
        (hand.kept, _KEPT),
        (hand.held, _HELD),
        (hand.loose, _LOOSE if 0 in spaces else _SPARE),
    )
    return sorted([(face, status) for faces, status in groups for face in faces if face], key=_FACE)


def _tumbling(seat: int, face: int, round_id: str) -> Markup:
    """A die that tumbles when the round's `round_id` changes, and whenever a reroll changes its face."""
    return art.group({"data-tumble": f"{round_id} {face}"}, art.seat_die(face, seat))


@memoized
def _name_plate(seat: int, name: str, y: float) -> Markup:
    return h.fragment[
        art.at(210, y, art.plate(418, 30, "plate", 8)),
        art.at(19, y, emblem(seat), 0.85),
        art.text(35, y + 5, name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"),
    ]


@memoized
def _teammate(
    seat: int, name: str, hand: HandView | None, spaces: list[int], round_id: str, doing: str, busy: bool, y: float
) -> str:
    dice = _dice(hand, spaces)
    in_hand = listed([face for face, status in dice if status != _PLACED]) if hand else "secret dice"
    pitch = min(30, 216 / len(dice))
    return h.g(controls.spot(f"{name}'s dice: {in_hand}. {doing.capitalize()}"), class_="teammate")[
        _name_plate(seat, name, y),
        [
            h.g(f".{status}")[art.at(142 + pitch * (place + 0.5), y, _tumbling(seat, face, round_id), pitch / 50)]
            for place, (face, status) in enumerate(dice)
        ],
        art.text(411, y + 4, doing, "small right " + ("busy" if busy else "quiet")),
    ]


@memoized
def _tray(
    seat: int, hand: HandView, spaces: list[int], round_id: str, rolling: bool, legal: Sequence[str], top: float
) -> str:
    dice, can_hold = _dice(hand, spaces), rolling and bool(legal)
    size, places = _layout(len(dice), top)
    pieces = [_empty_tray(seat, len(dice) // DICE_EACH, hand.rerolls * rolling, top)]
    for place, (face, status) in enumerate(dice):
        # Of equal dice, the key takes the one that moves: the first to be held, and the last to be let go.
        twin = place - 1 if status == _LOOSE else place + 1
        keyed = can_hold and (dice[twin : twin + 1] != [(face, status)] or twin < 0)
        die = _large_die(
            seat, face, status, keyed, _is_clickable(hand, legal, can_hold, face, status), can_hold, size, round_id
        )
        pieces.append(art.at(*places[place], die))
    return h.g[pieces]


def _layout(count: int, top: float) -> tuple[float, list[tuple[float, float]]]:
    """The room that each of the viewer's dice has, and the place of each."""
    across = count if count <= 2 * DICE_EACH else count // 2
    rows = count // across
    pitch = min(76, 408 / across)
    depth = min(pitch + 8, (_BOTTOM - top - 22) / rows)
    first_y = top + 20 + (_BOTTOM - top - 22 - depth * (rows - 1)) / 2
    places = [
        (210 + pitch * (place % across - (across - 1) / 2), first_y + depth * (place // across))
        for place in range(count)
    ]
    return min(pitch, depth - 6), places


def _empty_tray(seat: int, technicians: int, rerolls: int, top: float) -> Markup:
    caption = "Your dice" + f", for {technicians} technicians" * (technicians > 1)
    left = f"{counted(rerolls, 'reroll')} left" if rerolls else ""
    return h.fragment[
        art.at(210, (top + _BOTTOM) / 2, art.plate(418, _BOTTOM - top, "plate tray", 10)),
        art.at(19, top + 14, emblem(seat), 0.7),
        art.text(35, top + 18, caption, "small quiet"),
        art.text(411, top + 18, left, "small right busy"),
    ]


def _is_clickable(hand: HandView, legal: Sequence[str], rolling: bool, face: int, status: str) -> bool:
    """Whether a click on one of the viewer's dice could do anything."""
    if rolling and status in (_LOOSE, _KEPT):
        return (moves.HOLD if status == _LOOSE else moves.RELEASE)[face] in legal
    if rolling:
        return hand.held[-1:] == [face]
    return status == _LOOSE and not _PLACINGS[face].isdisjoint(legal)


def _die_control(face: int, status: str, keyed: bool, offered: bool, rolling: bool) -> tuple[controls.Attributes, str]:
    """The attributes of one of the viewer's dice, which say what a click does, and its hotkey."""
    key = ""
    if rolling and status == _LOOSE:
        key = str(face) * keyed
        attributes = controls.spot(f"Your {face}. Hold it.", actions=(moves.HOLD[face],) * offered, hotkey=key)
    elif rolling and status == _KEPT:
        key = _RELEASE_KEYS[face] * keyed
        attributes = controls.spot(
            f"Your {face}: held. Let it go.", actions=(moves.RELEASE[face],) * offered, hotkey=key
        )
    elif rolling and keyed and offered:
        key = "z"
        attributes = controls.spot(f"Your {face}: held. Let it go.", hotkey=key)
        attributes |= {"role": "button", "data-command": "undo"}
    elif status == _HELD:
        attributes = controls.spot(f"Your {face}: held. To let it go, first undo the dice that you held after it.")
    elif status == _SPARE:
        attributes = controls.spot(f"Your {face}: left over. It does nothing this round.")
    elif status == _LOOSE and offered:
        attributes = controls.spot(f"Your {face}. Pick it up, then choose a row.") | controls.tool(tool_of(face))
    else:
        attributes = controls.spot(f"Your {face}" + ": on the intention table." * (status == _PLACED))
    return attributes, key


@lru_cache(maxsize=1024)
def _large_die(
    seat: int, face: int, status: str, keyed: bool, offered: bool, rolling: bool, size: float, round_id: str
) -> Markup:
    attributes, key = _die_control(face, status, keyed, offered, rolling)
    halo = art.plate(size - 1, size - 1, "halo", size / 5)
    tag = art.at(
        0, -size / 2 + 2, art.plate(44, 14, "tag") + art.text(0, 4, _TAGS.get(status, ""), "tiny mid bold ink")
    )
    cap = art.at(size / 2 - 7, size / 2 - 7, art.key_cap(key))
    die = art.at(0, 0, _tumbling(seat, face, round_id), size * 0.82 / 40)
    return h.g(attributes, class_=f"die {status}")[halo, die, status in _TAGS and tag, cap]
