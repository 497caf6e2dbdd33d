"""The learned value: where it fits, what it reads, and how the search uses it."""

from collections import Counter

import pytest

import startable
from startable.bots import guides, values
from startable.bots.search import SearchBot, play_out
from startable.engine import internal, packs
from startable.engine.features import Row
from startable.games.masseffect.rules import knowledge, unlocks
from startable.training.plan import pooled_games
from tests.games.masseffect.positions import TITLE, change, page, play, position, room
from tests.games.masseffect.test_search import HACK, HACK_BOTH, finish_turn_with, last_to_act

MOVES = ("move2",) * 12


def guide_with(game, weights):
    """Weights for the features that are named, and none for the others."""
    assert set(weights) <= set(values.features_of(game).names)
    return guides.Trained(values.weights_for([game], list(weights), 0.0, list(weights.values()), []), "test")


def bot_with(game, weights, wish=""):
    return SearchBot(0, {"aim": wish} if wish else {}, None, None, guide_with(game, weights))


def lookahead_at(state, wishes=None):
    guide = guide_with(state.game, {"outlook/in time": 1.0})(state.game)
    return guide.lookahead(internal.world(state), 0, state.legal(0), wishes or {})


def described(state):
    row, features = Row(), values.features_of(state.game)
    features.describe(internal.world(state), 0, row)
    return {features.names[index]: amount for index, amount in zip(row.indices, row.amounts, strict=True)}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 2, "mission": "loyalty-wrex", "difficulty": "easy"},
        {"players": 3, "mission": "3c", "difficulty": "hard", "squad": "liara,tali,wrex"},
        {"players": 4, "mission": "campaign", "shepard": "male"},
    ],
)
def test_the_shipped_weights_fit_any_options(options):
    assert values.learned_value(startable.load("masseffect", **options)) is not None


@pytest.mark.parametrize(
    ("options", "levels"), [({}, {"easy", "normal", "hard"}), ({"difficulty": "normal"}, {"normal"})]
)
def test_training_pools_every_mission_at_the_difficulty_that_is_asked_for(options, levels):
    boxes = [internal.rules(game).box for game in pooled_games(TITLE, packs.content_of(TITLE), None, options)]
    assert {box.options.difficulty for box in boxes} == levels
    assert len({box.first_mission.id for box in boxes}) == 14


def test_a_pack_is_played_by_the_plain_odds():
    game = position().game
    assert guides.search_guide(game) is guides.plain_guide(game)


def test_the_features_count_what_threatens_shepard_and_read_no_secret():
    # Beside Shepard are a boss of attack 4 and a minion of attack 2. The shooter, of attack 2, is down the column.
    state = position(foes={"b2": "boss", "a3": "pin", "b7": "ranged"}, shepard="b3")
    found = described(change(state, "shepard", health=5))
    assert (found["Shepard/beside"], found["Shepard/shot at"], found["threats/pinned"]) == (6, 2, 1)
    assert (found["Shepard/through shields"], found["Shepard/lethal"]) == (8 - 3, 1)
    assert all(described(state.resample(0, seed)) == described(state) for seed in range(5))


def test_a_mission_is_rated_once_a_turn_and_its_end_is_the_outcome_in_a_campaign_too():
    game, bot = startable.load("masseffect", mission="campaign"), startable.bot("greedy", 0)
    state, features = game.new(seed=1), values.features_of(game)
    table, turns, leaves = internal.world(state), set(), []
    while features.outcome(table, 0) is None:
        if knowledge.phase_of(table) in ("keep", "act"):
            turns.add((table.round, table.turn))
        if features.is_leaf(table):
            leaves.append((table.round, table.turn))
        state.apply(0, bot.choose(state, 0))
    assert Counter(leaves) == Counter(turns)
    assert not state.over
    assert features.outcome(table, 0) == (state.view(0)["history"][0][1] in ("paragon", "renegade"))


@pytest.mark.parametrize(("weight", "left"), [(-5.0, 0), (5.0, 1)])
def test_the_weights_decide_whether_an_enemy_is_shot(weight, left):
    state = position(room(a7="AT"), foes={"b5": "plain.medium"}, shepard="b3", page={"renegade": HACK})
    state = change(state, whites_to_place=1)
    after = finish_turn_with(state, bot_with(state.game, {"threats/minions awake": weight}))
    assert len(page(after)["enemies"]) == left


