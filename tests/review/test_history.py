"""Which of a record's steps are choices."""

import pytest

import startable
from benchmarks.planted_blunders.planting import dealt
from startable.engine import internal
from startable.review.history import Cause, choices_of, seconds_an_action

pytestmark = pytest.mark.usefixtures("toy")


def lines(course, seat=0):
    return [choice.actions for choice in choices_of(seat, course.causes, course.states)]


def add(course, cause, state):
    course.causes.append(cause)
    course.states.append(state)
    return course


def after(state, seconds):
    state = state.copy()
    state.advance(seconds)
    return state


@pytest.fixture
def course():
    return dealt(startable.load("toy").new(1))


def test_actions_are_one_choice_through_a_rivals_secret_moves_and_a_clocks_ticks(course):
    course.play(0, "bid 2").play(1, "bid 1")
    add(course, Cause("tick", seconds=2), after(course.states[-1], 2)).play(0, "seal")
    assert lines(course) == [("bid 2", "seal")]


def test_a_roll_ends_a_choice_and_a_forced_move_is_none(course):
    assert lines(course.play(0, "bid 2").play(0, "reroll").play(0, "seal")) == [("bid 2", "reroll")]


def test_a_move_that_was_taken_back_is_no_choice(course):
    add(course.play(0, "bid 3"), Cause("command", 0, "undo"), course.states[0]).play(0, "bid 1")
    assert lines(course) == [("bid 1",)]


def test_an_undo_also_takes_back_the_move_that_led_to_an_automatic_answer(course):
    add(course.play(0, "bid 3").play(0, "seal"), Cause("command", 0, "undo"), course.states[0])
    assert lines(course) == []


def test_an_answer_that_the_table_gives_by_default_is_no_choice():
    game, greedy = startable.load("masseffect"), startable.bot("greedy", 1)
    state = game.new(1)
    while not (internal.may_have_reflex(state) and len(state.legal(0)) > 1):
        state.apply(0, greedy.choose(state, 0))
    choices = [len(lines(dealt(state).play(0, action))) for action in state.legal(0)]
    assert sorted(choices) == [0] + [1] * (len(choices) - 1)


def test_playouts_take_as_long_over_an_action_as_the_players_did(course):
    add(course.play(0, "bid 2"), Cause("tick", seconds=7), after(course.states[-1], 7)).play(1, "bid 1")
    assert seconds_an_action(course.causes, course.states) == 3.5


def test_the_slower_of_two_rivals_is_judged_as_if_the_other_had_yet_to_choose():
    """A resample would give the one who has sealed a random bid."""
    course = dealt(startable.load("toy", clock=False).new(1))
    course.play(1, "bid 1").play(1, "seal").play(0, "bid 2").play(0, "seal")
    (choice,) = choices_of(0, course.causes, course.states)
    assert list(course.states[2].to_act) == [0]
    assert choice.actions == ("bid 2", "seal")
    assert [list(decision.known.to_act) for decision in choice.decisions] == [[0, 1], [0, 1]]
