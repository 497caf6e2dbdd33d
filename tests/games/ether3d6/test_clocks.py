import json

import pytest

import startable
from tests.games.ether3d6.positions import RESEARCHED, dawdle, everyone, laid, phase, play, position, sheet


def solo(**options):
    return startable.load("ether3d6", players=1, **options).new(seed=1)


@pytest.mark.parametrize(
    ("options", "before", "after"),
    [
        ({}, 18, 4),
        ({"round_seconds": 60}, 14, 3),  # both end exactly on the deadline
        ({"round_seconds": 20}, 42, 9),
        ({"tempo": 1.5}, 12, 2),
        ({"tempo": 2}, 9, 2),
        ({"tempo": 2, "round_seconds": 180}, 2, None),
    ],
)
def test_the_paced_clock_allows_the_rounds_that_end_in_time(options, before, after):
    state = solo(transfer=18, **options)
    assert (state.deadline, state.view(0)["clock"]["rounds_left"]) == (None, before - 1)
    metrics = dawdle(state, lambda state: state.over).result.metrics
    assert (metrics["rounds.stage2"], metrics.get("rounds.stage4"), metrics["outcome3"]) == (before, after, 1)


def test_paced_setbacks_come_in_the_rounds_that_pass_5_8_and_11_minutes():
    state = solo()
    rounds = [dawdle(state, lambda s, n=n: s.view(0)["clock"]["setback"] == n).view(0)["round"] for n in (2, 3, 4)]
    assert rounds == [7, 11, 15]


def test_the_real_clock_does_not_run_in_stage_1():
    state = everyone(startable.load("ether3d6", clock="real").new(seed=1), "continue")
    assert (phase(state), state.deadline) == ((1, "place"), None)
    dawdle(state, lambda state: phase(state) == (2, "read"))
    assert state.deadline is None
    assert everyone(state, "continue").deadline == 300


@pytest.mark.parametrize("tempo", [1, 1.5, 2])
def test_real_setbacks_come_after_5_8_11_and_14_minutes_and_the_end_a_minute_later(tempo):
    state = solo(clock="real", tempo=tempo)
    timers = []
    while not state.over:
        assert state.deadline is None
        timers.append(play(state, 0, "continue").deadline * tempo)
        state.advance(10_000)
    assert (timers, state.result.ending) == ([300, 180, 180, 180, 60], "outcome3")


def test_nobody_plays_and_no_time_passes_until_all_have_read_the_card():
    state = play(position(dice="1256 1234 1234", clock="real"), 1, "place spark 1", "place wave 2", "place core 3")
    play(state, 0, "place wave 5")
    state.advance(300)
    play(play(state, 0, "continue"), 1, "continue")
    state.advance(1000)
    assert (state.to_act, state.deadline, state.view(0)["cards"]) == ([2], None, ["setback2"])
    play(state, 2, "continue")
    assert (state.to_act, state.deadline, state.view(0)["intention"]["wave"]) == ([0, 2], 180, [5, 2, 0])


@pytest.mark.parametrize(
    "make",
    [
        lambda: play(position(dice="1256 1234 1234", rolling=True, efficiency=(2, 2, 2), clock="real"), 0, "hold 5"),
        lambda: play(laid("611 161 116", clock="real"), 1, "stabilise"),
        lambda: play(laid("123 123 123", clock="real"), 0, "pass"),
        lambda: everyone(laid("511 511 511", research=RESEARCHED, stability=1, clock="real"), "stabilise"),
        lambda: laid("123 234 334", stage=3, clock="real"),
    ],
    ids=["roll", "stabilise", "mark", "review", "produce"],
)
def test_a_setback_returns_to_whatever_it_interrupted_even_through_a_save(make):
    state = make()
    before = json.loads(state.to_json())
    state.advance(300)
    after = json.loads(everyone(state.game.from_json(state.to_json()), "continue").to_json())
    assert (after["stack"], after["lanes"]) == (before["stack"], before["lanes"])
    assert after["pieces"] == before["pieces"] | {"setback": 2, "cards": ["setback2"]}


@pytest.mark.parametrize("stage", [2, 3])
def test_setback_5_cancels_the_round_and_starts_stage_4_without_awards(stage):
    state = laid("123 234 334", stage=stage, clock="real", transfer=12, efficiency=(2, 2, 2), pieces={"setback": 4})
    before, action = sheet(state), state.legal(0)[0]
    state.advance(300)
    with pytest.raises(startable.IllegalAction):
        state.apply(0, action)
    view = everyone(state, "continue").view(0)
    assert (phase(state), state.deadline, sheet(state)) == ((4, "roll"), 60, before)
    assert (view["transfer_total"], view["awards"]) == (12, {})


def test_a_random_transfer_card_is_unknown_until_stage_4_and_can_be_any_of_the_three():
    state = position(clock="real", dice="1234 1234 1234", pieces={"setback": 4})
    assert state.view(0)["transfer_total"] is None
    guesses = [state.resample(0, seed) for seed in range(20)]
    for guess in guesses:
        guess.advance(300)
    assert {guess.view(0)["transfer_total"] for guess in guesses} == {12, 15, 18}


@pytest.mark.parametrize(("options", "start"), [({}, 450), ({"clock": "real"}, 100)])
def test_stage3_start_is_in_seconds_on_the_clock(options, start):
    state = everyone(
        laid("511 511 511", research=RESEARCHED, stability=1, rounds=10, players=1, **options), "stabilise"
    )
    state.advance(100)
    everyone(state, "start production")
    while not state.over:
        state.apply(0, state.legal(0)[-1])
        state.advance(10_000)
    assert state.result.metrics["stage3_start"] == start
