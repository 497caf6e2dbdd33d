"""The learned value, and the search that it guides."""

import pytest

import startable
from startable.bots.guides import search_guide
from startable.bots.search import play_out
from startable.bots.values import learned_value
from startable.engine import internal
from startable.engine.features import Row
from startable.games.aristeia.judgement import outlook
from startable.games.aristeia.judgement.character_terms import BOTH_SEATS
from startable.games.aristeia.judgement.learned_value import Scorer
from startable.games.aristeia.judgement.objective_value import ObjectiveEstimate
from startable.games.aristeia.judgement.plain_weights import PLAIN_WEIGHTS
from startable.games.aristeia.judgement.site_value import SiteEstimate
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.pieces import NO_ONE
from tests.games.aristeia.expansions.wildcards import PACK
from tests.games.aristeia.positions import arena, do, game_of, position
from tests.playing import random_moves

SCENARIOS = list(internal.rules(startable.load("aristeia")).content.scenarios)
QUICK = "search:iterations=8"


def chance(state):
    return learned_value(state.game).of(internal.world(state), 0)


def play_activation(state):
    active, bot = arena(state)["active"], startable.bot("search:iterations=32", seed=1)
    while not state.over and arena(state)["active"] == active:
        do(state, bot.choose(state, state.to_act[0]))


def test_the_shipped_weights_fit_every_option_but_no_other_content():
    assert learned_value(startable.load("aristeia", scenario="random", teams="random", decks="random"))
    assert learned_value(startable.load("aristeia", scenario="blitz"))
    assert learned_value(startable.load("aristeia", pack=PACK)) is None


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_search_sums_what_training_describes_and_reading_changes_nothing(scenario):
    game = startable.load("aristeia", scenario=scenario)
    state, value, judgement = game.new(seed=3), learned_value(game), internal.judgement(game)
    table, scorer, leaves = internal.world(state), Scorer(judgement.box, judgement.evaluator, value), 0
    for seat, action in random_moves(state, 3):
        if value.features.is_leaf(table) and (leaves := leaves + 1) % 5 == 1:
            before, row = state.to_json(), Row()
            value.features.describe(table, 1, row)
            assert -row.dot(value.linear) == pytest.approx(scorer.of_position(table, NO_ONE, BOTH_SEATS), abs=1e-6)
            assert state.to_json() == before
        state.apply(seat, action)
    assert leaves > 20


def test_the_chance_grows_with_the_lead_and_more_so_late_in_the_game():
    places = {"mushashi": (3, -2), "gata": (0, 7), "wild_bill": (0, -7), "maximus": (-1, -6), "turn": 1}
    early, late = ([chance(position(round=n, points=(p, 2), **places)) for p in (0, 2, 4)] for n in (2, 5))
    assert early == sorted(early)
    assert late[2] - late[0] > early[2] - early[0]


@pytest.mark.parametrize(("points", "wins"), [((5, 7), True), ((4, 7), False)])
def test_the_outlook_counts_who_has_won_after_the_last_round(points, wins):
    # Alone in the zone scores 3: 8 to 7 wins, and 7 all goes to the rival's Frag.
    state = position(round=5, points=points, frags=(0, 1), mushashi=(0, 0))
    table, evaluator = internal.world(state), internal.judgement(state.game).evaluator
    arrivals = evaluator.arrivals(table, table.active)
    site = SiteEstimate(arrivals, evaluator.payoffs, table.site, 3)
    assert (outlook.log_odds_after(table, evaluator.payoffs, site, outlook.TimeLeft(arrivals)) > 0) == wins


@pytest.mark.parametrize("round", [3, 4, 5])
def test_trailing_it_contests_the_zone(round):
    # He needs both Moves to get there, and turns a tie, 1 point each, into a majority, 2 points.
    state = position(round=round, points=(1, 4), mushashi=(8, -5), gata=(0, 0), hexx3r=(-1, 1))
    play_activation(state)
    assert [team["points"] for team in arena(state)["teams"]] == [3, 4]


