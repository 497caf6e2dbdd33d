"""Who is told of what, and when. In the toy game both players bid and seal at once; then one may cash in."""

import json

import pytest

from benchmarks.twins.listening import create_at
from startable.server.alerts.messages import DAY, HOUR, MINUTE
from startable.server.alerts.schedule import QUIET_SECONDS, SETTLE_SECONDS, lead_time
from tests.games.aristeia.positions import position
from tests.serving import eventually

TURN = ["Your turn in The Void"]


@pytest.fixture
def place(tmp_path):
    """The kind of database has no part in these."""
    return str(tmp_path / "tables.db")


def test_a_start_a_turn_and_an_end_are_each_told_to_whoever_was_not_there(club, ada, bo):
    table = club.table(ada, None)
    club.wait(DAY)
    assert ada.browser.titles() == []
    bo.post(f"/api/tables/{table}/seats/1", {})
    club.wait()
    adas_turn = bool(ada.look(table)["prompt"])
    (alert,) = ada.browser.alerts()
    assert alert["body"] == "Ada, your game with Bo has started." + " It is your turn." * adas_turn
    assert bo.browser.titles() == TURN * (not adas_turn), "he has seen it start"
    bo.command(table, "resign")
    club.wait()
    assert [alert["body"] for alert in ada.browser.alerts()] == ["Ada, your game with Bo is over. Ada wins."]
    bo.command(table, "say", text="Well played")
    club.wait(DAY)
    assert (ada.browser.titles(), bo.browser.titles()) == ([], [])


def test_a_rematch_is_told_to_the_player_who_did_not_ask_for_it(club, ada, bo, under_way):
    table, _, _ = under_way()
    bo.command(table, "resign")
    ada.touch(table)
    club.wait()
    assert ada.browser.titles() == [], "she has seen the end"
    bo.command(table, "rematch")
    club.wait()
    assert ada.browser.titles() == ["The Void has started"]


def test_a_player_who_is_there_hears_nothing_until_they_walk_off(club, under_way):
    table, mover, other = under_way()
    for _ in range(2):
        mover.finish_turn(table)
        other.touch(table)
        club.wait(QUIET_SECONDS - 1)
        mover, other = other, mover
    with club.http.websocket_connect(f"ws://127.0.0.1/api/tables/{table}/live") as open_tab:
        open_tab.send_json({"token": mover.key})
        open_tab.receive_json()
        mover.touch(table)
        club.wait(QUIET_SECONDS - 1)
        assert (mover.browser.titles(), other.browser.titles()) == ([], [])
        club.wait(1)
        assert (mover.browser.titles(), other.browser.titles()) == (TURN, [])


def test_a_player_who_has_turned_to_another_window_is_told_without_that_wait(club, under_way):
    table, mover, other = under_way()
    other.touch(table)
    other.touch(table, here=False)
    mover.finish_turn(table)
    club.wait(SETTLE_SECONDS - 1)
    assert other.browser.titles() == []
    club.wait(1)
    assert other.browser.titles() == TURN


def test_nobody_is_told_of_a_turn_in_a_pause_or_against_bots_or_at_their_own_screen(club, ada, under_way):
    table, mover, other = under_way()
    mover.finish_turn(table)
    ada.command(table, "pause")
    for seats in (["human", "random"], ["human", "human"]):
        ada.post("/api/tables", {"game": "toy", "seats": seats, "options": {"clock": False}})
    club.wait(DAY)
    assert (mover.browser.titles(), other.browser.titles()) == ([], [])
    ada.command(table, "resume")
    club.wait()
    assert (mover.browser.titles(), other.browser.titles()) == ([], TURN)


@pytest.fixture
def bidding(club, ada, bo):
    """Both have been told of their first turn."""
    table = club.table(ada, bo, game="toy", options={"clock": False})
    club.wait()
    assert (len(ada.browser.take()), len(bo.browser.take())) == (1, 1)
    return table


def test_a_turn_of_many_decisions_is_told_once_though_others_move_meanwhile(club, ada, bo, bidding):
    for player, action in ((ada, "bid 1"), (bo, "bid 1"), (ada, "reroll"), (bo, "seal")):
        player.play(bidding, action)
        club.wait(DAY)
    bo.command(bidding, "undo")
    club.wait(DAY)
    assert (ada.browser.titles(), bo.browser.titles()) == ([], [])


def test_a_new_round_is_told_even_to_the_player_whose_move_began_it(club, ada, bo, bidding):
    bo.play(bidding, "bid 1", "seal")
    ada.play(bidding, "bid 1", "seal", "pass")
    club.wait()
    assert ada.browser.titles() == bo.browser.titles() == ["Your turn in Sealed bids"]


@pytest.mark.parametrize("came_to_look", [False, True])
def test_a_turn_that_an_undo_took_away_is_told_again_only_to_one_who_found_it_gone(
    club, ada, bo, bidding, came_to_look
):
    bo.play(bidding, "bid 1", "seal")
    ada.play(bidding, "bid 1", "seal", "cash in")
    club.wait()
    assert len(bo.browser.take()) == 1
    ada.command(bidding, "undo")
    if came_to_look:
        bo.touch(bidding)
    club.wait(DAY)
    ada.play(bidding, "cash in")
    club.wait(DAY)
    assert (len(ada.browser.take()), len(bo.browser.take())) == (0, came_to_look)


