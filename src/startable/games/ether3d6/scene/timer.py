"""The top of the bench: the stage, the countdown, and the setbacks still to come."""

from markupsafe import Markup

from startable.games.ether3d6.rules import cards, clock
from startable.games.ether3d6.rules.box import REPLICATION, TRANSFER, Box
from startable.games.ether3d6.scene import art, words
from startable.games.ether3d6.view import ClockView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import counted

_LEFT, _RIGHT, _TRACK_Y = 22, 398, 68
_URGENT_SECONDS = 60
_URGENT_ROUNDS = 3


@remembered
def draw(box: Box, time: ClockView, stage: int, stage_name: str, round: int, over: bool) -> Markup:
    doom = "impact" if stage == TRANSFER else "the missiles"
    rounds = None if time.rounds_left is None else time.rounds_left + (not over and stage != REPLICATION)
    left = words.minutes(time.left) if rounds is None else counted(rounds, "round")
    if over or stage == REPLICATION:
        caption = "were left" if over else "once stage 2 starts"
    else:
        caption = f"{'until' if rounds is None else 'before'} {doom}"
    style = "digits right" + " rounds" * (rounds is not None)
    if over or stage == REPLICATION:
        figure = art.text(408, 36, left, f"{style} idle")
    elif rounds is None:
        figure = _countdown(time.left, time.left - time.timer, 408, 36, style)
    else:
        figure = art.text(408, 36, left, style)
    short = time.left <= _URGENT_SECONDS if rounds is None else rounds <= _URGENT_ROUNDS
    urgent = not over and stage != REPLICATION and (short or stage == TRANSFER)
    label = f"Clock: stage {stage}, round {round}. {left} {caption}. {time.setback} of 5 setbacks have come."
    return art.group(
        controls.spot(label),
        art.at(210, 42, art.plate(418, 82, "plate", 10)),
        art.text(13, 26, stage_name[:20], "big"),
        art.text(13, 45, f"Stage {stage}" + f" · round {round}" * bool(round), "quiet"),
        figure,
        art.text(408, 51, caption, "small quiet right"),
        _track(box, time, stage),
        kind="timer" + " urgent" * urgent,
    )


def _countdown(seconds: float, beyond: float, x: float, y: float, kind: str) -> Markup:
    running = h.written(controls.countdown(round(beyond, 1)))
    return h.trusted(f'<text x="{x:g}" y="{y:g}" class="{kind}"{running}>{words.minutes(seconds)}</text>')


def _track(box: Box, time: ClockView, stage: int) -> Markup:
    """A fuse that burns from setback 1 to setback 5, and in stage 4 once more to the end."""
    whole = clock.time_of(box, cards.LAST_SETBACK)
    span = box.waits[-1] if stage == TRANSFER else whole
    burnt = 1 - time.left * (box.tempo if box.real_clock else 1) / span
    width = _RIGHT - _LEFT
    parts = [
        Markup(f'<path class="fuse" d="M{_LEFT} {_TRACK_Y}H{_RIGHT}"/>'),
        Markup(f'<path class="fuse burnt" d="M{_LEFT} {_TRACK_Y}h{width * burnt:.0f}"/>'),
    ]
    if stage == TRANSFER:
        return h.fragment[parts, art.at(_RIGHT, _TRACK_Y, art.card_emblem("outcome3"), 0.36)]
    for number in range(1, cards.LAST_SETBACK + 1):
        x = _LEFT + width * clock.time_of(box, number) / whole
        parts.append(_node(x, number, number <= time.setback))
        if number == time.setback + 1 < cards.LAST_SETBACK and time.setback and box.real_clock:
            parts.append(art.at(x + 29, _TRACK_Y, art.plate(38, 16, "plate bare")))
            parts.append(_countdown(time.timer, 0, x + 29, _TRACK_Y + 4, "small mid bold"))
    return h.fragment[parts]


@remembered
def _node(x: float, number: int, past: bool) -> Markup:
    node = art.plate(17, 17, "node past" if past else "node", 8.5)
    return art.at(x, _TRACK_Y, node + art.text(0, 4, number, "small mid bold"))
