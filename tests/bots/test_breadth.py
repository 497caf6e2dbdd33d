"""What each game's judgement offers to a search with a large budget."""

import pytest

import startable
from startable.engine import internal
from startable.engine.hooks.search import Broadens, SearchGuide


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_a_broader_shortlist_is_longer_somewhere_and_legal_and_leaves_the_world_alone(game_id):
    game = startable.load(game_id)
    state, judgement = game.new(seed=3), internal.judgement(game)
    assert isinstance(judgement, SearchGuide)
    for _ in range(400):
        seat = state.to_act[0]
        guess, actions = state.resample(seat, 0), state.legal(seat)
        before = guess.to_json()
        lookahead = judgement.lookahead(internal.world(guess), seat, actions, {})
        usual = lookahead.candidates
        if isinstance(lookahead, Broadens):
            broad = lookahead.broader(3)
        else:
            lookahead.deepen(9)
            broad = lookahead.candidates
        assert {candidate[0] for candidate in broad} <= set(actions)
        assert guess.to_json() == before
        if len(broad) > len(usual):
            return
        for action in next(iter(broad)):
            if action in state.legal(seat):
                state.apply(seat, action)
    pytest.fail("No decision had more candidates for a larger budget.")
