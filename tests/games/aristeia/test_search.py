"""What the search expects of the objectives, and positions in which looking ahead pays."""

import pytest

import startable
from startable.engine import internal
from startable.games.aristeia.judgement.objective_value import ObjectiveEstimate
from tests.games.aristeia.positions import position
from tests.playing import random_moves

SCENARIOS = list(internal.rules(startable.load("aristeia")).content.scenarios)


def prospect(state):
    table, judgement = internal.world(state), internal.judgement(state.game)
    return ObjectiveEstimate(judgement.evaluator.arrivals(table, table.active), judgement.evaluator.payoffs)


@pytest.mark.parametrize(
    ("rivals", "lead", "stake"),
    [({}, 3, 0), ({"maximus": (0, 1)}, 2, 2), ({"maximus": (0, 1), "hexx3r": (-1, 1)}, 0, 2)],
)
def test_once_all_have_acted_the_prospect_is_what_assault_scores(rivals, lead, stake):
    # Alone 3, a majority 2, a tie 1 each. Losing one of two makes it still alone, a tie, or a minority.
    state = position(round=5, mushashi=(0, 0), gata=(1, 0), **rivals)
    internal.world(state).activated = [fighter.index for fighter in internal.world(state).cast]
    estimate = prospect(state)
    assert estimate.lead() == lead
    assert estimate.stakes[internal.world(state).active] == stake


def test_it_walks_into_the_zone_to_win_the_last_round():
    state = position(round=5, points=(4, 6), mushashi=(3, -2))
    bot = startable.bot("search", seed=1)
    while not state.over:
        seat = state.to_act[0]
        state.apply(seat, bot.choose(state, seat))
    assert (state.result.winners, state.result.scores) == ([0], [7, 6])


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_in_every_scenario_the_forecast_is_even_handed_and_a_study_leaves_its_world_alone(scenario):
    game = startable.load("aristeia", scenario=scenario)
    state, judgement = game.new(seed=2), internal.judgement(game)
    for step, (seat, action) in enumerate(random_moves(state, 2)):
        table = internal.world(state)
        if table.round and step % 25 == 0:
            values = [judgement.evaluator.value(table, side, table.active) for side in (0, 1)]
            assert values[0] == -values[1]
            before = state.to_json()
            candidates = judgement.lookahead(table, seat, state.legal(seat), {}).candidates
            assert {candidate[0] for candidate in candidates} <= set(state.legal(seat))
            assert state.to_json() == before
        state.apply(seat, action)
