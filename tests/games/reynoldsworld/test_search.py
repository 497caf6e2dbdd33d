import random

import pytest

import startable
from startable.bots.search import play_out
from startable.engine import internal
from startable.engine.packs import Pack, content_of
from startable.engine.registry import assemble, find_title
from startable.games.reynoldsworld.judgement.distances import HOME
from startable.games.reynoldsworld.judgement.greedy import ReynoldsworldJudgement
from startable.games.reynoldsworld.judgement.search_legs import RouteTable
from tests.games.reynoldsworld.positions import MISS, NO_RIVAL, ark, fly, play, position, sheet, small_game, when

FAR_PLANETS = [3, 4, 5, 6]


def choice(state, iterations=40):
    return startable.bot(f"search:iterations={iterations}", seed=0).choose(state, 0)


def earnings(state, iterations=40, impact=MISS):
    """From round 9 on, with a rival who reaches nothing and no nebula dice."""
    before = sheet(state)["score"]
    internal.world(state).chance.script = [NO_RIVAL, impact, NO_RIVAL]
    while not state.over:
        state.apply(0, choice(state, iterations))
    return state.result.scores[0] - before


def test_playouts_find_a_second_delivery_that_the_estimate_misses():
    # Seven colonists and four supplies. Planet 2 is taken and pays 7 * 3 + 4 * 2 = 29 for them all.
    # Planet 1 pays only 4 * 5 + 4 * 2 = 28, but the three colonists left over then earn 9 next door.
    state = position(ark("SSS/ccc/ccc/css/ss./TTT/EEE", at="b6", visited=FAR_PLANETS), round=9, reached={2: 2})
    assert choice(state, iterations=1) == "fly b5"
    assert choice(state, iterations=60) == "fly c5"
    assert earnings(state, iterations=60) == 37


@pytest.mark.parametrize("impact", [1, 2, 6])
def test_search_loads_so_that_the_impact_takes_a_spare_supply(impact):
    # One of twelve holds is sure to be lost. Of eleven, five colonists and six supplies earn the most: 25 + 12.
    state = play(position(ark(".....S/HHHHHH/HHHHHH/TTTTTT/EEEEEE", circles={"6e": 1}, visited=[4]), round=9), "stop")
    assert earnings(state, impact=impact) == 37


def test_search_keeps_its_cargo_for_a_better_planet_next_door():
    # A colonist and a supply earn 3 + 2 here. At planet 1 they earn 5 + 2, or the same 5 if the rival gets there.
    state = position(ark("SS/cs/TT/EE", at="b6", visited=FAR_PLANETS), round=9, reached={2: 2})
    assert earnings(play(state, "fly b5")) == 7


@pytest.mark.parametrize(("rival_at", "heading"), [("d7", "fly d12"), ("d14", "fly d10")])
def test_search_heads_away_from_the_planet_that_a_rival_is_about_to_take(rival_at, heading):
    # Planets 3 and 4 are both two rounds away, and the rival is next to one of them.
    slow = {"drawing": "SS/cs/cs/TT/EE", "visited": [1, 2, 5, 6]}
    state = position(ark(at="d11", launched=4, **slow), ark(at=rival_at, launched=5, **slow), round=9)
    assert choice(state) == heading


@pytest.mark.parametrize("rival_at", ["d10", "d12"])
def test_of_two_equal_planets_search_takes_the_one_that_a_rival_needs(rival_at):
    # Planets 3 and 4 each pay 14 this round. The rival reaches the nearer a round later, for 14, or 10 if it is taken.
    alike = {"drawing": "SS/cs/cs/TT/EE", "visited": [1, 2, 5, 6]}
    state = position(ark(at="d11", launched=2, **alike), ark(at=rival_at, launched=5, **alike), round=9)
    assert choice(state) == f"fly {rival_at}"


def test_a_rival_who_has_moved_in_secret_is_taken_to_have_moved_well():
    # Planet 4, four hexes away, is the only one that the rival can reach. In truth it has turned away.
    state = position(ark(), ark("SS/cs/TT/EE", at="d12", launched=3, visited=[5, 6]), round=10)
    fly(state, "d11", "stop", seat=1)
    for seed in range(5):
        table = internal.world(internal.resample(state, 0, seed))
        internal.judgement(state.game).lookahead(table, 0, state.legal(0), {}).adjust_secrets(table)
        assert table.sheets[1].cell() == table.box.space.planets[3]
        assert not table.lanes[1]


