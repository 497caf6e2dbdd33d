import random

import pytest

import startable
from startable.engine import internal
from startable.engine.registry import find_title
from startable.engine.scene import Company

MAX_AT_FIRST = 4
LONGEST_TEXT = 330


def moments(game, seed):
    """Mostly sound play, so that late phases come up, with enough chance in it for the odd ones."""
    state, chooser = game.new(seed), random.Random(seed)
    bots = [startable.bot("greedy", seed=seed), startable.bot("random", seed=seed)]
    while not state.over:
        seat = chooser.choice(state.to_act)
        yield state, seat
        state.apply(seat, bots[chooser.random() < 0.3].choose(state, seat))
    yield state, 0


def lessons_at(state, seat):
    game = state.game
    view = internal.view(state, seat)
    return list(internal.title(game).part("teaching").lessons(internal.rules(game), view, state.legal(seat)))


def first_game(game_id):
    first = find_title(game_id).part("teaching").FIRST_GAME
    return startable.load(game_id, players=first.players, **first.options)


@pytest.fixture(params=[game_id for game_id in startable.game_ids() if find_title(game_id).part("teaching")])
def game_id(request):
    return request.param


def test_every_action_on_offer_is_taught_by_a_lesson_that_applies_then(game_id):
    counts = find_title(game_id).player_counts
    games = [first_game(game_id), *(startable.load(game_id, players=count) for count in {counts[0], counts[-1]})]
    for seed, game in enumerate(games):
        for state, seat in moments(game, seed):
            lessons = lessons_at(state, seat)
            taught = {verb for lesson in lessons for verb in lesson.teaches}
            assert {action.split()[0] for action in state.legal(seat)} <= taught
            assert len({lesson.key for lesson in lessons}) == len(lessons)
            assert all(lesson.title and 0 < len(lesson.text) <= LONGEST_TEXT for lesson in lessons), lessons
            lessons_at(state, (seat + 1) % game.players)  # a seat that waits is taught too


def test_a_first_game_has_no_clock_starts_soon_and_points_only_at_what_is_drawn(game_id):
    game, read = first_game(game_id), set()
    for state, seat in moments(game, seed=5):
        assert state.deadline is None
        fresh = [lesson for lesson in lessons_at(state, seat) if lesson.key not in read] if seat == 0 else []
        assert read or len(fresh) <= MAX_AT_FIRST
        if fresh:
            view = internal.view(state, 0)
            scene = internal.artist(game).scene(view, state.legal(0), Company(["A"] * game.players))
            assert {lesson.look_at for lesson in fresh} <= {None, *scene.board, *scene.panels, *scene.buttons}
        read |= {lesson.key for lesson in fresh}
    assert len(read) > MAX_AT_FIRST
