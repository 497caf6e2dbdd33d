"""Everyone's dice: the viewer's own, large enough to play with, under a line for each of the others."""

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DICE_EACH, SYMBOLS, TECHNICIANS
from startable.games.ether3d6.scene import art, words
from startable.games.ether3d6.scene.outlook import Outlook
from startable.kit.drawing import controls
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import emblem

_TOP, _BOTTOM, _LINE = 88, 252, 33
_RELEASE_KEYS = " qwerty"
_LONGEST_NAME = 13
_DOING = {"roll": "rolling", "place": "placing", "mark": "marking", "read": "reading"}

# What has become of a die.
_PLACED, _KEPT, _HELD, _LOOSE = "placed", "kept", "held", "loose"


def tool_of(face: int) -> str:
    return f"die {face}"


def draw(look: Outlook) -> Parts:
    me = look.view.seat
    others = [seat for seat in range(look.box.players) if seat != me]
    line = _LINE if me is not None else (_BOTTOM - _TOP) // TECHNICIANS
    parts: Parts = {
        f"teammate-{seat}": _teammate(look, seat, _TOP + line * (place + 0.5)) for place, seat in enumerate(others)
    }
    if me is not None:
        parts["tray"] = _tray(look, me, _TOP + _LINE * len(others) + 2)
    return parts


def _dice(look: Outlook, seat: int) -> list[tuple[int, str]]:
    """In an order that changes only with a roll, so that no die moves from under a quick hand."""
    bench = look.bench
    if look.view.hands[seat] is None:
        return [(0, _LOOSE)] * (DICE_EACH * bench.owners.count(seat))
    hand = bench.hands[seat]
    placed = [face for slot, face in enumerate(bench.slots) if face and bench.owners[slot % TECHNICIANS] == seat]
    groups = ((placed, _PLACED), (hand.kept, _KEPT), (hand.held, _HELD), (hand.loose, _LOOSE))
    return sorted(((face, fate) for faces, fate in groups for face in faces), key=lambda die: die[0])


def _tumbling(look: Outlook, seat: int, face: int) -> Markup:
    """It tumbles at each new round, and whenever a reroll changes it."""
    return art.group({"data-tumble": f"{look.view.stage} {look.view.round} {face}"}, art.seat_die(face, seat))


def _teammate(look: Outlook, seat: int, y: float) -> Markup:
    view, name, dice = look.view, look.names[seat], _dice(look, seat)
    doing = _DOING.get(view.phase, "deciding") if seat in view.waiting else "ready" * (view.phase != "over")
    pitch = min(30, 216 / len(dice))
    in_hand = listed(face for face, fate in dice if fate != _PLACED) if dice[0][0] else "secret dice"
    return art.group(
        controls.spot(f"{name}'s dice: {in_hand}. {doing.capitalize()}"),
        art.at(210, y, art.plate(418, 30, "plate", 8)),
        art.at(19, y, emblem(seat), 0.85),
        art.text(35, y + 5, name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"),
        *(
            art.group({}, art.at(142 + pitch * (place + 0.5), y, _tumbling(look, seat, face), pitch / 50), kind=fate)
            for place, (face, fate) in enumerate(dice)
        ),
        art.text(411, y + 4, doing, "small right " + ("busy" if seat in view.waiting else "quiet")),
        kind="teammate",
    )


def _tray(look: Outlook, seat: int, top: float) -> Markup:
    dice = _dice(look, seat)
    across = len(dice) if len(dice) <= 2 * DICE_EACH else len(dice) // 2
    rows = len(dice) // across
    pitch = min(76, 408 / across)
    depth = min(pitch + 8, (_BOTTOM - top - 22) / rows)
    first_y = top + 20 + (_BOTTOM - top - 22 - depth * (rows - 1)) / 2
    hand = look.bench.hands[seat]
    pieces = []
    for place, (face, fate) in enumerate(dice):
        # Of equal dice, the key takes the one that moves: the first to be held, and the last to be let go.
        twin = place - 1 if fate == _LOOSE else place + 1
        keyed = dice[twin : twin + 1] != [(face, fate)] or twin < 0
        die = _own_die(look, seat, face, fate, keyed, min(pitch, depth - 6))
        pieces.append(
            art.at(210 + pitch * (place % across - (across - 1) / 2), first_y + depth * (place // across), die)
        )
    technicians = len(dice) // DICE_EACH
    caption = "Your dice" + f", for {technicians} technicians" * (technicians > 1)
    left = f"{words.counted(hand.rerolls, 'reroll')} left" if hand.rerolls and look.view.phase == "roll" else ""
    return art.group(
        {},
        art.at(210, (top + _BOTTOM) / 2, art.plate(418, _BOTTOM - top, "plate tray", 10)),
        art.at(19, top + 14, emblem(seat), 0.7),
        art.text(35, top + 18, caption, "small quiet"),
        art.text(411, top + 18, left, "small right busy"),
        *pieces,
    )


def _own_die(look: Outlook, seat: int, face: int, fate: str, keyed: bool, size: float) -> Markup:
    rolling = look.view.phase == "roll" and bool(look.legal)
    key = ""
    if rolling and fate == _LOOSE:
        key = str(face) * keyed
        attributes = controls.spot(f"Your {face}. Hold it.", actions=look.offer(moves.HOLD[face]), hotkey=key)
    elif rolling and fate == _KEPT:
        key = _RELEASE_KEYS[face] * keyed
        attributes = controls.spot(
            f"Your {face}: held. Let it go.", actions=look.offer(moves.RELEASE[face]), hotkey=key
        )
    elif rolling and keyed and look.bench.hands[seat].held[-1] == face:
        key = "z"
        attributes = controls.spot(f"Your {face}: held. Let it go.", hotkey=key)
        attributes |= {"role": "button", "data-command": "undo"}
    elif fate == _HELD:
        attributes = controls.spot(f"Your {face}: held. To let it go, first undo the dice that you held after it.")
    elif fate == _LOOSE and look.placing and any(face in look.placeable(symbol) for symbol in range(SYMBOLS)):
        attributes = controls.spot(f"Your {face}. Pick it up, then choose a row.") | controls.tool(tool_of(face))
    else:
        attributes = controls.spot(f"Your {face}" + ": on the intention table." * (fate == _PLACED))
    return art.group(
        attributes,
        art.plate(size - 1, size - 1, "halo", size / 5),
        art.at(0, 0, _tumbling(look, seat, face), size * 0.82 / 40),
        art.at(0, -size / 2 + 2, art.plate(34, 13, "tag") + art.text(0, 3.5, "HELD", "tiny mid bold ink"))
        if fate in (_HELD, _KEPT)
        else None,
        art.at(size / 2 - 7, size / 2 - 7, art.key_cap(key)),
        kind=f"die {fate}",
    )
