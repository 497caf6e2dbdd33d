"""The search itself, on the toy game with made-up guidance, and the names of bots."""

import itertools
from collections import Counter
from unittest.mock import patch

import pytest

import startable
from startable.bots import search
from startable.engine import internal
from startable.engine.hooks.search import STOP

CANDIDATES = [("bid 1",), ("bid 2",), ("bid 3",)]


class Guide:
    """A SearchGuide and its Lookahead in one. `worth` values a room in which seat 0 has bid."""

    iterations = 30

    def __init__(self, worth, candidates=None, max_playouts=10_000):
        self.worth, self.max_playouts = worth, max_playouts
        self.candidates = candidates or dict.fromkeys(CANDIDATES, 0.0)
        self.rooms = []

    def lookahead(self, room, seat, actions, wishes):
        return self

    def playout_action(self, room, seat, actions):
        return STOP

    def value(self, room):
        self.rooms.append(room)
        return self.worth(room)


@pytest.fixture
def choice(toy):
    def choose(guide, name="search"):
        game = startable.load("toy", clock=False)
        with patch.object(type(internal.title(game)), "judgement", return_value=guide):
            return startable.bot(name, seed=1).choose(game.new(seed=1), 0)

    return choose


def test_the_line_with_the_best_mean_wins_though_another_is_best_more_often(choice):
    # The rival's die is 1, 2 or 3. Bid 2 pays 9 on a 3, a mean of 3; bid 1 always pays 1.
    guide = Guide(lambda room: {1: 1, 2: 9 * (room.dice[1] == 3), 3: 0}[room.bids[0]])
    assert choice(guide, "search:iterations=200") == "bid 2"


def test_luck_cancels_because_every_line_meets_the_same_worlds(choice):
    guide = Guide(lambda room: 1000 * room.dice[1] + (room.bids[0] == 3))
    assert choice(guide, "search:iterations=6") == "bid 3"


def test_a_head_start_decides_until_the_evidence_outweighs_it(choice):
    candidates = {("bid 1",): 10.0, ("bid 2",): 0.0}
    assert choice(Guide(lambda room: room.bids[0], candidates), "search:iterations=18") == "bid 1"  # 10 + 9 against 18
    assert choice(Guide(lambda room: room.bids[0], candidates), "search:iterations=22") == "bid 2"  # 10 + 11 against 22


def test_the_budget_goes_to_the_lines_that_are_still_in_the_race(choice):
    guide = Guide(lambda room: room.bids[0])
    choice(guide, "search:iterations=60")
    # Three candidates need two halvings: 30 playouts among three, then 30 between two.
    assert Counter(room.bids[0] for room in guide.rooms) == {1: 10, 2: 25, 3: 25}


class Broadens(Guide):
    """Bid 3, the best, is beyond its usual shortlist."""

    def __init__(self):
        super().__init__(lambda room: room.bids[0], dict.fromkeys(CANDIDATES[:2], 0.0), max_playouts=1)
        self.breadths = []

    def broader(self, breadth):
        self.breadths.append(breadth)
        return dict.fromkeys(CANDIDATES, 0.0)


@pytest.mark.parametrize(
    ("budget", "breadths", "action"),
    [
        ("", [], "bid 2"),
        (":iterations=119", [], "bid 2"),  # under four times the usual 30
        (":iterations=120", [2], "bid 3"),
        (":iterations=300", [3], "bid 3"),
        (":seconds=2", [10], "bid 3"),  # a hundred times the usual 20 ms
        (":iterations=30:seconds=2", [], "bid 2"),
        (":iterations=30000:seconds=2", [10], "bid 3"),
    ],
)
def test_the_shortlist_grows_with_the_root_of_the_budget(choice, monkeypatch, budget, breadths, action):
    monkeypatch.setattr(search.time, "perf_counter", lambda: 0.0)
    guide = Broadens()
    assert (choice(guide, f"search{budget}"), guide.breadths) == (action, breadths)


