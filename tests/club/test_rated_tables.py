"""What a rated table allows: nobody escapes a loss, and nobody is rated for another's play."""

import json

import pytest

from tests.club.rivals import TIMER, beat, changes, command, due, end_turn, id_of, rated, rating_of, run_out
from tests.players.people import Program
from tests.replays.sittings import text_of
from tests.server.test_packs import upload
from tests.serving import on_one_database

KEY = "the-key-of-the-operator"


@pytest.fixture
def pair(http):
    return Program(http, "Ada"), Program(http, "Bo")


def page_of(http, table, token=None):
    """The first frame of the table's page."""
    with http.websocket_connect(f"ws://127.0.0.1/ui/tables/{id_of(table)}/frames") as socket:
        socket.send_json({"token": token})
        return socket.receive_json()


@on_one_database
def test_a_table_that_could_not_be_rated_fairly_is_refused(open_server, tmp_path):
    pack = tmp_path / "long.toml"
    pack.write_text('format = 2\ngame = "void"\nname = "Long"\n')
    sound = {"game": "void", "seats": ["human", "open"], "rated": True, "timer": TIMER}
    with open_server([pack]) as http:
        ada = Program(http)
        uploaded = upload(http, {pack.name: pack.read_bytes()}, "void").raise_for_status().json()["name"]
        for change, words in [
            ({"game": "ether3d6"}, "not rivals"),
            ({"game": "reynoldsworld", "seats": ["human"]}, "two or more people"),
            ({"seats": ["human", "open", "easy"]}, "no bots"),
            ({"seats": ["human", "human"]}, "only one seat"),
            ({"timer": None}, "time for each move"),
            ({"seed": 0}, "chosen seed"),
            ({"packs": [uploaded]}, "server's own packs"),
        ]:
            reply = ada.post("/api/tables", sound | change)
            assert (reply.status_code, words in reply.json()["detail"]) == (422, True), change
        assert "needs a player" in http.post("/api/tables", json=sound).json()["detail"]
        assert ada.tables() == []
        made = ada.post("/api/tables", sound).raise_for_status().json()
        assert "pack: Long" in http.get(f"/tables/{made['id']}").text


@on_one_database
def test_a_joiner_is_told_first_and_each_seat_needs_another_player(http, pair):
    ada, bo = pair
    table = rated(ada, free=1, options={"round_limit": 7})
    assert http.get(table).json()["rated"] and not http.get(ada.create()[0]).json()["rated"]
    lobby = text_of(page_of(http, table)["regions"]["notices"]["changed"]["lobby"])
    assert lobby.index("This game is rated. 1 minute for each move. Round limit: 7") < lobby.index("Sit here")
    assert ada.post(f"{table}/seats/1").status_code == http.post(f"{table}/seats/1", json={}).status_code == 409
    assert command(ada, table, "hand-to-bot", seat=1).status_code == 409
    bo.claim(table, 1)


@on_one_database
def test_nobody_sees_the_deal_until_play_begins(http, pair):
    ada, bo = pair
    table = rated(ada, free=1)
    command(ada, table, "say", text="Hello").raise_for_status()
    assert ada.get(table).json()["view"] is None
    with http.websocket_connect(f"ws://127.0.0.1/ui/tables/{id_of(table)}/frames") as socket:
        socket.send_json({"token": ada.key})
        waiting = socket.receive_json()
        bo.claim(table, 1)
        started = socket.receive_json()
    assert [text_of(line) for line in waiting["log"]] == ["Ada : Hello"]
    assert "data-spot" not in json.dumps(waiting["regions"]) and "data-spot" in json.dumps(started["regions"])
    assert "is drawn to go first" in started["log"][0] and "sits down" in started["log"][-1]


