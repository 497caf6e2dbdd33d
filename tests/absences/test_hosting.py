"""Passing the host's role on, and lending it while the host stays away."""

import pytest

from tests.absences.tables import DAY, HOUR, MINUTE, age, as_operator, page_of, seated, tend
from tests.club.rivals import command, due, end_turn
from tests.players.people import Browser
from tests.serving import on_one_database


def hosts(http, table):
    live = http.portal.call(http.app.state.services.tables.open, table.rpartition("/")[2])
    return live.position.meta.hosts


def delete(sender, table):
    return sender.http.delete(table, headers=sender.headers).status_code


def paused(http, **more):
    table, ada, bo = seated(http, "Ada", "Bo", **more)
    command(ada, table, "pause").raise_for_status()
    return table, ada, bo


def test_the_host_passes_the_role_to_a_guest_and_nobody_else_can(http):
    table, ada, bo, cy = seated(http, "Ada", "Bo", "Cy")
    command(cy, table, "resign").raise_for_status()
    tries = [(bo, {"seat": 1}), (bo, {}), (ada, {}), (ada, {"seat": 0}), (ada, {"seat": 2}), (ada, {"seat": 1})]
    statuses = [command(sender, table, "pass-host", **fields).status_code for sender, fields in tries]
    assert statuses == [403, 403, 422, 409, 409, 200]
    assert "Ada makes Bo the host." in page_of(http, table)[0]
    assert [command(each, table, "pause").status_code for each in (ada, bo)] == [403, 200]
    assert [delete(each, table) for each in (ada, bo)] == [403, 200]


def test_a_host_who_paused_and_lost_everything_does_not_strand_the_guests(http, clock):
    table, _, bo = paused(http)
    with bo.socket(table, "?seat=1") as page:
        page.receive_json()
        clock.time += 14 * MINUTE
        tend(http)
        assert hosts(http, table) == [0]
        clock.time += MINUTE
        tend(http)
        assert hosts(http, table) == [1]
    assert "waited 15 minutes with no sign of Ada , so Bo acts as the host." in page_of(http, table)[0]
    command(bo, table, "hand-to-bot", seat=0, bot="random").raise_for_status()
    assert command(bo, table, "resume").json()["paused"] is False


@pytest.mark.parametrize(("timer", "patience"), [(DAY, 3 * DAY), (7 * DAY, 7 * DAY)])
def test_a_slow_table_waits_for_days_which_neither_a_restart_nor_a_guests_chat_begins_anew(
    open_server, place, clock, timer, patience
):
    with open_server() as http:
        table, _, bo = paused(http, timer=timer)
    age(place, clock, patience - HOUR)
    with open_server() as bo.http:
        command(bo, table, "say", text="Hello?").raise_for_status()
        assert command(bo, table, "resume").status_code == 403
        clock.time += HOUR
        assert command(bo, table, "resume").status_code == 200


@on_one_database
def test_a_word_from_the_host_begins_the_wait_anew(http, place, clock):
    table, ada, bo = paused(http, timer=DAY)
    age(place, clock, 2 * DAY)
    command(ada, table, "say", text="Back on Monday").raise_for_status()
    age(place, clock, 2 * DAY)
    assert command(bo, table, "resume").status_code == 403


@on_one_database
def test_an_open_page_keeps_the_role_for_an_evening_but_not_for_ever(http, clock):
    table, ada, bo = paused(http)
    with ada.socket(table) as hosts_page, bo.socket(table, "?seat=1") as guests_page:
        hosts_page.receive_json(), guests_page.receive_json()
        for seconds, expected in ((2 * HOUR, [0]), (2 * DAY, [0]), (DAY, [1])):
            clock.time += seconds
            tend(http)
            assert hosts(http, table) == expected


@on_one_database
def test_the_role_goes_only_to_a_guest_who_is_there_and_is_kept_waiting(http, clock):
    table, ada, bo = seated(http, "Ada", "Bo")
    if due(table, ada, bo) is ada:
        end_turn(table, ada)
    for asker, query, expected in ((bo, "?seat=1", [0]), (Browser(http), "", [0]), (bo, "?seat=1", [1])):
        with asker.socket(table, query) as page:
            page.receive_json()
            clock.time += 4 * DAY
            tend(http)
        assert hosts(http, table) == expected
        end_turn(table, bo)


@on_one_database
@pytest.mark.parametrize("how", ["by a move", "by asking"])
def test_an_acting_host_can_destroy_nothing_and_the_host_gets_the_role_back(http, clock, how):
    table, ada, bo = paused(http)
    clock.time += HOUR
    command(bo, table, "resume").raise_for_status()
    assert (delete(bo, table), command(bo, table, "free-seat", seat=0).status_code) == (403, 409)
    assert "Be the host again" in page_of(http, table, ada)[1]
    if how == "by asking":
        command(ada, table, "pass-host").raise_for_status()
    else:
        end_turn(table, bo)
        ada.move(table).raise_for_status()
        tend(http)
    assert hosts(http, table) == [0]
    assert [delete(each, table) for each in (bo, ada)] == [403, 200]


def test_the_operator_names_a_host_or_frees_the_hosts_seat(http):
    table, _, bo = paused(http)
    as_operator(http, table, 1, "pass-host").raise_for_status()
    assert command(bo, table, "resume").status_code == 200
    as_operator(http, table, 1, "free-seat").raise_for_status()
    assert hosts(http, table) == [0]
    assert "The operator makes Bo the host. Bo resumes the game. The operator frees seat 2." in page_of(http, table)[0]


@on_one_database
def test_seats_at_one_screen_still_come_and_go_together_once_the_role_has_passed(http):
    ada, bo = Browser(http, "Ada"), Browser(http, "Bo")
    table, _ = ada.create(["human", "human", "open"])
    bo.claim(table, 2)
    ada.post(f"{table}/commands", {"command": "pass-host", "seat": 2}, seat=0).raise_for_status()
    with http.websocket_connect(f"ws://127.0.0.1/ui{table.removeprefix('/api')}/frames?seat=0") as page:
        page.send_json({"token": ada.key})
        company = page.receive_json()["regions"]["company"]["changed"]
    assert [" here" in company[seat] for seat in "012"] == [True, True, False]


@on_one_database
def test_a_table_in_play_is_never_looked_up_and_a_still_one_rarely(http, clock, monkeypatch):
    table, ada, bo = seated(http, "Ada", "Bo")
    store, reads = http.app.state.services.store, []
    read = store.read
    monkeypatch.setattr(store, "read", lambda query, *more: reads.append(query.__name__) or read(query, *more))
    with ada.socket(table) as one, bo.socket(table, "?seat=1") as other:
        one.receive_json(), other.receive_json()
        end_turn(table, bo)
        for seconds, expected in ((29, 0), (1, 1), (10 * MINUTE, 1)):
            clock.time += seconds
            tend(http)
            assert reads.count("since_activity") == expected
