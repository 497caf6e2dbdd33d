"""Each alert goes out once, whatever happens to the servers and the services."""

import pytest

from startable.server.alerts import service
from startable.server.alerts.delivery import RETRY_SECONDS
from startable.server.alerts.messages import DAY, MINUTE, Message
from startable.server.alerts.watcher import SWEEP_SECONDS
from startable.store.backup import back_up
from startable.store.restore import restore
from tests.alerts.club import AWAY
from tests.alerts.mocks import Answer
from tests.serving import eventually, on_one_database

TURN = ["Your turn in The Void"]


def test_each_turn_brings_one_alert_across_restarts(club, under_way):
    table, mover, other = under_way()
    for restart_before_the_look in (True, False):
        mover.finish_turn(table)
        if not restart_before_the_look:
            club.settle()
        club.restart()
        club.wait(DAY)
        assert (mover.browser.titles(), other.browser.titles()) == ([], TURN)
        club.restart()
        club.wait(DAY)
        assert (mover.browser.titles(), other.browser.titles()) == ([], [])
        mover, other = other, mover


@pytest.mark.parametrize("place", ["postgres"], indirect=True)
def test_each_turn_brings_one_alert_from_two_servers_though_one_dies(club, under_way):
    table, mover, other = under_way()
    club.start()
    for turn in range(5):
        mover.finish_turn(table)
        if turn == 4:
            club.stop()
            club.wait(SWEEP_SECONDS)
        club.wait(DAY)
        club.wait(DAY)
        assert (mover.browser.titles(), other.browser.titles()) == ([], TURN)
        mover, other = other, mover
        club.swap()


def test_a_failed_alert_waits_through_a_restart_and_is_tried_again(club, under_way):
    table, mover, other = under_way()
    other.browser.answers.append(Answer(503, b"busy"))
    mover.finish_turn(table)
    club.wait()
    assert [(each["is_on"], each["problem"]) for each in other.channels()] == [(True, "The service answered 503: busy")]
    club.restart()
    club.wait(MINUTE - 1)
    assert other.browser.titles() == []
    club.wait(1)
    assert other.browser.titles() == TURN
    assert other.channels()[0]["problem"] is None


@on_one_database
def test_an_alert_for_a_turn_that_has_been_taken_is_not_tried_again(club, under_way):
    table, mover, other = under_way()
    other.browser.answers.append(Answer(500))
    mover.finish_turn(table)
    club.wait()
    tries = other.browser.tries
    other.finish_turn(table)
    club.wait(DAY)
    assert other.browser.tries == tries


@on_one_database
def test_a_channel_that_goes_on_failing_is_switched_off_until_a_test_gets_through(club, under_way):
    table, mover, other = under_way()
    hook = other.add_webhook("slack")
    hook.answers.extend([Answer(403, b"invalid_token")] * 7)
    mover.finish_turn(table)
    club.wait()
    for tries, seconds in enumerate(RETRY_SECONDS, 1):
        assert (hook.tries, other.channels()[1]["is_on"]) == (tries, True)
        club.wait(seconds)
    shown = other.channels()[1]
    assert (hook.tries, shown["is_on"], shown["problem"]) == (7, False, "The service answered 403: invalid_token")
    assert other.browser.titles() == TURN, "the channel that works is not sent to again"
    mover.command(table, "resign")
    club.wait()
    assert hook.tries == 7
    shown = other.post(f"/ui/alerts/channels/{shown['id']}/test")["channels"][1]
    assert (len(hook.take()), shown["is_on"], shown["problem"]) == (1, True, None)


@on_one_database
def test_a_subscription_that_has_ended_is_switched_off_at_once(club, ada, bo):
    ada.browser.answers.append(Answer(410))
    club.table(ada, bo)
    club.wait()
    assert [(each["is_on"], "no longer knows" in each["problem"]) for each in ada.channels()] == [(False, True)]


@on_one_database
def test_nothing_goes_to_a_service_that_the_operator_has_taken_off_the_list(club, ada, bo):
    club.table(ada, bo)
    club.restart(services=[])
    club.wait()
    assert ada.browser.tries == 0
    assert "operator can allow" in ada.channels()[0]["problem"]


@on_one_database
def test_another_feature_can_alert_a_player_who_is_active(club, ada, bo):
    table = club.table(ada, bo)
    ada.touch(table)
    club.http.portal.call(club.http.app.state.services.alerts.notify, [ada.id], Message("News", "Read it.", table))
    club.settle()
    assert (ada.browser.titles(), bo.browser.titles()) == (["News"], [])


@on_one_database
def test_a_restored_backup_sends_by_itself_with_the_same_key(club, under_way, tmp_path, monkeypatch):
    table, mover, other = under_way()
    mover.finish_turn(table)
    club.settle()
    club.stop()
    back_up(club.place, tmp_path / "backup")
    club.place = str(tmp_path / "new.db")
    restore(tmp_path / "backup", club.place)
    monkeypatch.setattr(service, "POLL_SECONDS", 0.01)
    club.clock.time += AWAY
    club.start()
    assert (eventually(other.browser.titles), mover.browser.titles()) == (TURN, [])
