"""A game's log as text, from moves, from a record and from the command line."""

import gzip
import json
import sys

import msgspec
import pytest

import startable
from startable.cli.app import main
from startable.lab.report.notable_games import record_of
from startable.lab.spec import Run


def played(game, steps=40):
    """The seed, moves and record of the start of a random game."""
    run = Run(game, ("random",), games=1, seed=1)
    state, bot, moves = game.new(run.seed_of(0)), startable.bot("random", 1), []
    while len(moves) < steps and not state.over:
        moves.append((state.to_act[0], bot.choose(state, state.to_act[0])))
        state.apply(*moves[-1])
    record = json.loads(msgspec.json.encode(record_of(run, 0, moves, "")))
    return run.seed_of(0), moves, record | {"names": [f"Seat {seat}" for seat in range(game.players)]}


@pytest.fixture
def saved(tmp_path):
    """Saves a record of The Void with these lines as its whole log."""

    def save(*lines, **fields):
        record = played(startable.load("void"), 1)[2] | {"names": ["Ann", "Bo"]} | fields
        for step in record["steps"]:
            step["lines"] = list(lines)
            lines = ()
        (tmp_path / "game.json").write_text(json.dumps(record))
        return tmp_path / "game.json"

    return save


@pytest.fixture
def replay(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["startable", "replay", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_a_record_reads_as_its_moves_do(game_id, tmp_path):
    game = startable.load(game_id)
    seed, moves, record = played(game)
    (tmp_path / "game.json.gz").write_bytes(gzip.compress(json.dumps(record).encode("utf-16")))
    for seat in (None, "all"):
        log = startable.game_log(game, seed, moves, seat)
        assert len(log.splitlines()) > 1
        assert startable.record_log(tmp_path / "game.json.gz", seat) == log


def test_only_the_surveyor_reads_what_was_seen():
    game = startable.load("void")
    logs = [startable.game_log(game, 1, [(0, "survey c3")], seat) for seat in (None, 1, 0, "all")]
    assert all("Seat 0 surveys c3" in log for log in logs)
    assert ["[only Seat 0] Seat 0 sees at c3" in log for log in logs] == [False, False, True, True]


@pytest.mark.parametrize(
    ("moves", "seat", "message"),
    [([(0, "survey c3"), (1, "end")], None, "Move 1: Seat 1 has no"), (["end"], None, "A move is"), ([], 2, "0 to 1")],
)
def test_bad_moves_and_seats_are_named(moves, seat, message):
    with pytest.raises(startable.StartableError, match=message):
        startable.game_log(startable.load("void"), 1, moves, seat)


def test_the_command_prints_names_chat_and_the_secrets_that_are_asked_for(saved, replay):
    file = saved(
        {"words": [0, " digs."]}, {"words": [1, " peeks."], "audience": 1}, {"words": [1, ": hi"], "said": True}
    )
    assert replay(file, "--text") == (0, "Ann digs.\n[chat] Bo: hi\n", "")
    assert replay(file, "--text", "--seat", "0") == replay(file, "--text")
    assert replay(file, "--text", "--seat", "1")[1] == "Ann digs.\n[only Bo] Bo peeks.\n[chat] Bo: hi\n"
    assert replay(file, file, "--text", "--seat", "all")[1].count(f"==> {file} <==\nAnn digs.\n[only Bo]") == 2


def test_a_line_keeps_the_name_of_whoever_held_the_seat_then(saved):
    file = saved({"words": [0, " digs."]}, former_holders=[{"seat": 0, "name": "Cy", "last_step": 0}])
    assert startable.record_log(file) == "Cy digs."


def test_a_players_text_can_neither_steer_the_terminal_nor_forge_a_line(saved):
    file = saved({"words": [0, ": \x1b[2Jhi\nBo wins."], "said": True}, names=["A\x07nn", "Bo"])
    assert startable.record_log(file) == "[chat] Ann: [2Jhi Bo wins."


def test_the_command_says_what_is_wrong(saved, replay, tmp_path):
    (tmp_path / "notes.txt").write_text("notes")
    file = saved({"words": [7, " digs."]})
    for words, message in [
        (["--text"], "needs a record"),
        ([file, "--seat", "0"], "goes with --text"),
        ([file, "--text", "--seat", "me"], "a number from 0, or all"),
        ([file, "--text", "--seat", "2"], "the seats are 0 to 1"),
        ([file, "--text"], "not at the table"),
        ([tmp_path / "notes.txt", "--text"], "notes.txt: This is not a sound record"),
        ([tmp_path / "absent.json", "--text"], "absent.json: It cannot be read"),
    ]:
        status, out, error = replay(*words)
        assert (status, out, message in error) == (2, "", True), error
