"""The learned value, and the search that it guides."""

from collections import Counter

import pytest

import startable
from startable.bots import values
from startable.bots.guides import search_guide
from startable.bots.search import play_out
from startable.engine import internal
from startable.engine.features import Row
from tests.games.void.positions import CELLS, explorer, position


def features(state, seat):
    described, row, named = values.features_of(state.game), Row(), Counter()
    described.describe(internal.world(state), seat, row)
    for index, amount in zip(row.indices, row.amounts, strict=True):
        named[described.names[index]] += amount
    return named


def about_to_lay(**where):
    state = position(**where)
    state.apply(0, "end")
    return state


def worlds(state, count):
    """Resampled for seat 0, and adjusted as its search would."""
    guess = state.resample(0, 0)
    lookahead = search_guide(state.game).lookahead(internal.world(guess), 0, state.legal(0), {})
    for seed in range(count):
        world = guess.resample(0, seed)
        lookahead.adjust_secrets(internal.world(world))
        assert internal.world(world).census() == internal.world(state).census() and world.view(0) == state.view(0)
        yield world


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("round_limit", [0, 5, 50])
def test_the_shipped_weights_fit_every_table_and_know_every_feature(players, round_limit):
    game = startable.load("void", players, round_limit=round_limit)
    value = values.learned_value(game)
    assert sum(weight != 0 for weight in value.linear) > 0.8 * len(value.linear)


def test_with_other_costs_the_search_keeps_the_plain_value(tmp_path):
    (tmp_path / "pack.toml").write_text('game = "void"\nformat = 2\ncosts.discover = 1')
    game = startable.load("void", pack=tmp_path / "pack.toml")
    assert search_guide(game) is internal.judgement(game)


def test_the_features_tell_what_the_route_needs():
    state = about_to_lay(pawn="d1", energy=4, up={"d2": "straight ew", "d3": "cross"})
    own, seen_by_rival = features(state, 0), features(state, 1)
    assert own["standing/own/laying/energy needed"] == 5  # a bore and three steps
    assert own["standing/own/laying/card/first/to bore"] == own["standing/own/laying/card/last/open"] == 1
    assert seen_by_rival["standing/rival/laying/energy needed"] == 5


@pytest.mark.parametrize("rivals", [["outside"], ["g7", "a7"], ["g7", "a7", "g1"]])
def test_the_chances_add_up_to_one_and_favour_the_pawn_beside_the_centre(rivals):
    state = about_to_lay(pawn="c4", rivals=rivals)
    chances = values.learned_value(state.game).of_seats(internal.world(state))
    assert sum(chances) == pytest.approx(1) and chances[0] > 0.8


def test_a_lead_is_worth_more_in_the_last_round():
    def chance(round_limit):
        state = about_to_lay(
            pawn="b2", energy=2, rivals=["g7"], rival_energy=6, round=3, first=1, round_limit=round_limit
        )
        return values.learned_value(state.game).of(internal.world(state), 0)

    assert chance(3) > max(0.8, chance(50))  # the game ends with this card, and the nearer pawn wins


def last_turn_of_a_playout(state, scale):
    """The round and the seat at which it stops."""
    guess = state.resample(0, 0)
    lookahead = search_guide(state.game).lookahead(internal.world(guess), 0, state.legal(0), {})
    lookahead.deepen(scale)
    play_out(guess, 0, next(iter(lookahead.candidates)), lookahead)
    return guess.view(0)["round"], guess.view(0)["turn"]


def test_a_larger_budget_looks_further():
    assert [last_turn_of_a_playout(position(energy=4), scale) for scale in (1, 4, 16)] == [(1, 0), (1, 1), (2, 0)]
    assert [last_turn_of_a_playout(about_to_lay(energy=4), scale) for scale in (1, 4, 16)] == [(1, 1), (1, 1), (2, 0)]


def cells_reached(name):
    """Where seat 0 stands after each of three turns, when the rival puts the bend back on d3 every time."""
    hidden = {"c2": "cross", "c3": "cross", "c4": "cross", "e2": "cross", "e3": "cross", "e4": "cross"}
    state = position("d2", 15, {"d3": "bend es"}, hidden, hand=["straight"] * 3)
    bot, reached = startable.bot(name, seed=1), []
    table = internal.world(state)
    bend = table.cards[CELLS.index("d3")]
    while not state.over and len(reached) < 3:
        while state.to_act == [0]:
            state.apply(0, bot.choose(state, 0))
        reached.append(explorer(state)[0])
        table.cards[CELLS.index("d3")] = bend
        while state.to_act == [1]:
            state.apply(1, next((a for a in ("end", "lay g4") if a in state.legal(1)), state.legal(1)[0]))
    return reached


def test_it_goes_round_a_card_that_the_rival_blocks_again_and_again():
    assert cells_reached("greedy") == ["d2"] * 3
    assert "d4" in cells_reached("search")


@pytest.mark.parametrize(("cell", "least", "most"), [("c4", 25, 60), ("e4", 0, 2)])
def test_a_rivals_hidden_card_is_likelier_a_pit_on_ones_own_way_than_on_the_rivals(cell, least, most):
    # The worst of three cards is a pit about 40 times in 200, and the best of three almost never.
    state = position(pawn="b4", up={"b4": "straight ew", "f4": "straight ew"}, rivals=["f4"])
    table = internal.world(state)
    table.explorers[1].laid = 1 << CELLS.index(cell)
    table.dealt &= ~table.explorers[1].laid
    pits = sum(internal.world(world).kind_at(CELLS.index(cell)).id == "pit" for world in worlds(state, 200))
    assert least <= pits <= most
