"""The engine's own behaviour, shown on the toy game."""

import math

import pytest

import startable
from startable.engine import internal


@pytest.fixture
def state(toy):
    """Two players, whose secret dice show 3 and 1."""
    return internal.deal(startable.load("toy"), 0, script=[3, 1])[0]


def play(state, seat, *actions):
    for action in actions:
        state.apply(seat, action)


def test_several_seats_are_due_at_once_and_the_game_waits_for_the_last(state):
    assert state.to_act == [0, 1]
    play(state, 1, "bid 1", "seal")
    assert (state.to_act, state.view(None)["points"]) == ([0], [0, 0])
    play(state, 0, "bid 3", "seal")
    assert state.view(None)["points"] == [3, 1]


def test_the_order_of_simultaneous_moves_does_not_change_the_dice(state):
    other = state.copy()
    for game, order in ((state, (0, 1)), (other, (1, 0))):
        for seat in order:
            play(game, seat, "bid 2", "reroll")
    assert state.to_json() == other.to_json()


def test_a_reaction_in_the_middle_of_an_action_can_be_saved(state):
    play(state, 1, "bid 1", "seal")
    play(state, 0, "bid 3", "seal", "cash in")
    restored = startable.load("toy").from_json(state.to_json())
    assert (restored.to_act, restored.legal(1)) == ([1], ["block", "pass"])
    restored.apply(1, "pass")
    assert restored.view(None)["points"] == [4, 1]


def test_the_clock_cuts_a_phase_short(state):
    play(state, 0, "bid 3", "seal")
    play(state, 1, "bid 1")
    state.advance(12.5)
    assert (state.deadline, state.to_act) == (17.5, [1])
    state.advance(17.5)
    assert (state.deadline, state.view(None)["points"], state.legal(1)) == (None, [3, 0], [])


def test_a_stopped_clock_has_no_deadline_and_keeps_its_time(state):
    internal.world(state).clock_stopped = True
    state.advance(100)
    assert state.deadline is None
    internal.world(state).clock_stopped = False
    assert state.deadline == 30


def test_time_does_nothing_to_a_game_without_a_clock():
    state = startable.load("void").new(seed=1)
    before = state.to_json()
    state.advance(1000)
    assert (state.deadline, state.to_json()) == (None, before)


@pytest.mark.parametrize("seconds", [-1, math.nan, math.inf, 10**400, "3", None], ids=range(6))
def test_time_only_runs_forward_by_a_number(state, seconds):
    with pytest.raises(startable.BadInput, match="number of seconds"):
        state.advance(seconds)
    assert state.deadline == 30


@pytest.mark.parametrize("seat", [-1, 2, "0", 1.0])
def test_a_seat_that_is_not_there_gets_no_view(state, seat):
    for ask in (state.view, state.legal, lambda seat: state.resample(seat, 1)):
        with pytest.raises(startable.BadInput, match="seat"):
            ask(seat)


def test_a_refusal_says_what_can_be_played(state):
    with pytest.raises(startable.IllegalAction, match=r"cannot play 'bid 9' now\. It can play: bid 1, bid 2, bid 3"):
        state.apply(0, "bid 9")


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_the_bots_quicker_resampling_gives_the_same_state(game_id):
    state, bot = startable.load(game_id).new(1), startable.bot("random", seed=1)
    for seed in range(60):
        if state.over:
            break
        for seat in range(state.game.players):
            quick, full = internal.resample(state, seat, seed), state.resample(seat, seed)
            assert (quick.to_json(), internal.offers(quick)) == (full.to_json(), internal.offers(full))
        state.apply(state.to_act[0], bot.choose(state, state.to_act[0]))
