"""The ways in which game platforms fail their players, ruled out for every game. See docs/faults.md."""

import asyncio
import math
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files
from itertools import combinations
from pathlib import Path

import pytest

import startable
from benchmarks.twins.listening import create_at
from benchmarks.twins.pairs import moments
from startable.engine import internal
from startable.engine.registry import find_title
from startable.engine.scene import Company
from startable.kit.drawing.seats import COLOURS, emblem
from startable.server.bots import Bots
from startable.server.workers.pool import Pool, WorkerFailed
from tests.databases import sql
from tests.serving import Table, eventually, on_one_database

ROOT = Path(__file__).parents[2]
NAMES = ["Ada", "Bruno", "Cyrus"]

every_game = pytest.mark.parametrize("game_id", startable.game_ids())


@cache
def each_kind_of_decision(game_id):
    return [states[len(states) // 2] for states in moments(game_id, seed=1).values()]


class TableAt(Table):
    def __init__(self, http, state):
        created = create_at(http, state)
        self.http, self.id, self.tokens = http, created["id"], created["tokens"]
        self.path = f"/api/tables/{self.id}"


@pytest.fixture
def stored(place):
    """A table's whole states, secrets and dice to come included."""
    query = "SELECT state FROM steps WHERE table_id = :table ORDER BY step"
    return lambda table: [row[0] for row in sql(place, query, table=table.id)]


@pytest.fixture
def always_asked(game_id, monkeypatch):
    monkeypatch.setattr(type(find_title(game_id)), "reflex", lambda *_: None)


def broken(*_):
    raise AssertionError("Opening a table ran the rules.")


@every_game
@on_one_database
def test_at_each_kind_of_decision_a_restart_and_an_undo_restore_everything(
    open_server, stored, always_asked, monkeypatch, game_id
):
    cases = []
    with open_server() as http:
        for state in each_kind_of_decision(game_id):
            seat, table = state.to_act[0], TableAt(http, state)
            before = table.look(seat)
            action = min(before["legal"], key=lambda action: internal.play(state.copy(), seat, action).final)
            after = table.act(seat, action, before["prompt"]).raise_for_status().json()
            cases.append((table, seat, action, internal.play(state.copy(), seat, action).final, before, after))

    with open_server() as http:
        for table, seat, action, stands, before, after in cases:
            table.http = http
            with monkeypatch.context() as changed_rules:
                changed_rules.setattr(internal, "play", broken)
                changed_rules.setattr(internal, "deal", broken)
                assert table.look(seat)["view"] == after["view"]
            if after["deadline"] is not None:
                table.command(seat, "resume").raise_for_status()
            repeated = table.act(seat, action, before["prompt"]).json()
            assert [repeated[key] for key in ("view", "prompt", "legal")] == [
                after[key] for key in ("view", "prompt", "legal")
            ]
            undone = table.command(seat, "undo")
            assert undone.status_code == (409 if stands or after["over"] else 200)
            if undone.status_code == 200:
                assert undone.json()["legal"] == before["legal"]
                # The same decision is asked again, but not of a page that still shows the old one.
                for other in [other for other in before["legal"] if other != action][:1]:
                    assert table.act(seat, other, before["prompt"]).status_code == 409
                table.act(seat, action, undone.json()["prompt"]).raise_for_status()
                states = stored(table)
                assert states[-2:] == states[:2]
                assert states[0] != states[1]
    assert not all(stands for _, _, _, stands, _, _ in cases)


@every_game
@on_one_database
def test_moves_sent_at_once_are_each_taken_once(http, always_asked, game_id):
    """Every seat that is due clicks in two tabs, on different things."""
    choices = [s for s in each_kind_of_decision(game_id) if all(len(s.legal(seat)) > 1 for seat in s.to_act)]
    state = max(choices, key=lambda state: len(state.to_act))
    assert len(state.to_act) > 1 or game_id in ("void", "masseffect")
    table = TableAt(http, state)
    clicks = [(seat, action, table.look(seat)["prompt"]) for seat in state.to_act for action in state.legal(seat)[:2]]
    with ThreadPoolExecutor(len(clicks)) as tabs:
        replies = list(tabs.map(lambda click: table.act(*click), clicks))

    taken = sorted((r.json()["step"], *click[:2]) for click, r in zip(clicks, replies, strict=True) if r.is_success)
    assert sorted(seat for _, seat, _ in taken) == state.to_act
    assert sorted({reply.status_code for reply in replies}) == [200, 409]
    expected = state.copy()
    for _, seat, action in taken:
        expected.apply(seat, action)
    for seat in state.to_act:
        assert (table.look(seat)["step"], table.look(seat)["view"]) == (len(taken), expected.view(seat))


def test_in_every_game_a_bot_that_was_thinking_at_a_restart_moves_with_nobody_looking(open_server, stored, monkeypatch):
    tables = []
    with monkeypatch.context() as first_life:
        first_life.setattr(Bots, "move", lambda *_: asyncio.Event().wait())
        with open_server() as http:
            for game_id in startable.game_ids():
                due = startable.load(game_id, players=2).new(seed=1).to_act[0]
                tables.append(Table(http, ["random" if seat == due else "human" for seat in (0, 1)], game_id, seed=1))
    assert [len(stored(table)) for table in tables] == [1] * len(tables)
    with open_server():
        assert eventually(lambda: all(len(stored(table)) > 1 for table in tables))


@on_one_database
def test_in_every_game_a_hint_that_thinks_too_long_still_comes(http, monkeypatch):
    async def ending_searches(_pool, _owner, job, *_):
        if "search" in job.args:
            raise WorkerFailed("it took too long")
        return job()

    monkeypatch.setattr(Pool, "run", ending_searches)
    for game_id in startable.game_ids():
        table = Table(http, game=game_id, seed=1)
        hint = table.post(seat := table.due(), "hint", None).json()
        assert "the search did not finish" in hint["text"]
        assert table.act(seat, hint["action"], hint["prompt"]).status_code == 200


@every_game
def test_the_headline_names_those_who_must_act_and_nobody_else(game_id):
    for state in each_kind_of_decision(game_id):
        game = state.game
        names = NAMES[: game.players]
        due = {names[seat] for seat in state.to_act}
        headlines = {
            seat: internal.artist(game).scene(internal.view(state, seat), state.legal(seat), Company(names)).headline
            for seat in (None, *range(game.players))
        }
        for seat, headline in headlines.items():
            named = {name for name in names if name in headline or "Both players" in headline}
            if seat in state.to_act:
                assert headline != headlines[None]
                assert not named
            else:
                assert named == due, headline


# Machado, Oliveira and Fernandes (2009), for linear RGB, at full severity.
EYES = {
    "protanopia": [(0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)],
    "deuteranopia": [(0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.01182, 0.04294, 0.968881)],
    "tritanopia": [(1.255528, -0.076749, -0.178779), (-0.078411, 0.930809, 0.147602), (0.004733, 0.691367, 0.3039)],
}
TO_WHITE_SCALED_XYZ = [(0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)]


def seen_as(colour, eye):
    """In CIELAB."""

    def times(matrix, vector):
        return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]

    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    x, y, z = (value ** (1 / 3) for value in times(TO_WHITE_SCALED_XYZ, times(EYES[eye], linear)))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("eye", EYES)
def test_seats_colours_differ_for_colour_blind_eyes(eye):
    """A difference of about 2 can just be seen side by side."""
    for one, other in combinations(COLOURS, 2):
        assert math.dist(seen_as(one, eye), seen_as(other, eye)) > 12, (one, other)


def test_names_have_the_colours_of_their_pieces():
    style = (files("startable.server") / "static" / "shared" / "site.css").read_text(encoding="utf-8")
    assert tuple(re.findall(r"\.seat-\d \{ --seat: (#\w+)", style)) == COLOURS


def test_seats_differ_in_shape_and_number_too():
    marks = [re.search(r' d="(.+?)".*>(\d)</text>', emblem(seat)).groups() for seat in range(len(COLOURS))]
    assert [len(set(column)) for column in zip(*marks, strict=True)] == [len(COLOURS)] * 2
    assert len(COLOURS) >= max(max(find_title(game_id).player_counts) for game_id in startable.game_ids())


def test_the_tests_that_the_page_on_faults_names_exist():
    named = re.findall(r'\]\(\.\./(\S+) "(test_\w+)"\)', (ROOT / "docs/faults.md").read_text(encoding="utf-8"))
    assert named
    assert [name for path, name in named if f"def {name}(" not in (ROOT / path).read_text(encoding="utf-8")] == []
