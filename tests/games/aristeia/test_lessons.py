"""What a newcomer is told."""

import random

import pytest

import startable
from startable.engine import internal
from startable.games.aristeia import teaching
from startable.games.aristeia.rules import catalog
from tests.games.aristeia.positions import game_of, hit, position
from tests.games.aristeia.test_table_side import scene


def lessons(state, seat):
    rules = internal.rules(state.game)
    found = teaching.lessons(rules, rules.view(internal.world(state), seat), state.legal(seat))
    return {lesson.key: lesson for lesson in found}


@pytest.mark.parametrize(
    "scenario",
    ["blitz", "conquest", "capture-the-flag", "human-target", "hunter-and-prey", "frenzied-dance", "gates-of-fire"],
)
def test_every_action_is_taught_in_every_kind_of_scenario_and_each_lesson_points_at_something(scenario):
    chance, seen = random.Random(scenario), set()
    state = startable.load("aristeia", scenario=scenario).new(seed=1)
    while not state.over:
        seat = state.to_act[0]
        legal, told = state.legal(seat), lessons(state, seat)
        assert {action.split()[0] for action in legal} <= {verb for one in told.values() for verb in one.teaches}
        for key in told.keys() - seen:
            drawn = scene(state, seat)
            assert told[key].look_at in (None, *drawn.board, *drawn.panels), key
            assert len(told[key].text) <= 260, key
        seen |= told.keys()
        verb = chance.choice(sorted({action.split()[0] for action in legal}))
        state.apply(seat, chance.choice([action for action in legal if action.split()[0] == verb]))
    assert list(lessons(state, 0))[-1] == "end"


def test_even_the_rarest_decision_has_a_lesson():
    assert set(catalog.QUESTIONS.values()) == {*teaching.decisions.FIXED, "keep", "enter", "free-attack", "act"}


def test_the_first_game_opens_with_the_goal_and_one_decision():
    state = startable.load("aristeia", **teaching.FIRST_GAME.options).new(seed=1)
    assert list(lessons(state, 0)) == ["goal", "keep"]
    assert state.view(0)["arena"]["underdog"] == 1


def test_a_fall_and_an_enemy_at_ones_side_are_explained_when_they_come():
    everyone = {"gata": (0, 7), "lunah": (0, 8), "parvati": (0, 9), "maximus": (0, -7), "hexx3r": (0, -8)}
    state = position(mushashi=(0, 0), eight_ball=(1, 0), wild_bill=(0, -9), **everyone)
    before = lessons(state, 0).keys()
    assert {"break-away", "attack"} <= before
    after = lessons(hit(state, "eight-ball"), 0).keys()
    assert (after - before, before - after) == ({"combat", "frag"}, {"break-away", "attack"})


def test_the_numbers_are_the_packs(tmp_path):
    pack = tmp_path / "long.toml"
    pack.write_text('game = "aristeia"\nformat = 1\ncore.move_cost = 3\nscenarios.assault = { goal = 12, rounds = 7 }')
    told = lessons(position(game=game_of(pack=pack), mushashi=(0, 0)), 0)
    assert "12 points, or after Round 7" in told["goal"].text
    assert "costs 3 AP" in told["walk"].text
