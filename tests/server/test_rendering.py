"""A busy server: its second process for scenes, and its refusal when it is far behind."""

import multiprocessing
import random
import time
from contextlib import ExitStack

import pytest

import startable
from startable.engine import internal
from startable.engine.scene import Company
from startable.server.http.encoding import to_msgpack
from startable.server.render import offload, scenes
from startable.server.tables import actions
from tests.serving import Table, eventually, on_one_database


class Page:
    """Keeps what a browser would show."""

    def __init__(self, socket):
        self._socket, self.shown, self.step = socket, {}, -1

    def at(self, step):
        while self.step < step:
            frame = self._socket.receive_json()
            for name, patch in frame.pop("regions").items():
                parts = self.shown.get(name, {}) | patch["changed"]
                self.shown[name] = {key: parts[key] for key in patch.get("order", parts)}
            self.step, self.head = frame["step"], frame | {"log": None}
        return self.head, {name: list(self.shown[name].items()) for name in ("board", "buttons", "panels", "menus")}


def play(table, pages, moves):
    for _ in range(moves):
        step = table.move().json()["step"]
        for page in pages:
            page.at(step)


@pytest.fixture
def busy(monkeypatch):
    monkeypatch.setattr(scenes, "MAX_LOCAL_PAGES", 0)
    monkeypatch.setattr(scenes, "cores", lambda: 2)


def never_answer(*_):
    time.sleep(600)


def drawn_by_the_server(table, seat, monkeypatch):
    with monkeypatch.context() as idle:
        idle.setattr(table.http.app.state.services, "renderer", scenes.Renderer())
        idle.setattr(scenes, "MAX_LOCAL_PAGES", 100)
        with table.socket(seat, page=True) as socket:
            return Page(socket).at(0)


@on_one_database
def test_pages_show_the_same_whichever_process_draws_and_when_it_fails_or_dies(http, busy, monkeypatch):
    table, seats, artist = Table(http, seed=1), (0, 1, None), type(internal.artist(startable.load("void")))

    def play_and_check(*fault):
        with monkeypatch.context() as patch:
            patch.setattr(*fault)
            play(table, pages, 3)
        for seat, page in zip(seats, pages, strict=True):
            assert page.at(0) == drawn_by_the_server(table, seat, monkeypatch)

    only_the_process_can_draw = artist, "scene", None
    with ExitStack() as sockets:
        pages = [Page(sockets.enter_context(table.socket(seat, page=True))) for seat in seats]
        play_and_check(*only_the_process_can_draw)
        play_and_check(
            offload, "to_msgpack", lambda value: to_msgpack(value if len(value) == 2 else None)
        )  # an unreadable view
        play_and_check(*only_the_process_can_draw)
        play_and_check(offload, "to_msgpack", None)  # as if a view held what MessagePack cannot
        play_and_check(*only_the_process_can_draw)
        (process,) = multiprocessing.active_children()
        process.kill()
        process.join()
        play_and_check(offload, "RETRY_SECONDS", 0)
        play_and_check(*only_the_process_can_draw)


@on_one_database
def test_a_second_process_that_is_late_is_ended_and_its_frames_are_drawn_without_it(http, busy, monkeypatch, caplog):
    monkeypatch.setattr(offload, "BATCH_SECONDS", 0.05)
    monkeypatch.setattr(offload, "_serve", never_answer)
    table = Table(http, seed=1)
    with table.socket(0, page=True) as socket:
        play(table, [page := Page(socket)], 3)
        assert page.at(0) == drawn_by_the_server(table, 0, monkeypatch)
    assert caplog.text.count("renders its scenes itself") == 1
    eventually(lambda: not multiprocessing.active_children())


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_a_view_reaches_the_second_process_as_it_was(game_id):
    game, chooser = startable.load(game_id), random.Random(1)
    state, read = game.new(1), offload.decoder_for(game).decode
    for _ in range(400):
        for seat in (None, *range(game.players)):
            subject = internal.view(state, seat), state.legal(seat), Company(["Zoë"], {"a": "b"})
            assert read(to_msgpack(subject)) == subject
        if state.over:
            break
        seat = chooser.choice(state.to_act)
        state.apply(seat, chooser.choice(state.legal(seat)))


@on_one_database
def test_a_server_that_is_far_behind_refuses_a_move_at_once_and_still_knows_a_repeat(http, table, monkeypatch):
    seat = table.due()
    first = table.look(seat)
    step = table.act(seat, first["legal"][0]).json()["step"]
    assert http.app.state.services.store.writing == 0
    with monkeypatch.context() as patch:
        patch.setattr(http.app.state.services.store, "writing", actions.MAX_UNCOMMITTED)
        refusal = table.move()
        assert (refusal.status_code, refusal.headers["retry-after"]) == (503, "1")
        assert "too busy" in refusal.json()["detail"]
        assert table.act(seat, first["legal"][0], first["prompt"]).json()["step"] == step
    assert table.move().json()["step"] == step + 1
