"""Asking for a seat back: who gets in, when, and what everyone is told."""

import pytest

from tests.absences.tables import DAY, HOUR, MINUTE, as_operator, ask, page_of, seated, take, tend
from tests.alerts.club import Club
from tests.alerts.mocks import MockServices
from tests.club.rivals import command, due, id_of, rated
from tests.players.people import Browser, Program
from tests.serving import closing_code, on_one_database


def test_a_host_with_only_the_recovery_code_is_back_in_two_steps_and_resumes(http):
    table, ada, bo = seated(http, "Ada", "Bo")
    code, again = ada.recovery_code(), Browser(http, None)
    command(ada, table, "pause").raise_for_status()
    again.sign_in(code).raise_for_status()
    assert command(again, table, "resume").status_code == 200
    assert bo.get(table).json()["disclosures"] == []


def test_a_host_who_lost_that_too_is_let_in_by_a_guest_across_a_restart(open_server, clock):
    with open_server() as http:
        table, ada, bo = seated(http, "Ada", "Bo")
        command(ada, table, "pause").raise_for_status()
        hand, again = ada.get(table).json()["view"], Browser(http, "Whoever")
        assert ask(again, table, 0).json() == {"seat": 0, "let_in_by": None, "seconds": None}
    with open_server() as http:
        ada.http = bo.http = again.http = http
        assert "Someone asks for Ada's seat" in page_of(http, table, bo)[1]
        command(bo, table, "let-in", seat=0).raise_for_status()
        clock.time += 2 * MINUTE - 1
        assert again.get(f"{table}/request").json() == {"seat": 0, "let_in_by": "Bo", "seconds": 1}
        assert take(again, table, 0) == 409
        assert again.get(table).json()["view"] != hand
        clock.time += 1
        assert take(Browser(http, "Eve"), table, 0) == 409
        with ada.socket(table) as old:
            old.receive_json()
            assert take(again, table, 0) == 200
            assert closing_code(old) == 4401
        assert again.get(table).json()["view"] == hand
        assert [command(each, table, "resume").status_code for each in (ada, again)] == [403, 200]
        assert (ada.tables(), [each["names"] for each in again.tables()]) == ([], [["Ada", "Bo"]])


@on_one_database
def test_a_rival_who_lets_himself_in_is_named_to_everyone_for_good(http, clock):
    table, ada, bo = seated(http, "Ada", "Bo")
    second_browser = Browser(http, "Ada")
    ask(second_browser, table, 0).raise_for_status()
    command(bo, table, "let-in", seat=0).raise_for_status()
    clock.time += 2 * MINUTE
    assert take(second_browser, table, 0) == 200
    told = "Ada's seat, with its secrets, went to someone who asked for it, let in by Bo."
    code = second_browser.post(f"{table}/handover").json()["code"]
    ada.claim(table, 0, code=code)  # giving it back hides nothing
    for viewer in (ada, bo, None):
        log, notices = page_of(http, table, viewer)
        assert told in notices
        assert "Ada's seat goes to the device that asked, as agreed." in log
    command(bo, table, "resign").raise_for_status()
    assert told in http.get(f"{table}/record").json()["note"]
    rematch = command(bo, table, "rematch").json()["rematch"]
    assert http.get(f"/api/tables/{rematch}").json()["disclosures"] == []


@on_one_database
@pytest.mark.parametrize(
    ("timer", "table_age", "page_open", "wait"),
    [
        (None, 0, False, 2 * MINUTE),
        (None, 0, True, 15 * MINUTE),
        (None, 7 * HOUR, False, DAY),
        (2 * HOUR, 0, False, DAY),
        (14 * DAY, 0, False, 14 * DAY),
    ],
)
def test_the_holder_has_longer_to_refuse_where_they_may_be_asleep_or_away_from_an_open_page(
    http, clock, timer, table_age, page_open, wait
):
    table, ada, bo = seated(http, "Ada", "Bo", timer=timer)
    asker = Browser(http)
    clock.time += table_age
    with (ada if page_open else bo).socket(table, "?seat=0" if page_open else "?seat=1") as socket:
        socket.receive_json()
        ask(asker, table, 0).raise_for_status()
    command(bo, table, "let-in", seat=0).raise_for_status()
    assert asker.get(f"{table}/request").json()["seconds"] == wait


@pytest.mark.parametrize("how", ["the holder refuses", "another refuses", "the holder moves"])
def test_a_request_can_be_stopped_until_the_seat_is_taken(http, clock, how):
    table, *people = seated(http, "Ada", "Bo", "Cy")
    seat, asker = people.index(holder := due(table, *people)), Browser(http)
    ask(asker, table, seat).raise_for_status()
    command(people[seat - 1], table, "let-in", seat=seat).raise_for_status()
    clock.time += HOUR
    if how == "the holder moves":
        holder.move(table).raise_for_status()
    else:
        command(holder if how == "the holder refuses" else people[seat - 2], table, "refuse", seat=seat)
    assert take(asker, table, seat) == 409
    tend(http)
    assert asker.get(f"{table}/request").json() is None
    assert holder.get(table, seat=seat).json()["disclosures"] == []


