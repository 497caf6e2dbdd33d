"""The top of the board: the window on the mine, the stage, the countdown, and the setbacks still to come."""

from functools import cache, lru_cache

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import cards, clock
from startable.games.ether3d6.rules.box import REPLICATION, TRANSFER, Box
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.scene.art import room, shapes
from startable.games.ether3d6.view import ClockView, View
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted

_LEFT, _RIGHT, _TRACK_Y = 12, 112, 30
_WAIT_X, _WORDS_END = 204, 236
_DISPLAY_X = 309
_URGENT_SECONDS = 60
_URGENT_ROUNDS = 3
_ROOM = '<use href="#e3-room" class="scenery" aria-hidden="true"/>'
_WARM_UP = h.g[shapes.fitted_text(6, _TRACK_Y + 3, "A warm-up. Team goal: ship 4 housings.", 230, 11, "tiny")]


def draw(box: Box, view: View, stage_name: str, board: Parts) -> None:
    time = view.clock
    board["room"] = _ROOM
    board["window"] = _window(view.ending if view.ending in words.OUTCOMES else f"window-{time.setback}")
    board["heading"] = _heading(view.stage, stage_name)
    if view.stage == REPLICATION:
        board["setbacks"] = _WARM_UP if box.players > 1 else shapes.NOTHING
    else:
        board["fuse"] = _fuse(box, time, view.stage)
        board["setbacks"] = _setbacks(box, time.setback)
        board["next-setback"] = _next_setback(time if box.real_clock and view.phase != "over" else None, time.setback)
    # The vote on production comes when its round is over.
    board["timer"] = _display(time, view.stage, view.phase == "over", view.phase != "review")


@cache
def _window(picture: str) -> Markup:
    panes = Markup('<use href="#e3-panes"/>')
    return shapes.group({"aria-hidden": "true"}, shapes.use(picture, *room.WINDOW), panes, kind="scenery")


@lru_cache(maxsize=512)
def _heading(stage: int, name: str) -> Markup:
    return h.g[shapes.fitted_text(6, 15, f"Stage {stage}: {name}", _WORDS_END - 6, 13, "bold")]


@lru_cache(maxsize=512)
def _display(time: ClockView, stage: int, over: bool, in_a_round: bool) -> Markup:
    idle = over or stage == REPLICATION
    rounds = None if time.rounds_left is None else time.rounds_left + (in_a_round and not idle)
    left = words.minutes(time.left) if rounds is None else counted(rounds, "round")
    if idle:
        caption = "were left" if over else "once stage 2 starts"
    else:
        caption = f"{'until' if rounds is None else 'before'} {'impact' if stage == TRANSFER else 'the missiles'}"
    short = time.left <= _URGENT_SECONDS if rounds is None else rounds <= _URGENT_ROUNDS
    running = controls.countdown(round(time.left - time.timer, 1) + 0.0) if rounds is None and not idle else {}
    figure = f'<text x="{_DISPLAY_X}" y="23" class="digits mid"{h.attributes_text(running)}>{left}</text>'
    label = f"Clock: {left} {caption}. {time.setback} of 5 setbacks have come."
    if stage == REPLICATION:
        figure, caption = shapes.text(_DISPLAY_X, 21, "No clock", "digits mid"), "until stage 2"
    return shapes.group(
        controls.spot(label),
        shapes.plate(_DISPLAY_X, 21, 134, 40, "display"),
        h.trusted(figure),
        shapes.text(_DISPLAY_X, 36, caption, "tiny mid"),
        kind="timer" + " real" * (rounds is None) + (" idle" if idle else " urgent" * (short or stage == TRANSFER)),
    )


def _fuse(box: Box, time: ClockView, stage: int) -> str:
    """The time used: from setback 1 to setback 5, and in stage 4 once more, as a missile's way to the impact."""
    period = box.timers[-1] if stage == TRANSFER else clock.setback_time(box, cards.LAST_SETBACK)
    used = round((_RIGHT - _LEFT) * (1 - time.left * (box.tempo if box.real_clock else 1) / period))
    missile = shapes.use("missile", _LEFT + used - 8, _TRACK_Y, 56) if stage == TRANSFER else ""
    track = f'<path class="fuse" d="M{_LEFT} {_TRACK_Y}H{_RIGHT}"/>'
    return f'<g class="scenery">{track}<path class="fuse burnt" d="M{_LEFT} {_TRACK_Y}h{used}"/>{missile}</g>'


@memoized
def _setbacks(box: Box, past: int) -> Markup:
    if past == cards.LAST_SETBACK:
        return shapes.group(controls.spot("Setbacks: all have come."), shapes.use("crystal", _RIGHT, _TRACK_Y, 26))
    whole, nodes = clock.setback_time(box, cards.LAST_SETBACK), []
    for number in range(1, cards.LAST_SETBACK + 1):
        x = round(_LEFT + (_RIGHT - _LEFT) * clock.setback_time(box, number) / whole)
        nodes.append(Markup(f'<circle class="node{" past" * (number <= past)}" cx="{x}" cy="{_TRACK_Y}" r="5"/>'))
    label = f"Setbacks: {past} of 5 have come. Only the fifth stops the work."
    return shapes.group(controls.spot(label), shapes.plate((_LEFT + _RIGHT) / 2, _TRACK_Y, 116, 20, "halo"), *nodes)


def _next_setback(running: ClockView | None, past: int) -> Markup:
    """Counts down to the next setback while the real clock is `running`."""
    y = _TRACK_Y + 4
    if running is None or past == cards.LAST_SETBACK:
        return shapes.group(
            {}, shapes.text(_WORDS_END, y, f"{past} of {cards.LAST_SETBACK} setbacks", "tiny right quiet")
        )
    ticking = h.attributes_text(controls.countdown())
    wait = f'<text x="{_WAIT_X}" y="{y}" class="wait tiny bold"{ticking}>{words.minutes(running.timer)}</text>'
    return shapes.group({}, shapes.text(_WAIT_X - 3, y, f"Setback {past + 1} in", "tiny right quiet"), h.trusted(wait))
