import pytest

from tests.games.void.positions import card, explorer, face_up, offered, pass_turn, play, position


@pytest.mark.parametrize(
    ("kind", "energy", "after"),
    [
        ("cloud", 10, ("b2", 1)),
        ("cloud", 9, ("outside", 0)),
        ("cloud", 8, ("outside", 0)),
        ("mist", 7, ("b2", 1)),
        ("mist", 5, ("outside", 0)),
        ("water", 15, ("b2", 15)),
        ("water", 3, ("b2", 3)),
        ("pit", 10, ("outside", 7)),
    ],
)
def test_discovering_a_special_card(kind, energy, after):
    state = play(position("b2", energy, hidden={"b3": kind}), "discover b3")
    assert explorer(state) == after
    assert card(state, "b3") == kind


@pytest.mark.parametrize("kind", ["cloud", "mist", "water", "boulders"])
def test_walking_through_a_special_card_sets_nothing_off(kind):
    state = play(position("b2", 5, up={"b3": kind, "c3": "straight ew"}), "advance b3", "advance c3")
    assert explorer(state) == ("c3", 3)


def test_advancing_onto_a_pit_sends_the_pawn_outside_and_the_turn_goes_on():
    state = play(position("b2", 5, up={"b3": "pit", "a1": "cross"}), "advance b3")
    assert explorer(state) == ("outside", 4)
    assert explorer(play(state, "advance a1")) == ("a1", 3)


def test_boulders_force_the_hiding_of_a_free_face_up_card_which_everyone_remembers():
    state = play(position("b2", up={"f5": "bend es"}, hidden={"b3": "boulders"}, rivals=["f6"]), "discover b3")
    assert sorted(state.legal(0)) == ["hide b3", "hide f5"]
    play(state, "hide f5")
    assert not face_up(state, "f5")
    assert [card(state, "f5", seat) for seat in (0, 1, None)] == ["bend es"] * 3


def test_boulders_with_nothing_else_to_hide_hide_themselves():
    state = play(position(hidden={"a1": "boulders"}), "discover a1")
    assert (face_up(state, "a1"), card(state, "a1")) == (False, "boulders")


def test_boulders_found_with_the_last_energy_act_before_the_pawn_leaves():
    state = play(position("b2", 3, up={"f5": "tee"}, hidden={"b3": "boulders"}), "discover b3")
    assert offered(state, "hide") == {"b3", "f5"}
    assert explorer(play(state, "hide f5")) == ("outside", 0)


def test_a_card_acts_again_when_discovered_a_second_time():
    state = position("b2", 15, hidden={"b3": "mist", "c2": "boulders"})
    play(state, "discover b3", "discover c2", "hide b3")
    assert explorer(state) == ("b2", 6)
    assert explorer(play(state, "discover b3")) == ("outside", 0)


def test_only_first_discoveries_of_dealt_cards_count_in_the_metrics():
    state = position("d3", 15, hidden={"c3": "water", "e3": "boulders"}, hand=["cross", "tee", "bend"])
    play(state, "discover c3", "discover e3", "hide c3", "discover c3", "end", "lay d2", "place cross")
    play(pass_turn(state), "discover d2", "advance d4")
    shares = {name: share for name, share in state.result.metrics.items() if name.startswith("dealt")}
    expected = {"standard": 0, "special": 1, "harm": 0, "gain": 1}
    assert shares == {f"dealt_discovery.{group}": share for group, share in expected.items()}