@on_one_database
def test_only_someone_with_a_seat_answers_and_the_holders_word_counts_at_once_for_all_their_seats(http):
    ada, bo, phone = Browser(http, "Ada"), Browser(http, "Bo"), Browser(http, "Phone")
    table, _ = ada.create(["human", "human", "open"])
    bo.claim(table, 2)
    ask(phone, table, 1).raise_for_status()
    assert [ask(asker, table, 0).status_code for asker in (bo, Browser(http), Browser(http, None))] == [409, 409, 401]
    assert ask(phone, table, 2).status_code == 409
    assert [command(phone, table, answer, seat=1).status_code for answer in ("let-in", "refuse")] == [403, 403]
    ada.post(f"{table}/commands", {"command": "let-in", "seat": 1}, seat=0).raise_for_status()
    assert take(phone, table, 1) == 200
    assert (ada.tables(), phone.tables()[0]["seats"]) == ([], [0, 1])


@on_one_database
def test_a_spectator_with_any_number_of_browsers_disturbs_a_table_three_times(http, clock):
    table, ada, _ = seated(http, "Ada", "Bo")
    for rest in (10 * MINUTE, DAY):
        pest = Browser(http)
        ask(pest, table, 0).raise_for_status()
        step = ada.get(table).json()["step"]
        assert [ask(each, table, 0).status_code for each in (pest, Browser(http))] == [200, 409]
        assert command(ada, table, "refuse").json()["step"] == step + 1
        clock.time += rest - 1
        assert [ask(Browser(http), table, seat).status_code for seat in (0, 1)] == [429, 429]
        clock.time += 1
    ask(Browser(http), table, 1).raise_for_status()
    command(ada, table, "refuse", seat=1).raise_for_status()
    clock.time += 1000 * DAY
    assert "takes no more" in ask(Browser(http), table, 0).json()["detail"]


@on_one_database
def test_one_address_asks_only_so_often(open_server):
    with open_server(client="192.0.2.1") as http:
        (table, *_), pest = seated(http, "Ada", "Bo"), Program(http)
        assert [ask(pest, table, 0).status_code for _ in range(21)] == [200] * 20 + [429]


def test_where_everyone_lost_everything_the_operator_lets_them_in_and_silence_never_does(http, clock):
    table, *_ = seated(http, "Ada", "Bo")
    alone, _ = Browser(http, "Cy").create(["human", "random"])
    ada, bo, cy = (Browser(http) for _ in range(3))
    for asker, path, seat in ((ada, table, 0), (bo, table, 1), (cy, alone, 0)):
        ask(asker, path, seat).raise_for_status()
    as_operator(http, table, 1, "let-in").raise_for_status()
    assert take(bo, table, 1) == 200
    assert "let in by the operator" in page_of(http, table)[1]
    clock.time += 1000 * DAY
    assert (take(cy, alone, 0), take(ada, table, 0)) == (409, 409)
    command(bo, table, "let-in", seat=0).raise_for_status()
    as_operator(http, alone, 0, "let-in").raise_for_status()
    assert (take(cy, alone, 0), take(ada, table, 0)) == (200, 200)


@on_one_database
def test_no_seat_of_a_bot_of_a_finished_game_or_of_a_rated_table_is_given_away(http):
    ada, bo, asker = (Program(http, name) for name in ("Ada", "Bo", "Eve"))
    lobby, _ = ada.create(["human", "random", "open"])
    assert [ask(asker, lobby, seat).status_code for seat in (1, 2, 3, -1, 0)] == [409, 409, 404, 404, 200]
    table = rated(ada, bo)
    assert ask(asker, table, 1).status_code == as_operator(http, table, 1, "free-seat").status_code == 409
    table, _, guest = seated(http, "Ada", "Bo")
    command(guest, table, "resign").raise_for_status()
    assert ask(asker, table, 0).status_code == 409


@on_one_database
@pytest.mark.parametrize("route", ["handover", "joining players", "a stored token", "the host", "the operator"])
def test_every_other_way_to_a_seat_shows_in_the_log_and_on_every_page(http, route):
    ada, bo, eve = Browser(http, "Ada"), Program(http, "Bo"), Browser(http, "Eve")
    bo = Browser(http, "Bo") if route == "joining players" else bo
    table, _ = ada.create()
    token = bo.claim(table, 1)
    logged, shown = "Bo moves to another device.", "Bo's seat, with its secrets, has moved to another device."
    if route == "handover":
        eve.claim(table, 1, code=bo.post(f"{table}/handover").json()["code"])
    elif route == "joining players":
        bo.sign_in(eve.link(), bring=True).raise_for_status()
    elif route == "a stored token":
        eve.post("/ui/me/takeover", {"tables": {id_of(table): [token]}}).raise_for_status()
    else:
        freeing = route == "the host" and command(ada, table, "free-seat", seat=1)
        (freeing or as_operator(http, table, 1, "free-seat")).raise_for_status()
        eve.claim(table, 1)
        logged, shown = "frees seat 2.", "Seat 2 has changed hands: Bo, then Eve."
    assert eve.tables()[0]["seats"] == [1]
    for viewer in (ada, eve, None):
        log, notices = page_of(http, table, viewer)
        assert logged in log
        assert shown in notices


@pytest.mark.needs("pywebpush")
def test_the_holder_and_the_others_are_alerted_once_however_often_it_is_asked(place):
    with MockServices() as mock:
        club = Club(place, mock)
        club.start()
        ada, bo, asker = club.player("Ada").subscribe(), club.player("Bo").subscribe(), club.player("Eve")
        table = club.table(ada, bo)
        for _ in range(2):
            asker.post(f"/api/tables/{table}/seats/1/request")
            club.settle()
        club.stop()
        for player in (ada, bo):
            assert player.browser.titles().count("A seat is asked for in The Void") == 1