@pytest.mark.parametrize(("cost", "playouts", "breadths"), [(1, 120, [2]), (4, 30, []), (0.25, 480, [4])])
def test_a_longer_playout_is_paid_for_with_fewer_playouts_and_candidates(choice, cost, playouts, breadths):
    class Deepens(Broadens):
        def deepen(self, scale):
            self.scale, self.max_playouts, self.worth = scale, 1000, lambda room: 0
            return cost

    guide = Deepens()
    with patch.object(search, "_MIN_SAMPLES_TO_DROP", 1000):
        choice(guide, "search:iterations=120")
    assert (guide.scale, len(guide.rooms), guide.breadths) == (4, playouts, breadths)


def test_a_large_budget_is_not_spent_on_lines_that_are_beaten_after_a_fair_trial(choice):
    plain = Guide(lambda room: room.bids[0])
    assert (choice(plain, "search:iterations=3000"), len(plain.rooms)) == ("bid 3", 3 * 64)
    usual = Guide(lambda room: room.bids[0])
    usual.iterations = 600
    assert (choice(usual), len(usual.rooms)) == ("bid 3", 600)


def test_a_rare_but_large_gain_outlasts_a_steady_small_loss(choice):
    # Bid 2 pays nothing until its fiftieth world, and then enough to lead for good.
    worlds = itertools.count(1)
    guide = Guide(
        lambda room: 1 if room.bids[0] == 1 else 500 * (next(worlds) == 50), dict.fromkeys(CANDIDATES[:2], 0.0)
    )
    assert choice(guide, "search:iterations=400") == "bid 2"


def test_a_line_that_gains_on_a_head_start_is_not_dropped(choice):
    candidates = {("bid 1",): 100.0, ("bid 2",): 0.0}
    assert (
        choice(Guide(lambda room: room.bids[0], candidates), "search:iterations=400") == "bid 2"
    )  # 100 + 200 against 400


def test_nothing_is_played_out_that_cannot_change_the_action(choice):
    same_start = Guide(lambda room: 0, {("bid 2", "seal"): 0.0, ("bid 2", "reroll"): 0.0})
    assert (choice(same_start), same_start.rooms) == ("bid 2", [])
    certain = Guide(lambda room: room.bids[0], max_playouts=1)
    assert (choice(certain), len(certain.rooms)) == ("bid 3", 3)


def test_a_line_is_played_whole_before_it_is_valued(choice):
    guide = Guide(lambda room: room.sealed[0], {("bid 1", "reroll"): 0.0, ("bid 2", "seal"): 0.0})
    assert choice(guide) == "bid 2"


def test_a_wary_study_shapes_each_world_before_any_line_is_tried(choice):
    class ModelsRivals(Guide):
        def adjust_secrets(self, room):
            room.dice[1] = 2

    assert choice(ModelsRivals(lambda room: room.bids[0] == room.dice[1])) == "bid 2"


@pytest.mark.parametrize(("seconds", "playouts", "action"), [(0.5, 0, "bid 1"), (3.5, 2, "bid 2"), (40, 24, "bid 3")])
def test_a_budget_in_seconds_is_kept_and_always_gives_a_move(choice, monkeypatch, seconds, playouts, action):
    ticks = itertools.count()
    monkeypatch.setattr(search.time, "perf_counter", lambda: next(ticks))  # every look at the clock takes a second
    guide = Guide(lambda room: room.bids[0])
    assert choice(guide, f"search:seconds={seconds}") == action
    assert len(guide.rooms) <= playouts


def test_without_a_search_guide_it_plays_games_out_and_overrules_a_bad_judgement(toy):
    game = startable.load("toy", clock=False)
    state = next(s for s in map(game.new, itertools.count()) if s.view(0)["die"] == 2)
    wishes = {"aim": "3"}  # the judgement now likes a bid that the die does not cover
    assert search.SearchBot(1, wishes, iterations=300).choose(state, 0) == "bid 2"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("serch", "Did you mean 'search'"),
        ("search:iteration=5", "Did you mean 'iterations'"),
        ("search:500", "KEY=VALUE"),
        ("search:iterations=0", "from 1 to"),
        ("search:iterations=2.5", "whole number"),
        ("search:seconds=nan", "above 0"),
        ("search:seconds=-1", "above 0"),
        ("search:seconds=1:seconds=2", "twice"),
        ("greedy:iterations=5", "no parameters"),
    ],
)
def test_a_bad_name_is_explained(name, message):
    with pytest.raises(startable.BadInput, match=message):
        startable.bot(name)
