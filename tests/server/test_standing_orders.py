"""Aristeia! at a slow table. 8-Ball is attacked, and his player holds Brace, a reaction, or Sprint, which is not."""

import pytest

import startable
from benchmarks import slow_tables
from benchmarks.twins.listening import create_at
from tests.games.aristeia.positions import position
from tests.replays.sittings import Offshoot
from tests.server.test_reaction_windows import shown_to_others, waits_before_the_roll

DAY = 86_400


def attacked(http, card, settings=None, timer=DAY):
    state = position(mushashi=(0, 0), eight_ball=(1, 0), damage={"eight-ball": 3}, hands=((), (card,)))
    table = Offshoot(http, **create_at(http, state))
    table.command(0, "timer", seconds=timer).raise_for_status()
    for name, value in (settings or {}).items():
        table.command(1, "set", name=name, value=value).raise_for_status()
    table.play(0, "attack eight-ball")
    return table


def hand(table):
    return table.look(1)["view"]["own"]["hand"]


@pytest.mark.parametrize(
    "settings",
    [{"orders.before-roll": "pass"}, {"orders.before-roll": "ask"}, slow_tables.ALL_DECIDE | {"tactic.brace": "never"}],
    ids=["skipped", "waited for", "decided"],
)
def test_the_rival_and_a_spectator_see_the_same_whatever_the_hand(http, settings):
    holder, bluffer = (attacked(http, card, settings) for card in ("brace", "sprint"))
    assert waits_before_the_roll(holder) == ("ask" in settings.values())
    assert shown_to_others(holder) == shown_to_others(bluffer)


def test_no_card_is_played_or_passed_over_for_someone_who_has_given_no_order(http):
    table = attacked(http, "brace")
    assert (hand(table), waits_before_the_roll(table)) == (["brace"], True)


def test_orders_to_decide_play_a_card_that_helps_and_keep_nobody_waiting(http):
    table = attacked(http, "brace", slow_tables.ALL_DECIDE)
    assert (hand(table), table.look(1)["prompt"]) == ([], None)
    assert table.look(0)["prompt"]


def test_a_card_that_is_set_to_always_is_played_though_the_order_is_to_skip(http):
    assert hand(attacked(http, "brace", {"orders.before-roll": "pass", "tactic.brace": "always"})) == []


@pytest.mark.parametrize("windows", [None, "3", "off", "never"])
def test_a_window_that_is_waited_for_has_the_whole_timer(http, clock, windows):
    table = attacked(http, "sprint", {"orders.before-roll": "ask", "windows": windows})
    clock.time += 100
    seen = table.look(1)
    assert (seen["legal"], seen["time_to_react"], seen["time_to_move"]) == (["skip"], None, DAY - 100)


def test_an_order_that_is_given_from_the_window_answers_it(http):
    table = attacked(http, "brace", {"orders.before-roll": "ask"})
    with table.socket(1, page=True) as page:
        buttons = str(page.receive_json()["regions"]["buttons"])
    assert 'data-name="orders.before-roll" data-value="pass"' in buttons
    table.command(1, "set", name="orders.before-roll", value="pass")
    assert (waits_before_the_roll(table), hand(table)) == (False, ["brace"])


def test_orders_do_nothing_at_a_table_that_is_not_slow(http):
    table = attacked(http, "brace", {"orders.before-roll": "pass"}, timer=3600)
    assert table.look(1)["time_to_react"] == 3


def test_orders_leave_a_match_with_no_idle_visit_and_fewer_in_all():
    game = startable.load("aristeia", scenario="blitz", teams="random", decks="random")
    with_orders, without = (slow_tables.play(game, 1, settings) for settings in (slow_tables.ALL_DECIDE, {}))
    assert with_orders.idle == 0 < without.idle
    assert with_orders.passes < without.passes
