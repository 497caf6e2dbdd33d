"""A trained file that the operator offers."""

import pytest

import startable
from startable.bots import weights
from startable.server.bots import Bots
from startable.testing.secrecy import random_weights
from tests.serving import Table


@pytest.fixture
def place(tmp_path):
    return str(tmp_path / "tables.db")


@pytest.fixture
def trained(toy, tmp_path):
    (tmp_path / "mine.json").write_bytes(weights.write(random_weights(startable.load("toy", players=2))))
    return tmp_path / "mine.json"


def test_it_is_offered_for_its_own_game_alone_and_plays_it(open_server, trained, caplog):
    with open_server(bots=[str(trained)]) as http:
        assert Table(http, ["mine.json", "random"], "toy").finished()["result"]["ending"] == "rounds"
        assert not caplog.records
        assert ["mine.json" in http.get(f"/lab?game={game}").text for game in ("toy", "void")] == [True, False]
        created = http.post("/api/tables", json={"game": "void", "seats": ["human", "mine.json"]})
        handed = Table(http, ["human", "open"]).command(0, "hand-to-bot", seat=1, bot="mine.json")
        assert all("was trained for 'toy'" in refusal.text for refusal in (created, handed))


def test_a_visitor_cannot_name_a_file_nor_learn_whether_it_exists(trained, monkeypatch):
    monkeypatch.chdir(trained.parent)
    (trained.parent / "bare").write_bytes(trained.read_bytes())
    for name in (str(trained), "mine.json", "bare", "absent", "search.json", "search:a=mine.py"):
        with pytest.raises(startable.BadInput, match="Unknown bot"):
            Bots().accept(name)
    with pytest.raises(startable.BadInput, match="Only weights=none"):
        Bots().accept(f"search:weights={trained}")
