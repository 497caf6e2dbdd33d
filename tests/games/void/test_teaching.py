from startable.engine import internal
from startable.games.void import teaching
from tests.games.void.positions import pass_turn, play, position


def lessons(state, seat=0):
    rules = internal.rules(state.game)
    found = teaching.lessons(
        rules, rules.view(internal.world(state), seat), state.legal(seat) if seat is not None else []
    )
    return {lesson.key: lesson for lesson in found}


def test_the_first_move_takes_three_lessons_and_the_last_points_at_the_corner():
    first = lessons(position("outside", 7))
    assert list(first) == ["goal", "energy", "discover"]
    assert first["discover"].look_at == "a1"
    assert list(lessons(position(), seat=None)) == ["goal"]


def test_a_special_card_is_explained_once_it_is_discovered_and_never_before():
    state = position("b2", hidden={"b3": "mist"})
    assert "Of the 74 cards, 14 are traps" in lessons(state)["traps"].text
    assert "card-mist" not in lessons(state)
    assert "loses 3 energy" in lessons(play(state, "discover b3"))["card-mist"].text


def test_a_fall_is_explained_but_a_pawn_that_never_got_in_has_not_fallen():
    assert "outside" in lessons(play(position("a1", hidden={"a2": "pit"}), "discover a2"))
    assert "outside" not in lessons(play(position("outside", hidden={"a1": "pit"}), "discover a1"))


def test_a_dead_end_and_a_rivals_card_are_pointed_out():
    assert "dead-end" in lessons(position("b2", up={"b2": "bend sw"}))
    assert "dead-end" not in lessons(position("b2", up={"b2": "bend nw"}))
    assert lessons(pass_turn(pass_turn(position("b2")), "b3"))["laid"].look_at == "b3"


def test_the_filters_question_is_taught():
    state = play(position("b2", 0, hidden={"b3": "cloud"}, artifact="filter", roll=(3, 4)), "discover b3")
    assert lessons(state)["hazard"].teaches == tuple(action.split()[0] for action in state.legal(0))
