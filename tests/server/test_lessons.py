import html
import json
import re

import pytest

import startable
from startable.games.void import teaching
from tests.serving import Table


@pytest.fixture
def place(tmp_path):
    return str(tmp_path / "tables.db")


def lessons(table, seat):
    return table.http.get(f"/ui/tables/{table.id}/lessons", headers=table.headers(seat))


def test_each_game_has_a_first_game_that_opens_with_a_lesson_and_has_none_once_given_up(http, caplog):
    offers = re.findall(r'data-learn="\w+" data-table="([^"]+)"', http.get("/").text)
    tables = {wanted["game"]: Table(http, **wanted) for wanted in map(json.loads, map(html.unescape, offers))}
    assert set(tables) == set(startable.game_ids()) - {"toy"}
    assert all(lessons(table, 0).json() for table in tables.values())
    for table in tables.values():
        assert table.command(0, "resign").json()["over"]
        assert lessons(table, 0).json() == []
    assert "failed" not in caplog.text


def test_lessons_are_for_a_seat_and_a_game_needs_none(http):
    assert lessons(Table(http), None).status_code == 401
    toy = Table(http, game="toy")
    assert lessons(toy, 0).json() == []
    assert 'id="explain"' not in http.get(f"/tables/{toy.id}").text


def test_a_fault_in_a_lesson_costs_only_the_lessons(table, monkeypatch, caplog):
    monkeypatch.setattr(teaching, "lessons", lambda *_: 1 / 0)
    assert lessons(table, 0).json() == []
    assert "finding the lessons" in caplog.text
    assert table.move().json()["fault"] is None
