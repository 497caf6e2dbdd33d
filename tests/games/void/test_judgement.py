"""The greedy bot does what a sensible person would."""

import pytest

import startable
from tests.games.void.positions import card, explorer, play, position
from tests.playing import play_out


def greedy_turn(state, seed=0):
    bot, actions = startable.bot("greedy", seed=seed), []
    while state.to_act == [0]:
        actions.append(bot.choose(state, 0))
        state.apply(0, actions[-1])
    return actions


def test_it_finds_a_route_that_needs_a_bore_and_wins_with_its_last_point():
    state = position("d1", 5, up={"d2": "straight ew", "d3": "tee nsw"})
    assert greedy_turn(state) == ["bore d2 ns", "advance d2", "advance d3", "advance d4"]


def test_it_steps_back_to_turn_the_card_that_it_stood_on():
    up = {"d3": "straight ew", "c3": "cross", "c2": "bend ne", "d2": "bend nw", "c4": "pit", "e3": "pit"}
    state = position("d3", 9, up=up)
    greedy_turn(state)
    assert state.result.winners == [0]


def test_it_walks_round_a_pit():
    state = position("c3", 2, up={"d3": "pit", "c4": "bend es"})
    assert greedy_turn(state) == ["advance c4", "advance d4"]


@pytest.mark.parametrize("energy", [1, 2, 3])
def test_it_keeps_a_point_of_energy_in_hand(energy):
    state = position("b1", energy, up={"b2": "cross", "b3": "cross", "b4": "cross", "c4": "cross"})
    greedy_turn(state)
    assert explorer(state) == (["b1", "b2", "b3"][energy - 1], 1)


def test_it_blocks_the_leader_rather_than_the_laggard():
    up = {"d6": "straight ns", "d5": "straight ns"}
    state = position(energy=1, up=up, rivals=["a7", "d6"], rival_energy=5, hand=["pit", "tee", "tee"])
    greedy_turn(state)
    assert card(state, "d5") == "pit"


def test_it_mends_its_own_way_when_nobody_threatens():
    state = position("d2", 1, up={"d2": "straight ns", "d3": "bend es"}, hand=["straight", "bend", "bend"])
    greedy_turn(state)
    assert card(state, "d3") == "straight ns"


def test_near_the_centre_it_surveys_a_card_that_a_rival_laid():
    state = position("d2", 9, up={"d2": "straight ns", "d1": "pit"})
    play(state, "end", "lay g4", "place tee new", "end", "lay d3")
    play(state, state.legal(1)[0])
    assert greedy_turn(state)[0] == "survey d3"


def test_with_no_exit_onto_the_grid_it_spends_everything_to_get_outside():
    state = position("a1", 6, up={"a1": "bend sw"})
    greedy_turn(state)
    assert explorer(state) == ("outside", 0)


def test_it_beats_random_play_from_either_seat():
    game = startable.load("void")
    lineups = [["greedy", "random"], ["random", "greedy"]]
    wins = sum(play_out(game.new(seed=seed), lineups[seed % 2], seed).winners == [seed % 2] for seed in range(60))
    assert wins >= 57
