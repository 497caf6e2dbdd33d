"""Everyone's dice: the viewer's own in a tray at the front of the bench, and the others' at the back."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DICE_EACH, SYMBOLS, TECHNICIANS
from startable.games.ether3d6.scene import marks
from startable.games.ether3d6.scene.art import shapes
from startable.games.ether3d6.scene.bench.layout import HEIGHT, TEAM_Y, WIDTH, tray_dice_y, tray_top
from startable.games.ether3d6.scene.context import SceneContext
from startable.games.ether3d6.view import HandView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted, listed

_RELEASE_KEYS = " qwerty"
_DOING = {"roll": "rolling", "place": "placing", "mark": "marking", "read": "reading"}

# The status of a die.
_PLACED, _KEPT, _HELD, _LOOSE, _SPARE = "placed", "kept", "held", "loose", "spare"
_TAGS = {_KEPT: "held", _HELD: "held", _SPARE: "spare"}
_PLACINGS = [frozenset(actions) for actions in zip(*moves.PLACE, strict=True)]
"""The actions that place a die, by its face."""
_FACE = itemgetter(0)
_DIE_KEYS = [f"die-{place}" for place in range(DICE_EACH * TECHNICIANS)]

_Dice = list[tuple[int, str]]
"""Faces, each with its status."""


def tool_of(face: int) -> str:
    return f"die {face}"


def draw(ctx: SceneContext, board: Parts) -> None:
    """A spectator has the first seat's dice in the tray."""
    view, front = ctx.view, ctx.view.seat or 0
    spaces: list[list[int]] = [[] for _ in view.hands]
    for technician, owner in enumerate(view.owners):
        spaces[owner] += ctx.pool.slots[technician::TECHNICIANS]
    others = [seat for seat in range(ctx.box.players) if seat != front]
    for place, seat in enumerate(others):
        doing = _DOING.get(view.phase, "deciding") if seat in view.waiting else "ready" * (view.phase != "over")
        hand, width = view.hands[seat] if view.round or view.last_round else None, WIDTH // len(others)
        board.update(_teammate(seat, ctx.names[seat], hand, spaces[seat], ctx.round_id, doing, width * place, width))
    hand, top, mine = view.hands[front], tray_top(ctx.box.players), view.seat is not None
    rerolls = hand.rerolls if hand and view.phase == "roll" else 0
    warned = ctx.marking and marks.has_warning(ctx)
    board["tray"] = _tray(front, ctx.names[front], mine, view.owners.count(front), rerolls, warned, top)
    if ctx.marking:  # the tray is cleared for the dice to mark with
        board.update(dict.fromkeys(_DIE_KEYS[: DICE_EACH * view.owners.count(front)], shapes.NOTHING))
    elif view.round or view.last_round:  # until then nothing has been rolled
        y = tray_dice_y(ctx.box.players)
        dice = _tray_dice(front, hand, spaces[front], ctx.round_id, view.phase == "roll", ctx.legal, y, mine)
        board.update(zip(_DIE_KEYS, dice, strict=False))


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


@lru_cache(maxsize=4096)
def _tumbling(seat: int, face: int, round_id: str, x: float, y: float, size: float, kind: str = "") -> Markup:
    """A die that tumbles when the round's `round_id` changes, and whenever a reroll changes its face."""
    return shapes.group({"data-tumble": f"{round_id} {face}"}, shapes.seat_die(face, seat, x, y, size), kind=kind)