@pytest.fixture
def arena(club, ada, bo):
    """A table of Aristeia! at which Ada can attack, and Bo has a card to react with."""
    club.http.headers["Authorization"] = f"Bearer {ada.key}"
    table = create_at(club.http, position(mushashi=(0, 0), eight_ball=(1, 0), hands=((), ("brace",))))["id"]
    del club.http.headers["Authorization"]
    code = ada.post(f"/api/tables/{table}/handover?seat=1")["code"]
    bo.post(f"/api/tables/{table}/seats/1", {"code": code})
    return table


@pytest.mark.parametrize(("windows", "holds"), [("off", False), ("6", False), ("6", True)])
def test_a_reaction_interrupts_no_turn_unless_it_is_held(club, ada, bo, arena, windows, holds):
    table = arena
    bo.command(table, "set", name="windows", value=windows)
    club.wait()
    assert (len(ada.browser.take()), len(bo.browser.take())) == (1, 0)
    ada.play(table, "attack eight-ball")
    if holds:
        bo.command(table, "hold")
        club.wait()
        bo.finish_turn(table)

    def let_windows_close():
        club.wait(QUIET_SECONDS)
        return ada.look(table)["prompt"]

    eventually(let_windows_close)
    club.wait(DAY)
    assert (len(ada.browser.take()), len(bo.browser.take())) == (holds, holds)


@pytest.mark.parametrize("stays", [True, False])
def test_a_stand_in_bots_reaction_is_told_only_to_one_who_left_before_it(club, ada, bo, arena, stays):
    bo.command(arena, "hand-to-bot", bot="random")
    club.wait()
    assert len(ada.browser.take()) == 1
    ada.play(arena, "attack eight-ball")
    assert ada.look(arena)["prompt"] is None

    def let_windows_close():
        club.clock.time += 10
        return ada.look(arena)["prompt"]

    eventually(let_windows_close)
    club.settle()
    if stays:
        ada.touch(arena)
    for _ in range(2):
        club.wait(DAY)
    assert ada.browser.titles() == ["Your turn in Aristeia!"] * (not stays)


def test_a_turn_that_goes_on_because_of_a_late_standing_order_is_told_again(club, ada, bo, arena):
    bo.command(arena, "set", name="windows", value="6")
    club.wait()
    ada.browser.take()
    ada.play(arena, "attack eight-ball")
    bo.command(arena, "hold")
    club.wait(DAY)
    bo.command(arena, "set", name="windows", value="off")
    assert ada.look(arena)["prompt"]
    club.wait()
    assert ada.browser.titles() == ["Your turn in Aristeia!"]


@pytest.mark.parametrize(
    ("timer", "lead"),
    [(59, None), (MINUTE, 20), (HOUR, 15 * MINUTE), (DAY, 6 * HOUR), (3 * DAY, 18 * HOUR), (14 * DAY, DAY)],
)
def test_a_reminder_comes_a_quarter_ahead_within_bounds(timer, lead):
    assert lead_time(timer) == lead


@pytest.mark.parametrize(("timer", "lead", "left"), [(MINUTE, 20, "20 seconds"), (HOUR, 900, "15 minutes")])
def test_a_timer_is_told_once_before_it_runs_out(club, under_way, timer, lead, left):
    table, mover, other = under_way(wait=timer / 3, timer=timer)
    mover.finish_turn(table)
    club.wait(20)
    assert other.browser.titles() == TURN
    club.wait(timer - lead - 21)
    assert other.browser.titles() == []
    club.wait(1)
    (alert,) = other.browser.alerts()
    assert f"you have about {left} left" in alert["body"]
    club.wait(lead - 1)
    assert (mover.browser.titles(), other.browser.titles()) == ([], [])


def test_a_turn_that_is_told_late_is_told_together_with_its_timer(club, under_way):
    table, mover, other = under_way(timer=HOUR)
    mover.finish_turn(table)
    club.wait(50 * MINUTE)
    club.wait(5 * MINUTE)
    assert other.browser.titles() == ["Time is running out in The Void"]


def test_switching_alerts_on_tells_of_waiting_turns_but_not_of_old_ones(club):
    ada, bo = club.player("Ada"), club.player("Bo")
    club.table(ada, bo, game="toy", options={"clock": False})
    club.wait(2 * DAY)
    ada.play(club.table(ada, bo, game="toy", options={"clock": False}), "bid 1")
    club.wait(HOUR)
    hook = ada.add_webhook("discord")
    club.wait()
    assert [json.loads(sent.body)["content"].split("\n")[0] for sent in hook.take()] == ["**Your turn in Sealed bids**"]


def test_a_slow_turn_has_one_alert_one_reminder_and_word_of_the_bot(club, under_way):
    table, mover, other = under_way(timer=3 * DAY)

    def after(seconds):
        club.wait(seconds)
        club.http.portal.call(club.http.app.state.services.tables.waker.run_due)
        club.settle()
        return other.browser.titles()

    mover.finish_turn(table)
    assert after(DAY) == TURN
    club.restart()
    assert after(30 * HOUR - 1) == []
    assert after(1) == ["Time is running out in The Void"]
    assert after(18 * HOUR) == ["You missed a turn in The Void"]
