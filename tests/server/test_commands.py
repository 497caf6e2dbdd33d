from startable.server.limits import RateLimit
from startable.server.tables import scheduler
from tests.serving import Table, eventually


def test_resigning_a_duel_gives_the_win_to_the_other(table):
    result = table.command(0, "resign").json()["result"]
    assert (result["ending"], result["winners"]) == ("resigned", [1])
    assert table.act(1, "end", "any").json()["detail"] == "The game is over."


def test_with_more_players_a_bot_plays_on_for_one_who_resigns(http):
    table = Table(http, ["human"] * 3)
    seat = table.due()
    assert table.command(seat, "resign").json()["legal"] == []
    eventually(lambda: table.look()["view"]["turn"] != seat)
    assert not table.look()["over"]
    assert [table.command(seat, command).status_code for command in ("return", "pause")] == [409, 409]


def test_the_host_can_hand_a_seat_to_a_bot_and_its_owner_can_come_back(http):
    table = Table(http, ["human", "open"], "toy")
    table.claim(1)
    assert table.command(1, "hand-to-bot", seat=0).status_code == 403
    assert table.command(0, "hand-to-bot", seat=1).status_code == 200
    eventually(lambda: table.look()["step"] == 4)  # sitting down, the command, the bot's bid and its seal
    assert table.command(1, "return").status_code == 200
    table.play(0, "bid 1", "seal")
    assert table.look(table.due())["legal"] == ["cash in", "pass"]


def test_the_host_can_fill_a_seat_that_nobody_took(http):
    table = Table(http, ["human", "open"])
    table.command(0, "hand-to-bot", seat=1)
    assert eventually(lambda: table.look(0)["legal"])


def test_the_host_can_give_back_a_lost_seat(http):
    table = Table(http, ["human", "open"])
    table.claim(1)
    hand, lost = table.look(1)["view"]["hand"], table.headers(1)
    assert table.command(1, "free-seat", seat=0).status_code == 403
    assert table.command(0, "free-seat", seat=1).status_code == 200
    assert http.get(table.path, headers=lost).status_code == 401
    table.claim(1)
    assert table.look(1)["view"]["hand"] == hand


def test_a_command_leaves_prompts_and_undo_as_they_were(table):
    seat = table.due()
    prompt = table.play(seat, "end")["prompt"]
    assert table.command(1 - seat, "pace", pace="slow").status_code == 200
    assert table.look(seat)["prompt"] == prompt
    assert table.command(seat, "undo").status_code == 200


def test_a_rematch_seats_the_same_people_at_one_new_table(table):
    assert table.command(0, "rematch").status_code == 409
    table.command(0, "resign")
    ids = {table.command(seat, "rematch").json()["rematch"] for seat in (0, 1)}
    assert len(ids) == 1
    table.path = f"/api/tables/{ids.pop()}"
    assert table.look(table.due())["legal"]
    assert not table.look()["seed_chosen"]


def test_an_unknown_command_is_named(table):
    assert "Did you mean 'undo'?" in table.command(0, "undoo").json()["detail"]


def test_talk_has_limits_and_is_for_the_seated(table, http):
    assert table.command(None, "say", text="hello").status_code == 401
    assert [table.command(0, "say", text=text).status_code for text in ("", "x" * 301, "x" * 300)] == [422, 422, 200]
    http.app.state.limits.talk = RateLimit("remarks", burst=1, per_second=0.001)
    assert [table.command(0, "point", text="c3").status_code for _ in range(2)] == [200, 429]


def test_bots_heed_a_shared_setting(http):
    table = Table(http, ["human", "open"], "toy")
    assert table.command(0, "set", name="aim", value="9").status_code == 422
    assert table.command(0, "set", name="aim", value="1").status_code == 200
    table.command(0, "hand-to-bot", seat=1)
    for _ in range(3):
        table.play(0, "bid 1", "seal")
        eventually(lambda: table.look(0)["legal"] == ["cash in", "pass"])
        table.play(0, "pass")
    assert table.look()["result"]["scores"] == [3, 3]


def test_a_seats_settings_answer_for_it_until_they_are_cleared(http):
    table = Table(http, game="toy")

    def cash_in():
        for seat in (0, 1):
            table.play(seat, "bid 1", "seal")
        return table.play(0, "cash in")["view"]

    table.command(1, "set", name="block", value="always")
    assert (cash_in()["points"], table.look()["view"]["round"]) == ([1, 0], 2)
    table.command(1, "set", name="block")
    assert (cash_in()["round"], table.look(1)["legal"]) == (2, ["block", "pass"])
    assert table.command(1, "set", name="block", value="never").json()["view"]["points"] == [3, 1]


def test_bots_left_alone_in_an_endless_game_give_up(http, monkeypatch):
    monkeypatch.setattr(scheduler, "MAX_BOT_MOVES", 30)
    end = Table(http, ["random", "random"], options={"round_limit": 0}).finished()
    assert (end["step"], end["result"]["ending"], end["result"]["winners"]) == (31, "resigned", [])


def test_the_host_can_take_back_another_of_their_seats(http):
    table = Table(http, game="toy")
    table.command(0, "hand-to-bot", seat=1)
    assert [table.command(0, "return", seat=1).status_code for _ in range(2)] == [200, 409]