def test_nothing_helps_a_player_stalls_the_game_or_gives_a_seat_away(open_server):
    with open_server(key=KEY) as http:
        ada, bo = Program(http), Program(http, "Bo")
        table = rated(ada, bo)
        step = ada.get(table).json()["step"]
        refused = [
            due(table, ada, bo).post(f"{table}/hint"),
            bo.post(f"{table}/handover"),
            http.delete(table, headers=ada.headers),
            command(ada, table, "pause"),
            command(ada, table, "timer"),
            command(ada, table, "timer", seconds=10),
            command(ada, table, "free-seat", seat=1),
            command(bo, table, "free-seat"),
            *(command(ada, table, "hand-to-bot", seat=seat) for seat in (0, 1)),
        ]
        assert [(each.status_code, "rated" in each.text) for each in refused] == [(409, True)] * len(refused)
        assert ada.get(table).json()["step"] == step
        settings = json.dumps(page_of(http, table, ada.key)["regions"]["settings"])
        assert "Resign" in settings
        assert not [word for word in ("Pause", "Delete", "Free the", "bot play", "Move to") if word in settings]
        http.delete(table, headers={"Authorization": f"Bearer {KEY}"}).raise_for_status()
        assert rating_of(ada) is None


@on_one_database
def test_a_seats_token_does_not_move_it_to_another_player(http, pair):
    ada, bo = pair
    table, spare = rated(ada, free=1), Program(http, "Spare")
    token = bo.claim(table, 1)
    spare.post("/ui/me/takeover", {"tables": {id_of(table): [token]}}).raise_for_status()
    assert (spare.tables(), len(bo.tables())) == ([], 1)


def after_a_turn_each(table, ada, bo):
    """Returns whoever is due."""
    for _ in range(2):
        end_turn(table, due(table, ada, bo))
    return due(table, ada, bo)


def test_running_out_of_time_loses(http, pair, clock):
    table = rated(*pair)
    late = pair.index(after_a_turn_each(table, *pair))
    assert run_out(clock, table, pair[0])["result"]["winners"] == [1 - late]
    assert changes(pair[0], table) == {late: -79, 1 - late: 79}
    assert "ran out of time." in page_of(http, table)["regions"]["notices"]["changed"]["end"]


@on_one_database
def test_so_does_running_out_of_days(http, pair, clock):
    table, waker = rated(*pair, timer=86400), http.app.state.services.tables.waker
    late = pair.index(after_a_turn_each(table, *pair))
    clock.time += 86400
    http.portal.call(waker.run_due)
    assert changes(pair[0], table) == {late: -79, 1 - late: 79}


@on_one_database
def test_a_game_is_called_off_if_someone_never_moves(http, pair, clock):
    table = rated(*pair)
    end_turn(table, due(table, *pair))
    assert run_out(clock, table, pair[0])["result"]["winners"] == []
    assert [rating_of(player) for player in pair] == [None, None]
    assert "is not rated" in page_of(http, table)["regions"]["notices"]["changed"]["end"]


@on_one_database
def test_two_who_run_out_together_tie(http, pair, clock):
    table = rated(*pair, game="reynoldsworld")
    for player in pair:
        player.move(table).raise_for_status()
    assert all(player.get(table).json()["prompt"] for player in pair)
    run_out(clock, table, pair[0])
    assert changes(pair[0], table) == {0: 0, 1: 0}


@on_one_database
def test_the_host_cannot_pick_the_bot_that_plays_on_for_someone_who_resigned(http, pair):
    ada, bo = pair
    table = rated(ada, bo, Program(http, "Cy"), pace="slow")
    command(bo, table, "resign").raise_for_status()
    assert command(ada, table, "hand-to-bot", seat=1, bot="random").status_code == 409


@on_one_database
def test_a_rematch_is_rated_and_starts_only_when_the_other_sits_down(http, pair):
    ada, bo = pair
    rematch = f"/api/tables/{command(bo, beat(ada, bo), 'rematch').json()['rematch']}"
    waiting = bo.tables()[0]
    assert (waiting["rated"], waiting["started"], waiting["free"], ada.tables(over=False)) == (True, False, [0], [])
    ada.claim(rematch, 0)
    command(ada, rematch, "resign").raise_for_status()
    assert rating_of(bo)["games"] == 2
