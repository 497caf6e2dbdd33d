import json
import socket
import subprocess
import sys

import pytest

from startable.cli.app import main
from startable.cli.serve import announce


def run(*arguments):
    return subprocess.run([sys.executable, "-m", "startable", *arguments], capture_output=True, text=True, timeout=90)


def assert_refused(done, message):
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr.splitlines()) == 1
    assert message in done.stderr


def test_games_lists_each_game_for_people_and_for_programs():
    assert "The Void" in run("games").stdout
    void = next(game for game in json.loads(run("games", "--json").stdout) if game["id"] == "void")
    assert (void["players"], void["options"]["round_limit"]["default"]) == ([2, 3, 4], 50)


def test_simulate_prints_one_json_object_and_its_progress_elsewhere():
    flags = "--players 3 --bots greedy,random --games 6 --option round_limit=1 --set costs.discover=12 --workers 2"
    done = run("simulate", "void", *flags.split(), "--json")
    summary = json.loads(done.stdout)
    assert list(summary) == ["games", "actions", "seconds", "endings", "seats", "bots", "metrics", "tables"]
    assert (summary["games"], summary["endings"]) == (6, {"technology": 0, "limit": 6})
    assert (len(summary["seats"]), list(summary["bots"])) == (3, ["greedy", "random"])
    assert list(summary["bots"]["random"]["win_rate"]) == ["mean", "low", "high", "n"]
    assert summary["metrics"]["rounds"] == {"mean": 1, "low": 1, "high": 1, "n": 6}
    assert summary["metrics"]["win_rate_awake.teleporter"] is None
    assert "6/6" in done.stderr


def test_simulate_prints_a_readable_table():
    printed = run("simulate", "void", "--games", "3", "--workers", "1").stdout
    assert all(words in printed for words in ("3 games", "Endings: technology", "seat 1", "greedy", "95% interval"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate viod", "Did you mean 'void'?"),
        ("simulate void --players 9", "2 to 4 players, not 9"),
        ("simulate void --bots clever", "Unknown bot 'clever'"),
        ("simulate void --option speed=2", "Unknown option of The Void 'speed'"),
        ("simulate void --option round_limit", "--option takes KEY=VALUE"),
        ("simulate void --set costs.bore=cheap", "costs.bore: expected a whole number"),
        ("simulate void --pack nowhere.toml", "nowhere.toml: there is no such file"),
        ("simulate void --games 0", "--games"),
        ("simulate void --gmaes 3", "--games"),
        ("simulate", "game"),
        ("serve --lan --host 127.0.0.1", "not both"),
        ("serve --pack nowhere.toml", "nowhere.toml: there is no such file"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(arguments, message, monkeypatch, capfd):
    """In this process, since starting one takes longer than all of these. The next two tests start real ones."""
    monkeypatch.setattr(sys, "argv", ["startable", *arguments.split()])
    with pytest.raises(SystemExit) as stopped:
        main()
    assert_refused(subprocess.CompletedProcess(arguments, stopped.value.code, *capfd.readouterr()), message)


def test_a_port_in_use_is_named_and_no_database_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(run("serve", "--port", str(port), "--db", str(tmp_path / "t.db")), f"Port {port} is in use")
    assert list(tmp_path.iterdir()) == []


def test_an_unreadable_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "t.db"
    path.write_text("not a database " * 50)
    assert_refused(run("serve", "--port", "0", "--db", str(path)), f"Cannot use the database {path}")
    assert path.read_text() == "not a database " * 50


def test_on_the_home_network_the_address_and_its_qr_code_are_printed(capsys):
    announce("http://127.0.0.1:8642/", "http://192.168.1.5:8642/", True, "tables.db", "sesame")
    printed = capsys.readouterr().out
    assert "http://192.168.1.5:8642/" in printed and "key is sesame" in printed
    assert printed.count("█") > 50
