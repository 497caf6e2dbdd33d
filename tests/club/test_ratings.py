"""What a rated game does to ratings: by how much, and exactly once."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from startable.engine.result import Result
from startable.server.club.ratings import places
from startable.server.tables.meta import Seat
from startable.store import ratings
from startable.store.backup import back_up
from startable.store.restore import restore
from tests.club.rivals import among_newcomers, beat, changes, command, due, duel, end_turn, rated, rating_of
from tests.databases import sql
from tests.formats.test_databases import rows, services_at, serving
from tests.players.people import Browser, Program
from tests.replays.sittings import text_of
from tests.serving import on_one_database


def test_three_games_move_both_ratings_as_the_model_says(http, place):
    ada, bo = Program(http, "Ada"), Program(http, "Bo")
    assert rating_of(ada) is None
    first = beat(ada, bo)
    # With 250² + 2.5² = 62,506: 62,506 / sqrt(2 * (62,506 + 125²)) * (1 - 0.5) = 79.06
    assert changes(bo, first) == {0: 79, 1: -79}
    assert rating_of(ada) == {"rating": 1579, "games": 1, "provisional": True}
    shown = text_of(http.get(f"{first.replace('api', 'ui')}/ratings").text)
    assert "Ada 1579 ? +79 Bo 1421 ? −79" in shown and "provisional" in shown
    beat(ada, bo), beat(bo, ada)
    bos, adas = duel(*reversed(duel(*duel())))
    stored = {player: rest for player, *rest in sql(place, "SELECT player_id, mu, sigma FROM ratings")}
    assert stored == {ada.id: pytest.approx(adas), bo.id: pytest.approx(bos)}
    assert ada.tables()[-1]["rating_change"] == 79
    assert rating_of(ada, "aristeia") is None


@on_one_database
def test_a_rating_is_provisional_until_its_tenth_game(http):
    ada, bo = Program(http), Program(http, "Bo")
    marks = [beat(ada, bo) and rating_of(bo)["provisional"] for _ in range(10)]
    assert marks == [True] * 9 + [False]


@on_one_database
def test_a_game_is_rated_when_its_rules_end_it_and_only_if_it_was_set_so(http):
    ada, bo = Program(http), Program(http, "Bo")
    for is_rated in (False, True):
        assert rating_of(ada) is None
        table = rated(ada, bo, rated=is_rated, options={"round_limit": 1})
        while not (seen := ada.get(table).json())["over"]:
            end_turn(table, due(table, ada, bo))
    expected = {(0,): {0: 79, 1: -79}, (1,): {0: -79, 1: 79}, (0, 1): {0: 0, 1: 0}}
    assert changes(ada, table) == expected[tuple(seen["result"]["winners"])]


@pytest.mark.parametrize(
    ("winners", "scores", "resigned", "expected"),
    [
        ([1], [3, 3, 1], [], [1, 0, 2]),  # a tie-break decided
        ([0, 2], [5, 1, 5], [], [0, 2, 0]),
        ([0], [9, 2, 4], [0], [2, 1, 0]),  # the bot that played on has won
        ([1], [9, 0, 4], [0, 2], [1, 0, 1]),
        ([], [1, 2], [0, 1], [0, 0]),
    ],
)
def test_places(winners, scores, resigned, expected):
    seats = [Seat("", resigned=seat in resigned) for seat in range(len(scores))]
    assert places(Result("", winners, scores, {}), seats) == expected


def test_a_player_who_asks_to_be_forgotten_loses_and_leaves_no_row(http, place):
    ada, bo, cy = (Program(http, name) for name in ("Ada", "Bo", "Cy"))
    table = rated(ada, bo, cy, pace="slow")
    cy.post("/ui/me/forget").raise_for_status()
    assert changes(ada, table) == {}
    bo.post("/ui/me/forget").raise_for_status()
    assert changes(ada, table) == {0: round(among_newcomers(3) * (1 - 1 / 3))}
    assert sql(place, "SELECT player_id FROM ratings UNION SELECT player_id FROM rated_seats") == [(ada.id,)]


def test_a_game_whose_ratings_cannot_be_stored_does_not_end(http, monkeypatch):
    ada, bo = Program(http), Program(http, "Bo")
    table, add = rated(ada, bo), ratings._add  # noqa: SLF001

    def fail_at_the_second(connection, seat):
        if seat.seat:
            raise OSError("The disk has gone.")
        add(connection, seat)

    with monkeypatch.context() as patch:
        patch.setattr(ratings, "_add", fail_at_the_second)
        assert command(bo, table, "resign").status_code == 503
    assert (ada.get(table).json()["over"], rating_of(ada)) == (False, None)
    assert [command(bo, table, "resign").status_code for _ in range(2)] == [200, 409]
    assert rating_of(ada)["games"] == 1


@pytest.mark.parametrize("place", ["postgres"], indirect=True)
def test_games_that_end_at_once_on_two_servers_each_count_once(open_server):
    with open_server() as one, open_server() as other:
        ada, bo = Program(one), Program(one, "Bo")
        tables = [rated(ada, bo) for _ in range(4)]

        def resign(http, table):
            return http.post(f"{table}/commands", json={"command": "resign"}, headers=bo.headers).status_code

        with ThreadPoolExecutor(8) as pool:
            statuses = sorted(pool.map(resign, [one] * 4 + [other] * 4, tables + tables[::-1]))
        assert statuses == [200] * 4 + [409] * 4
        winner, _ = duel(*duel(*duel(*duel())))
        assert rating_of(ada) == {"rating": round(winner[0]), "games": 4, "provisional": True}


def test_no_deletion_or_restore_counts_a_game_twice_or_not_at_all(place, tmp_path):
    early, late, standby = (tmp_path / f"{name}.db" for name in ("early", "late", "standby"))
    with serving(services_at(place)) as http:
        ada, bo = Program(http), Program(http, "Bo")
        beat(ada, bo)
        table = rated(ada, bo, timer=3600)
        back_up(place, early)
        command(bo, table, "resign").raise_for_status()
        back_up(place, late)
        http.delete(table, headers=ada.headers).raise_for_status()
    for file in (early, late, late, early):
        restore(file, str(standby))
    assert rows(standby) == rows(late)
    restore(early, place)  # which brings the table back, in play
    with serving(services_at(place)) as ada.http:
        command(ada, table, "resign").raise_for_status()
        assert rating_of(ada) == {"rating": round(duel(*duel())[0][0]), "games": 2, "provisional": True}


@on_one_database
def test_a_restore_adds_up_the_games_that_two_copies_played_apart(place, tmp_path):
    copy = tmp_path / "copy.db"
    with serving(services_at(place)) as http:
        ada, bo, cy = (Program(http, name) for name in ("Ada", "Bo", "Cy"))
        back_up(place, copy)
        beat(ada, bo)
    with serving(services_at(copy)) as http:
        ada.http = cy.http = http
        beat(cy, ada)
    restore(copy, place)
    with serving(services_at(place)) as ada.http:
        assert (rating_of(ada)["rating"], rating_of(ada)["games"]) == (1500 + 79 - 79, 2)


def test_joining_two_players_waits_for_rated_games_and_keeps_one_rating(http):
    laptop, phone, tablet, bo = Browser(http), Browser(http), Browser(http), Program(http, "Bo")
    table, code = rated(phone, bo), laptop.link()
    assert phone.sign_in(code, bring=True).status_code == 409
    command(phone, table, "resign").raise_for_status()
    phone.sign_in(code, bring=True).raise_for_status()
    beat(tablet, bo)
    tablet.sign_in(code, bring=True).raise_for_status()
    assert rating_of(laptop) == {"rating": 1421, "games": 1, "provisional": True}
    assert laptop.tables()[-1]["rating_change"] == -79


def test_the_server_starts_without_the_library():
    check = "import sys, startable.server.app; sys.exit('openskill' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
