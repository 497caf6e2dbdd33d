import json
from collections import Counter

import pytest

import startable
from tests.games.void.positions import DECK


def pieces(state):
    return json.loads(state.to_json())["pieces"]


def test_the_box_holds_75_path_cards_and_8_artifacts():
    game = startable.load("void")
    dealt = pieces(game.new(seed=1))
    cards = [kind for kind, _ in dealt["cards"]] + dealt["pile"] + [c for e in dealt["explorers"] for c in e["hand"]]
    assert Counter(cards) == DECK | {"technology": 1}
    assert len(cards) == 75
    assert len({e["artifact"] for seed in range(60) for e in game.new(seed=seed).view(None)["explorers"]}) == 8


@pytest.mark.parametrize(
    ("players", "pile", "corners"), [(2, 20, "a1 g7"), (3, 17, "a1 a7 g7"), (4, 14, "a1 a7 g7 g1")]
)
def test_set_up(players, pile, corners):
    view = startable.load("void", players=players).new(seed=3).view(0)
    assert view["pile_size"] == pile
    assert len(view["hand"]) == 3
    assert [e["corner"] for e in view["explorers"]] == corners.split()
    assert {(e["cell"], e["hand_size"]) for e in view["explorers"]} == {("outside", 3)}
    assert len({e["artifact"] for e in view["explorers"]}) == players
    assert len(view["board"]) == 49
    known = {cell: seen["card"] for cell, seen in view["board"].items() if seen["face_up"] or seen["card"]}
    assert known == {"d4": {"kind": "technology", "exits": "nesw"}}


def test_only_the_first_player_has_energy_and_it_is_their_roll():
    view = startable.load("void", players=4).new(seed=5).view(None)
    expected = [sum(view["dice"]) if seat == view["first_player"] else 0 for seat in range(4)]
    assert [e["energy"] for e in view["explorers"]] == expected


def test_the_first_player_and_the_lie_of_each_card_are_by_lot():
    game = startable.load("void", players=4)
    deals = [pieces(game.new(seed=seed)) for seed in range(800)]
    firsts = Counter(deal["first"] for deal in deals)
    assert all(abs(firsts[seat] - 200) < 49 for seat in range(4))  # four standard deviations
    bends = Counter(exits for deal in deals for kind, exits in deal["cards"] if kind == "bend")
    assert set(bends) == {"ne", "es", "sw", "nw"}
    assert all(count / bends.total() == pytest.approx(1 / 4, abs=0.02) for count in bends.values())