def test_a_playout_of_six_players_reaches_the_end():
    state = startable.load("reynoldsworld", players=6).new(seed=1)
    lookahead = internal.judgement(state.game).lookahead(internal.world(state.copy()), 0, state.legal(0), {})
    play_out(state, 0, (), lookahead)
    assert state.over


def test_a_boost_that_crosses_all_the_light_nebula_in_one_round_saves_an_impact():
    # From d2, R lies beyond one dark hex and two light ones. Each round also has its shared impact.
    box = internal.rules(small_game(1)).box
    legs = RouteTable(box).leg_table(speed=2, max_boost=2).legs(box.space.names.index("d2"), HOME)
    assert [(leg.rounds, leg.boosts, leg.impacts) for leg in legs] == [(1, 2, 3), (2, 0, 5), (2, 1, 4)]


def test_search_stays_put_with_nothing_left_to_earn():
    assert choice(position(ark("HH/TT/EE", at="d9", visited=[1]), round=10)) == "stop"


def test_search_builds_all_that_it_may_with_reactors_under_holds_and_shields_on_top():
    state = startable.load("reynoldsworld", players=1).new(seed=4)
    while when(state)[1] != "load":
        guide = internal.judgement(state.game)
        play(state, next(iter(guide.lookahead(internal.world(state), 0, state.legal(0), {}).candidates))[0])
    mine = sheet(state)
    assert len(mine["ship"]) == min(10 * mine["launch_round"], 6 * 6)
    columns = ["".join(seen["kind"][0] for name, seen in mine["ship"].items() if name[0] == x) for x in "123456"]
    assert "r" in "".join(columns)
    assert not any("s" in column.rstrip("s") or column.endswith("r") for column in columns)


def test_a_broader_search_leaves_the_short_column_open_and_then_tries_a_second_reactor_in_it():
    # With 7 rows a launch in round 4 has 40 of 42 squares, so the last column is short. Its lowest free are c and d.
    title = find_title("reynoldsworld")
    taller = Pack("test", "test", title.id, {"maps": {"standard": {"ship_rows": 7}}})
    game = assemble(title, 1, {}, content_of(title, [taller]))
    state, judgement = game.new(seed=4), ReynoldsworldJudgement(internal.rules(game).box, launch_round=4)

    def lookahead():
        return judgement.lookahead(internal.world(state.resample(0, 0)), 0, state.legal(0), {})

    while when(state)[0] < 4:
        play(state, *next(iter(lookahead().broader(3))))
    assert "6d" not in sheet(state)["ship"]
    assert {"build hold 6d", "build reactor 6d"} <= {
        action for candidate in lookahead().broader(3) for action in candidate
    }


@pytest.mark.parametrize(
    ("players", "map_id", "rows", "systems", "reactor"),
    [(1, "maze", 3, 3, 1), (1, "cakewalk", 10, 7, 6), (3, "sieve", 4, 2, 2), (2, "standard", 3, 20, 5)],
)
def test_search_takes_over_odd_games_after_random_moves_and_what_it_keeps_changes_no_choice(
    players, map_id, rows, systems, reactor
):
    title = find_title("reynoldsworld")
    changes = {
        "rounds": {"count": 6, "systems": systems},
        "circles": {"reactor": reactor},
        "maps": {map_id: {"ship_rows": rows, "last_launch": 2}},
    }
    content = content_of(title, [Pack("test", "test", title.id, changes)])
    state, chooser = assemble(title, players, {"map": map_id}, content).new(seed=1), random.Random(1)
    while not state.over:
        seat = chooser.choice(state.to_act)
        action = startable.bot("search:iterations=4", seed=0).choose(state, seat)
        assert action in state.legal(seat)
        if chooser.random() < 0.2:
            uncached = assemble(title, players, {"map": map_id}, content).from_json(state.to_json())
            assert internal.judgement(uncached.game) is not internal.judgement(state.game)
            assert startable.bot("search:iterations=4", seed=0).choose(uncached, seat) == action
            action = chooser.choice(state.legal(seat))
        state.apply(seat, action)
