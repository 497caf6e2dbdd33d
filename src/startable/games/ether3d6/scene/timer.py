"""The top of the board: the stage, the countdown, and the setbacks still to come."""

from markupsafe import Markup

from startable.games.ether3d6.rules import cards, clock
from startable.games.ether3d6.rules.box import REPLICATION, TRANSFER, Box
from startable.games.ether3d6.scene import art, words
from startable.games.ether3d6.view import ClockView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted

_LEFT, _RIGHT, _TRACK_Y = 22, 398, 68
_URGENT_SECONDS = 60
_URGENT_ROUNDS = 3
_IMPACT = art.at(_RIGHT, _TRACK_Y, art.card_emblem("outcome3"), 0.36)


@memoized
def draw(box: Box, time: ClockView, stage: int, stage_name: str, round: int, phase: str) -> str:
    over = phase == "over"
    # The vote on production comes when its round is over.
    in_a_round = stage != REPLICATION and phase not in ("over", "review")
    threat = "impact" if stage == TRANSFER else "the missiles"
    rounds = None if time.rounds_left is None else time.rounds_left + in_a_round
    left = words.minutes(time.left) if rounds is None else counted(rounds, "round")
    if over or stage == REPLICATION:
        caption = "were left" if over else "once stage 2 starts"
    else:
        caption = f"{'until' if rounds is None else 'before'} {threat}"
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
    return h.g(controls.spot(label), class_=["timer", {"urgent": urgent}])[
        _heading(stage, stage_name, round),
        figure,
        art.text(408, 51, caption, "small quiet right"),
        _fuse(box, time, stage),
        _marks(box, time, stage),
    ]


def _heading(stage: int, name: str, round: int) -> Markup:
    when = f"Stage {stage}" + f" · round {round}" * bool(round)
    frame = art.at(210, 42, art.plate(418, 82, "plate", 10))
    return h.fragment[frame, art.text(13, 26, name[:20], "big"), art.text(13, 45, when, "quiet")]


def _countdown(seconds: float, beyond: float, x: float, y: float, kind: str) -> Markup:
    running = h.attributes_text(controls.countdown(round(beyond, 1) + 0.0))
    return Markup(f'<text x="{x:g}" y="{y:g}" class="{kind}"{running}>{words.minutes(seconds)}</text>')


def _fuse(box: Box, time: ClockView, stage: int) -> Markup:
    """Draws the bar of time used. It runs from setback 1 to setback 5, and in stage 4 once more to the end."""
    period = box.timers[-1] if stage == TRANSFER else clock.setback_time(box, cards.LAST_SETBACK)
    burnt = 1 - time.left * (box.tempo if box.real_clock else 1) / period
    return Markup(
        f'<path class="fuse" d="M{_LEFT} {_TRACK_Y}H{_RIGHT}"/>'
        f'<path class="fuse burnt" d="M{_LEFT} {_TRACK_Y}h{(_RIGHT - _LEFT) * burnt:.0f}"/>'
    )


def _marks(box: Box, time: ClockView, stage: int) -> list[Markup]:
    """Draws the markers on the bar: the setbacks, or in stage 4 the impact."""
    if stage == TRANSFER:
        return [_IMPACT]
    nodes, x, later = _nodes(box, time.setback)
    if not (later and time.setback and box.real_clock):
        return [nodes, later]
    wait = _countdown(time.timer, 0, x + 29, _TRACK_Y + 4, "small mid bold")
    return [nodes, art.at(x + 29, _TRACK_Y, art.plate(38, 16, "plate bare")), wait, later]


@memoized
def _nodes(box: Box, past: int) -> tuple[Markup, float, Markup]:
    """The setbacks up to the next one, where the last of those is, and the rest."""
    whole = clock.setback_time(box, cards.LAST_SETBACK)
    places = [_LEFT + (_RIGHT - _LEFT) * clock.setback_time(box, n + 1) / whole for n in range(cards.LAST_SETBACK)]
    nodes = [_node(x, number, number <= past) for number, x in enumerate(places, 1)]
    return h.fragment[nodes[: past + 1]], places[: past + 1][-1], h.fragment[nodes[past + 1 :]]


def _node(x: float, number: int, past: bool) -> Markup:
    node = art.plate(17, 17, "node past" if past else "node", 8.5)
    return art.at(x, _TRACK_Y, node + art.text(0, 4, number, "small mid bold"))
