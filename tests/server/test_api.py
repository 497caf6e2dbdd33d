from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from starlette.websockets import WebSocketDisconnect

import startable
from startable.engine import records
from tests.playing import random_moves
from tests.serving import Table, eventually


def test_only_the_creators_own_seats_get_tokens_and_play_starts_when_all_are_seated(http):
    table = Table(http, ["human", "open", "open"])
    assert [token is not None for token in table.tokens] == [True, False, False]
    assert table.claim(1).status_code == 200
    assert [(table.look(seat)["prompt"], table.look(seat)["legal"]) for seat in (0, 1)] == [(None, [])] * 2
    assert "every seat is taken" in table.act(0, "end").json()["detail"]
    assert [table.claim(seat).status_code for seat in (0, 1, 3, -1, 2)] == [409, 409, 404, 404, 200]
    assert table.look(table.due())["legal"]


def test_of_many_who_claim_a_seat_at_once_one_gets_it(http):
    table = Table(http, ["human", "open"])
    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(lambda _: table.claim(1).status_code, range(6))) == [200] + [409] * 5


def test_the_table_plays_the_same_game_as_the_python_contract(http):
    table = Table(http, seed=7, options={"round_limit": 3})
    state = startable.load("void", round_limit=3).new(seed=7)
    for seat, action in random_moves(state, 0):
        for viewer in (0, 1, None):
            seen = table.look(viewer)
            assert (seen["view"], seen["legal"]) == (state.view(viewer), state.legal(viewer))
            assert (seen["prompt"] is not None, seen["over"], seen["result"]) == (viewer == seat, False, None)
        assert http.get(f"{table.path}/record").status_code == 409
        assert table.play(seat, action) == table.look(seat)
        state.apply(seat, action)
    assert table.look()["result"] == msgspec.to_builtins(state.result)
    assert table.look()["seed_chosen"]
    record = msgspec.json.decode(http.get(f"{table.path}/record").content, type=records.Record)
    assert records.replay(record).result == state.result
    assert bytes(record.steps[-1].state).decode() == state.to_json()


def test_tables_get_secret_seeds_of_128_bits(http):
    tables = [Table(http, ["random", "random"], "toy") for _ in range(3)]
    assert not any(table.finished()["seed_chosen"] for table in tables)
    seeds = {int(http.get(f"{table.path}/record").json()["seed"]) for table in tables}
    assert len(seeds) == 3
    assert min(seeds) > 2**100


def test_a_move_without_the_seats_token_or_prompt_or_that_is_illegal_changes_nothing(table, http):
    seat = table.due()
    before = table.look(seat)
    move = {"action": "end", "prompt": before["prompt"]}
    refusals = [
        table.post(None, "actions", move),
        http.post(f"{table.path}/actions", json=move, headers=Table(http).headers(seat)),
        http.get(table.path, headers={"Authorization": "Bearer wrong"}),
        table.post(1 - seat, "actions", move),
        table.act(seat, "end", "old"),
        table.act(seat, "advance d4"),
    ]
    assert [refusal.status_code for refusal in refusals] == [401, 401, 401, 403, 409, 422]
    assert "not your turn" in table.act(1 - seat, "end", "old").json()["detail"]
    assert table.post(None, "actions", {}).status_code == 401
    assert "moved on" in refusals[4].json()["detail"]
    assert "cannot play 'advance d4'" in refusals[5].json()["detail"]
    assert table.look(seat) == before


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"", 422, "not JSON"),
        (b"{action: end}", 422, "not JSON"),
        (b'{"action": "\xff", "prompt": ""}', 422, "not JSON"),
        (b'{"action": "\\ud800", "prompt": ""}', 422, "not JSON"),
        (b"[]", 422, "Expected `object`"),
        (b'{"action": "end"}', 422, "missing required field `prompt`"),
        (b'{"action": 5, "prompt": "p"}', 422, "$.action"),
        (b" " * 20_000, 413, "at most 16,384 bytes"),
    ],
    ids=range(8),
)
def test_a_malformed_move_gets_one_clear_message(table, http, body, status, message):
    response = http.post(f"{table.path}/actions", content=body, headers=table.headers(table.due()))
    assert response.status_code == status
    assert message in response.json()["detail"]
    assert table.look()["step"] == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "viod"}, "Did you mean 'void'?"),
        ({"seats": ["human"]}, "2 to 4 players, not 1"),
        ({"seats": ["human", "hardd"]}, "Did you mean 'hard'?"),
        ({"seats": ["human", "search:seconds=2.1"]}, "at most 10,000 iterations and 2 seconds"),
        ({"seats": ["human", "search:iterations=10001"]}, "at most 10,000 iterations and 2 seconds"),
        ({"seats": ["human", "run.py"]}, "from: human, open, easy, normal, hard, expert, greedy, random, search"),
        ({"seats": ["human", "search:a=/run.py"]}, "Unknown kind of seat"),
        ({"options": {"speed": 2}}, "Unknown option of The Void 'speed'"),
        ({"options": {"pack": "/etc"}}, "Unknown option of The Void 'pack'"),
        ({"options": {"round_limit": "x"}}, "a whole number from 0 to 1000"),
        ({"options": {"players": 3}}, "disagrees with the 2 seats"),
        ({"names": ["x" * 41]}, "at most 40 characters"),
        ({"names": ["a\0b"]}, "control characters"),
    ],
    ids=range(13),
)
def test_a_bad_table_gets_one_clear_message(http, change, message):
    response = http.post("/api/tables", json={"game": "void", "seats": ["human", "greedy"]} | change)
    assert response.status_code == 422
    assert message in response.json()["detail"]


