"""Positions in which looking ahead pays."""

import pytest

import startable
from startable.engine import internal
from startable.games.void.judgement import win_chance
from tests.games.void.positions import position


def turn(state, name):
    bot = startable.bot(name, seed=1)
    while state.to_act == [0]:
        state.apply(0, bot.choose(state, 0))
    return state


def test_it_gambles_on_a_blind_card_when_the_rival_will_win_next_turn():
    # 5 energy pays for a discovery and two steps. Whatever is laid, the rival on e4 then steps onto the centre.
    state = position(pawn="b4", energy=6, up={"b4": "straight ew"}, rivals=["e4"], rival_energy=9)
    assert startable.bot("search", seed=1).choose(state, 0) == "discover c4"


def test_it_blocks_the_one_card_between_a_rival_and_the_centre():
    up = {"f4": "straight ew", "e4": "cross"}
    state = turn(position(energy=0, up=up, hand=("pit", "cross", "cross"), rivals=["f4"], rival_energy=9), "search")
    assert state.view(0)["board"]["e4"]["card"]["kind"] == "pit"


@pytest.mark.parametrize("rivals", [["outside"], ["g7", "a7"], ["g7", "a7", "g1"]])
def test_the_chances_add_up_to_one_and_favour_the_pawn_beside_the_centre(rivals):
    state = position(pawn="c4", rivals=rivals)
    model = internal.judgement(state.game).model
    each = [win_chance.chance_to_win(model, internal.world(state), seat) for seat in range(1 + len(rivals))]
    assert sum(each) == pytest.approx(1) and each[0] > 0.5
