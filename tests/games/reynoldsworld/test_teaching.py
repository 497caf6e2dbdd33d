from startable.engine import internal
from startable.games.reynoldsworld import teaching
from tests.games.reynoldsworld.positions import ark, deal, fly, play, position


def lessons(state, seat=0):
    rules = internal.rules(state.game)
    found = teaching.lessons(
        rules, rules.view(internal.world(state), seat), state.legal(seat) if seat is not None else []
    )
    return {lesson.key: lesson.text for lesson in found}


def test_the_first_move_takes_two_lessons():
    assert list(lessons(deal())) == ["goal", "build"]
    assert list(lessons(deal(2), seat=None)) == ["goal"]


def test_a_delivery_is_taught_with_the_rate_that_applies():
    first, later = (lessons(fly(position(ark(), reached=reached), "c5")) for reached in ({}, {1: 2}))
    assert "a supply scores 2 and a colonist 5" in first["deliver-first"]
    assert "24 points" in first["first-colony"]
    assert "a colonist scores 3" in later["deliver-later"]
    assert not {"deliver-first", "first-colony"} & later.keys()


def test_damage_is_explained_when_it_happens():
    assert not {"lost-hold", "meltdown"} & lessons(position(ark(), dice=[1])).keys()
    hit = lessons(position(ark("cs/RR/TT/EE", circles={"2c": 1}), dice=[1]))
    assert "this time 1" in hit["impact"]
    assert {"lost-hold", "meltdown"} <= hit.keys()


def test_the_end_says_what_would_have_scored_more():
    assert "4 full holds never landed" in lessons(play(position(ark(), round=10), "stop"))["end"]
    battered = position(ark("HH/HS/TT/EE", lost="1d 2d"), round=10)
    assert "Impacts took 2 of 3 holds" in lessons(play(battered, "stop"))["end"]