@memoized
def _teammate(
    seat: int, name: str, hand: HandView | None, spaces: list[int], round_id: str, doing: str, left: int, width: int
) -> Parts:
    """Each die is a part of its own, since most moves change only one."""
    dice = _dice(hand, spaces)
    in_hand = listed([face for face, status in dice if status != _PLACED]) if hand else "secret dice"
    parts: Parts = {
        f"mat-{seat}": h.g(aria_hidden="true")[
            shapes.plate(left + width / 2, TEAM_Y, width - 8, 40, "mat"),
            shapes.use(f"seat-{seat}", left + 17, TEAM_Y - 11, 13),
            shapes.fitted_text(left + 27, TEAM_Y - 7, name, width - 38, 12, "small"),
            shapes.text(
                left + width - 11, TEAM_Y + 12, doing, "tiny right " + ("quiet" if doing == "ready" else "lit")
            ),
        ]
    }
    for place, (face, status) in enumerate(dice):
        parts[f"die-{seat}-{place}"] = _tumbling(seat, face, round_id, left + 21 + 24 * place, TEAM_Y + 7, 22, status)
    spot = controls.spot(f"{name}'s dice: {in_hand}. {doing.capitalize()}".rstrip())
    parts[f"teammate-{seat}"] = shapes.group(spot, shapes.plate(left + width / 2, TEAM_Y, width - 8, 40, "halo"))
    return parts


@lru_cache(maxsize=256)
def _tray(seat: int, name: str, mine: bool, technicians: int, rerolls: int, warned: bool, top: int) -> Markup:
    """The tray, whose rim says whose it is. `warned` is whether the sheet has a dashed box to explain."""
    whose = f"{name}: your dice" if mine else name
    left = f"{counted(rerolls, 'reroll')} left" if rerolls else f"for {technicians} technicians" * (technicians > 1)
    note = "dashed box: hard to produce" if warned else left
    return h.g[
        shapes.plate(WIDTH / 2, (top + HEIGHT - 2) / 2, WIDTH - 8, HEIGHT - 2 - top, "tray"),
        shapes.use(f"seat-{seat}", 17, top + 10, 12),
        shapes.fitted_text(27, top + 14, whose, 170 if warned else 220, 11, "tiny"),
        shapes.text(WIDTH - 12, top + 14, note, "tiny right " + ("lit bold" if rerolls else "quiet")),
    ]


@memoized
def _tray_dice(
    seat: int,
    hand: HandView | None,
    spaces: list[int],
    round_id: str,
    rolling: bool,
    legal: Sequence[str],
    top: int,
    mine: bool,
) -> list[Markup]:
    dice, can_hold = _dice(hand, spaces), rolling and bool(legal)
    drawn = []
    for place, ((face, status), (x, y)) in enumerate(zip(dice, _places(len(dice), top), strict=True)):
        # Of equal dice, the key takes the one that moves: the first to be held, and the last to be let go.
        twin = place - 1 if status == _LOOSE else place + 1
        keyed = can_hold and (dice[twin : twin + 1] != [(face, status)] or twin < 0)
        offered = hand is not None and _is_clickable(hand, legal, can_hold, face, status)
        drawn.append(_large_die(seat, face, status, (keyed, offered, can_hold) if mine else None, round_id, x, y))
    return drawn


@cache
def _places(count: int, top: int) -> list[tuple[float, float]]:
    across = count if count <= 2 * DICE_EACH else count // 2
    pitch = min(60, (WIDTH - 16) // across)
    return [(WIDTH / 2 + pitch * (n % across - (across - 1) / 2), top + 45 * (n // across)) for n in range(count)]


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
        attributes = controls.spot(f"Your {face}. Pick it up, then choose its row.") | controls.tool(tool_of(face))
    else:
        attributes = controls.spot(f"Your {face}" + ": on the intention table." * (status == _PLACED))
    return attributes, key


@lru_cache(maxsize=4096)
def _large_die(
    seat: int, face: int, status: str, control: tuple[bool, bool, bool] | None, round_id: str, x: float, y: float
) -> Markup:
    """`control` holds the last arguments of `_die_control`, unless the die is not the viewer's."""
    attributes, key = (
        _die_control(face, status, *control) if control else (controls.spot(f"A die: {face or 'secret'}."), "")
    )
    tag = _TAGS.get(status)
    return h.g(attributes, class_=f"die {status}")[
        shapes.plate(x, y, 45, 45, "halo"),
        _tumbling(seat, face, round_id, x, y, 40),
        tag and [shapes.plate(x, y + 21, 38, 12, "tag"), shapes.text(x, y + 24.5, tag, "tiny mid bold ink")],
        shapes.key_cap(x + 23, y - 14, key),
    ]
