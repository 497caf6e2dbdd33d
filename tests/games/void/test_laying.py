import json

from startable.engine import internal
from tests.games.void.positions import CELLS, card, explorer, face_up, offered, pass_turn, play, position


def test_a_turn_must_end_by_replacing_any_card_but_an_occupied_one_or_the_centre():
    state = play(position("b2", up={"c2": "tee"}, rivals=["f6"]), "end")
    assert set(state.legal(0)) == {f"lay {cell}" for cell in set(CELLS) - {"b2", "f6", "d4"}}


def test_the_card_laid_takes_any_orientation():
    state = play(position(hand=["bend", "straight", "pit"]), "end", "lay c3")
    ways = {"bend ne", "bend es", "bend sw", "bend nw", "straight ns", "straight ew", "pit"}
    assert offered(state, "place") == ways


def test_a_face_up_card_is_replaced_face_up_and_the_new_one_triggers_nothing():
    state = position("b2", 9, up={"b3": "tee"}, hand=["cloud", "bend", "bend"])
    play(state, "end", "lay b3", "place cloud")
    assert (face_up(state, "b3"), card(state, "b3"), explorer(state)) == (True, "cloud", ("b2", 9))
    assert state.view(1)["known_discards"] == ["tee"]


def test_a_hidden_card_is_replaced_face_down_and_discarded_unseen():
    state = play(position(hidden={"c3": "pit"}), "end", "lay c3", "place bend sw")
    assert [card(state, "c3", seat) for seat in (0, 1, None)] == ["bend sw", None, None]
    assert state.view(1)["board"]["c3"]["laid_by"] == 0
    assert (state.view(0)["discard_size"], state.view(0)["known_discards"]) == (1, [])


def test_knowledge_of_a_card_lasts_until_it_is_replaced():
    state = pass_turn(play(position(hidden={"c3": "pit"}), "survey c3"))
    assert card(state, "c3", 0) == "pit"
    pass_turn(state, where="c3")
    assert card(state, "c3", 0) is None
    assert state.view(0)["board"]["c3"]["surveyed_by"] == []
    assert [state.view(seat)["known_discards"] for seat in (0, 1)] == [["pit"], []]


def test_the_player_draws_the_top_of_the_pile():
    state = position(hand=["bend", "straight", "tee"])
    top = json.loads(state.to_json())["pieces"]["pile"][-1]
    view = play(state, "end", "lay c3", "place tee new").view(0)
    assert sorted(view["hand"]) == sorted(["bend", "straight", top])
    assert view["pile_size"] == 19


def test_an_empty_pile_is_remade_from_the_discards():
    state = position(rivals=["outside"] * 3)
    sizes = []
    for _ in range(14):
        seat = state.to_act[0]
        play(state, "end", "lay g4")
        state.apply(seat, state.legal(seat)[0])
        sizes.append((state.view(None)["pile_size"], state.view(None)["discard_size"]))
    assert sizes[-2:] == [(1, 13), (14, 0)]


def test_a_hand_with_one_way_to_play_is_still_asked_so_that_nobody_can_tell():
    assert play(position(hand=["pit"] * 3), "end", "lay c3").legal(0) == ["place pit"]


def test_others_learn_the_same_whatever_is_laid_face_down():
    def overheard(hand, action):
        state = play(position(hand=hand), "end", "lay c3")
        journal = internal.play(state, 0, action, script=[1, 2])
        return state.view(None), [(e.kind, e.details) for e in journal.events if e.audience != 0]

    assert overheard(["pit"] * 3, "place pit") == overheard(["bend", "tee", "mist"], "place tee new")


def test_resampling_deals_every_unknown_anew():
    state = play(position(hidden={"c3": "pit"}), "survey c3")
    guesses = [json.loads(state.resample(0, seed).to_json())["pieces"] for seed in range(30)]
    assert {tuple(guess["cards"][CELLS.index("c3")]) for guess in guesses} == {("pit", "nesw")}
    assert len({tuple(guess["cards"][CELLS.index("c4")]) for guess in guesses}) > 5
    assert len({tuple(guess["explorers"][1]["hand"]) for guess in guesses}) > 5
    assert len({tuple(pass_turn(state.resample(0, seed), dice=()).view(0)["dice"]) for seed in range(30)}) > 5