@pytest.mark.parametrize(("mission", "absent"), [("1b", "tali"), ("1c", "garrus")])
def test_the_weights_choose_the_mission_and_the_squad(mission, absent):
    game = startable.load("masseffect", mission="campaign")
    state, bot = game.new(seed=0), bot_with(game, {f"mission/{mission}/always": 1, f"squadmate/{absent}/present": -1})
    play(state, bot.choose(state, 0))
    play(state, bot.choose(state, 0))
    assert internal.world(state).mission.id == mission
    assert absent not in state.view(0)["squad"]


def test_the_weights_choose_an_unlock_that_greedy_would_not():
    state = position()
    internal.world(state).push(unlocks.Unlock(0, 0))
    state = change(state)
    assert startable.bot("greedy", 0).choose(state, 0) != "unlock rally"
    assert bot_with(state.game, {"ability/rally": 1.0}).choose(state, 0) == "unlock rally"


@pytest.mark.parametrize(("wish", "answer"), [("paragon", "play on"), ("renegade", "take victory")])
def test_the_tables_wish_settles_a_claim_whatever_the_weights(wish, answer):
    state = last_to_act(position(room(b4="AT", g1="AT"), shepard="b3", page={"renegade": HACK, "paragon": HACK_BOTH}))
    play(state, "mission with standard", "target b4")
    for weight in (-9.0, 9.0):
        assert bot_with(state.game, {"victory in hand/always": weight}, wish).choose(state, 0) == answer


@pytest.mark.parametrize(("log_odds", "answer"), [(9.0, "play on"), (0.0, "take victory")])
def test_unwished_it_plays_on_for_paragon_only_if_the_victory_in_hand_is_safe(log_odds, answer):
    state = last_to_act(position(room(b4="AT", g1="AT"), shepard="b3", page={"renegade": HACK, "paragon": HACK_BOTH}))
    play(state, "mission with standard", "target b4")
    assert bot_with(state.game, {"victory in hand/always": log_odds}).choose(state, 0) == answer


@pytest.mark.parametrize(("wish", "nearer_is_better"), [("", True), ("paragon", True), ("renegade", False)])
def test_work_done_for_paragon_alone_counts_unless_the_table_wishes_renegade(wish, nearer_is_better):
    keys = {"renegade": HACK | {"by_round": 2}, "paragon": HACK_BOTH | {"by_round": 2}, "effort": 3}
    state = position(room(b6="AT", g1="AT"), pool=MOVES, page=keys)
    guide, table = guide_with(state.game, {"plain/always": 2.0})(state.game), internal.world(state)
    lookahead = guide.lookahead(table, 0, state.legal(0), {"aim": wish})
    before = lookahead.value(table)
    table.tokens[table.land.cells["b6"]] -= 1
    assert (lookahead.value(table) > before) == nearer_is_better


def test_the_features_see_who_is_near_the_work():
    # Beside h7 is h6. Shepard stands there, and the nearest ally on h4.
    state = position(room(h7="AT"), foes={"g7": "boss", "a1": "pin"}, shepard="h6", page={"renegade": HACK})
    found = described(change(state, "shepard", health=4))
    assert "delays/scouting" not in found
    assert found["delays/scouting in pairs"] == found["delays/scouting by the fit"] == 2
    assert found["delays/guards"] == 4


def test_hazard_cards_are_dealt_in_their_true_shares_and_a_foreseen_one_stays():
    state = position(foes={"b2": "plain"}, card="push")
    lookahead, dealt = lookahead_at(state), Counter()
    for seed in range(8 * 24):  # the deck has 24 cards
        table = internal.world(state.resample(0, seed))
        lookahead.adjust_secrets(table)
        assert table.census()["stray hazard cards"] == 0
        dealt[table.current().card] += 1
    deck = Counter(table.mission.faction.deck)
    assert all(abs(dealt[card] - 8 * count) <= 2 for card, count in deck.items())
    table = internal.world(change(state, "shepard", foreseen=True))
    lookahead.adjust_secrets(table)
    assert table.box.cards[table.current().card].id == "test.push"


@pytest.mark.parametrize(("scale", "next_to_act"), [(1, "garrus"), (10, "liara")])
def test_ten_times_the_budget_looks_a_turn_further(scale, next_to_act):
    state = position(room(a7="AT"), pool=MOVES, page={"renegade": HACK})
    lookahead = lookahead_at(state)
    lookahead.deepen(scale)
    play_out(state, 0, next(iter(lookahead.candidates)), lookahead)
    assert internal.world(state).current().sheet.id == next_to_act
