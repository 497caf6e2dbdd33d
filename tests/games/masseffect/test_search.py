"""The search bot: positions where looking ahead is worth a mission, and games under odd options."""

import pytest

import startable
from startable.bots.search import SearchBot
from startable.engine import internal
from startable.engine.hooks.search import STOP
from startable.games.masseffect.judgement import win_chance
from startable.games.masseffect.judgement.workload import Workload
from tests.games.masseffect.positions import change, page, play, position, room, vitals

HACK = {"text": "Hack.", "tasks": [{"goal": "hack"}]}
HACK_BOTH = {"text": "Hack both.", "tasks": [{"goal": "hack", "count": 2}]}


def finish_turn_with(state, bot):
    state, turn = state.copy(), page(state)["turn"]
    while not state.over and page(state)["turn"] == turn:
        state.apply(0, bot.choose(state, 0))
    return state


def last_to_act(state):
    for name in ("garrus", "liara", "tali"):
        state = change(state, name, due=False)
    return state


def test_search_shoots_the_weaker_enemy_when_the_foreseen_card_wakes_only_that_one():
    # One shot defeats either. The card wakes the plain one, whose 2 damage is all of Shepard's health.
    state = position(foes={"b2": "plain", "b4": "rush.medium"}, card="plain", shepard="b3")
    internal.world(state).enemies[0].damage = 1
    state = change(change(state, "shepard", shields=0, health=2, foreseen=True), whites_to_place=1)
    assert finish_turn_with(state, startable.bot("greedy", 0)).result.ending == "shepard_down"
    assert vitals(finish_turn_with(state, startable.bot("search", 0))) == (0, 2)


def test_search_takes_a_blow_to_meet_a_deadline_that_greedy_misses():
    # Leaving the boss costs 4 of Shepard's 5 health. Then 2 hexes and a Mission action win, on the last turn allowed.
    keys = {"renegade": HACK | {"by_round": 1}, "paragon": HACK_BOTH | {"by_round": 1}}
    state = position(room(b6="AT", g1="AT"), pool=("move2", "standard"), foes={"b2": "boss"}, shepard="b3", page=keys)
    state = last_to_act(change(change(state, "shepard", shields=0, health=5), whites_to_place=2))
    assert finish_turn_with(state, startable.bot("greedy", 0)).result.ending == "objective_failed"
    assert finish_turn_with(state, startable.bot("search", 0)).result.ending == "renegade"


@pytest.mark.parametrize(
    ("wish", "last_round", "answer"),
    [("", 0, "play on"), ("", 1, "take victory"), ("paragon", 1, "play on"), ("renegade", 0, "take victory")],
)
def test_search_plays_on_for_paragon_if_there_is_time_or_the_table_wishes_it(wish, last_round, answer):
    keys = {"renegade": HACK, "paragon": HACK_BOTH | {"by_round": last_round}}
    state = last_to_act(position(room(b4="AT", g1="AT"), shepard="b3", page=keys))
    play(state, "mission with standard", "target b4")
    assert SearchBot(0, {"aim": wish} if wish else {}).choose(state, 0) == answer


def test_the_workload_counts_the_walks_down_a_column_and_shrinks_when_a_terminal_is_done():
    # Beside h5 is h4, and beside h7 is h6. The squad stands on h1 to h4.
    state = position(room(h5="AT", h7="AT"), page={"renegade": HACK_BOTH, "effort": 2})
    table = internal.world(state)
    before = Workload(table, table.mission.renegade)
    assert (before.work, before.split_walk, before.group_walk) == (4, 0 + 1, (3 + 2 + 1 + 0) / 4 + 1)
    chance = win_chance.of_victory(table, table.mission.renegade)
    table.tokens[table.land.cells["h5"]] = 0
    assert win_chance.of_victory(table, table.mission.renegade) > chance


def test_a_deadline_leaves_the_turns_until_the_end_of_its_round():
    table = internal.world(position(page={"renegade": HACK | {"by_round": 3}}, drawn=room(a1="AT")))
    assert win_chance.turns_left(table, table.mission.renegade) == 3 * 4


def test_what_a_study_remembers_changes_no_playout():
    game, bot = startable.load("masseffect", mission="2d"), startable.bot("greedy", 1)
    state, compared = game.new(seed=1), 0
    for number in range(160):
        state.apply(0, bot.choose(state, 0))
        if number % 20 != 19:
            continue
        arguments = (internal.world(state), 0, state.legal(0), {})
        lookahead = internal.judgement(game).lookahead(*arguments)
        for seed, candidate in enumerate(lookahead.candidates):
            guess = state.resample(0, seed)
            guess.apply(0, candidate[0])
            blank = internal.judgement(game).lookahead(*arguments)
            while (
                not guess.over
                and (action := lookahead.playout_action(internal.world(guess), 0, guess.legal(0))) != STOP
            ):
                assert action == blank.playout_action(internal.world(guess), 0, guess.legal(0))
                guess.apply(0, action)
                compared += 1
    assert compared > 100


@pytest.mark.parametrize(
    ("options", "most"),
    [
        ({"mission": "1b", "players": 4, "difficulty": "hard"}, 400),
        ({"mission": "campaign", "players": 3, "squad": "liara,tali,wrex"}, 130),
        ({"mission": "loyalty-tali", "players": 2, "difficulty": "easy"}, 60),
    ],
)
def test_a_tiny_search_gets_on_with_the_game(options, most):
    state, bot = startable.load("masseffect", **options).new(seed=2), startable.bot("search:iterations=4", 2)
    for _ in range(most):
        if not state.over:
            seat = state.to_act[0]
            state.apply(seat, bot.choose(state, seat))
    assert state.over or internal.world(state).progress.rounds >= most // 60