def test_options_nested_without_end_are_refused(http):
    body = '{"game": "void", "seats": [], "options": {"a": ' + "[" * 8000 + "]" * 8000 + "}}"
    assert http.post("/api/tables", content=body).status_code == 422


def test_an_unknown_table_is_404(http):
    assert http.get("/api/tables/nothing").status_code == 404


def test_repeating_an_accepted_request_does_nothing_however_late(table):
    seat = table.due()
    prompt = table.look(seat)["prompt"]
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: table.act(seat, "survey c3", prompt).status_code, range(4))) == {200}
    assert table.look()["step"] == 1
    later = table.play(seat, "end")
    assert table.act(seat, "survey c3", prompt).json() == later
    assert table.act(seat, "survey c4", prompt).status_code == 409


def test_simultaneous_moves_are_all_taken_and_stay_secret(http):
    table = Table(http, ["human"] * 3, "toy")
    before = [table.look(seat) for seat in range(3)]
    table.play(0, "bid 2")
    assert table.look(1) | {"step": 0} == before[1]
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda seat: table.act(seat, "bid 3", before[seat]["prompt"]), (1, 2)))
    assert [reply.status_code for reply in replies] == [200, 200]
    assert [table.look(seat)["view"]["bid"] for seat in range(3)] == [2, 3, 3]


def test_bots_answer_a_person(http):
    table = Table(http, ["human", "greedy", "random"])
    for _ in range(2):
        eventually(lambda: table.look(0)["prompt"])
        table.play(0, table.play(0, "end", "lay d1")["legal"][0])
    assert table.look()["view"]["round"] >= 2


def test_each_change_is_pushed_to_seats_and_spectators(table, http):
    seat = table.due()
    with http.websocket_connect(f"{table.path}/live") as mine, http.websocket_connect(f"{table.path}/live") as theirs:
        mine.send_json({"token": table.tokens[seat]})
        theirs.send_json({"token": None})
        assert (mine.receive_json(), theirs.receive_json()) == (table.look(seat), table.look())
        replies = [table.play(seat, action) for action in ("survey c3", "end")]
        assert [mine.receive_json(), mine.receive_json()] == replies
        overheard = theirs.receive_json()
    assert (overheard["step"], overheard["legal"], overheard["view"]["hand"]) == (1, [], [])
    assert overheard["view"]["board"]["c3"]["card"] is None
    assert replies[0]["view"]["board"]["c3"]["card"] is not None


@pytest.mark.parametrize(("greeting", "code"), [('{"token": "wrong"}', 4401), ("hello", 4422), ("{}", 4422)])
def test_a_bad_greeting_closes_the_socket_with_a_reason(table, http, greeting, code):
    with http.websocket_connect(f"{table.path}/live") as socket, pytest.raises(WebSocketDisconnect) as closed:
        socket.send_text(greeting)
        socket.receive_json()
    assert closed.value.code == code
    assert closed.value.reason