def test_where_many_zones_score_it_counts_those_taken_and_where_the_rest_are_bound():
    # Mushashi has acted, and is alone in the centre. It is worth the most, and Wild Bill stands beside it.
    state = position("conquest", homes=((3,), (6,)), turn=1, mushashi=(0, 0), wild_bill=(2, -2))
    table, evaluator = internal.world(state), internal.judgement(state.game).evaluator
    estimate = ObjectiveEstimate(evaluator.arrivals(table, table.active), evaluator.payoffs)
    estimate.lead()
    assert (estimate.taken[dome.CENTRE], sum(estimate.taken)) == (1, 1)
    assert estimate.bound_for[table.box.character_ids.index("wild-bill")] == dome.CENTRE


def test_every_plain_weight_belongs_to_a_feature():
    assert set(PLAIN_WEIGHTS) <= set(learned_value(startable.load("aristeia")).features.names)


def test_where_a_pack_plays_to_many_points_a_large_lead_does_not_blind_the_plain_value(tmp_path):
    pack = tmp_path / "long.toml"
    pack.write_text('game = "aristeia"\nformat = 2\nscenarios.assault.goal = 40\n')
    state = position(game=game_of(pack=pack), round=4, points=(30, 0), mushashi=(3, -2))
    lookahead = lookahead_of(state, 1)
    lines = [next(iter(lookahead.candidates)), ("end",)]
    into_the_zone, outside = (play_out(state.resample(0, 1), 0, line, lookahead) for line in lines)
    assert into_the_zone > outside


def lookahead_of(state, scale):
    seat = state.to_act[0]
    lookahead = search_guide(state.game).lookahead(internal.world(state), seat, state.legal(seat), {})
    lookahead.deepen(scale)
    return lookahead


def far_apart(**more):
    own = {"mushashi": (0, 7), "gata": (1, 7), "lunah": (-1, 7), "parvati": (0, 8)}
    others = {"eight_ball": (0, -7), "wild_bill": (1, -7), "maximus": (-1, -7), "hexx3r": (0, -8)}
    return position(turn=1, **own, **others, **more)


@pytest.mark.parametrize(("scale", "replies"), [(1, [0, 0, 0, 0, 0]), (10, [0, 0, 0, 1, 1])])
def test_after_three_worlds_a_larger_budget_plays_on_through_the_rivals_reply(scale, replies):
    state = far_apart()
    lookahead, before, found = lookahead_of(state, scale), len(internal.world(state).activated), []
    candidate = next(iter(lookahead.candidates))
    for seed in range(5):
        played = state.resample(0, seed)
        play_out(played, 0, candidate, lookahead)
        world = internal.world(played)
        found.append([world.fighters[index].seat for index in world.activated[before:] if index != world.active])
    assert [seats.count(1) for seats in found] == replies


def test_a_larger_budget_tries_more_walks_and_even_the_usual_one_every_card():
    usual, larger = (lookahead_of(far_apart(hands=(("smoke", "sprint"), ())), scale).candidates for scale in (1, 10))
    assert [sum(line[-1].startswith("walk") for line in lines) for lines in (usual, larger)] == [4, 16]
    assert {("play smoke",), ("play sprint",)} <= set(usual) & set(larger)


def test_who_deploys_first_and_which_character_are_played_out():
    state, greedy = startable.load("aristeia", teams="random", decks="random").new(seed=1), startable.bot("greedy", 1)
    while state.legal(state.to_act[0]) != ["first", "second"]:
        do(state, greedy.choose(state, state.to_act[0]))
    assert set(lookahead_of(state, 1).candidates) == {("first",), ("second",)}
    assert len(lookahead_of(do(state, "first"), 1).candidates) == 4


def test_long_playouts_do_not_depend_on_the_rivals_secrets():
    state = position(turn=2, mushashi=(0, 3), wild_bill=(0, -3), hexx3r=(1, -4), hands=((), ("sprint", "take-aim")))
    state = do(state, "move", "move")
    twins = [state, state.resample(0, 1)]
    assert len({startable.bot("search:iterations=768", seed=1).choose(twin, 0) for twin in twins}) == 1


def test_no_set_up_choice_or_plan_depends_on_the_rivals_secrets():
    state, compared = startable.load("aristeia", scenario="blitz").new(seed=5), 0
    while internal.world(state).turn == 0:
        seat = state.to_act[-1]
        twin = state.resample(seat, compared)
        action = startable.bot(QUICK, seed=compared).choose(state, seat)
        assert startable.bot(QUICK, seed=compared).choose(twin, seat) == action
        state.apply(seat, action)
        compared += 1
    assert compared > 30
