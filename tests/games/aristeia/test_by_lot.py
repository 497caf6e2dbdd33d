"""The options that leave the scenario and the decks to the lot."""

import json
from collections import Counter

import pytest

import startable
from startable.engine import internal
from startable.engine.errors import BadInput
from tests.games.aristeia.positions import TEAMS, game_of

GAME = startable.load("aristeia", scenario="random", decks="random", teams=TEAMS)
STATES = [GAME.new(seed) for seed in range(150)]


def test_every_scenario_comes_up_and_everyone_sees_which():
    assert {state.view(None)["scenario"] for state in STATES} == set(internal.content(GAME).scenarios)


def test_each_character_keeps_two_and_every_tactic_comes_up():
    tactics = internal.content(GAME).tactics
    kept = [state.view(0)["own"]["kept"] for state in STATES]
    assert all(Counter(tactics[card].character for card in deck) == dict.fromkeys(TEAMS[0], 2) for deck in kept)
    assert {card for deck in kept for card in deck} == {k for k, t in tactics.items() if t.character in TEAMS[0]}


def test_the_rival_does_not_see_the_kept_tactics():
    seen = json.dumps(STATES[0].view(1))
    assert not any(f'"{card}"' in seen for card in STATES[0].view(0)["own"]["kept"])


def test_a_drawn_scenario_is_saved_and_judged_as_if_it_had_been_named():
    state = next(state for state in STATES if state.view(None)["scenario"] == "human-target").copy()
    bot = startable.bot("greedy", seed=1)
    for _ in range(60):
        state.apply(state.to_act[0], bot.choose(state, state.to_act[0]))
    reopened, seat = GAME.from_json(state.to_json()), state.to_act[0]
    assert reopened.view(seat) == state.view(seat)
    world, legal = internal.world(reopened), list(state.legal(seat))
    named = internal.judgement(game_of("human-target"))
    assert internal.judgement(GAME).rate(world, seat, legal, {}) == named.rate(world, seat, legal, {})


def test_a_saved_game_must_name_a_scenario_that_can_be_drawn():
    state = STATES[0]
    with pytest.raises(BadInput, match="scenario"):
        GAME.from_json(state.to_json().replace(f'"{state.view(None)["scenario"]}"', '"picnic"'))
