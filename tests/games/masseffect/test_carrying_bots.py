"""Greedy and search with objectives in order and things to carry, in small positions."""

import pytest

import startable
from tests.games.masseffect.positions import change, mate, page, position, room
from tests.games.masseffect.test_cargo import DELIVER, carrying, things
from tests.games.masseffect.test_order import in_order, renegade

pytestmark = pytest.mark.parametrize("bot", ["greedy", "search:iterations=24"])
DICE = ("move3", "standard") * 6


def turn(state, bot):
    """Plays up to the end of the turn or to a victory."""
    player = startable.bot(bot, seed=1)
    while state.view(0)["phase"] != "claim" and (action := player.choose(state, 0)) != "end turn":
        state.apply(0, action)
    return state


def test_it_fetches_a_thing_and_delivers_it(bot):
    state = carrying(room(e2="AC", c2="AD"), pool=DICE, who="garrus")
    assert things(turn(state, bot)) == [("delivered", "c2")]


def test_it_passes_a_nearer_token_for_the_one_that_is_due(bot):
    mission = {"renegade": in_order({"goal": "search"}, {"goal": "hack"})}
    state = position(room(a2="A?", h6="AT"), pool=DICE, who="garrus", page=mission)
    assert renegade(turn(state, bot))["step"] == 1


def test_it_goes_ahead_to_the_next_step_when_the_others_are_at_this_one(bot):
    mission = {"renegade": in_order({"goal": "hack"}, {"goal": "search"})}
    others = {"shepard": "h2", "liara": "g2", "tali": "g1"}
    state = position(room(h1="AT", h5="AS", a7="A?"), pool=DICE, who="garrus", garrus="c6", page=mission, **others)
    assert mate(turn(state, bot), "garrus")["cell"] in ("a6", "b6", "b7", "a7")


def test_it_visits_the_exit_first_if_that_is_the_first_step(bot):
    mission = {"renegade": in_order({"goal": "reach"}, {"goal": "hack"})}
    state = position(room(e2="AX", g2="AT"), pool=DICE, who="garrus", page=mission)
    assert turn(state, bot).view(0)["phase"] == "claim"


def test_with_its_dice_spent_it_hands_over_to_a_nearer_ally_who_has_yet_to_play(bot):
    state = carrying(room(a1="AD"), kind={"issued": 1}, pool=("standard",) * 12, garrus="g1")
    assert mate(turn(state, bot), "garrus")["carrying"] == 0


def test_it_keeps_the_thing_from_an_ally_who_is_behind_and_has_played(bot):
    state = carrying(room(a1="AD"), kind={"issued": 1}, pool=("standard",) * 12, shepard="g1", garrus="h1")
    assert mate(turn(change(state, "garrus", due=False), bot))["carrying"] == 0


def test_it_goes_for_what_a_downed_ally_dropped(bot):
    state = carrying(room(a1="AC", a7="AD"), pool=DICE, who="garrus", tali="d2")
    state = change(change(state, "tali", health=0, due=False), cargo=[(-1, 3 * 7 + 1)])
    assert things(state) == [("lying", "d2")]
    assert things(turn(state, bot)) == [("carried", None)]


def test_it_puts_down_what_no_objective_needs_to_pick_up_what_one_does(bot):
    kinds = {"junk": {"name": "Junk", "issued": 1, "heavy": True}, "core": {"name": "Core"}}
    mission = {"cargo": kinds, "renegade": {"text": "", "tasks": [DELIVER | {"cargo": "core"}]}}
    state = position(room(g1="AC", e1="AD"), pool=DICE, page=mission)
    assert page(turn(state, bot))["cargo"][1]["status"] == "delivered"
