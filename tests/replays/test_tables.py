"""Looking back at a finished table, and playing on from it."""

import json

import msgspec

from startable.engine import internal, records
from startable.engine.hooks.ending import Ending
from startable.games.void.scene.artist import VoidArtist
from startable.store.backup import back_up
from startable.store.restore import restore
from tests.replays.sittings import Offshoot, finish, one_round, record_of, text_of
from tests.serving import Table


def frame(table, step, seat=None):
    return table.http.get(f"/ui/tables/{table.id}/frames/{step}", params={} if seat is None else {"seat": seat}).json()


def play_on(table, step, seats=("human", "human"), **more):
    return table.http.post(f"/ui/tables/{table.id}/play-on", json={"step": step, "seats": list(seats), **more})


def test_each_viewer_gets_its_own_secret_lines_and_all_revealed_gets_everyones(http):
    table = one_round(http, seed=1)
    last = table.look()["step"]
    told = [line for step in record_of(table)["steps"] for line in step.get("lines", [])]
    secret = [sum(line.get("audience") == seat for line in told) for seat in (0, 1)]
    assert all(secret)
    logs = {seat: frame(table, last, seat)["log"] for seat in (None, 0, 1, "all")}
    public = len(told) - sum(secret)
    assert [len(log) for log in logs.values()] == [public, public + secret[0], public + secret[1], len(told)]
    assert ["seen only by Bo" in text_of("".join(log)) for log in logs.values()] == [False, False, True, True]
    assert ["secrets" in frame(table, 0, seat)["regions"]["notices"]["changed"] for seat in logs] == [0, 0, 0, 1]
    for step, seat in ((last + 1, 0), (-1, 0), (0, 2)):
        assert frame(table, step, seat) == {"detail": "This game has no such step or seat."}


def test_the_last_step_is_headed_and_explained_as_the_games_own_ending_is(http, monkeypatch):
    monkeypatch.setattr(VoidArtist, "ending", lambda *_: Ending(heading="Found at last!", text="By digging."))
    table = one_round(http, seed=1)
    last = frame(table, table.look()["step"])
    assert last["headline"] == "Found at last!"
    assert "By digging." in last["regions"]["notices"]["changed"]["end"]


def test_a_game_in_play_has_no_replay_at_all(http):
    table = Table(http)
    for path in (f"/tables/{table.id}/replay", f"/ui/tables/{table.id}/outline", f"/ui/tables/{table.id}/frames/0"):
        assert http.get(path, params={"seat": "all"}).status_code == 409
    assert play_on(table, 0).status_code == 409


def test_a_game_without_hindsight_shows_each_seats_panels_and_its_scores(http, monkeypatch):
    monkeypatch.setattr("startable.server.replays.library._STEPS_AT_A_TIME", 4)
    table = Table(http, game="toy", options={"clock": False}, names=["Ada", "Bo"])
    dice = [table.look(seat)["view"]["die"] for seat in (0, 1)]
    table.command(0, "set", name="aim", value="1").raise_for_status()
    finish(table)
    notices = frame(table, 0, "all")["regions"]["notices"]["changed"]
    assert [f"die={die}" in notices[f"seat-{seat}"] for seat, die in enumerate(dice)] == [True, True]

    outline, steps = http.get(f"/ui/tables/{table.id}/outline").json(), record_of(table)["steps"]
    points = [step["state"]["pieces"]["points"] for step in steps]
    changes = [[n, list(map(str, now))] for n, now in enumerate(points) if not n or now != points[n - 1]]
    assert outline["chart"]["readings"] == changes
    assert (outline["last"], outline["idle"]) == (len(steps) - 1, [1])
    # Both bid, roll again and seal at once, in steps 2 to 7. Then one seat may cash in.
    assert outline["turns"][:2] == [[0, ""], [7, ["Ada", "Bo"][steps[8]["seat"]]]]


def test_playing_on_as_it_was_repeats_the_dice_and_says_so(http):
    old = one_round(http)
    steps = record_of(old)["steps"]
    new = Offshoot(http, play_on(old, 1, afresh=False))
    assert new.look()["seed_chosen"]
    assert "played on from a replay" in http.get(f"/tables/{new.id}").text
    assert http.get(new.path, headers=old.headers(0)).status_code == 401
    for step in steps[2:]:
        new.play(step["seat"], step["text"])
    assert [step["state"] for step in record_of(new)["steps"]] == [step["state"] for step in steps[1:]]


def test_playing_on_afresh_keeps_only_what_the_people_knew(http):
    old = one_round(http)
    start = record_of(old)["steps"][0]["state"]

    def first_state(seats):
        new = Offshoot(http, play_on(old, 0, seats))
        assert not new.look()["seed_chosen"]
        new.command(0, "resign").raise_for_status()
        record = records.read(json.dumps(record_of(new)).encode())
        return records.game_of(record).from_json(bytes(record.steps[0].state))

    alone, together = first_state(["human", "random"]), first_state(["human", "human"])
    before = alone.game.from_json(json.dumps(start))
    assert (alone.view(0), together.view(None)) == (before.view(0), before.view(None))
    assert len({internal.world(state).chance.key for state in (before, alone, together)}) == 3
    assert len({tuple(internal.world(state).cards) for state in (before, alone, together)}) == 3


def test_a_table_played_on_has_its_own_undo_record_replay_rematch_and_backup(open_server, place, tmp_path):
    with open_server() as http:
        old = one_round(http, seed=1)
        new = Offshoot(http, play_on(old, 0))
        seat = new.due()
        before = new.look(seat)
        assert new.command(seat, "undo").status_code == 409
        new.play(seat, "end")
        assert new.command(seat, "undo").json()["view"] == before["view"]
        result = finish(new).look()["result"]
        record = record_of(new)
        assert msgspec.to_builtins(records.replay(records.read(json.dumps(record).encode())).result) == result
        assert "Play goes on from step 0 of a replay." in text_of("".join(frame(new, 0)["log"]))
        Offshoot(http, play_on(new, 1))
        rematch = new.command(0, "rematch").json()["rematch"]
        assert "played on" not in http.get(f"/tables/{rematch}").text
        record = record_of(new)
    back_up(place, tmp_path / "backup")
    for file in tmp_path.glob("tables.db*"):
        file.unlink()
    assert restore(tmp_path / "backup", place).added == 4
    with open_server() as http:
        assert record_of(new.at(http)) == record
        assert "played on from a replay" in http.get(f"/tables/{new.id}").text


def test_a_running_clock_waits_for_the_people_who_play_on(http, clock):
    old = Table(http, game="toy")
    old.command(0, "resign")
    new = Offshoot(http, play_on(old, 0))
    clock.time += 5
    assert (new.look()["paused"], new.look()["step"]) == (True, 0)
    assert new.command(0, "resume").json()["deadline"] == record_of(old)["content"]["seconds"]


def test_playing_on_needs_the_password_a_step_in_play_and_every_seat(open_server):
    with open_server(password="sesame", max_tables=2) as http:
        old = Table(http, password="sesame")
        old.command(0, "resign")
        assert play_on(old, 0).status_code == 401
        for step, seats, problem in (
            (1, ["human"] * 2, "The game is over at this step."),
            (2, ["human"] * 2, "steps are 0 to 1."),
            (0, ["human"], "needs 2 seats"),
            (0, ["human", "bot.py"], "Unknown kind of seat"),
        ):
            assert problem in play_on(old, step, seats, password="sesame").json()["detail"]
        assert [play_on(old, 0, password="sesame").status_code for _ in range(2)] == [200, 429]
