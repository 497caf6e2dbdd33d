"""Small games to review."""

import json

import msgspec

import startable
from benchmarks.planted_blunders.planting import Course, dealt
from startable.engine import internal
from tests.toy.title import CashIn


def before_the_last_choice(points=(5, 5)):
    """The toy, where seat 0 may cash in and the game then ends. That gains a point on seat 1, blocked or not."""
    course = dealt(startable.load("toy", clock=False).new(1)).finish("greedy", 1)
    state = next(state for state in reversed(course.states) if any("cash in" in state.legal(s) for s in (0, 1)))
    room = internal.world(state)
    room.points, room.stack[-1] = list(points), CashIn(0)
    return state.game.from_json(state.to_json())


def half_a_win_thrown_away():
    return dealt(before_the_last_choice()).play(0, "pass")


def ending_of(game, steps, seed=1):
    """A greedy game's last steps, played again: half as many at random, and the rest greedily."""
    course = dealt(game.new(seed)).finish("greedy", seed)
    course, player = dealt(course.states[-steps]), startable.bot("random", seed)
    while len(course.states) <= steps // 2 and not (state := course.states[-1]).over:
        course.play(state.to_act[0], player.choose(state, state.to_act[0]))
    return course.finish("greedy", seed)


def record_of(course: Course, names=("Ada", "Bo")):
    game = course.states[0].game
    steps = [
        cause._asdict() | {"state": json.loads(state.to_json())}
        for cause, state in zip(course.causes, course.states, strict=True)
    ]
    content = json.loads(msgspec.json.encode(internal.content(game)))
    heading = {"format": 1, "game": game.id, "options": game.options, "content": content, "seed": "1"}
    return heading | {"names": list(names), "result": None, "steps": steps}


def ready_made(review, *arguments):
    """Stands in for a worker's review."""
    return review
